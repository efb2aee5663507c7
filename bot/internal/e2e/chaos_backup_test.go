package e2e_test

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"path"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/table"
	"liarsbot/internal/disk"
	"liarsbot/internal/disk/disktest"
	"liarsbot/storage"
)

func backUp(h *bottest.Harness) []byte {
	var archive bytes.Buffer
	h.Must(storage.On(h.Disk).Backup(&archive))
	return archive.Bytes()
}

func unpack(h *bottest.Harness, archive []byte) *disktest.Disk {
	d := disktest.New()
	zipped, err := gzip.NewReader(bytes.NewReader(archive))
	h.Must(err)
	for files := tar.NewReader(zipped); ; {
		header, err := files.Next()
		if errors.Is(err, io.EOF) {
			return d
		}
		h.Must(err)
		content, err := io.ReadAll(files)
		h.Must(errors.Join(err, disk.MakeDir(d, path.Dir(header.Name)), disk.Replace(d, header.Name, content)))
	}
}

// auditBackup restores one, settles what a start would, and compares its tallies with its finished games.
func auditBackup(h *bottest.Harness, archive []byte) (wins int) {
	w := bottest.OfflineWorld(storage.On(unpack(h, archive)))
	w.Now = h.World.Now
	o := bottest.NewOffline(h.T, w)
	scopes, err := w.Store.Scopes()
	h.Must(err)
	for _, scope := range scopes {
		uncounted, games := 0, map[storage.ID]bool{}
		for _, shelf := range []storage.Shelf{storage.InPlay, storage.Retired} {
			ids, err := storage.GamesIn[struct{}](w.Store, nil).List(scope, shelf)
			h.Must(err)
			for _, id := range ids {
				games[id] = true
			}
		}
		for id := range games {
			o.Tables.Outbox().Settle(table.Change{Scope: scope, Game: id})
			for _, rules := range o.Descriptions {
				t, _ := o.Tables.Finished(table.Request{Venue: chat.Venue{Scope: scope}, Kind: rules.Kind, Game: id})
				for seat := 0; t != nil && t.Ranked() && t.Ending.HasResult() && seat < len(t.Players); seat++ {
					if t.State.Outcome(seat, t.Ending).Outcome == storage.Won {
						wins, uncounted = wins+1, uncounted+1
					}
				}
			}
		}
		tallies, err := w.Store.Tallies(scope)
		h.Must(err)
		for _, p := range tallies.Players {
			uncounted -= p.Wins
		}
		if auditSeasons(h, w.Store, scope); uncounted != 0 {
			h.T.Errorf("a backup of %s has %+d more wins in its games than in its tallies", scope, uncounted)
		}
	}
	return wins
}
