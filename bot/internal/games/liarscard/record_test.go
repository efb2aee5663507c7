package liarscard

import (
	"encoding/json"
	"errors"
	"testing"

	engine "liarsbot/rules/liarscard"
	"liarsbot/rules/liarscard/computer"
)

func TestARecordThatCannotBePlayedOnIsRefused(t *testing.T) {
	t.Parallel()
	played := playDailies(t, playAtRandom, 1, 1)
	played.Practice = &practice{privateGame: privateGame{ID: 1, Level: computer.Easy}}
	played.Drill = &drill{privateGame: privateGame{ID: 2, Level: computer.Hard}}
	if err := errors.Join(played.Practice.dealRound(3), played.Drill.next(&played), played.Check()); err != nil {
		t.Fatal(err)
	}
	saved, err := json.Marshal(played)
	if err != nil {
		t.Fatal(err)
	}

	damages := map[string]func(*playerRecord){
		"a computer is to move":      func(r *playerRecord) { r.Practice.Seat = 0 },
		"the player has no seat":     func(r *playerRecord) { r.Attempt.Seat = dailySeats },
		"the level is unknown":       func(r *playerRecord) { r.Practice.Level = "expert" },
		"a round has no cost":        func(r *playerRecord) { r.Attempt.Costs = r.Attempt.Costs[1:] },
		"the answer is illegal":      func(r *playerRecord) { r.Drill.Answer = &engine.Bid{Count: 11} },
		"a position is over":         func(r *playerRecord) { r.CostlyMoves[0].Position = r.Attempt.Game },
		"a daily's cost is negative": func(r *playerRecord) { r.Dailies[0].Cost = -1 },
	}
	for name, damage := range damages {
		var record playerRecord
		if err := json.Unmarshal(saved, &record); err != nil {
			t.Fatal(err)
		}
		damage(&record)
		if record.Check() == nil {
			t.Errorf("the record is accepted though %s", name)
		}
	}
}

func TestPositionsWithTheSameHandButOtherBidsAreDrilledApart(t *testing.T) {
	t.Parallel()
	attempt, err := newDailyAttempt(1, 1, firstDay)
	if err != nil {
		t.Fatal(err)
	}
	opening := costlyMove{Position: attempt.Game}
	if err := attempt.playMove(engine.Bid{Count: 1}); err != nil {
		t.Fatal(err)
	}
	if !opening.isAt(opening.Position) || opening.isAt(attempt.Game) {
		t.Error("the opening is not told from the next turn")
	}
}
