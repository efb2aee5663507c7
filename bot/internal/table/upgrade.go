package table

import (
	"encoding/json"
	"errors"
	"maps"

	"liarsbot/bot/internal/game"
	"liarsbot/storage"
)

// upgrades lead from each released format of a game's file to the next.
var upgrades = []storage.Upgrade{fromFormat1, fromFormat2}

// An object is a JSON object whose values are left undecoded.
type object map[string]json.RawMessage

// take removes the fields that are named, and returns them as a new object.
func (o object) take(names ...string) object {
	taken := object{}
	for _, name := range names {
		if value, ok := o[name]; ok {
			taken[name] = value
			delete(o, name)
		}
	}
	return taken
}

// rename changes a field's name, if the object has that field.
func (o object) rename(from, to string) {
	if value, ok := o[from]; ok {
		o[to] = value
		delete(o, from)
	}
}

// fromFormat1 upgrades a game from format 1, in which the table's fields and the
// game's own were mixed in one object. Whatever is not the table's becomes the game's state.
func fromFormat1(data json.RawMessage) (json.RawMessage, error) {
	var state object
	var nested struct {
		Options object
		Seats   []object
		Owed    []object
	}
	if err := errors.Join(json.Unmarshal(data, &state), json.Unmarshal(data, &nested)); err != nil {
		return nil, err
	}
	state.take("options", "seats", "owed")

	table := state.take("id", "kind", "host", "rematch_of", "secret", "deal_id", "turn", "opened", "since", "warned",
		"ending", "settled", "serial", "live", "unheard")
	table.rename("live", "controls_message")
	table.rename("unheard", "blocked_since")

	venue := state.take("guild", "channel")
	venue.rename("guild", "scope")
	table["venue"] = game.Detail(venue)

	table["terms"] = game.Detail(nested.Options.take("timer_seconds", "stake", "currency"))

	dms, bluffs := splitFormat1Seats(nested.Seats)
	table["players"] = game.Detail(nested.Seats)
	if table["deal_id"] != nil {
		table["dms"] = game.Detail(dms)
		state["bluffs"] = game.Detail(bluffs)
	}

	table["outbox"] = game.Detail(upgradeFormat1Events(nested.Owed))
	maps.Copy(state, nested.Options)
	table["state"] = game.Detail(state)
	return json.Marshal(table)
}

// splitFormat1Seats takes the state of DMs and the counts of bluffs out of each seat, which leaves only its player.
func splitFormat1Seats(seats []object) (dms []object, bluffs []json.RawMessage) {
	for _, seat := range seats {
		dm := seat.take("letter", "dm_channel", "dm_closed")
		dm.rename("letter", "pending")
		dm.rename("dm_channel", "channel")
		dm.rename("dm_closed", "closed")
		dms = append(dms, dm)
		bluffs = append(bluffs, seat.take("nerve")["nerve"])
	}
	return dms, bluffs
}

// upgradeFormat1Events moves the fields of each event that only its game reads into the event's detail.
func upgradeFormat1Events(old []object) []object {
	var events []object
	for _, fields := range old {
		event := fields.take("serial", "what", "follows", "new_turn", "seat", "number")
		event.rename("what", "type")
		if len(fields) > 0 {
			event["detail"] = game.Detail(fields)
		}
		events = append(events, event)
	}
	return events
}

// fromFormat2 upgrades a game from format 2, which did not say who had named the currency, and
// in which each round of a series held the series' scores.
func fromFormat2(data json.RawMessage) (json.RawMessage, error) {
	var table object
	var nested struct{ Terms, Series object }
	if err := errors.Join(json.Unmarshal(data, &table), json.Unmarshal(data, &nested)); err != nil {
		return nil, err
	}

	if nested.Terms["currency"] != nil && table["host"] != nil {
		nested.Terms["currency_by"] = table["host"]
		table["terms"] = game.Detail(nested.Terms)
	}
	if nested.Series != nil {
		liftFormat2Series(table, nested.Series)
	}
	return json.Marshal(table)
}

// liftFormat2Series makes a game only name its series. The game carries the scores until the series saves them.
func liftFormat2Series(table, series object) {
	record := series.take("scores")
	record["round"] = series["round"]
	record["scored"] = game.Detail(series["next"] != nil)
	series["kind"] = game.Detail("series")

	delete(table, "series")
	table["competition"] = game.Detail(series)
	table["former_record"] = game.Detail(record)
}

// formerUsers lists the users who are named in a game's FormerRecord.
func (t *Table) formerUsers() []ID {
	if t.FormerRecord == nil {
		return nil
	}
	var record struct {
		Scores []struct{ Player game.Player }
	}
	// A damaged record keeps its game out of play, and is reported then.
	_ = json.Unmarshal(t.FormerRecord, &record)

	var users []ID
	for _, score := range record.Scores {
		users = append(users, score.Player.ID)
	}
	return users
}
