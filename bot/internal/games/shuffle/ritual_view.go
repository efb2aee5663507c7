package shuffle

import (
	"fmt"
	"slices"
	"time"

	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/localtime"
	"liarsbot/bot/internal/text"
)

const daysInApril = 30

// showRitual announces that the player in a seat has set or ended their ritual.
func (v view) showRitual(p *game.Page, seat int) {
	r := v.ritualOf(seat)
	if !r.isOn() {
		p.Line("shuffle.ritual.ended", text.Fields{"Player": p.Name(seat)})
		return
	}

	// Discord shows this markup as a date and a time in each reader's own zone.
	next := fmt.Sprintf("<t:%d:f>", r.Next.Unix())
	p.Line("shuffle.ritual.set", text.Fields{"Player": p.Name(seat), "Time": r.TimeOfDay, "Zone": r.Zone, "Next": next})
	if r.Zone == defaultZone {
		p.Line("shuffle.ritual.utc")
	}
	v.showStreak(p, seat)
}

// showNudge writes the reminder that is sent by the ritual of the player in a seat.
func (v view) showNudge(p *game.Page, seat int) {
	p.Line("shuffle.ritual.nudge", text.Fields{"Score": describeScore(p, v.game)})
	v.showStreak(p, seat)

	if v.ritualOf(seat).Unanswered >= maxUnansweredNudges {
		p.Line("shuffle.ritual.quiet", text.Fields{"Nudges": maxUnansweredNudges})
	}
}

// showStreak says for how many days in a row a card has been guessed, counting days in the zone of a seat's ritual. It
// adds nothing if that ritual is not on.
func (v view) showStreak(p *game.Page, seat int) {
	r := v.ritualOf(seat)
	if !r.isOn() {
		return
	}
	now := p.Now.In(r.location())

	summary := p.Say("shuffle.ritual.no_streak")
	days := streakLength(v.guessTimes, now)
	if days > 0 {
		summary = p.Count("shuffle.ritual.streak", days)
	}
	if now.Month() == time.April {
		summary += " " + v.describeApril(p, now)
	}
	p.Add(summary)
}

// describeApril says whether the deck will last until the end of April, at one card a day.
func (v view) describeApril(p *game.Page, now time.Time) string {
	dayOfNextCard := now.Day()
	if wasPlayedOn(v.guessTimes, now) {
		dayOfNextCard++
	}
	dayOfLastCard := dayOfNextCard + v.game.Left() - 1

	fields := text.Fields{"Day": now.Day(), "Cards": p.Cards(v.game.Left()), "LastDay": dayOfLastCard}
	if dayOfLastCard < daysInApril {
		return p.Say("shuffle.ritual.runs_out", fields)
	}
	return p.Say("shuffle.ritual.lasts", fields)
}

// streakLength counts the days in a row on which a card was guessed, up to today or yesterday in now's time zone.
func streakLength(guessTimes []int64, now time.Time) int {
	played := daysPlayed(guessTimes, now.Location())

	day := localtime.DayOf(now)
	if !slices.Contains(played, day) {
		// Today is not over yet, so a streak that reached yesterday is still unbroken.
		day--
	}

	length := 0
	for slices.Contains(played, day) {
		length++
		day--
	}
	return length
}

// wasPlayedOn reports whether a card was guessed on the date of a given time, in that time's zone.
func wasPlayedOn(guessTimes []int64, t time.Time) bool {
	return slices.Contains(daysPlayed(guessTimes, t.Location()), localtime.DayOf(t))
}

// daysPlayed converts the time of each guess, in Unix seconds, to a date in a time zone.
func daysPlayed(guessTimes []int64, zone *time.Location) []localtime.Day {
	days := make([]localtime.Day, len(guessTimes))
	for i, seconds := range guessTimes {
		days[i] = localtime.DayOf(time.Unix(seconds, 0).In(zone))
	}
	return days
}
