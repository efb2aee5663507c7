package shuffle

import (
	"errors"
	"slices"
	"time"

	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/localtime"
	"liarsbot/bot/internal/text"
)

const (
	// maxNudges is how many in a row may go unanswered before they stop.
	maxNudges   = 7
	daysInApril = 30
)

// A ritual is a daily nudge. The zero ritual is none.
type ritual struct {
	At         localtime.Clock `json:"minute"`
	Zone       string          `json:"zone"`
	Next       time.Time       `json:"next,omitzero"` // zero once it has gone quiet
	Last       time.Time       `json:"last,omitzero"` // the newest nudge
	Unanswered int             `json:"unanswered,omitzero"`
}

func setRitual(r *command.Request) error {
	off := r.Choice("time", "") == "off"
	at, isTime := localtime.ParseClock(r.Choice("time", ""))
	zone, isZone := localtime.Zone(r.Choice("zone", "UTC"))
	switch {
	case !off && !isTime:
		return game.Refuse("shuffle.refusal.no_such_time")
	case !off && !isZone:
		return game.Refuse("shuffle.refusal.no_such_zone")
	}
	return r.Act(command.Move(func(s *state, tx game.Tx, seat int) error {
		switch {
		case !off:
			s.Ritual = ritual{At: at, Zone: zone.String(), Last: s.Ritual.Last}.scheduled(tx.Now())
		case s.Ritual.Zone == "":
			return game.Refuse("shuffle.refusal.no_ritual")
		default:
			s.Ritual = ritual{}
		}
		tx.Emit(game.Event{Type: ritualSet, Seat: seat})
		return nil
	}))
}

func suggestZones(r *command.Request) []string { return localtime.Suggest(r.Choice("zone", "")) }

// nudge runs when Next has passed, however long ago, so downtime leaves no backlog.
func (s *state) nudge(tx game.Tx) error {
	r, today := s.Ritual, tx.Now().In(s.Ritual.location())
	// Yesterday's nudge counts as today's if it was held up until today.
	heldUp := localtime.DayOf(tx.Info().Reminded.In(today.Location())) == localtime.DayOf(today)
	if !heldUp && !playedOn(s.Guessed, today) {
		r.Last = tx.Now()
		r.Unanswered++
		tx.Emit(game.Event{Type: nudged})
	}
	if s.Ritual = r.scheduled(tx.Now()); r.Unanswered >= maxNudges {
		s.Ritual.Next = time.Time{}
	}
	return nil
}

// answered is the ritual after a move.
func (r ritual) answered(now time.Time) ritual {
	if r.Unanswered = 0; r.Zone != "" && r.Next.IsZero() {
		return r.scheduled(now)
	}
	return r
}

// scheduled sets Next to the chosen time's next coming on a day with no nudge yet.
func (r ritual) scheduled(now time.Time) ritual {
	zone := r.location()
	today := localtime.DayOf(now.In(zone))
	if r.Next = r.At.On(today, zone); !r.Next.After(now) || localtime.DayOf(r.Last.In(zone)) == today {
		r.Next = r.At.On(today+1, zone)
	}
	r.Next = r.Next.UTC()
	return r
}

func (r ritual) location() *time.Location {
	zone, _ := localtime.Zone(r.Zone) // checked when it was set, and when it was loaded
	return zone
}

func (r ritual) check() error {
	if r == (ritual{}) {
		return nil
	}
	if _, ok := localtime.Zone(r.Zone); !ok || !r.At.Valid() {
		return errors.New("its ritual has no such time or zone")
	}
	return nil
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

func (v view) showRitual(p *game.Page, seat int) {
	if v.ritual.Zone == "" {
		p.Line("shuffle.ritual.ended", text.Fields{"Player": p.Name(seat)})
		return
	}
	p.Line("shuffle.ritual.set", text.Fields{"Player": p.Name(seat), "Time": v.ritual.At, "Zone": v.ritual.Zone})
	if v.ritual.Zone == "UTC" {
		p.Line("shuffle.ritual.utc")
	}
	v.showStreak(p)
}

func (v view) showNudge(p *game.Page) {
	p.Line("shuffle.ritual.nudge", text.Fields{"Score": score(p, v.game)})
	if v.showStreak(p); v.ritual.Unanswered >= maxNudges {
		p.Line("shuffle.ritual.quiet", text.Fields{"Nudges": maxNudges})
	}
}

// showStreak also says, in April, how the deck stands against the month.
func (v view) showStreak(p *game.Page) {
	if v.ritual.Zone == "" {
		return
	}
	today, line := p.Now.In(v.ritual.location()), p.Say("shuffle.ritual.no_streak")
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
