package view

import (
	"fmt"
	"time"

	"liarsbot/bot/internal/legacy/table"
)

const daysInApril = 30

func (d *Page) ritualSet(seat int) {
	r := d.Ritual
	if r == nil {
		d.line("%s ended the ritual. No more nudges.", d.name(seat))
		return
	}
	d.line("🕯️ %s set a ritual: a card a day. If none is played by %s `%s` time, I'll nudge whoever is next.", d.name(seat), r.At, r.Zone)
	if r.Zone == "UTC" {
		d.line("-# That is UTC, the default. Add `zone` for your own time.")
	}
	d.ritualLine()
}

func (d *Page) nudge() {
	d.line("🕯️ Time for today's card. %s.", score(*d.Shuffle))
	d.ritualLine()
	if d.Ritual != nil && d.Ritual.Unanswered >= table.MaxNudges {
		d.line("That makes %d nudges unanswered, so I'll keep quiet until the next move.", table.MaxNudges)
	}
}

// ritualLine gives the streak, and in April how the deck stands against the month.
func (d *Page) ritualLine() {
	r := d.Ritual
	if r == nil {
		return
	}
	line := "No streak yet."
	if r.Streak > 0 {
		line = fmt.Sprintf("Streak: %s.", count(r.Streak, "day"))
	}
	if r.Today.Month() == time.April {
		needed := daysInApril - r.Today.Day() + 1
		if r.PlayedToday {
			needed--
		}
		outlook := "will last the month"
		if left := d.Shuffle.Left(); left < needed {
			outlook = fmt.Sprintf("will run out on April %d", daysInApril-needed+left)
		}
		line += fmt.Sprintf(" Day %d of April: with %s left, the deck %s.", r.Today.Day(), count(d.Shuffle.Left(), "card"), outlook)
	}
	d.line("%s", line)
}
