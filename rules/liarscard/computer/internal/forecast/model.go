package forecast

import (
	"slices"

	"liarsbot/rules/liarscard"
	"liarsbot/rules/liarscard/computer/internal/duel"
	"liarsbot/rules/liarscard/computer/internal/play"
	"liarsbot/rules/liarscard/internal/odds"
)

// mostStrayLift is the largest lift of the count that an opponent is expected to make as a stray move.
// A larger one is still understood when it has really been made.
const mostStrayLift = 3

// A model predicts the moves of any opponent who has one Mix and one size of hand, in one round.
//
// A guess is a pair of a way of playing and a hand. Guesses are numbered through
// all the hands of the first way, then those of the second way, and so on. The
// guesses whose way is the solved strategy, if there are any, come last.
type model struct {
	mix   *Mix
	hands []liarscard.Counts
	turn  play.Turn
	// book is nil unless the round has been solved and the Mix includes the solved strategy.
	book *duel.Book
	// habitGuesses is the number of guesses whose way is a habit.
	habitGuesses int
	// prior holds the weight of each guess before any bid is seen.
	prior []float64
	// answers caches the result of answersTo.
	answers map[liarscard.Bid][]answer
	// strayTotals caches the result of totalStrayWeight.
	strayTotals map[liarscard.Bid]float64
}

// An answer is one move against a standing bid, and how often each guess makes that move.
type answer struct {
	move liarscard.Bid
	// makers lists the guesses that make the move by habit or by the solved strategy.
	makers []maker
	// strayChance is how often any guess that has a habit makes the move as a stray move.
	strayChance float64
}

type maker struct {
	guess  int
	chance float64
}

// newModel returns the model of an opponent, as seen from v.
func newModel(v liarscard.SeatView, mix *Mix, handSize int) *model {
	m := &model{
		mix:         mix,
		hands:       duel.Hands(handSize, v.Variant.Top()),
		turn:        play.NewTurn(v, handSize),
		answers:     map[liarscard.Bid][]answer{},
		strayTotals: map[liarscard.Bid]float64{},
	}

	keptHands := m.handChances(v, handSize, v.Variant.Discards())
	for _, way := range mix.ways {
		if way.discardsAtRandom {
			// Throwing cards away at random leaves a hand that is as random as one that was dealt.
			m.addGuesses(way.share, m.handChances(v, handSize, 0))
		} else {
			m.addGuesses(way.share, keptHands)
		}
	}
	m.habitGuesses = len(m.prior)

	if book := play.BookFor(v); book != nil && mix.solvedShare > 0 {
		m.book = book
		m.addGuesses(mix.solvedShare, keptHands)
	}
	return m
}

func (m *model) addGuesses(share float64, handChances []float64) {
	for _, chance := range handChances {
		m.prior = append(m.prior, share*chance)
	}
}

// handChances returns the chance that the opponent is left with each hand, after drawing and discarding extra cards.
func (m *model) handChances(v liarscard.SeatView, handSize, discards int) []float64 {
	unseen := play.UnseenCards(v)
	deals := odds.Choose(total(unseen[:]), handSize+discards)

	chances := make([]float64, len(m.hands))
	for _, drawn := range duel.Hands(handSize+discards, v.Variant.Top()) {
		kept := slices.Index(m.hands, play.Kept(drawn, discards))
		chances[kept] += play.WaysToDeal(drawn, unseen) / deals
	}
	return chances
}

// answersTo lists the moves that the opponent is expected to make, after the given bids.
func (m *model) answersTo(bids []liarscard.Bid) []answer {
	standing := duel.Standing(bids)
	if m.answers[standing] == nil {
		m.answers[standing] = m.habitualAnswers(standing)
	}
	if m.book == nil {
		return m.answers[standing]
	}

	// The solved strategy depends on every bid so far, so its moves are added to a copy.
	answers := slices.Clone(m.answers[standing])
	for i := range answers {
		answers[i].makers = slices.Clip(answers[i].makers)
	}
	m.book.EachChoice(bids, func(hand int, choice duel.Choice) {
		answers = m.withMaker(answers, standing, choice.Move, maker{m.habitGuesses + hand, choice.Chance})
	})
	return answers
}

// answerOf returns how often each guess makes one move, after the given bids.
func (m *model) answerOf(bids []liarscard.Bid, move liarscard.Bid) *answer {
	for _, a := range m.answersTo(bids) {
		if a.move == move {
			return &a
		}
	}
	return new(m.strayAnswer(duel.Standing(bids), move))
}

// habitualAnswers lists the moves that the habits make against a bid, and the likelier stray moves.
func (m *model) habitualAnswers(standing liarscard.Bid) []answer {
	var answers []answer
	if m.mix.strayChance > 0 {
		for _, move := range m.legalMoves(standing) {
			if move.Count <= standing.Count+mostStrayLift {
				answers = append(answers, m.strayAnswer(standing, move))
			}
		}
	}

	turn := m.turn.After(standing)
	for n, way := range m.mix.ways {
		for i := range m.hands {
			guess := n*len(m.hands) + i
			for _, choice := range way.habit(turn, &m.hands[i]) {
				chance := choice.Chance * (1 - m.mix.strayChance)
				answers = m.withMaker(answers, standing, choice.Move, maker{guess, chance})
			}
		}
	}
	return answers
}

// withMaker records that a guess makes a move, and adds the move to the answers if it is new.
func (m *model) withMaker(answers []answer, standing, move liarscard.Bid, made maker) []answer {
	if made.chance <= 0 || m.prior[made.guess] == 0 {
		return answers
	}

	i := slices.IndexFunc(answers, func(a answer) bool { return a.move == move })
	if i < 0 {
		i = len(answers)
		answers = append(answers, m.strayAnswer(standing, move))
	}
	answers[i].makers = append(answers[i].makers, made)
	return answers
}

// strayAnswer returns a move as an answer that, so far, is made only by straying.
func (m *model) strayAnswer(standing, move liarscard.Bid) answer {
	if m.mix.strayChance == 0 {
		return answer{move: move}
	}

	chance := m.mix.strayChance * strayWeight(standing, move) / m.totalStrayWeight(standing)
	return answer{move: move, strayChance: chance}
}

// totalStrayWeight adds up the weights of all the stray moves against a bid.
func (m *model) totalStrayWeight(standing liarscard.Bid) float64 {
	sum, isCached := m.strayTotals[standing]
	if !isCached {
		for _, legal := range m.legalMoves(standing) {
			sum += strayWeight(standing, legal)
		}
		m.strayTotals[standing] = sum
	}
	return sum
}

func (m *model) legalMoves(standing liarscard.Bid) []liarscard.Bid {
	moves := m.turn.After(standing).Auction().Raises()
	if standing.Count > 0 {
		moves = append(moves, duel.Call)
	}
	return moves
}

func total[T int | float64](numbers []T) T {
	var sum T
	for _, number := range numbers {
		sum += number
	}
	return sum
}
