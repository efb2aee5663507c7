package liarscard

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"time"

	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/game"
	"liarsbot/internal/proof"
	engine "liarsbot/rules/liarscard"
	"liarsbot/rules/liarscard/computer"
)

const (
	dailyRounds = 5
	dailySeats  = 2
	oneDay      = 24 * time.Hour
)

// A dailyAttempt is one player's progress through a daily: five rounds against the hard computer, with deals that are
// the same for everyone in the server on that day.
type dailyAttempt struct {
	privateGame
	// Day is the midnight, in UTC, at which the daily's day begins.
	Day time.Time `json:"day"`
	// Costs holds, for each round dealt so far, the percentage points of winning chance that the player gave away.
	Costs []int `json:"costs"`
	// Play sums up the player's decisions in the rounds that have ended.
	Play playSummary `json:"play,omitzero"`
}

// A dailyResult is how well a player did in a daily that they finished.
type dailyResult struct {
	// ID, Day and Costs are those of the attempt.
	ID    game.ID   `json:"id"`
	Day   time.Time `json:"day"`
	Costs []int     `json:"costs"`
	// Streak is the length of the player's streak, counting this daily.
	Streak int `json:"streak"`
}

func (result dailyResult) totalCost() int { return sum(result.Costs) }

func sum(costs []int) int {
	total := 0
	for _, cost := range costs {
		total += cost
	}
	return total
}

// streakAfter returns what a streak that last grew on lastDay becomes when a later day's daily is finished. A streak
// survives one missed date, because two evenings in a row can lie either side of a whole UTC date.
func streakAfter(length int, lastDay, day time.Time) int {
	if day.Sub(lastDay) > 2*oneDay {
		return 1
	}
	return length + 1
}

// dailySecret returns the secret of the daily that has the given name.
func dailySecret(name string) proof.Secret { return sha256.Sum256([]byte("daily:" + name)) }

// newDailyAttempt deals the first round of a day's daily. The deals depend on the scope, so that a daily in one server
// or DM is no rehearsal for another.
func newDailyAttempt(id, scope game.ID, day time.Time) (*dailyAttempt, error) {
	secret := dailySecret(fmt.Sprintf("%s:%s", day.Format(time.DateOnly), scope))
	attempt := &dailyAttempt{
		privateGame: privateGame{ID: id, Level: computer.Hard, Secret: secret},
		Day:         day,
		Costs:       []int{0},
	}
	return attempt, attempt.dealRound(dailySeats)
}

// check returns an error if the attempt, which has been read from a file, cannot be shown or played on.
func (a *dailyAttempt) check() error {
	if a.Round != len(a.Costs) || a.Round > dailyRounds || len(a.Game.Seats) != dailySeats {
		return errors.New("the daily has an impossible round")
	}
	return errors.Join(a.privateGame.check(), a.Play.check())
}

func (a *dailyAttempt) isOver() bool {
	return a.isRoundOver() && a.Round == dailyRounds
}

// isPlayable reports whether the attempt is unfinished, and is from today or yesterday.
func (a *dailyAttempt) isPlayable(today time.Time) bool {
	isRecent := today.Sub(a.Day) <= oneDay
	return !a.isOver() && isRecent
}

func (a *dailyAttempt) next(*playerRecord) error {
	if !a.isRoundOver() {
		return command.ErrUnknown
	}
	a.Costs = append(a.Costs, 0)
	return a.dealRound(dailySeats)
}

// move makes a move, and records the round's grades if the round is then over.
// Were they recorded sooner, a drill could give hints for a round that is still being played.
func (a *dailyAttempt) move(record *playerRecord, move engine.Bid) error {
	if err := a.playMove(move); err != nil {
		return err
	}
	if !a.isRoundOver() {
		return nil
	}

	roundCost := 0
	for _, graded := range a.grades() {
		roundCost += graded.cost()
		a.Play.count(graded)
		record.noteCostlyMove(a.Game, graded)
	}
	a.Costs[a.Round-1] = roundCost

	if a.isOver() {
		record.finishDaily(a)
	}
	return nil
}

func (record *playerRecord) finishDaily(a *dailyAttempt) {
	length := streakAfter(record.LastResult.Streak, record.LastResult.Day, a.Day)
	record.LastResult = dailyResult{ID: a.ID, Day: a.Day, Costs: a.Costs, Streak: length}

	record.Dailies = append(record.Dailies, dailySummary{Day: a.Day, Cost: record.LastResult.totalCost(), Play: a.Play})
	record.Dailies = record.Dailies[max(0, len(record.Dailies)-dailiesKept):]
}
