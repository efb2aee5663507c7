package liarscard

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"math"

	lru "github.com/hashicorp/golang-lru/v2"

	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/text"
	"liarsbot/internal/heavy"
	engine "liarsbot/rules/liarscard"
	"liarsbot/rules/liarscard/computer"
	"liarsbot/storage"
)

const (
	// pointsPerWin converts a chance of winning into the percentage points that players read.
	pointsPerWin = 100
	// negligibleCost is half a percentage point. A move that gives away less chance of winning is shown as free.
	negligibleCost = 0.005
	// recentGradeCount is how many grades are kept in memory, at about 250 bytes each.
	recentGradeCount = 4096
)

// A decisionKey is a digest of a move and of everything that its player knew.
type decisionKey [sha256.Size]byte

// recentGrades saves repeating a search. The daily puzzle shows each grade more than once, and deals everyone the same
// cards. Making the cache fails only for a size below one.
var recentGrades, _ = lru.New[decisionKey, computer.Grade](recentGradeCount)

var qualitySquares = map[computer.Quality]string{
	computer.Good:     "🟩",
	computer.Doubtful: "🟨",
	computer.Mistake:  "🟥",
}

// gradeMove compares a player's move with the best move that the player had. The search is heavy work.
func gradeMove(decision computer.Decision) computer.Grade {
	// A decision holds only plain data, so encoding it cannot fail.
	encoded, _ := json.Marshal(decision)
	key := decisionKey(sha256.Sum256(encoded))
	if grade, ok := recentGrades.Get(key); ok {
		return grade
	}

	var grade computer.Grade
	heavy.Do(func() { grade = computer.GradeMove(decision.View, decision.Move) })
	recentGrades.Add(key, grade)
	return grade
}

// costInPoints returns the percentage points of winning chance that a move gave away. Both chances are rounded before
// they are subtracted, so that the figures that a player reads add up.
func costInPoints(grade computer.Grade) int {
	// An estimated grade is Good when the gap to the best move may be only the estimate's noise.
	isWithinNoise := !grade.Exact && grade.Quality == computer.Good
	if isWithinNoise || grade.Cost() < negligibleCost {
		return 0
	}
	return percentage(grade.Best.Chance) - percentage(grade.Made.Chance)
}

func percentage(chance float64) int {
	return int(math.Round(pointsPerWin * chance))
}

// moveFields gives a message the name of a move and its chance of winning, which reads "about 40%" if the chance is an
// estimate.
func moveFields(p *game.Page, value computer.Value, exact bool) text.Fields {
	chance := fmt.Sprintf("%d%%", percentage(value.Chance))
	if !exact {
		chance = p.Say("liarscard.coach.about", text.Fields{"Chance": chance})
	}
	return text.Fields{"Move": moveName(p, value.Move), "Chance": chance}
}

func moveName(p *game.Page, move engine.Bid) string {
	if isCall(move) {
		return p.Say("liarscard.coach.calling")
	}
	return bold(bidName(p, move))
}

// describeGrade writes one line about a move: a coloured square, the bid that the move answered, and how the move
// compares with the best. The outcome is how the move's round ended for the player.
func describeGrade(p *game.Page, outcome storage.Outcome, decision computer.Decision, grade computer.Grade) string {
	prefix := qualitySquares[grade.Quality] + " "
	if standing := decision.View.Auction().Standing; standing.Count > 0 {
		prefix += p.Say("liarscard.coach.after", text.Fields{"Bid": bidName(p, standing)}) + " "
	}
	return prefix + compareWithBest(p, outcome, grade)
}

func compareWithBest(p *game.Page, outcome storage.Outcome, grade computer.Grade) string {
	made := moveFields(p, grade.Made, grade.Exact)
	cost := costInPoints(grade)
	if cost == 0 {
		if grade.Exact {
			return p.Say("liarscard.coach.best", made)
		}
		return p.Say("liarscard.coach.close", made)
	}

	best := moveFields(p, grade.Best, grade.Exact)
	betterMove := p.Say("liarscard.coach.better", best)

	made["Word"] = p.Say("liarscard.quality." + text.Key(grade.Quality))
	made["Cost"] = cost
	if grade.Quality != computer.Good && outcome == storage.Won {
		return betterMove + " " + p.Say("liarscard.coach.lucky", made)
	}
	return betterMove + " " + p.Say("liarscard.coach.worse", made)
}

// showdownOutcome says whether a seat won or lost the call that ended a round. The outcome is storage.Played if the
// round had no call, or if the call was between two other seats.
func showdownOutcome(round computer.Round, seat int) storage.Outcome {
	showdown, wasCalled := round.Showdown()
	switch {
	case wasCalled && seat == showdown.Loser():
		return storage.Lost
	case wasCalled && seat == showdown.Winner():
		return storage.Won
	default:
		return storage.Played
	}
}

// explainChances adds a footnote that says whether the page's chances of winning are exact or estimated.
func explainChances(p *game.Page, exact bool) {
	if exact {
		p.Line("liarscard.coach.exact")
	} else {
		p.Line("liarscard.coach.estimated")
	}
}
