package shuffle

import (
	"time"

	"liarsbot/bot/internal/localtime"
)

const (
	midnight localtime.Clock = 0
	// timeToAnswer is the least time that a player's day lasts after their ritual's time. It leaves room for both
	// players to be nudged in turn, and to move, before the day is over.
	timeToAnswer = 6 * time.Hour
)

// A ritual is a player's request for a reminder, called a nudge, on each day that they have not moved by a chosen
// time. The zero value means that the player has set no ritual.
type ritual struct {
	TimeOfDay localtime.Clock `json:"minute"`
	Zone      string          `json:"zone"`
	// Next is when the ritual will next nudge the player to move. It is zero if the ritual is not about to.
	Next time.Time `json:"next,omitzero"`
	// Last is when the ritual last sent a nudge.
	Last time.Time `json:"last,omitzero"`
	// Off is true if the player wants no nudges at all, not even from the other player's ritual.
	Off bool `json:"off,omitzero"`
	// Unanswered counts the nudges that the ritual has sent since the last move.
	Unanswered int `json:"unanswered,omitzero"`
	// Earlier is the streak that the player brought from other games.
	Earlier streak `json:"earlier,omitzero"`
}

func (r ritual) isOn() bool {
	return r.Zone != "" && !r.Off
}

func (r ritual) location() *time.Location {
	// The zone is known to exist, because it is checked when a ritual is set and when a game is loaded.
	zone, _ := localtime.Zone(r.Zone)
	return zone
}

// timeOn returns the moment of the ritual's time on a day. Midnight is the end of the day.
func (r ritual) timeOn(day localtime.Day) time.Time {
	if r.TimeOfDay == midnight {
		day++
	}
	return r.TimeOfDay.On(day, r.location()).UTC()
}

// dayOf returns the player's day at a moment. That is the date in their zone, except that
// a late ritual's day runs on past midnight, until timeToAnswer has passed.
func (r ritual) dayOf(t time.Time) localtime.Day {
	date := localtime.DayOf(t.In(r.location()))
	if t.Before(r.timeOn(date - 1).Add(timeToAnswer)) {
		return date - 1
	}
	return date
}

// rituals holds each player's own ritual. Most games have no ritual, so the fields are pointers, to save memory. The
// clones of a state share the values that are pointed to, so a ritual is replaced and never changed.
type rituals struct {
	Liar    *ritual `json:"ritual,omitempty"`
	Decider *ritual `json:"decider_ritual,omitempty"`
}

// ritualOf returns the ritual that the player in a seat has set, or the zero ritual.
func (rs rituals) ritualOf(seat int) ritual {
	own := rs.Liar
	if seat == decider {
		own = rs.Decider
	}
	if own == nil {
		return ritual{}
	}
	return *own
}

func (rs *rituals) putRitual(seat int, r ritual) {
	// This keeps the pointer nil for a player who has no ritual, so that no empty ritual is saved.
	if r == rs.ritualOf(seat) {
		return
	}

	if seat == liar {
		rs.Liar = &r
	} else {
		rs.Decider = &r
	}
}

// ritualOwnerFor returns the seat whose ritual decides when the player in the given seat is nudged. A player who has
// never set or ended a ritual is nudged by the other player's ritual.
func (rs rituals) ritualOwnerFor(seat int) int {
	if rs.ritualOf(seat) == (ritual{}) {
		return otherSeat(seat)
	}
	return seat
}

// ritualsForRematch moves each player's choices and streak to the other seat, because a rematch swaps the roles. No
// nudge is scheduled until the rematch is dealt.
func (s *state) ritualsForRematch() rituals {
	var swapped rituals
	for seat := range seatCount {
		r := s.ritualOf(seat)
		kept := ritual{TimeOfDay: r.TimeOfDay, Zone: r.Zone, Off: r.Off, Earlier: s.streakOf(seat, r)}
		swapped.putRitual(otherSeat(seat), kept)
	}
	return swapped
}
