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
func (h *Hall) Start(r Request, opts Options, computers int) (Change, error) {
	switch {
	case opts.Stake < 0 || opts.Stake > MaxStake:
		return Change{}, r.Refuse(ErrStake)
	case utf8.RuneCountInString(opts.Currency) > MaxCurrency:
		return Change{}, r.Refuse(ErrCurrency)
	}
	defer h.seating(r.Guild)()
	return h.open(r, opts, func(d *draft) error {
		err := d.addSeat(r.Player)
		for i := 0; i < computers && err == nil; i++ {
			err = d.addComputer()
		}
		return err
	})
}

// Bid opens or raises.
func (h *Hall) Bid(r Request, b liarscard.Bid) (Change, error) {
	return h.atCards(r, func(d *draft, seat int) error { return d.bid(seat, b) })
}

// Call calls the standing bid a lie.
func (h *Hall) Call(r Request) (Change, error) { return h.atCards(r, (*draft).call) }

// Discard throws away the cards at those places in the player's hand, and
// returns those kept.
func (h *Hall) Discard(r Request, places []int) (c Change, kept Private, err error) {
	c, err = h.atCards(r, func(d *draft, seat int) error {
		err := d.discard(seat, places)
		kept = h.private(d.game, seat) // now, before computers can play the round out
		return err
	})
	return c, kept, err
}

func (h *Hall) atCards(r Request, move func(d *draft, seat int) error) (Change, error) {
	return h.act(r, func(d *draft) error {
		switch {
		case !d.seats(r.Player.ID):
			return ErrNotSeated
		case d.Card == nil:
			return ErrNotDealt
		}
		return move(d, d.seatOf(r.Player.ID))
	})
}

// Stop ends a game of Liar's Card with no result.
func (h *Hall) Stop(r Request) (Change, error) {
	return h.act(r, func(d *draft) error {
		stale := d.Options.Timer() == 0 && d.now.Sub(d.Since) >= StaleTable
		if !r.Moderator && !stale && (d.dealt() || d.Host != r.Player.ID) {
			return ErrMayNotStop
		}
		d.end(Ending{How: Stopped})
		return nil
	})
}

// Review judges the last round of a finished game.
func (h *Hall) Review(r Request) (Public, []computer.Verdict, error) {
	g, err := h.finished(r)
	if err != nil {
		return Public{}, nil, err
	}
	if g.Card == nil {
		return Public{}, nil, r.Refuse(ErrNotKept)
	}
	return h.public(g), computer.Review(*g.Card), nil
}

// play takes the engine's answer to a move.
func (d *draft) play(next liarscard.Game, err error) error {
	if err == nil {
		d.Card = &next
	}
	return err
}

func (d *draft) bid(seat int, b liarscard.Bid) error {
	if err := d.play(d.Card.Bid(seat, b)); err != nil {
		return err
	}
	if d.Card.SeatView(seat).Bluff(b) {
		d.Seats[seat].Nerve.Bluffs++
		d.Seats[seat].Nerve.BluffsStood++ // until it is caught
	}
	d.nextTurn()
	d.say(Event{What: Bid, Seat: seat, Bid: b})
	return nil
}

func (d *draft) call(seat int) error {
	before := d.Card
	if err := d.play(d.Card.Call(seat)); err != nil {
		return err
	}
	show, _ := d.Card.Showdown()
	d.Seats[seat].Nerve.Calls++
	if bidder := show.Claim.Seat; show.Winner() == seat {
		d.Seats[seat].Nerve.CallsRight++
		if d.Card.SeatView(bidder).Bluff(show.Claim.Bid) {
			d.Seats[bidder].Nerve.BluffsStood--
		}
	}
	d.nextTurn()
	d.say(Event{What: Called, Showdown: &show, Gone: before.Seats[show.Loser()].Out})
	return nil
}

func (d *draft) discard(seat int, places []int) error {
	if err := d.play(d.Card.Discard(seat, places)); err != nil {
		return err
	}
	d.write(seat)
	// The turn changes only now, so that one choice does not outdate the others' menus.
	if d.Card.Phase == liarscard.Bidding {
		d.nextTurn()
		d.say(Event{What: Picked})
	}
	return nil
}

func (d *draft) dealRound() error {
	v := d.Card.Variant
	if err := d.play(d.Card.Deal(d.shuffled(v.Deck.Cards(v.Decks), d.Card.Round+1))); err != nil {
		return err
	}
	for i, s := range d.Card.Seats {
		if d.Seats[i].Letter = 0; !s.Out {
			d.write(i)
		}
	}
	d.say(Event{What: Dealt, Number: d.Card.Round})
	return nil
}

type cardRules struct{}

func (cardRules) admit(g *game, _ ID, others []*game) error {
	if slices.ContainsFunc(others, func(o *game) bool { return o.Kind == LiarsCard && o.Channel == g.Channel }) {
		return ErrTableTaken
	}
	return nil
}

func (cardRules) deal(d *draft, id ID) error {
	d.DealID = id
	return d.play(liarscard.New(d.Options.Variant, len(d.Seats)))
}

func (rs cardRules) advance(d *draft) (err error) {
	isComputer := func(seat int) bool { return d.Seats[seat].Computer > 0 }
	for err == nil && !d.over() {
		waiting := rs.waiting(d.game)
		switch next := slices.IndexFunc(waiting, isComputer); {
		case d.Card.Phase == liarscard.Over:
			d.end(Ending{How: Finished})
		case !slices.ContainsFunc(d.Seats, func(s seat) bool { return s.ID != 0 && d.playing(s.ID) }):
			d.end(Ending{How: Abandoned})
		case d.Card.Phase == liarscard.Dealing:
			err = d.dealRound()
		case next >= 0:
			err = d.computerMoves(waiting[next])
		default:
			return nil
		}
	}
	return err
}

func (d *draft) computerMoves(seat int) error {
	level, view := d.Options.Level, d.Card.SeatView(seat)
	if view.Phase == liarscard.Picking {
		return d.discard(seat, level.Discard(view, d.dice()))
	}
	if b := level.Move(view, d.dice()); b.Count > 0 {
		return d.bid(seat, b)
	}
	return d.call(seat)
}

func (cardRules) withdraw(d *draft, why What, seats ...int) error {
	before := d.Card
	if err := d.play(d.Card.Forfeit(seats...)); err != nil {
		return err
	}
	// A bystander's going does not give the player to move more time.
	if d.Card.Phase != before.Phase || d.Card.Phase == liarscard.Bidding && d.Card.Turn != before.Turn {
		d.nextTurn()
	}
	for _, seat := range seats {
		d.Seats[seat].Letter = 0
		d.say(Event{What: why, Seat: seat})
	}
	return nil
}

func (cardRules) waiting(g *game) []int { return g.Card.Public().Waiting() }

func (cardRules) outcome(g *game, seat int) storage.Finisher {
	f := storage.Finisher{Nerve: g.Seats[seat].Nerve}
	switch {
	case g.Card.Winner == seat:
		f.Outcome = storage.Won
	case g.Card.Seats[seat].Out:
		f.Outcome = storage.Lost
	}
	return f
}

func (cardRules) show(g *game, p *Public) {
	view := g.Card.Public()
	p.Card = &view
	if g.over() {
		p.Proof = proof.Proof{Secret: g.Secret, ID: uint64(g.DealID), Variant: view.Variant, Seats: len(view.Seats), Rounds: view.Round}.String()
	}
}

func (cardRules) hand(g *game, seat int) Private { return Private{Cards: g.Card.SeatView(seat).Hand} }

func (cardRules) check(g *game) error {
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
