package bot_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/table"
	"liarsbot/internal/disk"
	"liarsbot/internal/disk/disktest"
	"liarsbot/storage"
)

// releasedGames is every game file that a release wrote, by its name in a data folder.
func releasedGames(t testing.TB) map[string][]byte {
	t.Helper()
	files := map[string][]byte{}
	inPlay, _ := filepath.Glob("testdata/format-*/*/*/games/*.json")
	retired, _ := filepath.Glob("testdata/format-*/*/*/retired/*.json")
	for _, name := range append(inPlay, retired...) {
		content, err := os.ReadFile(name)
		if files[filepath.ToSlash(name)] = content; err != nil {
			t.Fatal(err)
		}
	}
	if len(files) < 70 {
		t.Fatalf("found %d sample games", len(files))
	}
	return files
}

// withGame starts a bot whose disk has one game in play, if that file can be read.
func withGame(t testing.TB, content []byte) (o *bottest.Offline, d *disktest.Disk, name string, c table.Change) {
	var file struct {
		Data struct {
			ID, Guild storage.ID
			Venue     chat.Venue
		}
	}
	_ = json.NewDecoder(bytes.NewReader(content)).Decode(&file) // later states may follow
	d, c = disktest.New(), table.Change{Scope: cmp.Or(file.Data.Guild, file.Data.Venue.Scope), Game: file.Data.ID, Serial: math.MaxInt}
	name = fmt.Sprintf("guilds/%s/games/%s.json", c.Scope, c.Game)
	if channel, ok := c.Scope.DM(); ok {
		name = fmt.Sprintf("dms/%s/games/%s.json", channel, c.Game)
	}
	w := bottest.OfflineWorld(storage.On(d))
	o = bottest.NewOffline(t, w)
	clock := o // which may be returned as nil
	o.Now, o.Hurried = func() time.Time { return bottest.Epoch.Add(27*time.Hour + clock.Later) }, true
	if err := errors.Join(disk.MakeDir(d, path.Dir(name)), disk.Replace(d, name, content)); err != nil {
		t.Fatal(err)
	}
	log := o.Log
	o.Log = slog.New(slog.DiscardHandler)
	o.Reload()
	if o.Log = log; o.Tables.Count() == 0 {
		return nil, d, name, c
	}
	o.Reload()
	return o, d, name, c
}

// values lists every value in a file, whatever it is called or nested in.
func values(content []byte) (all []string) {
	for _, m := range regexp.MustCompile(`(?m)^\s*(?:"\w+": )?([^\s{}\[\]][^{\[\n]*?),?$`).FindAllSubmatch(content, -1) {
		all = append(all, string(m[1]))
	}
	return all[1:] // without the format
}

func TestAnUpgradedGameKeepsEveryValue(t *testing.T) {
	for from, content := range releasedGames(t) {
		o, d, name, c := withGame(t, content)
		if i := bytes.LastIndex(content, []byte("\n{")); i > 0 { // only its last state counts
			var last bytes.Buffer
			_ = json.Indent(&last, content[i+1:], "", "\t")
			content = last.Bytes()
		}
		if o == nil {
			t.Fatalf("%s does not load", from)
		}
		o.Tables.Outbox().MarkSent(table.Change{Scope: c.Scope, Game: c.Game}, o.Tables.Outbox().Pending(table.Change{Scope: c.Scope, Game: c.Game}).Table.ControlsMessage)
		o.Reload()
		saved, _ := d.ReadFile(name)
		kept := values(saved)
		for _, v := range values(content) {
			// Marking the outbox is what made it save, and that also ends a block.
			if i := slices.Index(kept, v); i >= 0 {
				kept = slices.Delete(kept, i, i+1)
			} else if !bytes.Contains(content, []byte(`"unheard": `+v)) && !bytes.Contains(content, []byte(`"blocked_since": `+v)) {
				t.Errorf("%s lost %s:\n%s", from, v, saved)
			}
		}
		if bytes.Contains(saved, []byte(`"format": 1,`)) {
			t.Errorf("%s was not upgraded", from)
		}
	}
}

func TestEveryReleasedGamePlaysToItsEnd(t *testing.T) {
	for from, content := range releasedGames(t) {
		o, _, _, c := withGame(t, content)
		if o == nil {
			t.Fatalf("%s does not load", from)
		}
		g := o.Tables.Outbox().Pending(c).Table
		for moves := 0; g.ID != 0 && !g.Over(); moves++ {
			o.Drain(c)
			o.Later += 5 * time.Second
			if o.Tables.Wake(c); moves > 200 {
				t.Fatalf("%s does not end", from)
			}
			o.Do(g.Host, chat.Interaction{Kind: chat.Control, Venue: g.Venue, Control: fmt.Sprintf("%s/%s/-1/computer/", g.Kind, g.ID)})
			for _, p := range append(g.Players, game.Player{ID: 1}) {
				for _, action := range []string{"join/", "deal/", "discard/", "call/", "bid/1 Low", "case/swear", "guess/red", "draw/"} {
					in := chat.Interaction{Kind: chat.Control, Venue: g.Venue, Control: fmt.Sprintf("%s/%s/-1/%s", g.Kind, g.ID, action)}
					if action == "discard/" {
						in.Values = []string{"0", "1"}
					}
					o.Do(p.ID, in)
				}
			}
			g = o.Tables.Outbox().Pending(c).Table
		}
	}
}

// Whatever file is accepted must be safe to play on, and stay acceptable.
func FuzzSavedGame(f *testing.F) {
	for _, content := range releasedGames(f) {
		var compact bytes.Buffer
		if json.Compact(&compact, content) == nil {
			content = compact.Bytes()
		}
		f.Add(content)
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		o, _, _, c := withGame(t, content)
		if o == nil {
			return
		}
		g := o.Tables.Outbox().Pending(c).Table
		o.Tables.Wake(c)
		o.Drain(c)
		for _, p := range g.Players {
			for _, action := range []string{"hand/", "deal/", "guess/red", "discard/", "bid/2 Low", "call/", "review/", "rematch/"} {
				turn := o.Tables.Outbox().Pending(c).Table.Turn
				o.Do(p.ID, chat.Interaction{Kind: chat.Control, Venue: g.Venue, Control: fmt.Sprintf("%s/%s/%d/%s", g.Kind, g.ID, turn, action)})
			}
		}
		o.Reload()
	})
}
