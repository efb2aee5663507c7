package shuffle

import (
	"strings"
	"time"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/localtime"
	"liarsbot/bot/internal/text"
)

const (
	defaultZone = "UTC"
	// maxPlacesListed is the most places that are listed when a typed name could mean several places.
	maxPlacesListed = 6
)

var ritualRoute = command.Route{
	Command: "ritual",
	Run:     handleRitual,
	Suggest: suggestZones,
	Options: []chat.Option{
		{Name: "time", Type: chat.Text, Required: true, Max: 40},
		{Name: "zone", Type: chat.Text, Suggests: true, Max: 100},
	},
}

// handleRitual sets the player's ritual, or ends the ritual if the time is "off".
func handleRitual(r *command.Request) error {
	typedTime := r.Choice("time", "")
	if typedTime == "off" {
		return r.Act(command.Move((*state).endRitual))
	}

	timeOfDay, ok := localtime.ParseClock(typedTime, clockWords(r.Page))
	if !ok {
		return game.Refuse("shuffle.refusal.no_such_time")
	}
	zone, err := findZone(r.Choice("zone", defaultZone), r.Tables.Now())
	if err != nil {
		return err
	}
	isZoneLeftOut := r.Choice("zone", "") == ""

	return r.Act(command.Move(func(s *state, tx game.Tx, seat int) error {
		// Last is kept so that changing the time cannot bring a second nudge on the same day.
		previous := s.ritualOf(seat)
		chosen := ritual{TimeOfDay: timeOfDay, Zone: zone, Last: previous.Last}
		if isZoneLeftOut && previous.Zone != "" {
			chosen.Zone = previous.Zone
		}
		chosen.Next = chosen.nextTimeAfter(tx.Now())

		s.putRitual(seat, chosen)
		tx.Emit(game.Event{Type: eventRitualSet, Seat: seat})
		return nil
	}))
}

// endRitual stops all nudges for the player in a seat. The player's zone is kept, as the default for a later ritual.
func (s *state) endRitual(tx game.Tx, seat int) error {
	if !s.ritualOf(s.ritualOwnerFor(seat)).isOn() {
		return game.Refuse("shuffle.refusal.no_ritual")
	}

	previous := s.ritualOf(seat)
	s.putRitual(seat, ritual{Zone: previous.Zone, Last: previous.Last, Off: true})
	tx.Emit(game.Event{Type: eventRitualSet, Seat: seat})
	return nil
}

// findZone returns the time zone of the place that a player typed. It returns a refusal if the name means no place, or
// could mean several places.
func findZone(typed string, now time.Time) (string, error) {
	found := localtime.Find(typed, now)
	places := found.Places
	if len(places) == 0 {
		return "", game.Refuse("shuffle.refusal.no_such_zone")
	}
	if found.Sure {
		return places[0].Zone, nil
	}

	var labels []string
	for _, place := range places[:min(len(places), maxPlacesListed)] {
		labels = append(labels, "> `"+place.Label(now)+"`")
	}
	return "", game.Refuse("shuffle.refusal.which_zone", text.Fields{"Places": strings.Join(labels, "\n")})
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

// suggestZones completes the zone option while the player is typing.
func suggestZones(r *command.Request) []chat.Choice {
	now := r.Tables.Now()
	places := localtime.Suggest(r.Choice("zone", ""), now)

	var choices []chat.Choice
	for _, place := range places[:min(len(places), chat.MaxChoices)] {
		choices = append(choices, chat.Choice{Label: place.Label(now), Value: place.Zone})
	}
	return choices
}
