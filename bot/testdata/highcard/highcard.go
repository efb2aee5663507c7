// Package highcard is the worked example of docs/architecture.md, and is played
// only by the tests. Everyone gets one hidden card, and in turn keeps it or
// swaps it for the deck's next. The highest card wins.
package highcard

import (
	"embed"
	"errors"
	"slices"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/community"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/table"
	"liarsbot/bot/internal/text"
	"liarsbot/internal/proof"
	"liarsbot/rules/cards"
	"liarsbot/storage"
)

// Catalogue is the game's words. A real game's are in bot/internal/locales.
//
//go:embed en/*.toml
var Catalogue embed.FS

const (
	maxSeats = 6

	actChoose game.Action    = "choose"
	chose     game.EventType = "chose"
	shown     game.EventType = "shown"
)

// Game is High Card.
var Game = command.Group{
	Description: &game.Description{
		Kind: "highcard", Seating: game.Hosted, Empty: New,
		Events:    map[game.EventType]game.Trait{chose: 0, shown: game.Reveal},
		ProofTerm: "highcards", Rebuild: func(p proof.Proof) (string, error) { return p.Shuffle(cards.Standard.Cards(1), 1).String(), nil },
	},
	Routes: []command.Route{
		{Command: "start", Run: func(r *command.Request) error {
			return r.Start(game.Terms{Seconds: 60}, new(state), 0)
		}},
		{Action: actChoose, IsMove: true, Run: func(r *command.Request) error {
			return r.Act(Choose(r.Arg == "swap" || slices.Contains(r.In.Values, "swap")))
		}},
		{Action: game.AskHand, Run: command.ShowHand},
		command.Join, command.Leave, command.Deal, command.AddComputer, command.RemoveComputer, command.Rematch, command.ShowRules, community.Stats,
	},
}

// New returns an undealt game.
func New() game.State { return new(state) }

// state implements game.State.
type state struct {
	Held  cards.Pile `json:"held,omitempty"` // by seat
	Spare cards.Pile `json:"spare,omitempty"`
	Out   []int      `json:"out,omitempty"`
	Moves int        `json:"moves"`
}

// Choose is the game's one move.
func Choose(swap bool) func(*table.Tx) error {
	return command.Move(func(s *state, tx game.Tx, seat int) error {
		if seat != s.turn() {
			return game.RefuseWithProgress("highcard.not_your_turn")
		}
		if swap {
			s.Held[seat] = s.Spare[seat]
			tx.SendHand(seat)
		}
		s.next(tx)
		tx.Emit(game.Event{Type: chose, Seat: seat})
		return nil
	})
}

func (s *state) turn() int { return (s.Moves + 1) % len(s.Held) }

func (s *state) next(tx game.Tx) {
	s.Moves++
	tx.NextTurn()
}

func (s *state) Clone() game.State {
	return &state{slices.Clone(s.Held), s.Spare, slices.Clone(s.Out), s.Moves}
}

func (s *state) Rematch() game.State { return new(state) }

func (s *state) CheckSeats(n int) error {
	if n > maxSeats {
		return errSeats
	}
	return nil
}

var errSeats = game.Refuse("highcard.seats")

func (s *state) Deal(tx game.Tx) error {
	n, deck := len(tx.Info().Players), tx.Shuffle(cards.Standard.Cards(1), 1)
	if n < 2 {
		return errSeats
	}
	s.Held, s.Spare = deck[:n], deck[n:2*n]
	for seat := range n {
		tx.SendHand(seat)
	}
	tx.Emit(game.Event{Type: game.Dealt})
	return nil
}

func (s *state) Advance(tx game.Tx) error {
	for t := tx.Info(); !t.Over(); t = tx.Info() {
		switch {
		case s.Moves == len(s.Held) || len(s.Out) >= len(s.Held)-1:
			tx.Emit(game.Event{Type: shown, Detail: game.Detail(s.Held)})
			tx.End(game.Ending{How: game.Finished})
		case t.Players[s.turn()].Computer > 0 || slices.Contains(s.Out, s.turn()):
			s.next(tx)
		default:
			return nil
		}
	}
	return nil
}

func (s *state) Forfeit(tx game.Tx, why game.EventType, seats ...int) error {
	for _, seat := range seats {
		if !slices.Contains(s.Out, seat) {
			if s.Out = append(s.Out, seat); seat == s.turn() {
				s.next(tx)
			}
			tx.Emit(game.Event{Type: why, Seat: seat})
		}
	}
	return nil
}

func (s *state) Status() game.Status { return game.Status{Waiting: []int{s.turn()}} }

func (s *state) Outcome(seat int, e game.Ending) storage.Finisher {
	beaten := slices.ContainsFunc(s.Held, func(c cards.Card) bool { return c > s.Held[seat] && !slices.Contains(s.Out, slices.Index(s.Held, c)) })
	switch {
	case slices.Contains(s.Out, seat), e.HasResult() && beaten:
		return storage.Finisher{Outcome: storage.Lost}
	case e.HasResult():
		return storage.Finisher{Outcome: storage.Won}
	}
	return storage.Finisher{}
}

func (s *state) Hand(seat int) game.Hand {
	card := s.Held[seat]
	return func(p *game.Page, _ bool) { p.Line("highcard.hand", text.Fields{"Card": card}) }
}

func (s *state) Public() game.View { return view{} }

func (s *state) Check(t game.Info, _ []game.Event) error {
	if t.Dealt() && (len(s.Held) != len(t.Players) || len(s.Spare) != len(s.Held) || s.Moves < 0 || s.Moves > len(s.Held)) {
		return errors.New("its table and its deal disagree")
	}
	return nil
}

// view needs no facts beyond those that every table has.
type view struct{}

func (view) Terms(*game.Page) []string                  { return nil }
func (view) Ending(*game.Page)                          {}
func (view) ShowRules(p *game.Page)                     { p.Add(p.SayForGame("rules")) }
func (view) ProofTerms() string                         { return "highcards=1" }
func (view) Progress(p *game.Page, user game.ID) string { return p.WhoseMove(user) }

func (view) Event(p *game.Page, e game.Event) {
	switch e.Type {
	case game.Dealt:
		p.Line("highcard.dealt")
	case chose:
		p.Line("highcard.chose", text.Fields{"Player": p.Name(e.Seat)})
	case shown:
		p.Line("highcard.shown", text.Fields{"Cards": game.DetailOf[cards.Pile](e)})
	case game.Left, game.Kicked, game.TimedOut:
		p.Line("highcard.out", text.Fields{"Player": p.Name(e.Seat)})
	}
}

func (view) Prompt(p *game.Page) {
	p.Line("highcard.prompt", text.Fields{"Player": p.Ping(p.Waiting...)})
	p.Row(
		p.Button("highcard.button.hand", chat.Secondary, game.AskHand, ""),
		p.Button("highcard.button.keep", chat.Primary, actChoose, "keep"),
		p.Button("highcard.button.swap", chat.Primary, actChoose, "swap"),
	)
}
