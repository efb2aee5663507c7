package table

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"liarsbot/internal/proof"
	"liarsbot/rules/cards"
	"liarsbot/rules/liarscard/computer"
	"liarsbot/rules/liarsshuffle"
	"liarsbot/storage"
)

// Patience is how long a Shuffle player must be kept waiting before they may
// stop without conceding.
const Patience = 7 * 24 * time.Hour

// Draw gives the Liar the next card. A player with no Shuffle here starts one,
// of length cards (0 for all) and against decider (or else whoever guesses first).
func (h *Hall) Draw(r Request, decider Player, length int) (Change, error) {
	if r.Game == 0 {
		defer h.seating(r.Guild)()
		if _, err := h.find(r); errors.Is(err, ErrNoGame) {
			return h.startShuffle(r, decider, length)
		}
	}
	return h.atShuffle(r, func(d *draft, role liarsshuffle.Role) error {
		if length != 0 && length != d.Options.Cards || decider.ID != 0 && decider.ID != d.Seats[liarsshuffle.Decider].ID {
			return ErrOptionsTooLate
		}
		return d.draw(role)
	})
}

func (h *Hall) startShuffle(r Request, decider Player, length int) (Change, error) {
	if decider.ID == r.Player.ID {
		return Change{}, r.Refuse(ErrOwnDecider)
	}
	decider.Invited = true
	return h.open(r, Options{Cards: cmp.Or(length, liarsshuffle.FullDeck)}, func(d *draft) error {
		d.Seats = []seat{{Player: r.Player}, {Player: decider}}
		if err := d.deal(r); err != nil {
			return err
		}
		return d.draw(liarsshuffle.Liar)
	})
}

// Solo starts a Shuffle against the computer.
func (h *Hall) Solo(r Request, role liarsshuffle.Role, level computer.Level, length int) (Change, error) {
	defer h.seating(r.Guild)()
	return h.open(r, Options{Cards: cmp.Or(length, liarsshuffle.FullDeck), Level: level}, func(d *draft) error {
		d.Seats = make([]seat, 2)
		d.Seats[role].Player, d.Seats[role.Other()].Player = r.Player, Player{Computer: 1}
		return d.deal(r)
	})
}

// Guess names the colour of the Liar's card. The first guess takes the Decider's seat.
func (h *Hall) Guess(r Request, colour liarsshuffle.Colour) (Change, error) {
	g, err := h.find(r)
	if errors.Is(err, ErrNoGame) {
		g, err = h.vacancy(r)
	}
	if err != nil {
		return Change{}, err
	}
	if g.seats(r.Player.ID) {
		return h.atShuffle(r, func(d *draft, role liarsshuffle.Role) error { return d.guess(role, colour) })
	}
	if r.Game == 0 {
		r.Game, r.Turn = g.ID, g.Turn
	}
	defer h.seating(r.Guild)()
	return h.act(r, func(d *draft) error {
		if !d.offers(r.Player.ID) {
			return ErrNotInvited
		}
		if err := d.admit(r.Player.ID); err != nil {
			return err
		}
		d.Seats[liarsshuffle.Decider].Player = r.Player
		return d.guess(liarsshuffle.Decider, colour)
	})
}

// offers reports whether a user could become this game's Decider by guessing.
func (g *game) offers(user ID) bool {
	s := g.Seats[liarsshuffle.Decider]
	return g.dealt() && !g.seats(user) && s.Invited && (s.ID == 0 || s.ID == user)
}

// vacancy finds the one Shuffle that a newcomer's guess can mean.
func (h *Hall) vacancy(r Request) (*game, error) {
	here := h.here(r)
	open := slices.DeleteFunc(slices.Clone(here), func(g *game) bool { return !g.offers(r.Player.ID) })
	if named := slices.DeleteFunc(slices.Clone(open), func(g *game) bool { return g.seatOf(r.Player.ID) < 0 }); len(named) > 0 {
		open = named
	}
	switch {
	case len(open) == 1:
		return open[0], nil
	case len(open) > 1:
		return nil, r.Refuse(ErrWhichShuffle)
	case len(here) > 0:
		return nil, r.Refuse(ErrNotInvited)
	}
	return nil, r.Refuse(ErrNoGame)
}

// Concede gives up the player's Shuffle. A moderator may name another player,
// whose game then ends with no result.
func (h *Hall) Concede(r Request, other ID) (Change, error) {
	if other == 0 || other == r.Player.ID {
		return h.Leave(r)
	}
	if !r.Moderator {
		return Change{}, r.Refuse(ErrNotModerator)
	}
	for _, g := range h.here(r) {
		if g.seats(other) {
			r.Game, r.Turn = g.ID, g.Turn
			return h.act(r, func(d *draft) error {
				d.end(Ending{How: Stopped})
				return nil
			})
		}
	}
	return Change{}, r.Refuse(ErrTheyAreNotHere)
}

func (h *Hall) atShuffle(r Request, move func(*draft, liarsshuffle.Role) error) (Change, error) {
	return h.act(r, func(d *draft) error {
		switch {
		case !d.seats(r.Player.ID):
			return ErrNotSeated
		case d.Shuffle == nil:
			return ErrNotDealt
		}
		return move(d, liarsshuffle.Role(d.seatOf(r.Player.ID)))
	})
}

func (d *draft) draw(role liarsshuffle.Role) error {
	next, err := d.Shuffle.Draw(role)
	if err != nil {
		return err
	}
	d.Shuffle = &next
	card, _ := next.Held()
	d.moved(Event{
		What: Drew, Number: len(next.Right) + 1,
		Tell: d.Seats[role].Computer > 0 && d.Options.Level == computer.Easy && liarsshuffle.IsLie(card),
	})
	d.write(int(role))
	return nil
}

func (d *draft) guess(role liarsshuffle.Role, colour liarsshuffle.Colour) error {
	next, err := d.Shuffle.Guess(role, colour)
	if err != nil {
		return err
	}
	d.Shuffle, d.Guessed = &next, append(d.Guessed, d.now.Unix())
	d.Seats[liarsshuffle.Liar].Letter = 0 // the card is public now
	d.moved(Event{What: Guessed, Number: len(next.Right)})
	return nil
}

func (d *draft) moved(e Event) {
	d.nextTurn()
	d.Ritual = d.Ritual.answered(d.now)
	d.say(e)
}

type shuffleRules struct{}

func (shuffleRules) admit(g *game, user ID, others []*game) error {
	if slices.ContainsFunc(others, func(o *game) bool { return o.Kind == Shuffle && o.Channel == g.Channel && o.seats(user) }) {
		return ErrInAShuffle
	}
	return nil
}

func (shuffleRules) deal(d *draft, id ID) error {
	d.DealID = id
	g, err := liarsshuffle.New(d.shuffled(cards.Standard.Cards(1), 1), d.Options.Cards)
	if err != nil {
		return err
	}
	d.Shuffle = &g
	d.say(Event{What: Dealt})
	return nil
}

func (shuffleRules) advance(d *draft) (err error) {
	for err == nil && !d.over() {
		switch view := d.Shuffle.Public(); {
		case view.Left() == 0:
			d.end(Ending{How: Finished})
		case d.Seats[view.Turn()].Computer == 0:
			return nil
		case view.Turn() == liarsshuffle.Liar:
			err = d.draw(liarsshuffle.Liar)
		default:
			err = d.guess(liarsshuffle.Decider, d.computerGuess(view))
		}
	}
	return err
}

func (d *draft) computerGuess(view liarsshuffle.Public) liarsshuffle.Colour {
	switch d.Options.Level {
	case computer.Hard:
		return liarsshuffle.CountSuits(view)
	case computer.Normal:
		return liarsshuffle.CountColours(view)
	default:
		return []liarsshuffle.Colour{liarsshuffle.Red, liarsshuffle.Black}[d.dice().IntN(2)]
	}
}

func (shuffleRules) withdraw(d *draft, _ What, seats ...int) error {
	view := d.Shuffle.Public()
	keptWaiting := int(view.Turn()) != seats[0] && d.now.Sub(d.Since) >= Patience
	if len(view.Shown) == 0 || keptWaiting {
		d.end(Ending{How: Stopped})
	} else {
		d.end(Ending{How: Conceded, Seat: seats[0]})
	}
	return nil
}

func (shuffleRules) waiting(g *game) []int { return []int{int(g.Shuffle.Public().Turn())} }

func (shuffleRules) outcome(g *game, seat int) storage.Finisher {
	role := liarsshuffle.Role(seat)
	f := storage.Finisher{Role: role.String()}
	if !g.over() {
		return f
	}
	view := g.Shuffle.Public()
	if role == liarsshuffle.Liar {
		f.Nerve.Bluffs, f.Nerve.BluffsStood = view.Lies()
	} else {
		f.Nerve.Calls, f.Nerve.CallsRight = view.Doubts()
	}
	winner, decided := view.Leader()
	if g.Ending.How == Conceded {
		winner, decided = liarsshuffle.Role(g.Ending.Seat).Other(), true
	}
	switch {
	case !decided:
		f.Outcome = storage.Drew
	case winner == role:
		f.Outcome = storage.Won
	default:
		f.Outcome = storage.Lost
	}
	return f
}

func (shuffleRules) show(g *game, p *Public) {
	view := g.Shuffle.Public()
	p.Shuffle = &view
	if g.Ritual.Zone != "" {
		today := p.Now.In(g.Ritual.location())
		p.Ritual = &RitualView{Ritual: g.Ritual, Today: today, Streak: streak(g.Guessed, today), PlayedToday: playedOn(g.Guessed, today)}
	}
	if g.over() {
		p.Proof = proof.Proof{Secret: g.Secret, ID: uint64(g.DealID), Draws: view.Length}.String()
	}
}

func (shuffleRules) hand(g *game, seat int) Private {
	if card, ok := g.Shuffle.Held(); ok && liarsshuffle.Role(seat) == liarsshuffle.Liar {
		return Private{Cards: cards.Pile{card}}
	}
	return Private{}
}

func (shuffleRules) check(g *game) error {
	switch {
	case g.Card != nil || len(g.Seats) != 2 || g.Options.Seconds != 0:
		return errors.New("it holds another kind of game")
	case g.Shuffle == nil:
		return nil
	case !g.over() && len(g.Shuffle.Right) == len(g.Shuffle.Deck):
		return errors.New("its table and its deal disagree")
	}
	return g.Shuffle.Check()
}
