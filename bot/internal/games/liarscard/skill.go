package liarscard

import (
	"cmp"
	"errors"
	"maps"
	"math"
	"slices"
	"time"
)

// This file judges a player by the cost of their decisions in dailies. It says nothing that
// chance could easily explain. docs/computer.md has the method, and how often it is right.

// dailiesKept is how many of a player's latest dailies are summed up in their record.
const dailiesKept = 30

// leastDecisions is the smallest sample from which anything is concluded. Most decisions
// cost nothing and a few cost much, so a smaller sample gives no idea of its own error.
const leastDecisions = 25

// A lossKind is a way to give away a chance of winning. The kinds are saved, so their values never change.
type lossKind string

const (
	// calledTooSoon is calling a bid that should be raised.
	calledTooSoon lossKind = "call"
	// raisedTooLong is raising a bid that should be called.
	raisedTooLong lossKind = "raise"
	// choseWrongRaise is making one bid when another is better.
	choseWrongRaise lossKind = "choice"
)

var lossKinds = []lossKind{calledTooSoon, raisedTooLong, choseWrongRaise}

// A loss sums the costs of some decisions, and also their squares, from which the error of a mean follows.
type loss struct {
	Cost    int `json:"cost"`
	Squares int `json:"squares"`
}

func (l loss) plus(other loss) loss {
	return loss{Cost: l.Cost + other.Cost, Squares: l.Squares + other.Squares}
}

// A playSummary is all that is kept of a number of decisions.
type playSummary struct {
	Decisions int               `json:"decisions"`
	Losses    map[lossKind]loss `json:"losses,omitempty"`
}

// A dailySummary is what is kept of one finished daily.
type dailySummary struct {
	Day  time.Time   `json:"day"`
	Cost int         `json:"cost"`
	Play playSummary `json:"play,omitzero"`
}

func (d dailySummary) check() error {
	if d.Cost < 0 {
		return errors.New("a daily has an impossible cost")
	}
	return d.Play.check()
}

func (s playSummary) check() error {
	isPossible := s.Decisions >= 0
	for kind, l := range s.Losses {
		isPossible = isPossible && slices.Contains(lossKinds, kind) && l.Cost >= 0 && l.Squares >= 0
	}
	if !isPossible {
		return errors.New("a daily has impossible losses")
	}
	return nil
}

// count adds a move to the summary, if the move was graded exactly and the player had a choice.
func (s *playSummary) count(m gradedMove) {
	auction := m.View.Auction()
	wasForced := len(auction.Raises()) == 0
	if !m.Exact || wasForced {
		return
	}

	kind := choseWrongRaise
	if isCall(m.Move) {
		kind = calledTooSoon
	} else if isCall(m.Best.Move) {
		kind = raisedTooLong
	}

	one := playSummary{Decisions: 1}
	if cost := m.cost(); cost > 0 {
		one.Losses = map[lossKind]loss{kind: {Cost: cost, Squares: cost * cost}}
	}
	*s = s.plus(one)
}

func (s playSummary) plus(other playSummary) playSummary {
	total := playSummary{Decisions: s.Decisions + other.Decisions, Losses: map[lossKind]loss{}}
	maps.Copy(total.Losses, s.Losses)
	for kind, l := range other.Losses {
		total.Losses[kind] = total.Losses[kind].plus(l)
	}
	return total
}

// playBetween sums up the dailies of the days after one time, up to and including another.
func playBetween(dailies []dailySummary, after, until time.Time) playSummary {
	var total playSummary
	for _, daily := range dailies {
		if daily.Day.After(after) && !daily.Day.After(until) {
			total = total.plus(daily.Play)
		}
	}
	return total
}

func (s playSummary) totalLoss() loss {
	var total loss
	for _, l := range s.Losses {
		total = total.plus(l)
	}
	return total
}

// meanCost returns the mean cost of a decision, and the standard error of that mean.
func (s playSummary) meanCost() (mean, standardError float64) {
	n := float64(s.Decisions)
	total := s.totalLoss()
	mean = float64(total.Cost) / n
	variance := max(0, float64(total.Squares)/n-mean*mean)
	return mean, math.Sqrt(variance / (n - 1))
}

// A skillLevel is named for one of the bot's own players. It has the mean and
// the standard deviation of the cost of that player's decisions in dailies.
type skillLevel struct {
	name      string
	meanCost  float64
	deviation float64
}

// A test measures each of these levels again. The counter has no level, because
// a month of dailies cannot tell its play from that of the normal computer.
var (
	hardSkill   = skillLevel{name: "hard", meanCost: 0, deviation: 0}
	normalSkill = skillLevel{name: "normal", meanCost: 2, deviation: 7.7}
	easySkill   = skillLevel{name: "easy", meanCost: 5.6, deviation: 13.4}
	randomSkill = skillLevel{name: "random", meanCost: 34.7, deviation: 27.9}

	skillLevels = []skillLevel{hardSkill, normalSkill, easySkill, randomSkill}
)

// level returns the level whose mean cost is nearest to the player's. It returns
// false until the player's mean cost is clearly different from that of the next nearest level.
func (s playSummary) level() (skillLevel, bool) {
	const clearDistance = 2

	if s.Decisions < leastDecisions {
		return skillLevel{}, false
	}
	mean, standardError := s.meanCost()
	distance := func(level skillLevel) float64 { return math.Abs(level.meanCost - mean) }
	nearestFirst := slices.SortedFunc(slices.Values(skillLevels), func(a, b skillLevel) int {
		return cmp.Compare(distance(a), distance(b))
	})
	nearest := nearestFirst[0]
	nextNearest := nearestFirst[1]

	// A lucky run has a low error as well as a low mean. So the margin is never less
	// than it would be for a player of the next nearest level, over as many decisions.
	errorOfNextNearest := nextNearest.deviation / math.Sqrt(float64(s.Decisions))
	margin := clearDistance * max(standardError, errorOfNextNearest)
	return nearest, distance(nextNearest) > margin
}

// A trend is how one week's play compares with that of the week before.
type trend string

const (
	tooFewToCompare trend = "unknown"
	noClearChange   trend = "same"
	improved        trend = "better"
	worsened        trend = "worse"
)

func trendOf(before, after playSummary) trend {
	// A player who has not changed differs by this many standard errors in fewer than one look in twenty.
	const clearChange = 2.2

	if before.Decisions < leastDecisions || after.Decisions < leastDecisions {
		return tooFewToCompare
	}
	meanBefore, errorBefore := before.meanCost()
	meanAfter, errorAfter := after.meanCost()
	// Costs are rounded to whole points, so a change smaller than one point may be only the rounding.
	margin := max(1, clearChange*math.Hypot(errorBefore, errorAfter))

	switch {
	case meanAfter < meanBefore-margin:
		return improved
	case meanAfter > meanBefore+margin:
		return worsened
	}
	return noClearChange
}

// weakness returns the kind of loss that costs the player most. It returns false
// until that kind costs clearly more than the next, and costs enough to be worth working on.
func (s playSummary) weakness() (lossKind, bool) {
	const (
		clearLead     = 2
		leastMeanCost = 0.5
	)

	costliestFirst := slices.SortedStableFunc(slices.Values(lossKinds), func(a, b lossKind) int {
		return cmp.Compare(s.Losses[b].Cost, s.Losses[a].Cost)
	})
	first := s.Losses[costliestFirst[0]]
	second := s.Losses[costliestFirst[1]]

	// A decision has only one kind of loss, so the variance of the lead is at most the sum of both kinds' squares.
	leadError := math.Sqrt(float64(first.Squares + second.Squares))
	isClear := float64(first.Cost-second.Cost) > clearLead*leadError
	matters := float64(first.Cost) >= leastMeanCost*float64(s.Decisions)
	return costliestFirst[0], s.Decisions >= leastDecisions && isClear && matters
}
