package liarscard

import (
	"errors"
	"slices"

	"liarsbot/bot/internal/game"
	engine "liarsbot/rules/liarscard"
	"liarsbot/rules/liarscard/computer"
	"liarsbot/storage"
)

const (
	eventDiscardsMade game.EventType = "picked" // everyone has discarded
	eventLateDiscard  game.EventType = "picked_late"
	eventMissedTurn   game.EventType = "missed" // a turn, which lost a round of a match
	eventBid          game.EventType = "bid"
	eventCall         game.EventType = "called"
)

type eventDetail struct {
	Bid      engine.Bid       `json:"bid,omitzero"`
	Showdown *engine.Showdown `json:"showdown,omitempty"`
	Gone     bool             `json:"gone,omitzero"` // the showdown's loser had left already
	Out      bool             `json:"out,omitzero"`  // the round was their last life
}

type options struct {
	Variant engine.Variant `json:"variant"`
	Level   computer.Level `json:"level,omitempty"`
}

// state implements game.State.
type state struct {
	options
	Game   *engine.Game         `json:"liarscard,omitempty"` // nil in the lobby
	Bluffs []storage.BluffStats `json:"bluffs,omitempty"`    // by seat
	Missed uint32               `json:"missed,omitzero"`     // a bit for each seat whose last turn ran out
	Past   []computer.Round     `json:"past,omitempty"`      // a match's earlier rounds, for Review
}

func (s *state) Clone() game.State {
	return &state{s.options, s.Game, slices.Clone(s.Bluffs), s.Missed, slices.Clip(s.Past)}
}
func (s *state) Rematch() game.State { return &state{options: s.options} }

func (s *state) CheckSeats(n int) error { return s.refusal(s.Variant.Check(max(n, engine.MinSeats))) }

func (s *state) Deal(tx game.Tx) error {
	s.Bluffs = make([]storage.BluffStats, len(tx.Info().Players))
	err := s.applyResult(engine.New(s.Variant, len(s.Bluffs)))
	// At most one computer moves before a person, so that no game is over before anyone has played.
	players := tx.Info().Players
	isComputer := func(seat int) bool { return players[seat%len(players)].Computer > 0 }
	for err == nil && isComputer(s.Game.Turn) && isComputer(s.Game.Turn+1) {
		s.Game.Turn = (s.Game.Turn + 1) % len(players)
	}
	return err
}

// applyResult takes the engine's answer to a move.
func (s *state) applyResult(next engine.Game, err error) error {
	if err == nil {
		s.Game = &next
	}
	return s.refusal(err)
}

func (s *state) bid(tx game.Tx, seat int, b engine.Bid) error {
	if err := s.applyResult(s.Game.Bid(seat, b)); err != nil {
		return err
	}
	if s.Missed &^= 1 << seat; s.Game.SeatView(seat).Bluff(b) {
		s.Bluffs[seat].Bluffs++
		s.Bluffs[seat].BluffsStood++ // until it is caught
	}
	tx.NextTurn()
	tx.Emit(game.Event{Type: eventBid, Seat: seat, Detail: game.Detail(eventDetail{Bid: b})})
	return nil
}

func (s *state) call(tx game.Tx, seat int) error {
	before := s.Game
	if err := s.applyResult(s.Game.Call(seat)); err != nil {
		return err
	}
	show, _ := s.Game.Showdown()
	s.Missed &^= 1 << seat
	s.Bluffs[seat].Calls++
	if bidder := show.Claim.Seat; show.Winner() == seat {
		s.Bluffs[seat].CallsRight++
		if s.Game.SeatView(bidder).Bluff(show.Claim.Bid) {
			s.Bluffs[bidder].BluffsStood--
		}
	}
	tx.NextTurn()
	tx.Emit(game.Event{Type: eventCall, Detail: game.Detail(eventDetail{Showdown: &show, Gone: before.Seats[show.Loser()].Out, Out: s.Game.Seats[show.Loser()].Out})})
	return nil
}

func (s *state) discard(tx game.Tx, seat int, places []int) error {
	if err := s.applyResult(s.Game.Discard(seat, places)); err != nil {
		return err
	}
	tx.SendHand(seat)
	// The turn changes only now, so that one choice does not outdate the others' menus.
	if s.Game.Phase == engine.Bidding {
		tx.NextTurn()
		tx.Emit(game.Event{Type: eventDiscardsMade})
	}
	return nil
}

func (s *state) dealRound(tx game.Tx) error {
	v := s.Game.Variant
	if s.Game.Round > 0 {
		s.Past = append(s.Past, computer.RoundOf(*s.Game))
	}
	if err := s.applyResult(s.Game.Deal(tx.Shuffle(v.Deck.Cards(v.Decks), s.Game.Round+1))); err != nil {
		return err
	}
	for i, seat := range s.Game.Seats {
		if !seat.Out {
			tx.SendHand(i)
		}
	}
	tx.Emit(game.Event{Type: game.Dealt, Number: s.Game.Round})
	return nil
}

func (s *state) Advance(tx game.Tx) (err error) {
	t := tx.Info()
	isComputer := func(seat int) bool { return t.Players[seat].Computer > 0 }
	isPersonIn := func(p game.Player) bool { return p.ID != 0 && !s.Game.Seats[t.SeatOf(p.ID)].Out }
	for inRun := false; err == nil && !tx.Info().Over(); {
		waiting := s.Status().Waiting
		switch next := slices.IndexFunc(waiting, isComputer); {
		case s.Game.Phase == engine.Over:
			tx.End(game.Ending{How: game.Finished})
		case !slices.ContainsFunc(t.Players, isPersonIn):
			tx.End(game.Ending{How: game.Abandoned})
		case s.Game.Phase == engine.Dealing:
			if s.Game.Round > 0 {
				if tx.Pause(game.ReadingTime) {
					return nil
				}
				tx.NextTurn()
			}
			inRun, err = false, s.dealRound(tx)
		case next >= 0:
			// A run of computers takes one moment, and one message.
			bidding := s.Game.Phase == engine.Bidding
			if bidding && !inRun && tx.Pause(game.ThinkingTime) {
				return nil
			}
			inRun, err = bidding, s.computerMoves(tx, waiting[next])
		default:
			return nil
		}
	}
	s.Game = new(s.Game.Stop())
	return err
}

func (s *state) computerMoves(tx game.Tx, seat int) error {
	view := s.Game.SeatView(seat)
	if view.Phase == engine.Picking {
		return s.discard(tx, seat, s.Level.Discard(view, tx.Random()))
	}
	if b := s.Level.Move(view, tx.Random()); b.Count > 0 {
		return s.bid(tx, seat, b)
	}
	return s.call(tx, seat)
}

func (s *state) Forfeit(tx game.Tx, why game.EventType, seats ...int) error {
	if why == game.TimedOut && s.Game.Phase == engine.Picking {
		return s.discardFor(tx, seats)
	}
	if seat := seats[0]; why == game.TimedOut && s.Variant.Match && s.Missed&(1<<seat) == 0 {
		err := s.applyResult(s.Game.LoseRound(seat))
		s.Missed |= 1 << seat
		tx.NextTurn()
		tx.Emit(game.Event{Type: eventMissedTurn, Seat: seat, Detail: game.Detail(eventDetail{Out: s.Game.Seats[seat].Out})})
		return err
	}
	before := s.Game
	if err := s.applyResult(s.Game.Forfeit(seats...)); err != nil {
		return err
	}
	// A bystander's going does not give the player to move more time.
	if s.Game.Phase != before.Phase || s.Game.Phase == engine.Bidding && s.Game.Turn != before.Turn {
		tx.NextTurn()
	}
	for _, seat := range seats {
		tx.Emit(game.Event{Type: why, Seat: seat})
	}
	return nil
}

// discardFor throws away the last cards dealt to those who ran out of time.
func (s *state) discardFor(tx game.Tx, seats []int) error {
	tx.NextTurn()
	for _, seat := range seats {
		tx.Emit(game.Event{Type: eventLateDiscard, Seat: seat})
		if kept := s.Game.Seats[seat].Size; s.discard(tx, seat, []int{kept, kept + 1}) != nil {
			return errors.New("a late discard was refused")
		}
	}
	return nil
}

func (s *state) Status() game.Status { return game.Status{Waiting: s.Game.Public().Waiting()} }

func (s *state) Outcome(seat int, _ game.Ending) storage.Finisher {
	f := storage.Finisher{Nerve: s.Bluffs[seat]}
	if s.Game.Phase == engine.Over {
		f.Place = s.Game.Public().Seats[seat].Place
	}
	switch {
	case s.Game.Winner == seat:
		f.Outcome = storage.Won
	case s.Game.Seats[seat].Out:
		f.Outcome = storage.Lost
	}
	return f
}

func (s *state) Public() game.View {
	if s.Game == nil {
		return view{options: s.options}
	}
	return view{s.options, s.Game.Public()}
}

func (s *state) Check(t game.Info, unsent []game.Event) error {
	switch g := s.Game; {
	case t.Practice() && !s.Level.Valid():
		return errors.New("no such level")
	case g == nil && !t.Dealt():
		return s.Variant.Check(max(len(t.Players), engine.MinSeats))
	case g == nil, !t.Dealt(), len(g.Seats) != len(t.Players), len(s.Bluffs) != len(t.Players), t.Over() != (g.Phase == engine.Over), g.Round == 0:
		return errors.New("its table and its deal disagree")
	}
	for _, e := range unsent {
		if show := game.DetailOf[eventDetail](e).Showdown; e.Type == eventCall && (show == nil || len(show.Hands) != len(t.Players) || !t.HasSeat(show.Caller) ||
			!t.HasSeat(show.Claim.Seat) || len(slices.Concat(show.Hands...)) > len(t.Players)*s.Game.Variant.HandSize()) {
			return errors.New("it has news of a call that cannot have been made")
		}
	}
	for _, r := range s.Past {
		if len(r.Hands) != len(t.Players) || r.Discards != nil && len(r.Discards) != len(t.Players) || r.Caller != engine.Nobody && !t.HasSeat(r.Caller) ||
			slices.ContainsFunc(r.Bids, func(c engine.Claim) bool { return !t.HasSeat(c.Seat) }) {
			return errors.New("it has a past round of another table")
		}
	}
	return s.Game.Check()
}
