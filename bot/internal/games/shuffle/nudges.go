package shuffle

import (
	"fmt"
	"slices"
	"time"

	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/localtime"
	"liarsbot/bot/internal/text"
)

func (v view) showRitual(p *game.Page, seat int) {
	if !v.ritualOf(seat).isOn() {
		p.Line("shuffle.ritual.ended", text.Fields{"Player": p.Name(seat)})
		return
	}
	p.Line("shuffle.ritual.set", text.Fields{"Player": p.Name(seat), "Time": v.ritualOf(seat).TimeOfDay, "Zone": v.ritualOf(seat).Zone, "Next": fmt.Sprintf("<t:%d:f>", v.ritualOf(seat).Next.Unix())})
	if v.ritualOf(seat).Zone == "UTC" {
		p.Line("shuffle.ritual.utc")
	}
	v.showStreak(p, seat)
}

func (v view) showNudge(p *game.Page, seat int) {
	p.Line("shuffle.ritual.nudge", text.Fields{"Score": describeScore(p, v.game)})
	if v.showStreak(p, seat); v.ritualOf(seat).Unanswered >= maxNudges {
		p.Line("shuffle.ritual.quiet", text.Fields{"Nudges": maxNudges})
	}
}

// showStreak also says, in April, how the deck stands against the month.
func (v view) showStreak(p *game.Page, seat int) {
	if !v.ritualOf(seat).isOn() {
		return
	}
	today, line := p.Now.In(v.ritualOf(seat).location()), p.Say("shuffle.ritual.no_streak")
	if days := streak(v.guessed, today); days > 0 {
		line = p.Count("shuffle.ritual.streak", days)
	}
	if today.Month() == time.April {
		lastDay, outlook := today.Day()-1+v.game.Left(), text.Key("shuffle.ritual.lasts")
		if playedOn(v.guessed, today) {
			lastDay++
		}
		if lastDay < daysInApril {
			outlook = "shuffle.ritual.runs_out"
		}
		line += " " + p.Say(outlook, text.Fields{"Day": today.Day(), "Cards": p.Cards(v.game.Left()), "LastDay": lastDay})
	}
	p.Add(line)
}

func playedOn(guessed []int64, day time.Time) bool {
	return slices.Contains(daysOf(guessed, day.Location()), localtime.DayOf(day))
}

func streak(guessed []int64, today time.Time) int {
	days, day, n := daysOf(guessed, today.Location()), localtime.DayOf(today), 0
	if !slices.Contains(days, day) {
		day-- // today is not over yet
	}
	for ; slices.Contains(days, day); day-- {
		n++
	}
	return n
}

func daysOf(unix []int64, zone *time.Location) []localtime.Day {
	days := make([]localtime.Day, len(unix))
	for i, t := range unix {
		days[i] = localtime.DayOf(time.Unix(t, 0).In(zone))
	}
	return days
}
