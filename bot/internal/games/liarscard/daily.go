package liarscard

import (
	"strings"
	"time"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/table"
	"liarsbot/bot/internal/text"
)

// doubleTapDelay is how long the answer to a button of the daily puzzle is held back. The delay outlasts a double
// tap, so that the second tap lands on the old buttons and makes no move.
const doubleTapDelay = 500 * time.Millisecond

// A dailyRecord is all that a player's file keeps about the daily puzzle.
type dailyRecord struct {
	// Attempt is the player's latest attempt at a daily puzzle, whether finished or not.
	Attempt *dailyAttempt `json:"try,omitempty"`
	// LastResult is the result of the latest daily puzzle that the player finished.
	LastResult dailyResult `json:"last,omitzero"`
}

// Check implements table.PlayerPart.
func (record dailyRecord) Check() error {
	if record.Attempt == nil {
		return nil
	}
	return record.Attempt.check()
}

// A dailyResult is how well a player did in a daily puzzle that they finished.
type dailyResult struct {
	Day time.Time `json:"day"`
	// Costs holds, for each round, the percentage points of winning chance that the player's moves gave away.
	Costs []int `json:"costs"`
	// Streak counts the days in a row, ending with Day, whose puzzles the player finished.
	Streak int `json:"streak"`
}

func (result dailyResult) totalCost() int {
	total := 0
	for _, cost := range result.Costs {
		total += cost
	}
	return total
}

// dailyGameID returns the number that a daily puzzle's controls carry in place of a game's id.
func dailyGameID(day time.Time) game.ID {
	return game.ID(day.Unix())
}

// handleDaily serves the daily puzzle's command and controls. A control from the newest message makes its move. The
// command or an older control only shows the player's attempt, after starting today's attempt if one is due.
func handleDaily(r *command.Request) error {
	today := r.Tables.Now().UTC().Truncate(oneDay)

	var bestScores []dailyScore
	update := func(record *dailyRecord) error { return record.update(r, today) }
	// The score is entered every time that a finished attempt is shown. The player's record and the server's
	// scores are separate files, so this repairs a crash that saved only one of the two.
	enterScore := func(record dailyRecord) error {
		if !record.Attempt.isOver() {
			return nil
		}
		score := dailyScore{Day: record.LastResult.Day, Player: r.Player, Cost: record.LastResult.totalCost()}
		var err error
		bestScores, err = enterDailyScore(r, score, today)
		if err != nil {
			// The player's own result does not depend on the server's list, so it is saved and shown without the list.
			r.Log.Error("the day's best dailies are left out", "error", err)
		}
		return nil
	}

	record, err := table.EditPlayerData(r.Tables, r.Request, update, enterScore)
	if err != nil {
		return err
	}

	if r.In.Kind != chat.Slash {
		r.Mode = command.InPlace
		r.Hold = doubleTapDelay
	}
	showAttempt(r.Page, r.Player, record.Attempt)
	if record.Attempt.isOver() {
		showDailyResult(r.Page, record.LastResult, bestScores, today)
	}
	return nil
}

// update makes the move that a request asks for, or starts today's attempt, or leaves the record as it is.
func (record *dailyRecord) update(r *command.Request, today time.Time) error {
	attempt := record.Attempt
	if attempt == nil {
		return record.startAttempt(today)
	}

	isPlayable := attempt.isPlayable(today)
	isNewestControl := r.Game == dailyGameID(attempt.Day) && r.Turn == attempt.Step
	if isPlayable && isNewestControl {
		// A button carries its choice as an argument, and a menu carries its choice as a value.
		return record.continueAttempt(r.Arg + strings.Join(r.In.Values, ""))
	}

	// A player has one attempt a day, and may finish yesterday's attempt if they have made a move in it.
	isFromToday := !attempt.Day.Before(today)
	isUnderWay := isPlayable && attempt.Step > 0
	if isFromToday || isUnderWay {
		return nil
	}
	return record.startAttempt(today)
}

func (record *dailyRecord) startAttempt(today time.Time) error {
	attempt, err := newDailyAttempt(today)
	if err != nil {
		return err
	}
	record.Attempt = attempt
	return nil
}

// continueAttempt plays the player's choice, and records the result if the choice finishes the attempt.
func (record *dailyRecord) continueAttempt(choice string) error {
	attempt := record.Attempt
	if err := attempt.playChoice(choice); err != nil {
		return err
	}
	if !attempt.isOver() {
		return nil
	}

	streak := 1
	if record.LastResult.Day.Add(oneDay).Equal(attempt.Day) {
		streak = record.LastResult.Streak + 1
	}
	record.LastResult = dailyResult{Day: attempt.Day, Costs: attempt.Costs, Streak: streak}
	return nil
}

// handleShareDaily posts the player's latest daily result in the channel. The Share button of an earlier result is
// refused, because only the latest result is kept.
func handleShareDaily(r *command.Request) error {
	record, err := table.ReadPlayerData[dailyRecord](r.Tables, r.Request)
	if err != nil {
		return err
	}
	if r.Game != dailyGameID(record.LastResult.Day) {
		return game.Refuse("liarscard.refusal.daily_gone")
	}

	p := r.Publish()
	p.Players = []game.Player{r.Player}
	p.Add(describeDailyResult(p, record.LastResult))
	p.Line("liarscard.daily.shared", text.Fields{"Player": p.Name(0)})
	return nil
}
