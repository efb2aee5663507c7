package shuffle

import (
	"cmp"
	"time"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/localtime"
	"liarsbot/bot/internal/table"
)

const defaultZone = "UTC"

var ritualRoute = command.Route{
	Command: "ritual",
	Run:     handleRitual,
	Suggest: suggestZones,
	Options: []chat.Option{
		{Name: "time", Type: chat.Text, Required: true, Max: 40},
		{Name: "zone", Type: chat.Text, Suggests: true, Max: 100},
	},
}

// handleRitual sets the player's ritual, or ends the ritual if the time is "off". If
// it is not sure which zone the player means, it asks, and the answer sets the ritual.
func handleRitual(r *command.Request) error {
	typedTime := r.Choice("time", "")
	if typedTime == "off" {
		return r.Act(endRitual)
	}
	timeOfDay, ok := localtime.ParseClock(typedTime, clockWords(r.Page))
	if !ok {
		return game.Refuse("shuffle.refusal.no_such_time")
	}

	typedZone := r.Choice("zone", "")
	if typedZone == "" {
		return setRitual(r, timeOfDay, "")
	}
	found := localtime.Find(typedZone, r.Tables.Now())
	if found.Sure {
		return setRitual(r, timeOfDay, found.Places[0].Zone)
	}
	return askForZone(r, timeOfDay, found.Places)
}

// ritualSeat returns the seat for which the asker may set or end a ritual.
// A Decider who has been challenged is nudged before taking their seat, so they have a say too.
func ritualSeat(tx *table.Tx) (int, error) {
	asker := tx.Request.Player
	if !tx.InProgress() || !tx.IsInvited(asker.ID) {
		return tx.AskersSeat()
	}

	seat := tx.SeatOf(asker.ID)
	tx.Players[seat].Language = asker.Language
	return seat, nil
}

// setRitual sets the asker's ritual. If the zone is empty, it is the zone that they last chose.
func setRitual(r *command.Request, timeOfDay localtime.Clock, zone string) error {
	record := readRecord(r)
	return r.Act(func(tx *table.Tx) error {
		if c, isCrowd := tx.State.(*crowd); isCrowd {
			return c.setRitual(tx, timeOfDay, zone, record.Zone)
		}
		seat, err := ritualSeat(tx)
		if err != nil {
			return err
		}
		if err := checkReachable(r, tx, seat); err != nil {
			return err
		}

		s := tx.State.(*state)
		previous := s.ritualOf(seat)
		location, _ := localtime.Zone(cmp.Or(zone, previous.Zone, record.Zone, defaultZone))
		chosen := ritual{TimeOfDay: timeOfDay, Zone: location.String(), Earlier: previous.Earlier.join(record.Streak)}
		s.startRitual(tx, seat, chosen)

		editRecord(r, func(record *playerRecord) {
			record.Zone = cmp.Or(zone, record.Zone, previous.Zone)
			record.Streak = record.Streak.join(s.streakOf(seat, chosen))
		})
		return nil
	})
}

// checkReachable refuses a ritual that could never nudge its player. Where the bot can only answer, nudges go by DM.
func checkReachable(r *command.Request, tx *table.Tx, seat int) error {
	if !tx.Venue.AnswerOnly {
		return nil
	}

	takesDMs, err := r.TakesDMs()
	switch {
	case err != nil:
		return err
	case !takesDMs:
		return game.Refuse("shuffle.refusal.dms_off")
	case tx.DMs[seat].Closed:
		return game.Refuse("shuffle.refusal.dms_closed")
	}
	return nil
}

// startRitual gives the player in a seat a ritual, in place of any that they had.
func (s *state) startRitual(tx game.Tx, seat int, chosen ritual) {
	// Last is kept so that changing the time cannot bring a second nudge on the same day.
	chosen.Last = s.ritualOf(seat).Last
	s.putRitual(seat, chosen)

	mover := s.seatToMove()
	if s.ritualOwnerFor(mover) == seat {
		// Someone who has just chosen their time does not expect a nudge at any other.
		mayCatchUp := mover != seat
		s.scheduleNudge(tx, mayCatchUp)
	}
	tx.Emit(game.Event{Type: eventRitualSet, Seat: seat})
}

// endRitual stops all nudges for the asker. Their zone and streak are kept, for a later ritual.
func endRitual(tx *table.Tx) error {
	if c, isCrowd := tx.State.(*crowd); isCrowd {
		return c.endRitual(tx)
	}
	seat, err := ritualSeat(tx)
	if err != nil {
		return err
	}
	s := tx.State.(*state)
	if !s.ritualOf(s.ritualOwnerFor(seat)).isOn() {
		return game.Refuse("shuffle.refusal.no_ritual")
	}

	ended := s.ritualOf(seat)
	ended.Off = true
	ended.Next = time.Time{}
	s.putRitual(seat, ended)
	tx.Emit(game.Event{Type: eventRitualSet, Seat: seat})
	return nil
}

// clockWords returns the words for times of day in all of the bot's languages, so that a player may type in any.
func clockWords(p *game.Page) localtime.Words {
	return localtime.Words{
		Noon:     p.InAnyLanguage("text.clock.noon"),
		Midnight: p.InAnyLanguage("text.clock.midnight"),
		Half:     p.InAnyLanguage("text.clock.half"),
		AM:       p.InAnyLanguage("text.clock.am"),
		PM:       p.InAnyLanguage("text.clock.pm"),
		Night:    p.InAnyLanguage("text.clock.night"),
		Filler:   p.InAnyLanguage("text.clock.filler"),
	}
}
