package table

import (
	"errors"
	"slices"
	"time"
	"unicode/utf8"

	"liarsbot/internal/proof"
	"liarsbot/rules/liarscard"
	"liarsbot/rules/liarscard/computer"
	"liarsbot/storage"
)

// StaleTable is how long a table with no timer must stand still before anyone
// may stop it.
const StaleTable = 24 * time.Hour

// Start opens a Liar's Card lobby.
func (m *Manager) Start(r Request, opts Options, computers int) (Change, error) {
	switch {
	case opts.Stake < 0 || opts.Stake > MaxStake:
		return Change{}, r.Refuse(ErrStake)
	case utf8.RuneCountInString(opts.Currency) > MaxCurrency:
		return Change{}, r.Refuse(ErrCurrency)
	}
	defer m.seating(r.Guild)()
	return m.open(r, opts, func(tx *Tx) error {
		err := tx.addSeat(r.Player)
		for i := 0; i < computers && err == nil; i++ {
			err = tx.addComputer()
		}
		return err
	})
}

// Bid opens or raises.
func (m *Manager) Bid(r Request, b liarscard.Bid) (Change, error) {
	return m.atCards(r, func(tx *Tx, seat int) error { return tx.bid(seat, b) })
}

// Call calls the standing bid a lie.
func (m *Manager) Call(r Request) (Change, error) { return m.atCards(r, (*Tx).call) }

// Discard throws away the cards at those places in the player's hand, and
// returns those kept.
func (m *Manager) Discard(r Request, places []int) (c Change, kept Private, err error) {
	c, err = m.atCards(r, func(tx *Tx, seat int) error {
		err := tx.discard(seat, places)
		kept = m.private(tx.Table, seat) // now, before computers can play the round out
		return err
	})
	return c, kept, err
}

func (m *Manager) atCards(r Request, move func(tx *Tx, seat int) error) (Change, error) {
	return m.act(r, func(tx *Tx) error {
		switch {
		case !tx.seats(r.Player.ID):
			return ErrNotSeated
		case tx.Card == nil:
			return ErrNotDealt
		}
		return move(tx, tx.seatOf(r.Player.ID))
	})
}

// Stop ends a game of Liar's Card with no result.
func (m *Manager) Stop(r Request) (Change, error) {
	return m.act(r, func(tx *Tx) error {
		stale := tx.Options.Timer() == 0 && tx.now.Sub(tx.Since) >= StaleTable
		if !r.Moderator && !stale && (tx.dealt() || tx.Host != r.Player.ID) {
			return ErrMayNotStop
		}
		tx.end(Ending{How: Stopped})
		return nil
	})
}

// Review judges the last round of a finished game.
func (m *Manager) Review(r Request) (Public, []computer.Verdict, error) {
	g, err := m.finished(r)
	if err != nil {
		return Public{}, nil, err
	}
	if g.Card == nil {
		return Public{}, nil, r.Refuse(ErrNotKept)
	}
	return m.public(g), computer.Review(*g.Card), nil
}

// play takes the engine's answer to a move.
func (tx *Tx) play(next liarscard.Game, err error) error {
	if err == nil {
		tx.Card = &next
	}
	return err
}

func (tx *Tx) bid(seat int, b liarscard.Bid) error {
	if err := tx.play(tx.Card.Bid(seat, b)); err != nil {
		return err
	}
	if tx.Card.SeatView(seat).Bluff(b) {
		tx.Seats[seat].Nerve.Bluffs++
		tx.Seats[seat].Nerve.BluffsStood++ // until it is caught
	}
	tx.nextTurn()
	tx.Emit(Event{Type: Bid, Seat: seat, Bid: b})
	return nil
}

func (tx *Tx) call(seat int) error {
	before := tx.Card
	if err := tx.play(tx.Card.Call(seat)); err != nil {
		return err
	}
	show, _ := tx.Card.Showdown()
	tx.Seats[seat].Nerve.Calls++
	if bidder := show.Claim.Seat; show.Winner() == seat {
		tx.Seats[seat].Nerve.CallsRight++
		if tx.Card.SeatView(bidder).Bluff(show.Claim.Bid) {
			tx.Seats[bidder].Nerve.BluffsStood--
		}
	}
	tx.nextTurn()
	tx.Emit(Event{Type: Called, Showdown: &show, Gone: before.Seats[show.Loser()].Out})
	return nil
}

func (tx *Tx) discard(seat int, places []int) error {
	if err := tx.play(tx.Card.Discard(seat, places)); err != nil {
		return err
	}
	tx.SendHand(seat)
	// The turn changes only now, so that one choice does not outdate the others' menus.
	if tx.Card.Phase == liarscard.Bidding {
		tx.nextTurn()
		tx.Emit(Event{Type: Picked})
	}
	return nil
}

func (tx *Tx) dealRound() error {
	v := tx.Card.Variant
	if err := tx.play(tx.Card.Deal(tx.shuffled(v.Deck.Cards(v.Decks), tx.Card.Round+1))); err != nil {
		return err
	}
	for i, s := range tx.Card.Seats {
		if tx.Seats[i].PendingDM = 0; !s.Out {
			tx.SendHand(i)
		}
	}
	tx.Emit(Event{Type: Dealt, Number: tx.Card.Round})
	return nil
}

type cardRules struct{}

func (cardRules) admit(g *Table, _ ID, others []*Table) error {
	if slices.ContainsFunc(others, func(o *Table) bool { return o.Kind == LiarsCard && o.Channel == g.Channel }) {
		return ErrTableTaken
	}
	return nil
}

func (cardRules) deal(tx *Tx, id ID) error {
	tx.DealID = id
	return tx.play(liarscard.New(tx.Options.Variant, len(tx.Seats)))
}

func (rs cardRules) advance(tx *Tx) (err error) {
	isComputer := func(seat int) bool { return tx.Seats[seat].Computer > 0 }
	for err == nil && !tx.over() {
		waiting := rs.waiting(tx.Table)
		switch next := slices.IndexFunc(waiting, isComputer); {
		case tx.Card.Phase == liarscard.Over:
			tx.end(Ending{How: Finished})
		case !slices.ContainsFunc(tx.Seats, func(s seat) bool { return s.ID != 0 && tx.playing(s.ID) }):
			tx.end(Ending{How: Abandoned})
		case tx.Card.Phase == liarscard.Dealing:
			err = tx.dealRound()
		case next >= 0:
			err = tx.computerMoves(waiting[next])
		default:
			return nil
		}
	}
	return err
}

func (tx *Tx) computerMoves(seat int) error {
	level, view := tx.Options.Level, tx.Card.SeatView(seat)
	if view.Phase == liarscard.Picking {
		return tx.discard(seat, level.Discard(view, tx.dice()))
	}
	if b := level.Move(view, tx.dice()); b.Count > 0 {
		return tx.bid(seat, b)
	}
	return tx.call(seat)
}

func (cardRules) withdraw(tx *Tx, why EventType, seats ...int) error {
	before := tx.Card
	if err := tx.play(tx.Card.Forfeit(seats...)); err != nil {
		return err
	}
	// A bystander's going does not give the player to move more time.
	if tx.Card.Phase != before.Phase || tx.Card.Phase == liarscard.Bidding && tx.Card.Turn != before.Turn {
		tx.nextTurn()
	}
	for _, seat := range seats {
		tx.Seats[seat].PendingDM = 0
		tx.Emit(Event{Type: why, Seat: seat})
	}
	return nil
}

func (cardRules) waiting(g *Table) []int { return g.Card.Public().Waiting() }

func (cardRules) outcome(g *Table, seat int) storage.Finisher {
	f := storage.Finisher{Nerve: g.Seats[seat].Nerve}
	switch {
	case g.Card.Winner == seat:
		f.Outcome = storage.Won
	case g.Card.Seats[seat].Out:
		f.Outcome = storage.Lost
	}
	return f
}

func (cardRules) show(g *Table, p *Public) {
	view := g.Card.Public()
	p.Card = &view
	if g.over() {
		p.Proof = proof.Proof{Secret: g.Secret, ID: uint64(g.DealID), Variant: view.Variant, Seats: len(view.Seats), Rounds: view.Round}.String()
	}
}

func (cardRules) hand(g *Table, seat int) Private { return Private{Cards: g.Card.SeatView(seat).Hand} }

func (cardRules) check(g *Table) error {
	switch {
	case g.Shuffle != nil || g.Ritual != Ritual{}:
		return errors.New("it holds another kind of game")
	case g.Card == nil:
		return g.Options.Variant.Check(max(len(g.Seats), liarscard.MinSeats))
	case len(g.Card.Seats) != len(g.Seats), g.over() != (g.Card.Phase == liarscard.Over), g.Card.Phase == liarscard.Dealing:
		return errors.New("its table and its deal disagree")
	}
	return g.Card.Check()
}
