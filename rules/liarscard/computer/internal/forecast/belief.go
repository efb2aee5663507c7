package forecast

import (
	"slices"

	"liarsbot/rules/liarscard"
	"liarsbot/rules/liarscard/computer/internal/duel"
)

// A belief is how likely each guess about one opponent is, given that opponent's moves so far.
// Its chances never change, so whatever follows from them is worked out only once.
type belief struct {
	model *model
	// chances is indexed by guess, and adds up to 1.
	chances []float64
	// holding caches the result of holdingOf.
	holding [liarscard.Crown + 1][]float64
	// replies caches the result of repliesTo, by the standing bid.
	replies map[liarscard.Bid][]reply
}

// A reply is one answer to a bid, and how likely the opponent is to give it, going by the belief before it.
type reply struct {
	*answer
	chance float64
	before *belief
	// cachedAfter caches the result of after.
	cachedAfter *belief
}

// newBelief returns the belief whose chances are in proportion to the weights, or nil if every weight is 0.
func newBelief(m *model, weights []float64) *belief {
	sum := total(weights)
	if sum == 0 {
		return nil
	}
	for guess := range weights {
		weights[guess] /= sum
	}
	return &belief{model: m, chances: weights}
}

// infer returns what a seat's bids say about that seat. It returns nil if no guess would have made those bids.
func infer(m *model, claims []liarscard.Claim, seat int) *belief {
	b := newBelief(m, slices.Clone(m.prior))
	var bids []liarscard.Bid
	for _, claim := range claims {
		if claim.Seat == seat && b != nil {
			b = b.given(m.answerOf(bids, claim.Bid))
		}
		bids = append(bids, claim.Bid)
	}
	return b
}

// given applies Bayes' rule to a move that the opponent has made. It returns nil if no guess would make that move.
func (b *belief) given(made *answer) *belief {
	weights := make([]float64, len(b.chances))
	if made.strayChance > 0 {
		for guess, chance := range b.chances[:b.model.habitGuesses] {
			weights[guess] = chance * made.strayChance
		}
	}
	for _, maker := range made.makers {
		weights[maker.guess] += b.chances[maker.guess] * maker.chance
	}
	return newBelief(b.model, weights)
}

// repliesTo lists the moves that the opponent may make after the given bids. Their chances add up to 1.
//
// The result is cached by the standing bid alone. That is enough for the habits, which look at no earlier bid. The
// solved strategy does, but it is used only between two players, where each belief is reached by one run of bids.
func (b *belief) repliesTo(bids []liarscard.Bid) []reply {
	standing := duel.Standing(bids)
	if replies, isCached := b.replies[standing]; isCached {
		return replies
	}

	answers := b.model.answersTo(bids)
	hasHabit := total(b.chances[:b.model.habitGuesses])
	replies := make([]reply, 0, len(answers))
	sum := 0.0
	for i := range answers {
		chance := hasHabit * answers[i].strayChance
		for _, maker := range answers[i].makers {
			chance += b.chances[maker.guess] * maker.chance
		}
		if chance > 0 {
			replies = append(replies, reply{answer: &answers[i], chance: chance, before: b})
			sum += chance
		}
	}
	// The answers leave out the least likely stray moves, so their chances fall a little short of 1.
	for i := range replies {
		replies[i].chance /= sum
	}

	if b.replies == nil {
		b.replies = map[liarscard.Bid][]reply{}
	}
	b.replies[standing] = replies
	return replies
}

// after returns what is believed of the opponent once they have given the reply.
func (r *reply) after() *belief {
	if r.cachedAfter == nil {
		r.cachedAfter = r.before.given(r.answer)
	}
	return r.cachedAfter
}

// holdingOf returns, at index n, the chance that the opponent holds exactly n cards of a category.
func (b *belief) holdingOf(category liarscard.Category) []float64 {
	if b.holding[category] != nil {
		return b.holding[category]
	}

	hands := b.model.hands
	holding := make([]float64, total(hands[0][:])+1)
	for chances := range slices.Chunk(b.chances, len(hands)) {
		for i, chance := range chances {
			holding[hands[i][category]] += chance
		}
	}
	b.holding[category] = holding
	return holding
}
