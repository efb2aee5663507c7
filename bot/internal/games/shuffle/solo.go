package shuffle

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/table"
	"liarsbot/rules/liarsshuffle"
)

type level string

const easy, normal, hard level = "easy", "normal", "hard"

func (l level) valid() bool { return l == easy || l == normal || l == hard }

func handleSolo(r *command.Request) error {
	seat := slices.Index([]string{liar: "liar", decider: "decider"}, r.Choice("role", ""))
	s := &state{options: options{Cards: cmp.Or(r.In.Options["cards"].Integer, liarsshuffle.FullDeck), Level: level(r.Choice("level", "normal"))}}
	if seat < 0 || !s.Level.valid() {
		return command.ErrUnknown
	}
	players := []game.Player{{Computer: 1}, {Computer: 1}}
	players[seat] = r.Player
	return r.AnswerWithMove(r.Tables.Open(r.Request, game.Terms{}, s, func(tx *table.Tx) error { return tx.DealTo(players...) }))
}

// awaitsCase reports whether a computer is waiting to hear the Liar before it guesses.
func (s *state) awaitsCase() bool {
	return s.computerDecides && s.Game.Drawn && s.manners()[len(s.Game.Right)] == ""
}

// manners is the Liar's last on each card, up to the one held.
func (s *state) manners() []liarsshuffle.Manner {
	manners := make([]liarsshuffle.Manner, len(s.Game.Right)+1)
	for _, l := range s.Lines {
		if l.Seat == liar {
			manners[l.Card-1] = l.Manner
		}
	}
	return manners
}

func (s *state) computerGuess(dice *rand.Rand) liarsshuffle.Colour {
	g, manners := s.Game.Public(), s.manners()
	switch manner := manners[len(g.Shown)]; {
	case s.Level == hard:
		return liarsshuffle.CountSuits(g)
	case s.Level == normal:
		return liarsshuffle.ReadManner(g, manners)
	case manner == liarsshuffle.Swear || manner != liarsshuffle.Plead && dice.IntN(2) == 0:
		return g.Claim
	}
	return g.Claim.Other()
}

// playOut finishes a solo game in silence. A coin guesses for a person.
func (s *state) playOut(tx game.Tx, _ int) error {
	if !tx.Info().Practice() {
		return command.ErrUnknown
	}
	for dice := tx.Random(); s.Game.Public().Left() > 0; {
		if !s.Game.Drawn {
			if err := s.applyResult(s.Game.Draw(liarsshuffle.Liar)); err != nil {
				return err
			}
		}
		guess := []liarsshuffle.Colour{liarsshuffle.Red, liarsshuffle.Black}[dice.IntN(2)]
		if s.computerDecides {
			guess = s.computerGuess(dice)
		}
		if err := s.applyResult(s.Game.Guess(liarsshuffle.Decider, guess)); err != nil {
			return err
		}
	}
	return nil
}
