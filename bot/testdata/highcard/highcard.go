// Package highcard is a whole game in one file. It is the worked example of docs/architecture.md, and is played only
// by the tests.
//
// Every player is dealt one hidden card. Each in turn keeps that card or swaps it for a card from the deck, and then
// the highest card wins.
//
// A game has three parts, which appear here in this order:
//   - Game describes the game to the rest of the bot, and lists its own commands and controls.
//     It also gets those that every game shares, such as join, deal, rules and stats.
//   - The state holds the secrets and applies the rules. A larger game keeps its rules in a package under rules/.
//   - The view writes the public messages, and has no access to the secrets.
package highcard

import (
	"embed"
	"errors"
	"slices"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/table"
	"liarsbot/bot/internal/text"
	"liarsbot/internal/proof"
	"liarsbot/rules/cards"
	"liarsbot/storage"
)

// Catalogue holds all the text that this game's players read. A real game keeps its text in bot/internal/locales.
//
//go:embed en/*.toml
var Catalogue embed.FS

const (
	minSeats    = 2
	maxSeats    = 6
	turnSeconds = 60

	// onlyRound is the round whose shuffle the game uses. The deck is shuffled once, and rounds count from 1.
	onlyRound = 1
	// proofTerm appears in this game's proofs and in no other game's, which tells the verifier whose proof it has.
	proofTerm = "highcards"
)

// An action and its argument are written into a button's id. Posted buttons outlive a release, so these never change.
const (
	actionChoose game.Action = "choose"

	choiceKeep = "keep"
	choiceSwap = "swap"
)

// An event is something that the channel is to be told. Unsent events are saved, so these values never change.
const (
	// eventChose says that a player has moved, without saying whether the player kept or swapped.
	eventChose game.EventType = "chose"
	// eventShown reveals every player's card. The event's Detail holds the cards, in seat order.
	eventShown game.EventType = "shown"
)

var errSeatCount = game.Refuse("highcard.seats")

// Game describes High Card to the rest of the bot, and lists its commands and controls.
var Game = command.Group{
	Description: &game.Description{
		Kind:      "highcard",
		Seating:   game.Hosted,
		Empty:     New,
		ProofTerm: proofTerm,
		Rebuild:   rebuildDeal,
		Events: map[game.EventType]game.Trait{
			eventChose: 0,
			eventShown: game.Reveal,
		},
	},
	Routes: []command.Route{
		{Command: "start", Run: handleStart},
		{Action: actionChoose, IsMove: true, Run: handleChoose},
	},
}

// handleStart opens a lobby. Shared code then seats the players, and calls Deal when the host is ready.
func handleStart(r *command.Request) error {
	const computers = 0
	return r.Start(game.Terms{Seconds: turnSeconds}, New(), computers)
}

func handleChoose(r *command.Request) error {
	// A button carries its choice as an argument, and a menu would carry its choice as a value.
	swap := r.Arg == choiceSwap || slices.Contains(r.In.Values, choiceSwap)
	return r.Act(Choose(swap))
}

// rebuildDeal lists the shuffled deck from a finished game's proof alone, so that anyone can check the deal.
func rebuildDeal(p proof.Proof) (string, error) {
	return p.Shuffle(cards.Standard.Cards(1), onlyRound).String(), nil
}

// A state is everything that is saved about one game, including the hidden cards. It implements game.State.
type state struct {
	// Held holds each seat's card. It is empty while the table is still a lobby.
	Held cards.Pile `json:"held,omitempty"`
	// Spare holds the card that each seat gets if its player swaps.
	Spare cards.Pile `json:"spare,omitempty"`
	// Out lists the seats whose players have left, been kicked or run out of time.
	Out []int `json:"out,omitempty"`
	// Moves counts the turns that have been taken or skipped.
	Moves int `json:"moves"`
}

// New returns an undealt game.
func New() game.State {
	return new(state)
}

// Clone returns a copy that a move can change without affecting the original. No move changes Spare, so the two copies
// can share that slice.
func (s *state) Clone() game.State {
	clone := *s
	clone.Held = slices.Clone(s.Held)
	clone.Out = slices.Clone(s.Out)
	return &clone
}

func (s *state) Rematch() game.State {
	return New()
}

// CheckSeats refuses a lobby with too many players. Having too few is left to Deal, since more players may join.
func (s *state) CheckSeats(n int) error {
	if n > maxSeats {
		return errSeatCount
	}
	return nil
}

func (s *state) Deal(tx game.Tx) error {
	seats := len(tx.Info().Players)
	if seats < minSeats {
		return errSeatCount
	}

	// The table shuffles the deck, so that the game's proof can show that the deal was fair.
	deck := tx.Shuffle(cards.Standard.Cards(1), onlyRound)
	s.Held = deck[:seats]
	s.Spare = deck[seats : 2*seats]

	for seat := range seats {
		tx.SendHand(seat)
	}
	tx.Emit(game.Event{Type: game.Dealt})
	return nil
}

// Choose returns the game's only move, in which the player keeps their card or swaps it.
func Choose(swap bool) func(*table.Tx) error {
	return command.Move(func(s *state, tx game.Tx, seat int) error {
		if seat != s.seatToMove() {
			return game.RefuseWithProgress("highcard.not_your_turn")
		}

		if swap {
			s.Held[seat] = s.Spare[seat]
			tx.SendHand(seat)
		}
		s.endTurn(tx)
		tx.Emit(game.Event{Type: eventChose, Seat: seat})
		return nil
	})
}

// seatToMove returns the seat whose turn it is. Seat 1 moves first, and the dealer in seat 0 moves last.
func (s *state) seatToMove() int {
	return (s.Moves + 1) % len(s.Held)
}

func (s *state) endTurn(tx game.Tx) {
	s.Moves++
	tx.NextTurn()
}

func (s *state) isOut(seat int) bool {
	return slices.Contains(s.Out, seat)
}

// Advance runs after every change. It skips the turns of players who are out and of computers, which always keep their
// cards, and it ends the game when no turns are left.
func (s *state) Advance(tx game.Tx) error {
	for !tx.Info().Over() {
		allHaveMoved := s.Moves == len(s.Held)
		playersLeft := len(s.Held) - len(s.Out)
		if allHaveMoved || playersLeft <= 1 {
			tx.Emit(game.Event{Type: eventShown, Detail: game.Detail(s.Held)})
			tx.End(game.Ending{How: game.Finished})
			return nil
		}

		seat := s.seatToMove()
		waitsForPerson := !tx.Info().Players[seat].IsComputer() && !s.isOut(seat)
		if waitsForPerson {
			return nil
		}
		s.endTurn(tx)
	}
	return nil
}

func (s *state) Forfeit(tx game.Tx, reason game.EventType, seats ...int) error {
	for _, seat := range seats {
		if s.isOut(seat) {
			continue
		}

		s.Out = append(s.Out, seat)
		if seat == s.seatToMove() {
			s.endTurn(tx)
		}
		tx.Emit(game.Event{Type: reason, Seat: seat})
	}
	return nil
}

func (s *state) Status() game.Status {
	return game.Status{Waiting: []int{s.seatToMove()}}
}

func (s *state) Outcome(seat int, ending game.Ending) storage.Finisher {
	switch {
	case s.isOut(seat):
		return storage.Finisher{Outcome: storage.Lost}
	case !ending.HasResult():
		return storage.Finisher{}
	case s.isBeaten(seat):
		return storage.Finisher{Outcome: storage.Lost}
	default:
		return storage.Finisher{Outcome: storage.Won}
	}
}

// isBeaten reports whether a player who is still in the game holds a higher card than the given seat does.
func (s *state) isBeaten(seat int) bool {
	for rival, card := range s.Held {
		if card > s.Held[seat] && !s.isOut(rival) {
			return true
		}
	}
	return false
}

// Hand returns what shows a player their card. The function captures that card alone, so it can reveal no other.
func (s *state) Hand(seat int) game.Hand {
	card := s.Held[seat]
	return func(p *game.Page, _ bool) {
		p.Line("highcard.hand", text.Fields{"Card": card})
	}
}

func (s *state) Public() game.View {
	return view{}
}

// Check returns an error if a state that was read from a file cannot be played on.
func (s *state) Check(info game.Info, _ []game.Event) error {
	if !info.Dealt() {
		return nil
	}

	seats := len(info.Players)
	switch {
	case len(s.Held) != seats:
		return errors.New("the number of held cards is not the number of players")
	case len(s.Spare) != seats:
		return errors.New("the number of spare cards is not the number of players")
	case s.Moves < 0 || s.Moves > seats:
		return errors.New("the number of moves is impossible")
	}
	return nil
}

// A view writes the game's public messages. It implements game.View. A larger game would copy its public facts into
// this struct, but High Card needs only the facts that every page already has.
type view struct{}

// Terms lists nothing, because High Card has no options.
func (view) Terms(*game.Page) []string {
	return nil
}

func (view) ShowRules(p *game.Page) {
	p.Add(p.SayForGame("rules"))
}

func (view) Event(p *game.Page, e game.Event) {
	switch e.Type {
	case game.Dealt:
		p.Line("highcard.dealt")
	case eventChose:
		p.Line("highcard.chose", text.Fields{"Player": p.Name(e.Seat)})
	case eventShown:
		p.Line("highcard.shown", text.Fields{"Cards": game.DetailOf[cards.Pile](e)})
	case game.Left, game.Kicked, game.TimedOut:
		p.Line("highcard.out", text.Fields{"Player": p.Name(e.Seat)})
	}
}

func (view) Prompt(p *game.Page) {
	p.Line("highcard.prompt", text.Fields{"Player": p.Ping(p.Waiting...)})
	p.Row(
		p.Button("highcard.button.hand", chat.Secondary, game.AskHand, ""),
		p.Button("highcard.button.keep", chat.Primary, actionChoose, choiceKeep),
		p.Button("highcard.button.swap", chat.Primary, actionChoose, choiceSwap),
	)
}

// Ending adds nothing, because eventShown has already revealed the cards.
func (view) Ending(*game.Page) {}

func (view) Progress(p *game.Page, user game.ID) string {
	return p.WhoseMove(user)
}

// ProofTerms gives the term a fixed value, because the secret alone is enough to rebuild the deal.
func (view) ProofTerms() string {
	return proofTerm + "=1"
}
