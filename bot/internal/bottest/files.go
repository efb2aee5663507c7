package bottest

import (
	"encoding/json"
	"fmt"
	"path"
	"path/filepath"
	"runtime"
	"strings"

	"liarsbot/bot/internal/chat"
	"liarsbot/internal/disk"
	"liarsbot/storage"
)

func (h *Harness) folder() disk.FS {
	if h.Disk == nil {
		return disk.Dir(h.Config.DataDir)
	}
	return h.Disk
}

func (h *Harness) Put(name, content string) {
	h.T.Helper()
	h.Must(disk.MakeDir(h.folder(), path.Dir(name)))
	h.Must(disk.Replace(h.folder(), name, []byte(content)))
}

// Files returns everything under dir, by name.
func (h *Harness) Files(dir string) map[string]string {
	all := map[string]string{}
	names, _ := h.folder().List(dir)
	for _, name := range names {
		if name = dir + "/" + name; strings.Contains(name, ".json") {
			content, err := h.folder().ReadFile(name)
			h.Must(err)
			all[name] = string(content)
		}
		for inner, content := range h.Files(name) {
			all[inner] = content
		}
	}
	return all
}

const FirstVeteran storage.ID = 1 << 50

// Veterans gives a server that many tallies, all better than a newcomer's. Each
// player has met so many rivals, and owes every tenth.
func (h *Harness) Veterans(guild string, n, rivals int) {
	var t storage.Tallies
	for i := range n {
		p := storage.Tally{
			User: FirstVeteran + storage.ID(i), Kind: "liarscard", Name: fmt.Sprintf("%s%05d", strings.Repeat("*", 27), i),
			Record: storage.Record{Played: 20, Wins: 15, Losses: 5}, Rating: float64(1100 + i), Versus: map[storage.ID]storage.Record{},
		}
		for r := range rivals {
			rival := FirstVeteran + storage.ID((i+1+r)%n)
			if p.Versus[rival] = (storage.Record{Played: 1, Wins: 1}); r%10 == 0 {
				t.Debts = append(t.Debts, storage.Debt{From: p.User, To: rival, Amount: int64(1 + i), Currency: strings.Repeat("*", 40)})
			}
		}
		t.Players = append(t.Players, p)
	}
	data, err := json.Marshal(t)
	h.Must(err)
	h.Put("guilds/"+guild+"/tallies.json", fmt.Sprintf(`{"format": 1, "data": %s}`, data))
}

// Crowd opens that many Shuffles in a server, in channels out of sight.
func (h *Harness) Crowd(guild string, n int) {
	o := &Offline{Shard: h.Bot.Shards()[0], t: h.T}
	for i := range storage.ID(n) {
		in := Typed("shuffle draw")
		in.Venue = chat.Venue{Scope: ID(guild), Channel: i + 1}
		o.Do(i+1, in)
	}
}

// BotDir returns the path of the source folder of package bot, whichever package's tests are running.
func BotDir() string {
	_, thisFile, _, _ := runtime.Caller(0)
	return filepath.Join(thisFile, "..", "..", "..")
}

// Testdata returns the path of a file or folder in bot/testdata.
func Testdata(name string) string {
	return filepath.Join(BotDir(), "testdata", filepath.FromSlash(name))
}
