package liarscard

import (
	"time"

	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/text"
	"liarsbot/storage"
)

// A serverStreak counts the days on which anyone in a server has finished the daily, as a player's streak does.
type serverStreak struct {
	// Day is the latest of those days.
	Day    time.Time `json:"day"`
	Streak int       `json:"streak"`
}

// add counts a day on which the daily was finished, and reports whether no such day was as late.
func (s *serverStreak) add(day time.Time) (isNewest bool) {
	if !day.After(s.Day) {
		return false
	}
	s.Streak = streakAfter(s.Streak, s.Day, day)
	s.Day = day
	return true
}

// countServersDaily notes that someone has finished a day's daily. If they are the first to finish today's, and the
// server wants a recap, it has the recap posted. The streak is saved first, so a crash can lose a recap but never
// repeat one.
func countServersDaily(r *command.Request, day time.Time, scores []dailyScore) {
	yesterday := day.Add(-oneDay)
	yesterdaysScores := scoresOn(yesterday, scores)

	var streak int
	var isFirst bool
	file := storage.GuildFile[serverStreak](r.Store, r.Venue.Scope, "daily-streak")
	err := file.Edit(func(saved *serverStreak) error {
		// A server can have scores and no streak yet, as after an upgrade.
		if len(yesterdaysScores) > 0 {
			saved.add(yesterday)
		}
		isFirst = saved.add(day)
		streak = saved.Streak
		return nil
	})
	if err != nil {
		r.Log.Error("the daily's recap is left out", "error", err)
		return
	}

	// Settings that cannot be read are the defaults, which want no recap.
	settings, _ := r.Tables.Settings(r.Venue.Scope)
	if !isFirst || !day.Equal(dailyDate(r)) || settings.RecapChannel == 0 {
		return
	}

	p := r.PostIn(settings.RecapChannel)
	p.Line("liarscard.recap.title", text.Fields{"Day": day.Format(time.DateOnly), "Count": streak})
	if best := describeBestScores(p, yesterdaysScores); best != "" {
		p.Line("liarscard.recap.best", text.Fields{"Scores": best})
	}
	p.Row(playDailyButton(p))
}
