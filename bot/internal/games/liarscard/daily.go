package liarscard

import (
	"slices"
	"strings"
	"time"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/table"
	"liarsbot/bot/internal/text"
	engine "liarsbot/rules/liarscard"
	"liarsbot/storage"
)

const (
	argCall = "call"
	argNext = "next"

	// secondTap is longer than a double tap takes.
	secondTap = 500 * time.Millisecond
	// bestKept is more than is shown, so that an erased player's place is filled.
	bestKept = 10
)

// dailyRecord is all that is kept of a player's dailies.
type dailyRecord struct {
	Attempt *dailyAttempt `json:"try,omitempty"` // the latest
	Last    dailyResult   `json:"last,omitzero"` // of the latest that was finished
}

type dailyResult struct {
	Day    time.Time `json:"day"`
	Costs  []int     `json:"costs"`
	Streak int       `json:"streak"`
}

func (r dailyResult) cost() (sum int) {
	for _, c := range r.Costs {
		sum += c
	}
	return sum
}

// dailyScore is a line of the best here, for today or yesterday.
type dailyScore struct {
	Day    time.Time   `json:"day"`
	Player game.Player `json:"player"`
	Cost   int         `json:"cost"`
}

func dailyBest(s *storage.Store, scope game.ID) storage.File[[]dailyScore] {
	return storage.GuildFile[[]dailyScore](s, scope, "daily")
}

func forgetDaily(s *storage.Store, scope, user game.ID) error {
	return dailyBest(s, scope).Edit(func(best *[]dailyScore) error {
		*best = slices.DeleteFunc(*best, func(s dailyScore) bool { return s.Player.ID == user })
		return nil
	})
}

// playDaily makes the move of a current button, and for anything else shows where the try stands.
func playDaily(r *command.Request) error {
	var record dailyRecord
	var best []dailyScore
	today := r.Tables.Now().UTC().Truncate(oneDay)
	err := table.EditPlayerData(r.Tables, r.Request, func(own *dailyRecord) (err error) {
		if err = own.advance(r, today); err == nil && own.Attempt.isOver() {
			// Entered at every showing, which mends a crash between the two files.
			best, err = enterScore(r, dailyScore{own.Last.Day, r.Player, own.Last.cost()}, today)
		}
		record = *own
		return err
	})
	if err != nil {
		return err
	}
	if r.In.Kind != chat.Slash {
		r.Mode, r.Hold = command.InPlace, secondTap
	}
	if showAttempt(r.Page, r.Player, record.Attempt); record.Attempt.isOver() {
		showResult(r.Page, record.Last, best, today)
	}
	return nil
}

func (d *dailyRecord) advance(r *command.Request, today time.Time) (err error) {
	t := d.Attempt
	isLive := t != nil && !t.isOver() && today.Sub(t.Day) <= oneDay && t.Game.Check() == nil
	switch {
	case isLive && r.Game == game.ID(t.Day.Unix()) && r.Turn == t.Step:
		err = t.press(r.Arg + strings.Join(r.In.Values, ""))
	case t != nil && !t.Day.Before(today), isLive && t.Step > 0:
		return nil
	default:
		d.Attempt, err = newDailyAttempt(today)
	}
	if t = d.Attempt; err == nil && t.isOver() {
		if !d.Last.Day.Add(oneDay).Equal(t.Day) {
			d.Last.Streak = 0
		}
		d.Last = dailyResult{t.Day, t.Costs, d.Last.Streak + 1}
	}
	return err
}

func (t *dailyAttempt) press(arg string) error {
	var b engine.Bid
	t.Step++
	if arg == argNext && t.Game.Phase == engine.Over {
		return t.deal()
	}
	if arg != argCall && b.UnmarshalText([]byte(arg)) != nil || t.move(b) != nil {
		return command.ErrUnknown // our buttons offer only legal moves
	}
	return nil
}

// enterScore returns the best of the score's day, earliest first among equals.
func enterScore(r *command.Request, score dailyScore, today time.Time) (ofDay []dailyScore, err error) {
	err = dailyBest(r.Store, r.Venue.Scope).Edit(func(all *[]dailyScore) error {
		var others []dailyScore
		for _, s := range *all {
			if s.Day.Equal(score.Day) {
				ofDay = append(ofDay, s)
			} else if today.Sub(s.Day) <= oneDay {
				others = append(others, s)
			}
		}
		if !slices.ContainsFunc(ofDay, func(s dailyScore) bool { return s.Player.ID == score.Player.ID }) {
			ofDay = append(ofDay, score)
		}
		slices.SortStableFunc(ofDay, func(a, b dailyScore) int { return a.Cost - b.Cost })
		*all = slices.Concat(others, ofDay[:min(bestKept, len(ofDay))])
		return nil
	})
	return ofDay, err
}

func shareDaily(r *command.Request) error {
	return table.EditPlayerData(r.Tables, r.Request, func(own *dailyRecord) error {
		if r.Game != game.ID(own.Last.Day.Unix()) {
			return game.Refuse("liarscard.refusal.daily_gone")
		}
		p := r.Publish()
		p.Players = []game.Player{r.Player}
		p.Add(resultLine(p, own.Last))
		p.Line("liarscard.daily.shared", text.Fields{"Player": p.Name(0)})
		return nil
	})
}
