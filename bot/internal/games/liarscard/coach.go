package liarscard

import (
	"crypto/sha256"
	"encoding/json"

	lru "github.com/hashicorp/golang-lru/v2"

	"liarsbot/bot/internal/game"
	"liarsbot/internal/heavy"
	"liarsbot/rules/liarscard/computer"
)

const (
	// pointsPerWin converts a chance of winning into the percentage points that players read.
	pointsPerWin = 100
	// recentGradeCount is how many grades are kept in memory, at about 250 bytes each.
	recentGradeCount = 4096
)

// A decisionKey is a digest of a move, of everything that its player knew, and of who the opponents were.
type decisionKey [sha256.Size]byte

// recentGrades saves repeating a search. A private game needs each grade more than once, and a daily deals a whole
// server the same cards. Making the cache fails only for a size below one.
var recentGrades, _ = lru.New[decisionKey, computer.Grade](recentGradeCount)

// coachFor returns the coach for a table, which knows who there is a computer, and of what level.
func coachFor(players []game.Player, level computer.Level) computer.Coach {
	coach := computer.Coach{Computers: map[int]computer.Level{}}
	for seat, player := range players {
		if player.IsComputer() {
			coach.Computers[seat] = level
		}
	}
	return coach
}

// A gradedMove is a player's move, compared with the best move that the player had.
type gradedMove struct {
	computer.Decision
	computer.Grade
}

// gradeMove grades a move. The search is heavy work.
func gradeMove(coach computer.Coach, decision computer.Decision) gradedMove {
	// A coach and a decision hold only plain data, so encoding them cannot fail.
	encoded, _ := json.Marshal(struct {
		computer.Coach
		computer.Decision
	}{coach, decision})
	key := decisionKey(sha256.Sum256(encoded))

	grade, isCached := recentGrades.Get(key)
	if !isCached {
		heavy.Do(func() { grade = coach.Grade(decision.View, decision.Move) })
		recentGrades.Add(key, grade)
	}
	return gradedMove{Decision: decision, Grade: grade}
}

// cost returns the percentage points of winning chance that the move gave away. It is the difference of
// the two percentages that the player is shown, so that the figures add up and equal costs get equal words.
func (m gradedMove) cost() int {
	return max(0, m.Best.Percent(m.View)-m.Made.Percent(m.View))
}

// qualityOf rates a cost as the player is shown it. Near a boundary, that can differ from the unrounded Grade.Quality.
func qualityOf(cost int) computer.Quality {
	return computer.QualityOf(float64(cost) / pointsPerWin)
}
