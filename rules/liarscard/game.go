// Package liarscard is the rules of Liar's Card: Liar's Dice with playing cards.
//
// A Game is a value. A move returns a new Game or a Refusal, and leaves the old
// Game as it was. There is no clock and no randomness here: Deal is handed a
// shuffled deck. Game holds every secret; Public and SeatView hold only what
// everyone, or one seat, may know.
package liarscard

import (
	"slices"

	"liarsbot/rules/cards"
)

// Nobody takes the place of a seat number where there is no such seat, as for the
// winner of a game that is still going on.
const Nobody = -1

// Phase is what a game is waiting for.
type Phase string

// A game goes through the phases in this order. A match returns to Dealing after each round.
const (
	Dealing Phase = "dealing"
	Picking Phase = "picking"
	Bidding Phase = "bidding"
	Over    Phase = "over"
)

// Game is the whole state of a game. The dealer sits in seat 0.
type Game struct {
	Variant Variant `json:"variant"`
	Phase   Phase   `json:"phase"`
	// Round is the number of rounds dealt so far.
	Round int    `json:"round"`
	Seats []Seat `json:"seats"`
	// Turn is the seat that bids or calls next.
	Turn int `json:"turn"`
	// Bids lists the bids of this round, oldest first.
	Bids []Claim `json:"bids,omitempty"`
	// Caller is the seat whose call ended this round, or Nobody.
	Caller int `json:"caller"`
	// Winner is the seat that won the game, or Nobody.
	Winner int `json:"winner"`
}

// Seat is one player's part of a Game.
type Seat struct {
	// Size is how many cards the player keeps from a deal. Each round of a match
	// that the player loses takes one away.
	Size int `json:"size"`
	// Hand holds the player's cards, in the order dealt.
	Hand     cards.Pile `json:"hand,omitempty"`
	Discards cards.Pile `json:"discards,omitempty"`
	// Out is true once the player has lost or left the game. The player's hand
	// still counts until the round ends.
	Out bool `json:"out,omitzero"`
	// Place is where the player finished in a match. It is set when the player goes out.
	Place int `json:"place,omitzero"`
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
		Variant: v,
		Phase:   Dealing,
		Seats:   slices.Repeat([]Seat{{Size: v.HandSize()}}, seats),
		Turn:    1,
		Caller:  Nobody,
		Winner:  Nobody,
	}, nil
}

// Deal starts a round from a shuffled deck, one card at a time from the
// dealer's right. A card that falls to a seat needing no more is set aside, so
// a published deal can be checked without knowing who lost earlier rounds.
func (g Game) Deal(deck cards.Pile) (Game, error) {
	seats := len(g.Seats)
	if g.Phase != Dealing {
		return g, ErrWrongPhase
	}
	if len(deck) < seats*g.Variant.Draw() {
		return g, ErrTooFewCards
	}

	g.Seats = slices.Clone(g.Seats)
	for seat := range g.Seats {
		s := &g.Seats[seat]
		s.Hand = nil
		s.Discards = nil
		if s.Out {
			continue
		}

		// On each pass round the table, seat 1 gets the first card and the dealer the last.
		order := (seat + seats - 1) % seats
		for pass := range s.Size + g.Variant.Discards() {
			s.Hand = append(s.Hand, deck[pass*seats+order])
		}
	}

	g.Round++
	g.Phase = Picking
	g.Bids = nil
	g.Caller = Nobody
	return g.openBidding(), nil
}

// Discard throws away the cards at the given indexes of the seat's hand. Cards
// are chosen by index because several decks can deal a player the same card twice.
func (g Game) Discard(seat int, places []int) (Game, error) {
	if !g.picking(seat) {
		return g, ErrNothingToPick
	}

	hand := g.Seats[seat].Hand
	places = slices.Compact(slices.Sorted(slices.Values(places)))
	if len(places) != g.Variant.Discards() {
		return g, ErrBadDiscard
	}
	if places[0] < 0 || places[len(places)-1] >= len(hand) {
		return g, ErrBadDiscard
	}

	var kept, thrown cards.Pile
	for i, card := range hand {
		if slices.Contains(places, i) {
			thrown = append(thrown, card)
		} else {
			kept = append(kept, card)
		}
	}

	g.Seats = slices.Clone(g.Seats)
	g.Seats[seat].Hand = kept
	g.Seats[seat].Discards = thrown
	return g.openBidding(), nil
}

// Bid opens the bidding or raises the standing bid, and passes the turn on.
func (g Game) Bid(seat int, b Bid) (Game, error) {
	if err := g.checkTurn(seat); err != nil {
		return g, err
	}
	if err := g.Public().Auction().Check(b); err != nil {
		return g, err
	}

	// Clipping makes append copy the slice, which the old Game still shares.
	g.Bids = append(slices.Clip(g.Bids), Claim{Seat: seat, Bid: b})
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
	showdown, _ := g.Showdown()
	g.Seats = slices.Clone(g.Seats)
	if g.Variant.Match {
		return g.loseRound(showdown.Loser()), nil
	}

	g.Seats[showdown.Loser()].Out = true
	// A bidder who has left the game does not win it, even with a true bid.
	if !g.Seats[showdown.Winner()].Out {
		g.Winner = showdown.Winner()
	}
	return g.Stop(), nil
}

// LoseRound ends a round of a match with no call, as a loss for the seat to move.
func (g Game) LoseRound(seat int) (Game, error) {
	if err := g.checkTurn(seat); err != nil {
		return g, err
	}
	if !g.Variant.Match {
		return g, ErrWrongPhase
	}

	g.Seats = slices.Clone(g.Seats)
	return g.loseRound(seat), nil
}

// loseRound takes a card and a life from the loser of a match's round, who opens
// the next round if still in. It writes to g.Seats, so g.Seats must be a fresh clone.
func (g Game) loseRound(seat int) Game {
	g.Seats[seat].Size--
	if !g.Seats[seat].Out && g.livesLeft(seat) <= 0 {
		g.putOut(seat)
	}

	g.Phase = Dealing
	g.Turn = seat
	return g.playOn()
}

// livesLeft returns how many more lost rounds would put a seat out of a match.
func (g Game) livesLeft(seat int) int {
	roundsLost := g.Variant.HandSize() - g.Seats[seat].Size
	return g.Variant.startingLives() - roundsLost
}

// putOut marks seats as out. In a match, the seats share the place just below the
// players who are still in. It writes to g.Seats, so g.Seats must be a fresh clone.
func (g Game) putOut(seats ...int) {
	for _, seat := range seats {
		g.Seats[seat].Out = true
	}
	if !g.Variant.Match {
		return
	}

	stillIn := 0
	for _, s := range g.Seats {
		if !s.Out {
			stillIn++
		}
	}
	for _, seat := range seats {
		g.Seats[seat].Place = stillIn + 1
	}
}

// Forfeit puts seats out of the game, all at the same moment. The cards that
// those seats hold and the bids that they have made still count in this round.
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

// Stop ends the game at once, and leaves Winner as it is.
func (g Game) Stop() Game {
	g.Seats = slices.Clone(g.Seats)
	for seat := range g.Seats {
		g.discardLast(seat)
	}

	g.Phase = Over
	return g
}

// playOn makes sure that the turn is with a seat that is still in. If fewer than
// two seats are still in, playOn ends the game instead.
func (g Game) playOn() Game {
	next := g.nextIn(g.Turn)
	if next == Nobody || g.lastOneIn(next) {
		g.Winner = next
		return g.Stop()
	}

	g.Turn = next
	return g
}

// nextIn returns the first seat that is still in, looking at start itself and
// then on round the table. It returns Nobody if every seat is out.
func (g Game) nextIn(start int) int {
	for i := range g.Seats {
		seat := (start + i) % len(g.Seats)
		if !g.Seats[seat].Out {
			return seat
		}
	}
	return Nobody
}

// lastOneIn reports whether a seat is the only seat that is still in.
func (g Game) lastOneIn(seat int) bool { return g.nextIn(seat+1) == seat }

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

// picking reports whether a seat has yet to discard its extra cards.
func (g Game) picking(seat int) bool {
	return g.Phase == Picking && len(g.Seats[seat].Hand) > g.Seats[seat].Size
}

// openBidding moves the game from Picking to Bidding, once no seat has cards left to discard.
func (g Game) openBidding() Game {
	if g.Phase != Picking {
		return g
	}
	for seat := range g.Seats {
		if g.picking(seat) {
			return g
		}
	}

	g.Phase = Bidding
	return g
}

// discardLast throws away the last cards dealt to a player who will never get to
// choose a discard. It writes to g.Seats, so g.Seats must be a fresh clone.
func (g Game) discardLast(seat int) {
	if !g.picking(seat) {
		return
	}

	s := &g.Seats[seat]
	s.Discards = s.Hand[s.Size:]
	s.Hand = slices.Clip(s.Hand[:s.Size])
}
