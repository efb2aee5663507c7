package shuffle

import (
	"fmt"
	"slices"
	"time"

	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/localtime"
	"liarsbot/bot/internal/text"
	"liarsbot/rules/liarsshuffle"
)

const daysInApril = 30

// showRitual announces that the player in a seat has set or ended their ritual.
func (v view) showRitual(p *game.Page, seat int) {
	r := v.ritualOf(seat)
	if !r.isOn() {
		p.Line("shuffle.ritual.ended", text.Fields{"Player": p.Name(seat)})
		return
	}

	set := p.Say("shuffle.ritual.set", text.Fields{"Player": p.Name(seat), "Time": r.TimeOfDay, "Zone": r.Zone})
	p.Add(set + " " + v.describeNextNudge(p, seat))
	if r.Zone == defaultZone {
		p.Line("shuffle.ritual.utc")
	}
	v.showStreak(p, seat)
}

// describeNextNudge says when the ritual of the player in a seat will next send a nudge.
func (v view) describeNextNudge(p *game.Page, seat int) string {
	r := v.ritualOf(seat)
	if !r.Next.IsZero() {
		return p.Say("shuffle.ritual.next", text.Fields{"Next": dateAndTime(r.Next)})
	}

	// The game is waiting for the other player, whom this ritual does not nudge.
	day := r.dayOf(p.Now)
	if v.hasMovedOn(seat, r, day) || !r.timeOn(day).After(p.Now) {
		day++
	}
	return p.Say("shuffle.ritual.next_if_turn", text.Fields{"Next": dateAndTime(r.timeOn(day))})
}

// dateAndTime returns markup that Discord shows as a date and a time in each reader's own zone.
func dateAndTime(t time.Time) string { return fmt.Sprintf("<t:%d:f>", t.Unix()) }

// showNudge writes the reminder that is sent by the ritual of the player in a seat.
func (v view) showNudge(p *game.Page, seat int) {
	// Where the bot can only answer, a nudge is a DM to the ritual's owner, whoever is to move.
	key := text.Key("shuffle.ritual.nudge")
	if p.Venue.AnswerOnly && slices.Contains(p.Waiting, otherSeat(seat)) {
		key = "shuffle.ritual.unreachable"
		if p.Players[otherSeat(seat)].IsVacant() {
			key = "shuffle.ritual.no_decider"
		}
	}
	p.Line(key, text.Fields{"Score": describeScore(p, v.game), "Player": p.Name(otherSeat(seat))})
	v.showStreak(p, seat)

	if v.ritualOf(seat).Unanswered >= maxUnansweredNudges {
		p.Line("shuffle.ritual.quiet", text.Fields{"Nudges": maxUnansweredNudges})
	}
}

// showStreak says for how many days in a row the player in a seat has moved. It adds nothing if their ritual is not on.
func (v view) showStreak(p *game.Page, seat int) {
	r := v.ritualOf(seat)
	if !r.isOn() {
		return
	}
	today := r.dayOf(p.Now)

	summary := p.Say("shuffle.ritual.no_streak")
	days := v.streakOf(seat, r).lengthOn(today)
	if days > 0 {
		summary = p.Count("shuffle.ritual.streak", days)
	}
	if today.Date().Month() == time.April {
		summary += " " + v.describeApril(p, seat, today)
	}
	p.Add(summary)
}

// describeApril says whether the deck will last until the end of April, if the player in a seat moves once a day.
func (v view) describeApril(p *game.Page, seat int, today localtime.Day) string {
	movesLeft := v.game.Left()
	if seat == liar && v.game.Turn() == liarsshuffle.Decider {
		movesLeft--
	}
	dayOfNextMove := today.Date().Day()
	if v.hasMovedOn(seat, v.ritualOf(seat), today) {
		dayOfNextMove++
	}
	dayOfLastCard := max(today.Date().Day(), dayOfNextMove+movesLeft-1)

	fields := text.Fields{"Day": today.Date().Day(), "Cards": p.Cards(v.game.Left()), "LastDay": dayOfLastCard}
	if dayOfLastCard < daysInApril {
		return p.Say("shuffle.ritual.runs_out", fields)
	}
	return p.Say("shuffle.ritual.lasts", fields)
}
