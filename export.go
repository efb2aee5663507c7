package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"slices"

	"liarsbot/storage"
)

type exportRow struct {
	Guild   storage.ID   `json:"guild,omitzero"`
	Channel storage.ID   `json:"channel,omitzero"` // of a DM
	User    storage.ID   `json:"user"`
	Game    storage.Kind `json:"game"`
	storage.Record
}

// export prints the tallies. A damaged server is named in the error, and the
// others are printed all the same.
func export(stdout io.Writer, withDMs bool) error {
	s, err := loadSettings()
	if err != nil {
		return err
	}
	store := storage.Open(s.dataDir())
	list := store.Guilds
	if withDMs {
		list = store.Scopes
	}
	scopes, err := list()
	if err != nil {
		return err
	}
	rows := []exportRow{}
	for _, scope := range scopes {
		tallies, damage := store.Tallies(scope)
		err = errors.Join(err, damage)
		for _, p := range tallies.Players {
			row := exportRow{scope, 0, p.User, p.Kind, p.Record}
			if channel, ok := scope.DM(); ok {
				row.Guild, row.Channel = 0, channel
			}
			rows = append(rows, row)
		}
	}
	slices.SortFunc(rows, func(a, b exportRow) int {
		return cmp.Or(cmp.Compare(a.Channel, b.Channel), cmp.Compare(a.Guild, b.Guild), cmp.Compare(a.User, b.User), cmp.Compare(a.Game, b.Game))
	})
	out := json.NewEncoder(stdout)
	out.SetIndent("", "  ")
	return errors.Join(err, out.Encode(rows))
}
