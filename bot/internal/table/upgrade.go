package table

import (
	"encoding/json"
	"errors"
	"maps"

	"liarsbot/bot/internal/game"
	"liarsbot/storage"
)

// upgrades lead from each released format of a game's file to the next.
var upgrades = []storage.Upgrade{fromFormat1}

type object map[string]json.RawMessage

// take moves fields into a new object, under new names: old, new, old, new.
func (o object) take(names ...string) object {
	taken := object{}
	for i := 0; i < len(names); i += 2 {
		if value, ok := o[names[i]]; ok {
			taken[names[i+1]] = value
			delete(o, names[i])
		}
	}
	return taken
}

// fromFormat1 sets the table's fields apart. Whatever is left is its game's.
func fromFormat1(data json.RawMessage) (json.RawMessage, error) {
	var (
		rest  object
		parts struct {
			Options     object
			Seats, Owed []object
		}
	)
	if err := errors.Join(json.Unmarshal(data, &rest), json.Unmarshal(data, &parts)); err != nil {
		return nil, err
	}
	rest.take("options", "", "seats", "", "owed", "")
	t := rest.take("id", "id", "kind", "kind", "host", "host", "rematch_of", "rematch_of", "secret", "secret", "deal_id", "deal_id",
		"turn", "turn", "opened", "opened", "since", "since", "warned", "warned", "ending", "ending", "settled", "settled",
		"serial", "serial", "live", "controls_message", "unheard", "blocked_since")
	t["venue"] = game.Detail(rest.take("guild", "scope", "channel", "channel"))
	t["terms"] = game.Detail(parts.Options.take("timer_seconds", "timer_seconds", "stake", "stake", "currency", "currency"))
	var dms, outbox []object
	var bluffs []json.RawMessage
	for _, seat := range parts.Seats {
		dms = append(dms, seat.take("letter", "pending", "dm_channel", "channel", "dm_closed", "closed"))
		bluffs = append(bluffs, seat.take("nerve", "")[""])
	}
	if t["players"] = game.Detail(parts.Seats); t["deal_id"] != nil {
		t["dms"], rest["bluffs"] = game.Detail(dms), game.Detail(bluffs)
	}
	for _, old := range parts.Owed {
		e := old.take("serial", "serial", "what", "type", "follows", "follows", "new_turn", "new_turn", "seat", "seat", "number", "number")
		if outbox = append(outbox, e); len(old) > 0 {
			e["detail"] = game.Detail(old)
		}
	}
	maps.Copy(rest, parts.Options)
	t["outbox"], t["state"] = game.Detail(outbox), game.Detail(rest)
	return json.Marshal(t)
}
