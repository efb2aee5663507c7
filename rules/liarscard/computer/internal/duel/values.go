package duel

import (
	"math/bits"
	"slices"

	"liarsbot/rules/liarscard"
)

// Values returns each legal move's chance of winning for the player to move,
// who plays best from then on against the Book. It returns nil if the Book's
// player would never have made those bids.
func (b *Book) Values(bids []liarscard.Bid, hand liarscard.Counts) []Choice {
	other := 1 - len(bids)%2
	v := valuer{Book: b, hand: hand, others: b.game.Hands[other]}
	var reach reaches
	for i, theirs := range v.others {
		pair := [2]liarscard.Counts{hand, hand}
		pair[other] = theirs
		reach.weights[i] = b.game.chance(pair[0], pair[1])
		for n := other; n < len(bids) && reach.weights[i] > 0; n += 2 {
			choices := b.Choices(bids[:n], theirs)
			if k := slices.IndexFunc(choices, func(c Choice) bool { return c.Move == bids[n] }); k >= 0 {
				reach.weights[i] *= choices[k].Chance
			} else {
				reach.weights[i] = 0
			}
		}
		if reach.weights[i] > 0 {
			reach.hands |= 1 << i
			reach.total += reach.weights[i]
		}
	}
	if reach.hands == 0 {
		return nil
	}
	var values []Choice
	history := append(make([]byte, 0, 32), key(bids)...)
	for _, move := range b.game.Moves(Standing(bids)) {
		values = append(values, Choice{move, v.after(history, Standing(bids), move, &reach) / reach.total})
	}
	return values
}

// reaches is how likely each of the other's hands is to be there.
type reaches struct {
	hands   handSet
	weights [64]float64
	total   float64
}

// A valuer walks the game for one hand. Its sums are of the reach that wins.
type valuer struct {
	*Book
	hand   liarscard.Counts
	others []liarscard.Counts
}

func (v valuer) holds(bid liarscard.Bid, other int) bool {
	return v.hand[bid.Category]+v.others[other][bid.Category] >= bid.Count
}

// after is the worth of making a move.
func (v valuer) after(history []byte, standing, move liarscard.Bid, reach *reaches) (won float64) {
	if move == Call {
		for hands := reach.hands; hands != 0; hands &= hands - 1 {
			if i := bits.TrailingZeros64(uint64(hands)); !v.holds(standing, i) {
				won += reach.weights[i]
			}
		}
		return won
	}
	history = append(history, symbol(move))
	p, answers := v.pages[string(history)], v.game.Moves(move)
	raised := map[int]*reaches{}
	for at, hands := p.start, p.hands; hands&reach.hands != 0; hands &= hands - 1 {
		i := bits.TrailingZeros64(uint64(hands))
		at = v.row(at, func(k, weight int) {
			share := reach.weights[i] * float64(weight) / Whole
			switch {
			case share == 0:
			case answers[k] != Call:
				if raised[k] == nil {
					raised[k] = new(reaches)
				}
				raised[k].hands, raised[k].weights[i], raised[k].total = raised[k].hands|1<<i, share, raised[k].total+share
			case v.holds(move, i):
				won += share
			}
		})
	}
	for k := 1; k < len(answers) && len(raised) > 0; k++ {
		if raised[k] != nil {
			won += v.best(append(history, symbol(answers[k])), answers[k], raised[k])
		}
	}
	return won
}

// best is the worth of the best answer to the other's bid.
func (v valuer) best(history []byte, standing liarscard.Bid, reach *reaches) (won float64) {
	for _, move := range v.game.Moves(standing) {
		if won = max(won, v.after(history, standing, move, reach)); won >= reach.total*(1-1e-12) {
			break
		}
	}
	return won
}
