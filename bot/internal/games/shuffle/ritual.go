package shuffle

import (
	"time"

	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/localtime"
)

const (
	// maxUnansweredNudges is how many nudges a ritual sends without a move before the ritual goes quiet.
	maxUnansweredNudges = 7

	midnight localtime.Clock = 0
	// maxMidnightDelay is how late a midnight nudge may be sent. Any later, the day that the nudge is for is long over.
	maxMidnightDelay = time.Hour
)

// A ritual is a player's request for a reminder, called a nudge, on each day that no card has been guessed by a chosen
// time. The zero value means that the player has set no ritual.
type ritual struct {
	TimeOfDay localtime.Clock `json:"minute"`
	Zone      string          `json:"zone"`
	// Next is when the next nudge may be due. It is zero while the ritual is off or has gone quiet.
	Next time.Time `json:"next,omitzero"`
	// Last is when the ritual last sent a nudge.
	Last time.Time `json:"last,omitzero"`
	// Off is true if the player wants no nudges at all, not even from the other player's ritual.
	Off bool `json:"off,omitzero"`
	// Unanswered counts the nudges that the ritual has sent since the last move.
	Unanswered int `json:"unanswered,omitzero"`
}

func (r ritual) isOn() bool {
	return r.Zone != "" && !r.Off
}

func (r ritual) location() *time.Location {
	// The zone is known to exist, because it is checked when a ritual is set and when a game is loaded.
	zone, _ := localtime.Zone(r.Zone)
	return zone
}

// nextTimeAfter returns the next time that the ritual's time of day comes round, on a day that has had no nudge yet.
func (r ritual) nextTimeAfter(now time.Time) time.Time {
	zone := r.location()
	today := localtime.DayOf(now.In(zone))
	timeToday := r.TimeOfDay.On(today, zone)

	wasNudgedToday := localtime.DayOf(r.Last.In(zone)) == today
	if timeToday.After(now) && !wasNudgedToday {
		return timeToday.UTC()
	}
	return r.TimeOfDay.On(today+1, zone).UTC()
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

// ritualsForRematch moves each player's choices to the other seat, because a rematch swaps the roles. No nudge is
// scheduled until the rematch is dealt.
func (rs rituals) ritualsForRematch() rituals {
	var swapped rituals
	for seat := range seatCount {
		r := rs.ritualOf(seat)
		swapped.putRitual(otherSeat(seat), ritual{TimeOfDay: r.TimeOfDay, Zone: r.Zone, Off: r.Off})
	}
	return swapped
}

// nextNudge returns the earliest time at which either ritual may need to send a nudge, or zero for never.
func (rs rituals) nextNudge() time.Time {
	return game.Sooner(rs.ritualOf(liar).Next, rs.ritualOf(decider).Next)
}

// resumeRituals is called after a deal or a move. It forgets the unanswered nudges, and restarts any ritual that has
// gone quiet.
func (rs *rituals) resumeRituals(now time.Time) {
	for seat := range seatCount {
		r := rs.ritualOf(seat)
		r.Unanswered = 0
		if r.isOn() && r.Next.IsZero() {
			r.Next = r.nextTimeAfter(now)
		}
		rs.putRitual(seat, r)
	}
}

// sendDueNudges sends the nudge of any ritual whose time has come, and schedules that ritual's next nudge. The next
// nudge is counted from now, so downtime of any length leaves no backlog of nudges.
func (s *state) sendDueNudges(tx game.Tx) error {
	now := tx.Now()
	for seat := range seatCount {
		r := s.ritualOf(seat)
		if r.Next.IsZero() || r.Next.After(now) {
			continue
		}

		appliesToMover := seat == s.ritualOwnerFor(s.seatToMove())
		if appliesToMover && s.needsNudge(r, tx.Info(), now) {
			r.Last = now
			r.Unanswered++
			tx.Emit(game.Event{Type: eventNudged, Seat: seat})
		}

		if r.Unanswered >= maxUnansweredNudges {
			r.Next = time.Time{}
		} else {
			r.Next = r.nextTimeAfter(now)
		}
		s.putRitual(seat, r)
	}
	return nil
}

// needsNudge reports whether a ritual whose Next time has passed should send a nudge now.
func (s *state) needsNudge(r ritual, info game.Info, now time.Time) bool {
	zone := r.location()

	// A nudge at midnight is about the day that has just ended.
	if r.TimeOfDay == midnight {
		dayThatEnded := r.Next.Add(-time.Second).In(zone)
		isOnTime := now.Sub(r.Next) < maxMidnightDelay
		return isOnTime && !wasPlayedOn(s.GuessTimes, dayThatEnded)
	}

	// After an outage, Next may be on an earlier day. No nudge is sent until the ritual's time has come today.
	today := localtime.DayOf(now.In(zone))
	if now.Before(r.TimeOfDay.On(today, zone)) {
		return false
	}

	// If yesterday's nudge could not be posted until today, and nobody has moved since, it counts as today's nudge.
	reminded := info.Reminded.Time()
	wasRemindedThisTurn := reminded.After(info.Since.Time())
	if wasRemindedThisTurn && localtime.DayOf(reminded.In(zone)) == today {
		return false
	}

	return !wasPlayedOn(s.GuessTimes, now.In(zone))
}
