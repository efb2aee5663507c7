package shuffle

import (
	"cmp"
	"errors"
	"time"

	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/localtime"
	"liarsbot/bot/internal/table"
	"liarsbot/rules/liarsshuffle"
)

// setRitual gives the whole crowd one time of day. If the zone is empty, it is the game's last, or else ownZone.
func (c *crowd) setRitual(tx *table.Tx, timeOfDay localtime.Clock, zone, ownZone string) error {
	if !tx.IsRunBy(tx.Request) {
		return table.ErrNotCrowdsHost
	}

	location, _ := localtime.Zone(cmp.Or(zone, c.Ritual.Zone, ownZone, defaultZone))
	// Last is kept so that changing the time cannot bring a second card on the same day.
	c.Ritual = ritual{TimeOfDay: timeOfDay, Zone: location.String(), Last: c.Ritual.Last}
	c.scheduleRitual(tx.Now())
	tx.Emit(game.Event{Type: eventRitualSet})
	return nil
}

func (c *crowd) endRitual(tx *table.Tx) error {
	switch {
	case !tx.IsRunBy(tx.Request):
		return table.ErrNotCrowdsHost
	case !c.Ritual.isOn():
		return game.Refuse("shuffle.refusal.no_ritual")
	}

	c.Ritual.Off = true
	c.Ritual.Next = time.Time{}
	tx.Emit(game.Event{Type: eventRitualSet})
	return nil
}

// scheduleRitual plans the ritual's next time, on a day that has had no reveal by it.
// The next time is counted from now, so downtime of any length leaves no backlog.
func (c *crowd) scheduleRitual(now time.Time) {
	r := &c.Ritual
	if !r.isOn() {
		return
	}

	day := r.dayOf(now)
	hasHadReveal := !r.Last.IsZero() && r.dayOf(r.Last) == day
	if hasHadReveal || !r.timeOn(day).After(now) {
		day++
	}
	r.Next = r.timeOn(day)
}

// keepRitual reveals the day's card. If there is no card or no vote it says
// so instead, but keeps quiet once it has said that for several days running.
func (c *crowd) keepRitual(tx game.Tx) error {
	err := c.reveal(tx)
	hasNothingToReveal := errors.Is(err, liarsshuffle.ErrNotDrawn) || errors.Is(err, liarsshuffle.ErrNoVotes)
	switch {
	case err == nil:
		c.Ritual.Last = tx.Now()
	case !hasNothingToReveal:
		return err
	case c.Ritual.Unanswered < maxUnansweredNudges:
		c.Ritual.Unanswered++
		tx.Emit(game.Event{Type: eventNothingToReveal})
	}
	c.scheduleRitual(tx.Now())
	return nil
}
