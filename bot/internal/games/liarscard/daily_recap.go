package liarscard

import (
	"time"

	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/text"
	"liarsbot/storage"
)

// A streak counts days on which the daily was finished, up to the latest such day.
type streak struct {
	Day    time.Time `json:"day"`
	Length int       `json:"length"`
}

func (s streak) extendedTo(day time.Time) streak {
	return streak{Day: day, Length: streakAfter(s.Length, s.Day, day)}
}

// A serverStreak counts the days on which anyone in a server has finished the daily.
type serverStreak struct {
	Current streak `json:"current"`
	// Previous is the streak as it was before Current's day. It is kept because
	// yesterday's daily can still be finished after today's.
	Previous streak `json:"previous,omitzero"`
}

// add counts a day whose daily has been finished. It reports whether that day is later than all those counted so far.
func (s *serverStreak) add(day time.Time) (isNewest bool) {
	isNewest = day.After(s.Current.Day)
	wasPassedOver := day.After(s.Previous.Day) && day.Before(s.Current.Day)
	switch {
	case isNewest:
		s.Previous = s.Current
		s.Current = s.Current.extendedTo(day)
	case wasPassedOver:
		s.Previous = s.Previous.extendedTo(day)
		s.Current = s.Previous.extendedTo(s.Current.Day)
	}
	return isNewest
}

// extendServerStreak notes that someone has finished a day's daily, and has the recap posted if they are the first to
// finish today's. The streak is saved first, so a crash can lose a recap but never repeat one.
func extendServerStreak(r *command.Request, day time.Time, scores []dailyScore) {
	// A DM has no recap, and its streak would be one person's, which an erasure would have to find.
	if r.Venue.DM {
		return
	}
	yesterday := day.Add(-oneDay)
	yesterdaysScores := scoresOn(yesterday, scores)

	var current streak
	var isFirst bool
	file := storage.GuildFile[serverStreak](r.Store, r.Venue.Scope, "daily-streak")
	err := file.Edit(func(saved *serverStreak) error {
		// A server can have scores and no streak yet, as after an upgrade.
		if len(yesterdaysScores) > 0 {
			saved.add(yesterday)
		}
		isFirst = saved.add(day)
		current = saved.Current
		return nil
	})
	if err == nil && isFirst && day.Equal(dailyDate(r)) {
		err = postRecap(r, current, yesterdaysScores)
	}
	if err != nil {
		r.Log.Error("the daily's recap is left out", "error", err)
	}
}

// postRecap announces today's daily, if the server wants that.
func postRecap(r *command.Request, current streak, yesterdaysScores []dailyScore) error {
	settings, err := r.Tables.Settings(r.Venue.Scope)
	if err != nil || settings.RecapChannel == 0 {
		return err
	}

	p := r.PostIn(settings.RecapChannel)
	p.Line("liarscard.recap.title", text.Fields{"Day": current.Day.Format(time.DateOnly), "Count": current.Length})
	if best := describeBestScores(p, yesterdaysScores); best != "" {
		p.Line("liarscard.recap.best", text.Fields{"Scores": best})
	}
	p.Row(playDailyButton(p))
	return nil
}
