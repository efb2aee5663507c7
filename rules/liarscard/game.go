// Package liarscard is the rules of Liar's Card: Liar's Dice with playing cards.
//
// A Game is a value. A move returns a new Game or a Refusal, and leaves the old
// one as it was. There is no clock and no randomness here: Deal is handed a
// shuffled deck. Game holds every secret; Public and SeatView hold only what
// everyone, or one seat, may know.
package liarscard

import (
	"cmp"
	"slices"

	"liarsbot/rules/cards"
)

// Nobody stands where a seat is called for and there is none.
const Nobody = -1

// Phase is what a game is waiting for.
type Phase string

// The phases. A match returns to Dealing after each call.
const (
	Dealing Phase = "dealing"
	Picking Phase = "picking"
	Bidding Phase = "bidding"
	Over    Phase = "over"
)

// Game is the whole state of a game. Seat 0 is the dealer's.
type Game struct {
	Variant Variant `json:"variant"`
	Phase   Phase   `json:"phase"`
	Round   int     `json:"round"`
	Seats   []Seat  `json:"seats"`
	Turn    int     `json:"turn"`
	Bids    []Claim `json:"bids,omitempty"`
	Caller  int     `json:"caller"` // who ended this round, or Nobody
	Winner  int     `json:"winner"` // or Nobody
}

// Seat is one player's place in a Game.
type Seat struct {
	Size     int        `json:"size"`           // cards to keep from the next deal
	Hand     cards.Pile `json:"hand,omitempty"` // in the order dealt
	Discards cards.Pile `json:"discards,omitempty"`
	Out      bool       `json:"out,omitzero"`   // has lost; the hand counts until the round ends
	Place    int        `json:"place,omitzero"` // in a match, once out
}

// New seats the players for a game that is ready to Deal.
func New(v Variant, seats int) (Game, error) {
	if err := v.Check(seats); err != nil {
		return Game{}, err
	}
	if v.Decks == 0 {
		v.Decks = v.defaultDecks(seats)
	}
	return Game{
		Variant: v, Phase: Dealing, Turn: 1, Caller: Nobody, Winner: Nobody,
		Seats: slices.Repeat([]Seat{{Size: v.HandSize()}}, seats),
	}, nil
}

// Deal starts a round from a shuffled deck, one card at a time from the
// dealer's right. A card that falls to a seat needing no more is set aside, so
// a published deal can be checked without knowing who lost earlier rounds.
func (g Game) Deal(deck cards.Pile) (Game, error) {
	n := len(g.Seats)
	if g.Phase != Dealing {
		return g, ErrWrongPhase
	}
	if len(deck) < n*g.Variant.Draw() {
		return g, ErrTooFewCards
	}
	g.Seats = slices.Clone(g.Seats)
	for i := range g.Seats {
		s := &g.Seats[i]
		s.Hand, s.Discards = nil, nil
		if s.Out {
			continue
		}
		for pass := range s.Size + g.Variant.Discards() {
			s.Hand = append(s.Hand, deck[pass*n+(i+n-1)%n])
		}
	}
	g.Round++
	g.Phase, g.Bids, g.Caller = Picking, nil, Nobody
	return g.openBidding(), nil
}

// Discard throws away the cards at those places in the seat's hand. Places
// tell apart the twins that several decks can deal.
func (g Game) Discard(seat int, places []int) (Game, error) {
	if !g.picking(seat) {
		return g, ErrNothingToPick
	}
	places = slices.Compact(slices.Sorted(slices.Values(places)))
	if len(places) != g.Variant.Discards() || places[0] < 0 || places[len(places)-1] >= len(g.Seats[seat].Hand) {
		return g, ErrBadDiscard
	}
	g.Seats = slices.Clone(g.Seats)
	var kept, thrown cards.Pile
	for i, c := range g.Seats[seat].Hand {
		if slices.Contains(places, i) {
			thrown = append(thrown, c)
		} else {
			kept = append(kept, c)
		}
	}
	g.Seats[seat].Hand, g.Seats[seat].Discards = kept, thrown
	return g.openBidding(), nil
}

// Bid opens or raises.
func (g Game) Bid(seat int, b Bid) (Game, error) {
	if err := g.checkTurn(seat); err != nil {
		return g, err
	}
	if err := g.Public().Auction().Check(b); err != nil {
		return g, err
	}
	g.Bids = append(slices.Clip(g.Bids), Claim{seat, b})
	g.Turn = g.nextIn(seat + 1)
	return g, nil
}

// Call calls the standing bid a lie, which ends the round.
func (g Game) Call(seat int) (Game, error) {
	if err := g.checkTurn(seat); err != nil {
		return g, err
	}
	if len(g.Bids) == 0 {
		return g, ErrNothingToCall
	}
	g.Caller = seat
	show, _ := g.Showdown()
	g.Seats = slices.Clone(g.Seats)
	if !g.Variant.Match {
		g.Seats[show.Loser()].Out = true
		if !g.Seats[show.Winner()].Out {
			g.Winner = show.Winner()
		}
		return g.Stop(), nil
	}
	return g.loseRound(show.Loser()), nil
}

// LoseRound ends a round of a match with no call, as a loss for the seat to move.
func (g Game) LoseRound(seat int) (Game, error) {
	if err := g.checkTurn(seat); err != nil || !g.Variant.Match {
		return g, cmp.Or[error](err, ErrWrongPhase)
	}
	g.Seats = slices.Clone(g.Seats)
	return g.loseRound(seat), nil
}

// loseRound and putOut write to g.Seats, which the caller has cloned.
func (g Game) loseRound(seat int) Game {
	loser := &g.Seats[seat]
	if loser.Size--; !loser.Out && g.Variant.HandSize()-loser.Size >= cmp.Or(g.Variant.Lives, g.Variant.HandSize()) {
		g.putOut(seat)
	}
	g.Phase, g.Turn = Dealing, seat
	return g.playOn()
}

func (g Game) putOut(seats ...int) {
	place := 1
	for i := range g.Seats {
		if slices.Contains(seats, i) {
			g.Seats[i].Out = true
		} else if !g.Seats[i].Out {
			place++
		}
	}
	for _, seat := range seats {
		if g.Variant.Match {
			g.Seats[seat].Place = place
		}
	}
}

// Forfeit puts seats out of the game, together. Their cards and bids stand.
func (g Game) Forfeit(seats ...int) (Game, error) {
	if g.Phase == Over {
		return g, ErrWrongPhase
	}
	g.Seats = slices.Clone(g.Seats)
	for _, seat := range seats {
		if g.Seats[seat].Out {
			return g, ErrOut
		}
		g.discardLast(seat)
	}
	g.putOut(seats...)
	return g.playOn().openBidding(), nil
}

// Stop ends the game where it stands.
func (g Game) Stop() Game {
	g.Seats = slices.Clone(g.Seats)
	for seat := range g.Seats {
		g.discardLast(seat)
	}
	g.Phase = Over
	return g
}

// playOn passes the turn to a seat that is still in, or ends the game if fewer
// than two are.
func (g Game) playOn() Game {
	next := g.nextIn(g.Turn)
	if next == Nobody || g.nextIn(next+1) == next {
		g.Winner = next
		return g.Stop()
	}
	g.Turn = next
	return g
}

// nextIn finds the first seat still in, going right from start itself.
func (g Game) nextIn(start int) int {
	for i := range g.Seats {
		if seat := (start + i) % len(g.Seats); !g.Seats[seat].Out {
			return seat
		}
	}
	return Nobody
}

func (g Game) checkTurn(seat int) error {
	switch {
	case g.Phase != Bidding:
		return ErrWrongPhase
	case g.Seats[seat].Out:
		return ErrOut
	case seat != g.Turn:
		return ErrNotYourTurn
	}
	return nil
}

func (g Game) picking(seat int) bool {
	return g.Phase == Picking && len(g.Seats[seat].Hand) > g.Seats[seat].Size
}

// openBidding ends the picking once nobody has a card too many.
func (g Game) openBidding() Game {
	for seat := range g.Seats {
		if g.picking(seat) {
			return g
		}
	}
	if g.Phase == Picking {
		g.Phase = Bidding
	}
	return g
}

// discardLast chooses for a seat that never will. It writes to g.Seats, which
// the caller has cloned.
func (g Game) discardLast(seat int) {
	if s := &g.Seats[seat]; g.picking(seat) {
		s.Hand, s.Discards = s.Hand[:s.Size:s.Size], s.Hand[s.Size:]
	}
}
