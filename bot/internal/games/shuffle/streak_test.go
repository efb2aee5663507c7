package shuffle

import (
	"testing"
	"time"
)

func TestAStreakGoesOnFromAGameThatRecordedNoDraws(t *testing.T) {
	t.Parallel()
	noon := func(day int) int64 { return time.Date(2027, time.March, day, 12, 0, 0, 0, time.UTC).Unix() }
	r := ritual{TimeOfDay: 9 * 60, Zone: "UTC"}
	moves := moveTimes{GuessTimes: []int64{noon(1), noon(3), noon(4)}}
	moves.record(liar, time.Unix(noon(5), 0))

	got := moves.streakOf(liar, r).lengthOn(r.dayOf(time.Unix(noon(6), 0)))
	if got != 3 {
		t.Errorf("the streak is %d days, not 3", got)
	}
}
