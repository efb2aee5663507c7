package shuffle

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/localtime"
	"liarsbot/bot/internal/table"
)

// moveTimes holds when each player moved, in Unix seconds, with the oldest first.
type moveTimes struct {
	// DrawTimes lacks the draws that were made before the bot began to record them.
	DrawTimes  []int64 `json:"drew,omitempty"`
	GuessTimes []int64 `json:"guessed,omitempty"`
}

// movesOf returns when the player in a seat moved. A draw that was not recorded takes the time of its guess.
func (m moveTimes) movesOf(seat int) []int64 {
	if seat == decider || len(m.DrawTimes) == 0 {
		return m.GuessTimes
	}
	unrecorded, _ := slices.BinarySearch(m.GuessTimes, m.DrawTimes[0])
	return slices.Concat(m.GuessTimes[:unrecorded], m.DrawTimes)
}

// record notes that the player in a seat has moved.
func (m *moveTimes) record(seat int, now time.Time) {
	if seat == liar {
		m.DrawTimes = append(slices.Clip(m.DrawTimes), now.Unix())
	} else {
		m.GuessTimes = append(slices.Clip(m.GuessTimes), now.Unix())
	}
}

// hasMovedOn reports whether the latest move of the player in a seat was made on one of a ritual's days.
func (m moveTimes) hasMovedOn(seat int, r ritual, day localtime.Day) bool {
	moves := m.movesOf(seat)
	return len(moves) > 0 && r.dayOf(time.Unix(moves[len(moves)-1], 0)) == day
}

// A streak is a run of days, on each of which a player moved. The zero value has no days.
type streak struct {
	First localtime.Day `json:"first"`
	Last  localtime.Day `json:"last"`
}

// join returns two streaks as one if they meet, and otherwise the later of them.
func (s streak) join(other streak) streak {
	switch {
	case other.First > s.Last+1:
		return other
	case s.First > other.Last+1:
		return s
	}
	return streak{First: min(s.First, other.First), Last: max(s.Last, other.Last)}
}

// lengthOn counts a streak's days. Today is not over yet, so a streak that reached yesterday is still unbroken.
func (s streak) lengthOn(today localtime.Day) int {
	if s.Last < today-1 {
		return 0
	}
	return int(s.Last-s.First) + 1
}

// streakOf returns the latest streak of the player in a seat, counted in the days of their ritual.
func (m moveTimes) streakOf(seat int, r ritual) streak {
	if r.Zone == "" {
		return streak{}
	}

	var inThisGame streak
	for _, seconds := range m.movesOf(seat) {
		day := r.dayOf(time.Unix(seconds, 0))
		inThisGame = inThisGame.join(streak{First: day, Last: day})
	}
	return inThisGame.join(r.Earlier)
}

// playerRecord is what is kept between games, in the player's own file, about someone who has set a ritual.
type playerRecord struct {
	Zone   string `json:"zone,omitempty"`
	Streak streak `json:"streak,omitzero"`
}

// Check implements table.PlayerPart.
func (record playerRecord) Check() error {
	if record.Streak.First > record.Streak.Last {
		return errors.New("a streak ends before it begins")
	}
	return nil
}

// readRecord returns the asker's record. If their file is damaged, they play on without it.
func readRecord(r *command.Request) playerRecord {
	record, err := table.ReadPlayerData[playerRecord](r.Tables, r.Request)
	if err != nil {
		r.Log.Warn("cannot read a player's zone and streak", "guild", r.Venue.Scope, "error", err)
		return playerRecord{}
	}
	return record
}

// editRecord changes the asker's record. It is called under the game's
// lock, so that it cannot bring back the file of a player who has just been erased.
func editRecord(r *command.Request, change func(*playerRecord)) {
	edit := func(record *playerRecord) error {
		change(record)
		return nil
	}
	_, err := table.EditPlayerData(r.Tables, r.Request, edit, func(playerRecord) error { return nil })
	if err != nil {
		r.Log.Warn("cannot keep a player's zone and streak", "guild", r.Venue.Scope, "error", err)
	}
}

// moveAndKeepStreak is command.Move for a draw or a guess. If the move
// lengthens the streak of a player who has a ritual, the streak is kept for their other games.
func moveAndKeepStreak(r *command.Request, move func(*state, game.Tx, int) error) func(*table.Tx) error {
	return command.Move(func(s *state, tx game.Tx, seat int) error {
		before := s.streakOf(seat, s.ritualOf(seat))
		if err := move(s, tx, seat); err != nil {
			return err
		}

		after := s.streakOf(seat, s.ritualOf(seat))
		if after != before {
			editRecord(r, func(record *playerRecord) {
				record.Zone = cmp.Or(record.Zone, s.ritualOf(seat).Zone)
				record.Streak = record.Streak.join(after)
			})
		}
		return nil
	})
}
