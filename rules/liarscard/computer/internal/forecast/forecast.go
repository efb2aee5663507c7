// Package forecast works out a player's chance with each move, against the opponents who are really at the table.
//
// It takes each opponent to play in one of a few known ways (mix.go), and tabulates
// what each way does with each hand (model.go). An opponent's bids then say how
// likely each way and hand is (belief.go). The same beliefs predict the rest of the
// round (search.go), so a bid and a call are valued alike.
package forecast

import (
	"slices"

	"liarsbot/rules/liarscard"
	"liarsbot/rules/liarscard/computer/internal/duel"
	"liarsbot/rules/liarscard/computer/internal/play"
	"liarsbot/rules/liarscard/internal/odds"
)

// A Forecast values the moves of the seat whose turn it is. It must not be used by two goroutines at once.
type Forecast struct {
	view liarscard.SeatView
	held liarscard.Counts
	// nextSeat holds, for each seat, the seat that moves after it.
	nextSeat []int
	// playersIn is the number of players who are still in the round.
	playersIn int
	// oneDeal holds the result of oneDealFactors for each category.
	oneDeal [liarscard.Crown + 1][]float64

	// beliefs is indexed by seat, and is nil for the player's own seat. Like bids, it
	// describes the position that the search has reached, and is put back as the search returns.
	beliefs []*belief
	bids    []liarscard.Bid
}

// New returns the Forecast for a view, given the Mix of the opponent in each seat.
// An opponent whose Mix cannot explain their bids is taken to be Anyone.
func New(v liarscard.SeatView, mixOf func(seat int) *Mix) *Forecast {
	f := &Forecast{
		view:     v,
		held:     liarscard.Count(v.Hand),
		nextSeat: play.NextSeats(v),
		beliefs:  make([]*belief, len(v.Seats)),
		bids:     play.BidsOf(v),
	}

	type modelKey struct {
		mix      *Mix
		handSize int
	}
	models := map[modelKey]*model{}
	inferAs := func(mix *Mix, seat int) *belief {
		key := modelKey{mix: mix, handSize: v.Seats[seat].Cards}
		if models[key] == nil {
			models[key] = newModel(v, mix, key.handSize)
		}
		return infer(models[key], v.Bids, seat)
	}

	for seat, s := range v.Seats {
		if !s.Out {
			f.playersIn++
		}
		if seat == v.Seat || s.Cards == 0 {
			continue
		}
		f.beliefs[seat] = inferAs(mixOf(seat), seat)
		if f.beliefs[seat] == nil {
			f.beliefs[seat] = inferAs(Anyone, seat)
		}
	}

	for category := range v.Variant.Top() + 1 {
		f.oneDeal[category] = f.oneDealFactors(category)
	}
	return f
}

// Moves lists the moves that are worth valuing: the call, the smallest raises,
// and the highest raises that have a fair chance of being true.
func (f *Forecast) Moves() []liarscard.Bid {
	const (
		leastChance     = 0.25
		mostPerCategory = 4
	)
	return f.movesWorthTrying(leastChance, mostPerCategory)
}

// movesWorthTrying lists the call, the smallest raises, and in each category the
// highest few other raises that have at least a given chance of being true.
func (f *Forecast) movesWorthTrying(leastChance float64, mostPerCategory int) []liarscard.Bid {
	auction := f.auction()
	moves := play.NearRaises(auction)

	for category := auction.Standing.Category; category <= min(auction.Standing.Category+1, auction.Top); category++ {
		inOtherHands := f.inOtherHands(category)
		added := 0
		for others := len(inOtherHands) - 1; others >= 0 && added < mostPerCategory; others-- {
			bid := liarscard.Bid{Count: f.held[category] + others, Category: category}
			if inOtherHands[others] >= leastChance && auction.Check(bid) == nil && !slices.Contains(moves, bid) {
				moves = append(moves, bid)
				added++
			}
		}
	}

	if len(f.bids) > 0 {
		moves = append(moves, duel.Call)
	}
	return moves
}

// auction returns the state of the bidding in the position that the search has reached.
func (f *Forecast) auction() liarscard.Auction {
	auction := f.view.Auction()
	auction.Standing = duel.Standing(f.bids)
	return auction
}

// chanceOf returns how likely a bid is to be true, going by the beliefs.
func (f *Forecast) chanceOf(bid liarscard.Bid) float64 {
	return f.inOtherHands(bid.Category).AtLeast(bid.Count - f.held[bid.Category])
}

// inOtherHands returns the chance that the opponents together hold at least each number of cards of a category.
func (f *Forecast) inOtherHands(category liarscard.Category) odds.Tail {
	exactly := []float64{1}
	for _, b := range f.beliefs {
		if b != nil {
			exactly = odds.Add(exactly, b.holdingOf(category))
		}
	}
	for count := range exactly {
		exactly[count] *= f.oneDeal[category][count]
	}
	return odds.TailOf(exactly)
}

// oneDealFactors corrects for treating the opponents' hands as independent, although
// they come from one deal: the cards that one opponent holds, another cannot. For each
// total in a category, it returns the total's chance in one deal over its chance in separate deals.
func (f *Forecast) oneDealFactors(category liarscard.Category) []float64 {
	unseen := play.UnseenCards(f.view)
	chancesIn := func(cards int) []float64 { return odds.Exactly(total(unseen[:]), unseen[category], cards) }

	separately := []float64{1}
	for seat, b := range f.beliefs {
		if b != nil {
			separately = odds.Add(separately, chancesIn(f.view.Seats[seat].Cards))
		}
	}

	factors := chancesIn(len(separately) - 1)
	for count, chance := range separately {
		if chance > 0 {
			factors[count] /= chance
		}
	}
	return factors
}
