package liarscard

import (
	"slices"
	"time"

	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/game"
	"liarsbot/storage"
)

// dailyScoresKept is how many of a day's best scores a server keeps. More scores are kept than are shown, so that the
// next best can move up when a player is erased.
const dailyScoresKept = 10

// A dailyScore is one entry in a server's list of the best results in today's or yesterday's daily.
type dailyScore struct {
	Day    time.Time   `json:"day"`
	Player game.Player `json:"player"`
	Cost   int         `json:"cost"`
}

func dailyScoresFile(store *storage.Store, scope game.ID) storage.File[[]dailyScore] {
	return storage.GuildFile[[]dailyScore](store, scope, "daily")
}

func forgetDailyScores(store *storage.Store, scope, user game.ID) error {
	return dailyScoresFile(store, scope).Erase(user, func(scores *[]dailyScore) {
		*scores = slices.DeleteFunc(*scores, func(score dailyScore) bool { return score.Player.ID == user })
	})
}

// enterDailyScore adds a score to the server's list, unless the player has a score for that day already, and drops
// other days' scores from before yesterday. It returns the list, in which each day's lowest cost comes first. Of two
// equal scores, the score that was entered earlier comes first.
func enterDailyScore(r *command.Request, entry dailyScore, today time.Time) ([]dailyScore, error) {
	var saved []dailyScore
	err := dailyScoresFile(r.Store, r.Venue.Scope).Edit(func(scores *[]dailyScore) error {
		sameDay := scoresOn(entry.Day, *scores)
		otherDays := slices.DeleteFunc(*scores, func(score dailyScore) bool {
			return score.Day.Equal(entry.Day) || today.Sub(score.Day) > oneDay
		})

		isSamePlayer := func(score dailyScore) bool { return score.Player.ID == entry.Player.ID }
		if !slices.ContainsFunc(sameDay, isSamePlayer) {
			sameDay = append(sameDay, entry)
		}
		slices.SortStableFunc(sameDay, func(a, b dailyScore) int { return a.Cost - b.Cost })

		*scores = slices.Concat(otherDays, sameDay[:min(dailyScoresKept, len(sameDay))])
		saved = *scores
		return nil
	})
	if err != nil {
		return nil, err
	}
	return saved, nil
}

func scoresOn(day time.Time, scores []dailyScore) []dailyScore {
	return slices.DeleteFunc(slices.Clone(scores), func(score dailyScore) bool { return !score.Day.Equal(day) })
}
