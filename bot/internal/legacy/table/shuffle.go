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
func (m *Manager) Draw(r Request, decider Player, length int) (Change, error) {
	if r.Game == 0 {
		defer m.seating(r.Guild)()
		if _, err := m.find(r); errors.Is(err, ErrNoGame) {
			return m.startShuffle(r, decider, length)
		}
	}
	return m.atShuffle(r, func(tx *Tx, role liarsshuffle.Role) error {
		if length != 0 && length != tx.Options.Cards || decider.ID != 0 && decider.ID != tx.Seats[liarsshuffle.Decider].ID {
			return ErrOptionsTooLate
		}
		return tx.draw(role)
	})
}

func (m *Manager) startShuffle(r Request, decider Player, length int) (Change, error) {
	if decider.ID == r.Player.ID {
		return Change{}, r.Refuse(ErrOwnDecider)
	}
	decider.Invited = true
	return m.open(r, Options{Cards: cmp.Or(length, liarsshuffle.FullDeck)}, func(tx *Tx) error {
		tx.Seats = []seat{{Player: r.Player}, {Player: decider}}
		if err := tx.deal(r); err != nil {
			return err
		}
		return tx.draw(liarsshuffle.Liar)
	})
}

// Solo starts a Shuffle against the computer.
func (m *Manager) Solo(r Request, role liarsshuffle.Role, level computer.Level, length int) (Change, error) {
	defer m.seating(r.Guild)()
	return m.open(r, Options{Cards: cmp.Or(length, liarsshuffle.FullDeck), Level: level}, func(tx *Tx) error {
		tx.Seats = make([]seat, 2)
		tx.Seats[role].Player, tx.Seats[role.Other()].Player = r.Player, Player{Computer: 1}
		return tx.deal(r)
	})
}

// Guess names the colour of the Liar's card. The first guess takes the Decider's seat.
func (m *Manager) Guess(r Request, colour liarsshuffle.Colour) (Change, error) {
	g, err := m.find(r)
	if errors.Is(err, ErrNoGame) {
		g, err = m.vacancy(r)
	}
	if err != nil {
		return Change{}, err
	}
	if g.seats(r.Player.ID) {
		return m.atShuffle(r, func(tx *Tx, role liarsshuffle.Role) error { return tx.guess(role, colour) })
	}
	if r.Game == 0 {
		r.Game, r.Turn = g.ID, g.Turn
	}
	defer m.seating(r.Guild)()
	return m.act(r, func(tx *Tx) error {
		if !tx.offers(r.Player.ID) {
			return ErrNotInvited
		}
		if err := tx.admit(r.Player.ID); err != nil {
			return err
		}
		tx.Seats[liarsshuffle.Decider].Player = r.Player
		return tx.guess(liarsshuffle.Decider, colour)
	})
}

// offers reports whether a user could become this game's Decider by guessing.
func (g *Table) offers(user ID) bool {
	s := g.Seats[liarsshuffle.Decider]
	return g.dealt() && !g.seats(user) && s.Invited && (s.ID == 0 || s.ID == user)
}

// vacancy finds the one Shuffle that a newcomer's guess can mean.
func (m *Manager) vacancy(r Request) (*Table, error) {
	here := m.here(r)
	open := slices.DeleteFunc(slices.Clone(here), func(g *Table) bool { return !g.offers(r.Player.ID) })
	if named := slices.DeleteFunc(slices.Clone(open), func(g *Table) bool { return g.seatOf(r.Player.ID) < 0 }); len(named) > 0 {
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
func (m *Manager) Concede(r Request, other ID) (Change, error) {
	if other == 0 || other == r.Player.ID {
		return m.Leave(r)
	}
	if !r.Moderator {
		return Change{}, r.Refuse(ErrNotModerator)
	}
	for _, g := range m.here(r) {
		if g.seats(other) {
			r.Game, r.Turn = g.ID, g.Turn
			return m.act(r, func(tx *Tx) error {
				tx.end(Ending{How: Stopped})
				return nil
			})
		}
	}
	return Change{}, r.Refuse(ErrTheyAreNotHere)
}

func (m *Manager) atShuffle(r Request, move func(*Tx, liarsshuffle.Role) error) (Change, error) {
	return m.act(r, func(tx *Tx) error {
		switch {
		case !tx.seats(r.Player.ID):
			return ErrNotSeated
		case tx.Shuffle == nil:
			return ErrNotDealt
		}
		return move(tx, liarsshuffle.Role(tx.seatOf(r.Player.ID)))
	})
}

func (tx *Tx) draw(role liarsshuffle.Role) error {
	next, err := tx.Shuffle.Draw(role)
	if err != nil {
		return err
	}
	tx.Shuffle = &next
	card, _ := next.Held()
	tx.moved(Event{
		Type: Drew, Number: len(next.Right) + 1,
		Tell: tx.Seats[role].Computer > 0 && tx.Options.Level == computer.Easy && liarsshuffle.IsLie(card),
	})
	tx.SendHand(int(role))
	return nil
}

func (tx *Tx) guess(role liarsshuffle.Role, colour liarsshuffle.Colour) error {
	next, err := tx.Shuffle.Guess(role, colour)
	if err != nil {
		return err
	}
	tx.Shuffle, tx.Guessed = &next, append(tx.Guessed, tx.now.Unix())
	tx.Seats[liarsshuffle.Liar].PendingDM = 0 // the card is public now
	tx.moved(Event{Type: Guessed, Number: len(next.Right)})
	return nil
}

func (tx *Tx) moved(e Event) {
	tx.nextTurn()
	tx.Ritual = tx.Ritual.answered(tx.now)
	tx.Emit(e)
}

type shuffleRules struct{}

func (shuffleRules) admit(g *Table, user ID, others []*Table) error {
	if slices.ContainsFunc(others, func(o *Table) bool { return o.Kind == Shuffle && o.Channel == g.Channel && o.seats(user) }) {
		return ErrInAShuffle
	}
	return nil
}

func (shuffleRules) deal(tx *Tx, id ID) error {
	tx.DealID = id
	g, err := liarsshuffle.New(tx.shuffled(cards.Standard.Cards(1), 1), tx.Options.Cards)
	if err != nil {
		return err
	}
	tx.Shuffle = &g
	tx.Emit(Event{Type: Dealt})
	return nil
}

func (shuffleRules) advance(tx *Tx) (err error) {
	for err == nil && !tx.over() {
		switch view := tx.Shuffle.Public(); {
		case view.Left() == 0:
			tx.end(Ending{How: Finished})
		case tx.Seats[view.Turn()].Computer == 0:
			return nil
		case view.Turn() == liarsshuffle.Liar:
			err = tx.draw(liarsshuffle.Liar)
		default:
			err = tx.guess(liarsshuffle.Decider, tx.computerGuess(view))
		}
	}
	return err
}

func (tx *Tx) computerGuess(view liarsshuffle.Public) liarsshuffle.Colour {
	switch tx.Options.Level {
	case computer.Hard:
		return liarsshuffle.CountSuits(view)
	case computer.Normal:
		return liarsshuffle.CountColours(view)
	default:
		return []liarsshuffle.Colour{liarsshuffle.Red, liarsshuffle.Black}[tx.dice().IntN(2)]
	}
}

func (shuffleRules) withdraw(tx *Tx, _ EventType, seats ...int) error {
	view := tx.Shuffle.Public()
	keptWaiting := int(view.Turn()) != seats[0] && tx.now.Sub(tx.Since) >= Patience
	if len(view.Shown) == 0 || keptWaiting {
		tx.end(Ending{How: Stopped})
	} else {
		tx.end(Ending{How: Conceded, Seat: seats[0]})
	}
	return nil
}

func (shuffleRules) waiting(g *Table) []int { return []int{int(g.Shuffle.Public().Turn())} }

func (shuffleRules) outcome(g *Table, seat int) storage.Finisher {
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

func (shuffleRules) show(g *Table, p *Public) {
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

func (shuffleRules) hand(g *Table, seat int) Private {
	if card, ok := g.Shuffle.Held(); ok && liarsshuffle.Role(seat) == liarsshuffle.Liar {
		return Private{Cards: cards.Pile{card}}
	}
	return Private{}
}

func (shuffleRules) check(g *Table) error {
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
