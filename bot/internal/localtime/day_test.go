package localtime

import (
	"testing"
	"time"
)

// When summer time starts, some zones skip midnight itself, and one zone moves by only half an hour.
func TestEveryZoneHasEachTimeOnEachDay(t *testing.T) {
	t.Parallel()

	// Clocks change only at night, so only a time in the night may come late.
	tests := []struct{ clock, mostMinutesLate Clock }{
		{clock: 15, mostMinutesLate: 120},
		{clock: 2*60 + 15, mostMinutesLate: 120},
		{clock: 9 * 60, mostMinutesLate: 0},
	}
	newYear := DayOf(time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC))

	for _, name := range zoneNames() {
		zone, ok := Zone(name)
		if !ok {
			t.Fatalf("%s does not load", name)
		}

		for day := newYear; day < newYear+365; day++ {
			for _, test := range tests {
				moment := test.clock.On(day, zone)
				late := Clock(moment.Hour()*60+moment.Minute()) - test.clock
				onTime := late >= 0 && late <= test.mostMinutesLate
				if DayOf(moment) != day || !onTime {
					t.Fatalf("%s on day %d in %s is %v", test.clock, day-newYear, name, moment)
				}
			}
		}
	}
}
