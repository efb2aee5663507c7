package table

import (
	"errors"
	"slices"
	"time"

	"liarsbot/bot/internal/localtime"
	"liarsbot/rules/liarsshuffle"
)

// MaxNudges is how many nudges in a row may go unanswered before they stop.
const MaxNudges = 7

// Ritual is a Shuffle's daily nudge. The zero Ritual is none.
type Ritual struct {
	At         localtime.Clock `json:"minute"`
	Zone       string          `json:"zone"`
	Next       time.Time       `json:"next,omitzero"` // zero once it has gone quiet
	Last       time.Time       `json:"last,omitzero"` // the newest nudge
	Unanswered int             `json:"unanswered,omitzero"`
}

// RitualView is a ritual as it stands today.
type RitualView struct {
	Ritual
	Today       time.Time // in the ritual's zone
	Streak      int       // days in a row with a card played, up to today or yesterday
	PlayedToday bool
}

// SetRitual starts or moves the daily nudge of the player's Shuffle.
func (m *Manager) SetRitual(r Request, at localtime.Clock, zone *time.Location) (Change, error) {
	return m.atShuffle(r, func(tx *Tx, role liarsshuffle.Role) error {
		tx.Ritual = Ritual{At: at, Zone: zone.String(), Last: tx.Ritual.Last}.scheduled(tx.now)
		tx.Emit(Event{Type: RitualSet, Seat: int(role)})
		return nil
	})
}

// EndRitual stops the daily nudge.
func (m *Manager) EndRitual(r Request) (Change, error) {
	return m.atShuffle(r, func(tx *Tx, role liarsshuffle.Role) error {
		if tx.Ritual.Zone == "" {
			return ErrRitualNotActive
		}
		tx.Ritual = Ritual{}
		tx.Emit(Event{Type: RitualSet, Seat: int(role)})
		return nil
	})
}

// nudge runs when Next has passed, however long ago, so downtime leaves no backlog.
func (tx *Tx) nudge() error {
	r := tx.Ritual
	if !playedOn(tx.Guessed, tx.now.In(r.location())) {
		r.Last = tx.now
		r.Unanswered++
		tx.Emit(Event{Type: Nudged})
	}
	if r = r.scheduled(tx.now); r.Unanswered >= MaxNudges {
		r.Next = time.Time{}
	}
	tx.Ritual = r
	return nil
}

// answered is the ritual after a move.
func (r Ritual) answered(now time.Time) Ritual {
	if r.Unanswered = 0; r.Zone != "" && r.Next.IsZero() {
		return r.scheduled(now)
	}
	return r
}

// scheduled sets Next to the chosen time's next coming on a day with no nudge yet.
func (r Ritual) scheduled(now time.Time) Ritual {
	zone := r.location()
	today := localtime.DayOf(now.In(zone))
	if r.Next = r.At.On(today, zone); !r.Next.After(now) || localtime.DayOf(r.Last.In(zone)) == today {
		r.Next = r.At.On(today+1, zone)
	}
	r.Next = r.Next.UTC()
	return r
}

func (r Ritual) location() *time.Location {
	zone, _ := localtime.Zone(r.Zone) // checked when it was set, and when it was loaded
	return zone
}

func (r Ritual) check() error {
	if r == (Ritual{}) {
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
