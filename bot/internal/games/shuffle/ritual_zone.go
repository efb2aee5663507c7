package shuffle

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/localtime"
	"liarsbot/bot/internal/table"
	"liarsbot/bot/internal/text"
)

// elsewhere is the value of the last choice in a menu of places, for a player whose place is not listed.
const elsewhere = "elsewhere"

// suggestZones completes the zone option while the player is typing.
func suggestZones(r *command.Request) []chat.Choice {
	return placeChoices(r, localtime.Suggest(r.Choice("zone", ""), r.Tables.Now()))
}

func placeChoices(r *command.Request, places []localtime.Place) []chat.Choice {
	var choices []chat.Choice
	for _, place := range places[:min(len(places), chat.MaxChoices)] {
		choices = append(choices, chat.Choice{Label: place.Label(r.Tables.Now()), Value: place.Zone})
	}
	return choices
}

// askForZone offers the places that the player may have meant or, if there are none, every clock in the world.
func askForZone(r *command.Request, timeOfDay localtime.Clock, places []localtime.Place) error {
	t, err := r.Tables.Find(r.Request)
	if err != nil {
		return err
	}
	// The answer is as good after the game has moved on.
	p := r.Page
	p.ID = t.ID
	p.Turn = table.AnyTurn

	if len(places) == 0 {
		p.Line("shuffle.zone.unknown")
		offerWorldClocks(r, timeOfDay)
		return nil
	}
	p.Line("shuffle.zone.which")
	// The way out is a choice and not a button, because on a phone an open menu covers the message.
	choices := placeChoices(r, places[:min(len(places), chat.MaxChoices-1)])
	choices = append(choices, chat.Choice{Label: p.Say("shuffle.zone.elsewhere"), Value: elsewhere})
	addZoneMenu(p, timeOfDay, p.Say("shuffle.zone.menu"), choices)
	return nil
}

// offerWorldClocks asks for the time. There are more clocks than one menu holds, so each menu has a span of hours.
func offerWorldClocks(r *command.Request, timeOfDay localtime.Clock) {
	p := r.Page
	p.Line("shuffle.zone.what_time")

	clocks := localtime.WorldClocks(r.Tables.Now())
	for len(clocks) > 0 {
		span := clocks[:clocksInMenu(clocks)]
		clocks = clocks[len(span):]

		var choices []chat.Choice
		for _, clock := range span {
			choices = append(choices, chat.Choice{Label: clock.Label(), Value: clock.Zone})
		}
		placeholder := p.Say("shuffle.zone.between", text.Fields{"From": span[0].Time, "To": span[len(span)-1].Time})
		addZoneMenu(p, timeOfDay, placeholder, choices)
	}
}

// clocksInMenu returns how many of the first clocks go into one menu, so that no time is split between two menus.
func clocksInMenu(clocks []localtime.WorldClock) int {
	if len(clocks) <= chat.MaxChoices {
		return len(clocks)
	}
	firstLeftOut := clocks[chat.MaxChoices].Time
	return slices.IndexFunc(clocks, func(c localtime.WorldClock) bool { return c.Time == firstLeftOut })
}

// addZoneMenu adds a menu whose choice sets the ritual. A message's controls
// must have different ids, so the argument has the menu's row after the ritual's time.
func addZoneMenu(p *game.Page, timeOfDay localtime.Clock, placeholder string, choices []chat.Choice) {
	id := p.Control(actionZone, fmt.Sprintf("%d/%d", timeOfDay, len(p.Message.Rows)))
	menu := &chat.Menu{ID: id, Placeholder: placeholder, Choices: choices, Picks: 1}
	p.Message.Rows = append(p.Message.Rows, chat.Row{Menu: menu})
}

// timeInControl returns the ritual's time from the argument of the menu that was used.
func timeInControl(r *command.Request) (localtime.Clock, error) {
	digits, _, _ := strings.Cut(r.Arg, "/")
	minutes, err := strconv.Atoi(digits)
	timeOfDay := localtime.Clock(minutes)
	if err != nil || !timeOfDay.Valid() {
		return 0, command.ErrUnknown
	}
	return timeOfDay, nil
}

// handleZone sets the ritual in the zone that was chosen from a menu, and takes the menus away.
// If the player is somewhere else, it asks for the time there instead.
func handleZone(r *command.Request) error {
	timeOfDay, err := timeInControl(r)
	if err != nil {
		return err
	}
	chosen := strings.Join(r.In.Values, "")
	if chosen == elsewhere {
		r.Mode = command.InPlace
		r.Page.ID = r.Game
		r.Page.Turn = table.AnyTurn
		offerWorldClocks(r, timeOfDay)
		return nil
	}

	zone, ok := localtime.Zone(chosen)
	if !ok {
		return command.ErrUnknown
	}
	if err := setRitual(r, timeOfDay, zone.String()); err != nil {
		return err
	}

	r.Mode = command.InPlace
	r.Page.Line("shuffle.zone.chosen", text.Fields{"Zone": zone.String()})
	return nil
}
