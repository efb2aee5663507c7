package duel

import (
	"slices"

	"liarsbot/rules/liarscard"
	"liarsbot/rules/liarscard/internal/odds"
)

// keyCapacity is more than the number of bids that a duel can have, so that a
// position's key never has to be copied as bids are added to it.
const keyCapacity = 32

// Values returns each legal move's chance of winning for the player to move, if that
// player plays best from then on and the opponent follows the Book. It returns nil
// if an opponent who follows the Book would never have made the opponent's bids.
func (b *Book) Values(bids []liarscard.Bid, hand liarscard.Counts) []Choice {
	opponent := 1 - PlayerToMove(len(bids))
	v := valuer{book: b, hand: hand, opponent: opponent, opponentHands: b.game.Hands[opponent]}

	var possible weightedHands
	for i, opponentHand := range v.opponentHands {
		if weight := v.weigh(opponentHand, bids); weight > 0 {
			possible.add(i, weight)
		}
	}
	if possible.hands == 0 {
		return nil
	}

	standing := Standing(bids)
	key := append(make([]byte, 0, keyCapacity), positionKey(bids)...)
	var values []Choice
	for _, move := range b.game.Moves(standing) {
		won := v.wonByMove(key, standing, move, &possible)
		values = append(values, Choice{Move: move, Chance: won / possible.total})
	}
	return values
}

// weightedHands is the hands that the opponent may hold in some position. A hand's
// weight is the chance that the hand was dealt and that the opponent then bid as they did.
type weightedHands struct {
	hands   handSet
	weights [handSetSize]float64
	// total is the sum of the weights.
	total float64
}

func (w *weightedHands) add(hand int, weight float64) {
	w.hands.add(hand)
	w.weights[hand] = weight
	w.total += weight
}

// A valuer finds the best play for one known hand against an opponent who follows
// a Book. It scores a move by the total weight of the opponent's hands that the move beats.
type valuer struct {
	book *Book
	// hand is the hand of the player whose moves are being valued.
	hand liarscard.Counts
	// opponent is the number of the player who follows the Book.
	opponent      int
	opponentHands []liarscard.Counts
}

// weigh returns the chance that the deal gave the opponent this hand, and that the
// opponent then made their share of the bids.
func (v *valuer) weigh(opponentHand liarscard.Counts, bids []liarscard.Bid) float64 {
	deal := [2]liarscard.Counts{v.hand, v.hand}
	deal[v.opponent] = opponentHand
	weight := v.book.game.dealChance(deal[0], deal[1])

	for n := v.opponent; n < len(bids) && weight > 0; n += 2 {
		choices := v.book.Choices(bids[:n], opponentHand)
		made := slices.IndexFunc(choices, func(choice Choice) bool { return choice.Move == bids[n] })
		if made < 0 {
			return 0
		}
		weight *= choices[made].Chance
	}
	return weight
}

// isTrue reports whether a bid is true when the opponent holds the hand with the given index.
func (v *valuer) isTrue(bid liarscard.Bid, opponentHand int) bool {
	return v.hand[bid.Category]+v.opponentHands[opponentHand][bid.Category] >= bid.Count
}

// wonByMove returns the weight of the opponent's hands that the player beats by making
// a move and then playing best. The key names the position, as positionKey would.
func (v *valuer) wonByMove(key []byte, standing, move liarscard.Bid, possible *weightedHands) float64 {
	if move == Call {
		return v.wonByCall(standing, possible)
	}
	return v.wonByBid(append(key, bidByte(move)), move, possible)
}

// wonByCall returns the weight of the opponent's hands that make the standing bid false.
func (v *valuer) wonByCall(standing liarscard.Bid, possible *weightedHands) float64 {
	won := 0.0
	for hands := possible.hands; hands != 0; hands = hands.rest() {
		if !v.isTrue(standing, hands.first()) {
			won += possible.weights[hands.first()]
		}
	}
	return won
}

// wonByBid returns the weight of the opponent's hands that the player beats after
// making a bid. The key names the position in which the opponent answers that bid.
func (v *valuer) wonByBid(key []byte, bid liarscard.Bid, possible *weightedHands) float64 {
	page := v.book.pages[string(key)]
	answers := v.book.game.Moves(bid)

	// The Book splits each hand's weight among the answers. A call settles its share
	// at once, and the shares of each raise are gathered to be played on together.
	won := 0.0
	raisers := map[int]*weightedHands{}
	offset := page.start
	for hands := page.hands; hands&possible.hands != 0; hands = hands.rest() {
		hand := hands.first()
		offset = v.book.readRow(offset, func(answer, weight int) {
			share := possible.weights[hand] * float64(weight) / Whole
			if share == 0 {
				return
			}
			if answers[answer] == Call {
				if v.isTrue(bid, hand) {
					won += share
				}
				return
			}

			if raisers[answer] == nil {
				raisers[answer] = new(weightedHands)
			}
			raisers[answer].add(hand, share)
		})
	}
	if len(raisers) == 0 {
		return won
	}

	for answer, raise := range answers {
		if hands := raisers[answer]; hands != nil {
			won += v.wonByBestMove(append(key, bidByte(raise)), raise, hands)
		}
	}
	return won
}

// wonByBestMove returns the weight of the opponent's hands that the player's best answer to the standing bid beats.
func (v *valuer) wonByBestMove(key []byte, standing liarscard.Bid, possible *weightedHands) float64 {
	best := 0.0
	for _, move := range v.book.game.Moves(standing) {
		best = max(best, v.wonByMove(key, standing, move, possible))

		// No other move can improve on a move that beats every hand.
		if best >= possible.total*(1-odds.Epsilon) {
			break
		}
	}
	return best
}
