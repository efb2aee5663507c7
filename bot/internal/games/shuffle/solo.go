package shuffle

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/table"
	"liarsbot/rules/liarsshuffle"
)

// A level is how well the computer plays.
type level string

const (
	easy   level = "easy"
	normal level = "normal"
	hard   level = "hard"
)

func (l level) valid() bool {
	return l == easy || l == normal || l == hard
}

// roleChoices holds the value of the role option that asks for each seat.
var roleChoices = []string{liar: "liar", decider: "decider"}

var soloRoute = command.Route{
	Command: "solo",
	Run:     handleSolo,
	Options: []chat.Option{
		{Name: "role", Type: chat.Text, Required: true, Choices: roleChoices},
		{Name: "level", Type: chat.Text, Choices: []string{string(easy), string(normal), string(hard)}},
		cardsOption,
	},
}

// handleSolo starts a game against the computer, with the player in the role that they chose.
func handleSolo(r *command.Request) error {
	seat := slices.Index(roleChoices, r.Choice("role", ""))
	chosen := options{
		Cards: cmp.Or(r.In.Options["cards"].Integer, liarsshuffle.FullDeck),
		Level: level(r.Choice("level", string(normal))),
	}
	if seat < 0 || !chosen.Level.valid() {
		return command.ErrUnknown
	}
	return startSolo(r, seat, chosen)
}

func startSolo(r *command.Request, seat int, chosen options) error {
	players := make([]game.Player, seatCount)
	players[seat] = r.Player
	players[otherSeat(seat)] = game.Player{Computer: 1}

	return r.Open(game.Terms{}, &state{options: chosen}, func(tx *table.Tx) error {
		return tx.DealTo(players...)
	})
}

// awaitsCase reports whether a computer Decider is waiting for the Liar to say something before it guesses.
func (s *state) awaitsCase() bool {
	if !s.computerDecides || !s.isCardHeld() {
		return false
	}
	return s.currentManner() == ""
}

// liarsManners returns the manner of the Liar's last line about each card, up to and including the current card. The
// manner is empty for a card about which the Liar has said nothing.
func (s *state) liarsManners() []liarsshuffle.Manner {
	manners := make([]liarsshuffle.Manner, s.currentCard())
	for _, spoken := range s.Lines {
		if spoken.Seat == liar {
			manners[spoken.Card-1] = spoken.Manner
		}
	}
	return manners
}

func (s *state) currentManner() liarsshuffle.Manner {
	return s.liarsManners()[s.currentCard()-1]
}

// computerGuess chooses the computer Decider's guess from public facts alone.
func (s *state) computerGuess(random *rand.Rand) liarsshuffle.Colour {
	public := s.Game.Public()
	switch s.Level {
	case hard:
		return liarsshuffle.CountSuits(public)
	case normal:
		return liarsshuffle.ReadManner(public, s.liarsManners())
	}

	if easyComputerBelieves(s.currentManner(), random) {
		return public.Claim
	}
	return public.Claim.Other()
}

func easyComputerBelieves(manner liarsshuffle.Manner, random *rand.Rand) bool {
	switch manner {
	case liarsshuffle.Swear:
		return true
	case liarsshuffle.Plead:
		return false
	default:
		return random.IntN(2) == 0
	}
}

// playOut plays all the remaining cards of a solo game without announcing them. If the Decider is the person, each
// guess is made at random.
func (s *state) playOut(tx game.Tx, _ int) error {
	if !tx.Info().Practice() {
		return command.ErrUnknown
	}

	colours := []liarsshuffle.Colour{liarsshuffle.Red, liarsshuffle.Black}
	random := tx.Random()
	for s.Game.Public().Left() > 0 {
		if !s.isCardHeld() {
			if err := s.applyResult(s.Game.Draw(liarsshuffle.Liar)); err != nil {
				return err
			}
		}

		guess := colours[random.IntN(len(colours))]
		if s.computerDecides {
			guess = s.computerGuess(random)
		} else {
			s.CoinGuesses++
		}
		if err := s.applyResult(s.Game.Guess(liarsshuffle.Decider, guess)); err != nil {
			return err
		}
	}
	return nil
}
