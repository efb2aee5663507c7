package shuffle

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/text"
	"liarsbot/rules/cards"
	"liarsbot/rules/liarsshuffle"
	"liarsbot/storage"
)

const (
	liar    = int(liarsshuffle.Liar)
	decider = int(liarsshuffle.Decider)

	eventDrew      game.EventType = "drew"
	guessed        game.EventType = "guessed"
	eventSaid      game.EventType = "said" // Number is the line, from 1
	eventAsked     game.EventType = "asked"
	eventShuffled  game.EventType = "shuffled"
	eventNudged    game.EventType = "nudged"
	eventRitualSet game.EventType = "ritual_set"

	// patience is how long a player must be kept waiting before they may stop without conceding.
	longWait = 7 * 24 * time.Hour
)

// roleKeys name the seats in the tallies and the catalogue.
var roleKeys = []string{liar: "Liar", decider: "Decider"}

type drawDetail struct {
	Tell bool `json:"tell,omitzero"` // an easy computer gives itself away
}

type options struct {
	Cards int   `json:"cards"`
	Level level `json:"level,omitempty"`
}

// state implements game.State.
type state struct {
	options
	Game       *liarsshuffle.Game `json:"shuffle,omitempty"` // nil in the lobby
	GuessTimes []int64            `json:"guessed,omitempty"` // when each card was, in Unix seconds
	rituals
	Lines           []line `json:"lines,omitempty"`
	computerDecides bool   `json:"-"`                  // a computer decides; Deal and Check set it from the players
	AskedAboutCard  int    `json:"asked,omitzero"`     // the last card on which Convince me was pressed
	Shuffling       bool   `json:"shuffling,omitzero"` // Draw waits a moment, since it will be where Rematch was
}

var refusals = map[error]*game.Refusal{
	liarsshuffle.ErrLength:       game.Refuse("shuffle.refusal.length", text.Fields{"Most": liarsshuffle.FullDeck}),
	liarsshuffle.ErrNoSuchColour: game.Refuse("shuffle.refusal.no_such_colour"),
	liarsshuffle.ErrNotTheLiar:   game.RefuseWithProgress("shuffle.refusal.not_the_liar"),
	liarsshuffle.ErrNotDecider:   game.RefuseWithProgress("shuffle.refusal.not_the_decider"),
	liarsshuffle.ErrAlreadyDrawn: game.RefuseWithProgress("shuffle.refusal.already_drawn"),
	liarsshuffle.ErrNotDrawn:     game.RefuseWithProgress("shuffle.refusal.not_drawn"),
}

func (s *state) Clone() game.State { return new(*s) }
func (s *state) Rematch() game.State {
	return &state{options: s.options, rituals: s.ritualsForRematch()}
}
func (s *state) CheckSeats(int) error { return nil }

// Forget implements game.Forgetter. The game is over by now, so neither ritual is needed.
func (s *state) Forget(seat int) {
	s.rituals, s.GuessTimes, s.Lines = rituals{}, nil, slices.Clone(s.Lines)
	for i, l := range s.Lines {
		if l.Seat == seat {
			s.Lines[i].Words = ""
		}
	}
}

// play takes the engine's answer to a move.
func (s *state) applyResult(next liarsshuffle.Game, err error) error {
	if refusals[err] != nil {
		return refusals[err]
	}
	s.Game = &next
	return err
}

func (s *state) Deal(tx game.Tx) error {
	s.computerDecides = tx.Info().Players[decider].Computer > 0
	s.Shuffling = tx.Info().RematchOf != 0 && tx.Info().Players[liar].Computer == 0
	s.resumeRituals(tx.Now())
	tx.Emit(game.Event{Type: game.Dealt})
	return s.applyResult(liarsshuffle.New(tx.Shuffle(cards.Standard.Cards(1), 1), s.Cards))
}

func (s *state) draw(tx game.Tx, seat int) error {
	if err := s.applyResult(s.Game.Draw(liarsshuffle.Role(seat))); err != nil {
		return err
	}
	card, _ := s.Game.Held()
	tell := tx.Info().Players[seat].Computer > 0 && s.Level == easy && liarsshuffle.IsLie(card)
	s.moved(tx, game.Event{Type: eventDrew, Number: len(s.Game.Right) + 1, Detail: game.Detail(drawDetail{tell})})
	tx.SendHand(seat)
	return nil
}

func (s *state) guess(tx game.Tx, seat int, colour liarsshuffle.Colour) error {
	if err := s.applyResult(s.Game.Guess(liarsshuffle.Role(seat), colour)); err != nil {
		return err
	}
	s.GuessTimes = append(slices.Clip(s.GuessTimes), tx.Now().Unix())
	s.moved(tx, game.Event{Type: guessed, Number: len(s.Game.Right)})
	return nil
}

func (s *state) moved(tx game.Tx, e game.Event) {
	tx.NextTurn()
	s.Shuffling = false
	s.resumeRituals(tx.Now())
	tx.Emit(e)
}

func (s *state) Advance(tx game.Tx) (err error) {
	for err == nil && !tx.Info().Over() {
		switch g, t := s.Game.Public(), tx.Info(); {
		case g.Left() == 0:
			tx.End(game.Ending{How: game.Finished})
		case s.Shuffling:
			if s.Shuffling = tx.Pause(game.ThinkingTime); s.Shuffling {
				return nil
			}
			tx.NextTurn()
			tx.Emit(game.Event{Type: eventShuffled})
		case t.Players[s.turn()].Computer == 0:
			return nil
		case s.turn() == decider && tx.Pause(game.ThinkingTime), s.turn() == liar && len(g.Shown) > 0 && tx.Pause(game.ReadingTime/2):
			return nil
		case s.turn() == liar:
			err = s.draw(tx, liar)
		default:
			err = s.guess(tx, decider, s.computerGuess(tx.Random()))
		}
	}
	return err
}

func (s *state) Forfeit(tx game.Tx, _ game.EventType, seats ...int) error {
	keptWaiting := s.turn() != seats[0] && tx.Now().Sub(tx.Info().Since.Time()) >= longWait
	if len(s.Game.Right) == 0 || keptWaiting {
		tx.End(game.Ending{How: game.Stopped})
	} else {
		tx.End(game.Ending{How: game.Conceded, Seat: seats[0]})
	}
	return nil
}

func (s *state) turn() int {
	if s.Game.Drawn && !s.awaitsCase() {
		return decider
	}
	return liar
}

func (s *state) Status() game.Status {
	return game.Status{Waiting: []int{s.turn()}, WakeAt: s.nextNudge(), Wake: s.nudge}
}

func (s *state) Outcome(seat int, e game.Ending) storage.Finisher {
	f := storage.Finisher{Role: roleKeys[seat]}
	if !e.HasResult() {
		return f
	}
	g := s.Game.Public()
	if seat == liar {
		f.Nerve.Bluffs, f.Nerve.BluffsStood = g.Lies()
	} else {
		f.Nerve.Calls, f.Nerve.CallsRight = g.Doubts()
	}
	winner, decided := g.Leader()
	if e.How == game.Conceded {
		winner, decided = liarsshuffle.Role(e.Seat).Other(), true
	}
	switch {
	case !decided:
		f.Outcome = storage.Drew
	case int(winner) == seat:
		f.Outcome = storage.Won
	default:
		f.Outcome = storage.Lost
	}
	return f
}

func (s *state) Hand(seat int) game.Hand {
	if card, ok := s.Game.Held(); ok && seat == liar {
		return func(p *game.Page, byDM bool) { showHeld(p, card, byDM) }
	}
	return nil
}

func (s *state) Public() game.View {
	v := view{options: s.options, guessed: s.GuessTimes, rituals: s.rituals, lines: s.Lines}
	if s.Game != nil {
		v.game, v.awaitsCase = s.Game.Public(), s.awaitsCase()
	}
	return v
}

func (s *state) Check(t game.Info, unsent []game.Event) error {
	s.computerDecides = t.Players[decider].Computer > 0
	switch g := s.Game; {
	case t.Practice() && !s.Level.valid(), t.Terms.Seconds != 0:
		return errors.New("no such options")
	case g == nil && !t.Dealt():
		return cmp.Or(s.ritualOf(liar).check(), s.ritualOf(decider).check())
	case g == nil, !t.Dealt(), !t.Over() && len(g.Right) == len(g.Deck):
		return errors.New("its table and its deal disagree")
	}
	for _, e := range unsent {
		held := e.Type == eventDrew && s.Game.Drawn && e.Number == len(s.Game.Right)+1
		if (e.Type == eventDrew || e.Type == guessed) && !held && (e.Number < 1 || e.Number > len(s.Game.Right)) {
			return errors.New("it has news of a card that cannot have been played")
		}
	}
	return cmp.Or(s.Game.Check(), s.ritualOf(liar).check(), s.ritualOf(decider).check(), s.checkLines(unsent))
}
