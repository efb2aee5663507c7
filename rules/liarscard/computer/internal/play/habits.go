package play

import (
	"liarsbot/rules/liarscard"
	"liarsbot/rules/liarscard/computer/internal/duel"
)

// A Habit lists the moves that one of the simple players makes with a hand, and how
// often it makes each. The chances add up to 1, and a move may be listed twice.
type Habit func(t Turn, hand *liarscard.Counts) []duel.Choice

// A Turn is all that a simple player goes by, apart from which cards it holds.
type Turn struct {
	auction  liarscard.Auction
	handSize int
	chances  *bidOdds
}

// NewTurn returns the opening turn, in the round that v is a view of, of a player who holds handSize cards.
func NewTurn(v liarscard.SeatView, handSize int) Turn {
	return Turn{auction: v.Auction(), handSize: handSize, chances: newBidOdds(v)}.After(liarscard.Bid{})
}

// After returns the same player's turn when a bid stands.
func (t Turn) After(standing liarscard.Bid) Turn {
	t.auction.Standing = standing
	return t
}

// Auction returns the state of the bidding.
func (t Turn) Auction() liarscard.Auction { return t.auction }

// EasyHabit is the Habit of Easy.
func EasyHabit(t Turn, hand *liarscard.Counts) []duel.Choice {
	raises := NearRaises(t.auction)
	if len(raises) == 0 {
		return always(duel.Call)
	}

	callChance := easyCallChance(t.auction, t.handSize, hand)
	return append(evenly(raises, 1-callChance), duel.Choice{Move: duel.Call, Chance: callChance})
}

// NormalHabit is the Habit of Normal.
func NormalHabit(t Turn, hand *liarscard.Counts) []duel.Choice {
	boldest := style{callBelow: leastCallBelow}
	usual := boldest.move(t.chances, t.auction, t.handSize, hand)
	if usual == duel.Call {
		return always(duel.Call)
	}

	// Normal raises if the threshold that it draws for this move is below the standing bid's chance.
	raiseChance := min((t.chances.of(t.auction.Standing, t.handSize, hand)-leastCallBelow)/callBelowSpread, 1)
	return append(
		evenly(NearRaises(t.auction), raiseChance*randomRaiseChance),
		duel.Choice{Move: usual, Chance: raiseChance * (1 - randomRaiseChance)},
		duel.Choice{Move: duel.Call, Chance: 1 - raiseChance},
	)
}

// CounterHabit is the Habit of Counter.
func CounterHabit(t Turn, hand *liarscard.Counts) []duel.Choice {
	return always(counter.move(t.chances, t.auction, t.handSize, hand))
}

// JumperHabit is the Habit of Jumper, except that it takes no account of the cards that Jumper has discarded.
func JumperHabit(t Turn, hand *liarscard.Counts) []duel.Choice {
	chance := func(bid liarscard.Bid) float64 { return t.chances.of(bid, t.handSize, hand) }
	if jumperCalls(t.auction, chance) {
		return always(duel.Call)
	}

	const lieChance = 1.0 / jumperLiesOneIn
	return []duel.Choice{
		{Move: jumperBid(t.auction, chance, hand, true), Chance: lieChance},
		{Move: jumperBid(t.auction, chance, hand, false), Chance: 1 - lieChance},
	}
}

func always(move liarscard.Bid) []duel.Choice { return []duel.Choice{{Move: move, Chance: 1}} }

// evenly shares a chance equally among some moves.
func evenly(moves []liarscard.Bid, chance float64) []duel.Choice {
	// The callers add up to two more choices.
	choices := make([]duel.Choice, 0, len(moves)+2)
	for _, move := range moves {
		choices = append(choices, duel.Choice{Move: move, Chance: chance / float64(len(moves))})
	}
	return choices
}

// Kept returns what is left of a hand once Discard has thrown some cards away.
func Kept(hand liarscard.Counts, discards int) liarscard.Counts {
	for range discards {
		shortest := -1
		for category, count := range hand {
			if count > 0 && (shortest < 0 || count < hand[shortest]) {
				shortest = category
			}
		}
		hand[shortest]--
	}
	return hand
}
