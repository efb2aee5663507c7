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
	Guild storage.ID   `json:"guild"`
	User  storage.ID   `json:"user"`
	Game  storage.Kind `json:"game"`
	storage.Record
}

// export prints the tallies. A damaged server is named in the error, and the
// others are printed all the same.
func export(stdout io.Writer) error {
	s, err := loadSettings()
	if err != nil {
		return err
	}
	store := storage.Open(s.dataDir())
	guilds, err := store.Guilds()
	if err != nil {
		return err
	}
	rows := []exportRow{}
	for _, guild := range guilds {
		tallies, damage := store.Tallies(guild)
		err = errors.Join(err, damage)
		for _, p := range tallies.Players {
			rows = append(rows, exportRow{guild, p.User, p.Kind, p.Record})
		}
	}
	slices.SortFunc(rows, func(a, b exportRow) int {
		return cmp.Or(cmp.Compare(a.Guild, b.Guild), cmp.Compare(a.User, b.User), cmp.Compare(a.Game, b.Game))
	})
	out := json.NewEncoder(stdout)
	out.SetIndent("", "  ")
	return errors.Join(err, out.Encode(rows))
}
