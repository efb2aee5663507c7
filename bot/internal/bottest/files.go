package bottest

import (
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"runtime"
	"strings"

	"liarsbot/bot/internal/chat"
	"liarsbot/internal/disk"
	"liarsbot/storage"
)

// folder returns the bot's data folder, whether that is in memory or on the real disk.
func (h *Harness) folder() disk.FS {
	if h.Disk == nil {
		return disk.Dir(h.Config.DataDir)
	}
	return h.Disk
}

// Put writes a file into the bot's data folder.
func (h *Harness) Put(name, content string) {
	h.T.Helper()
	h.Must(disk.MakeDir(h.folder(), path.Dir(name)))
	h.Must(disk.Replace(h.folder(), name, []byte(content)))
}

// Files returns the content of every JSON file under dir, by the file's path in the data folder.
func (h *Harness) Files(dir string) map[string]string {
	files := map[string]string{}
	// Listing fails for a missing folder or for a file, and neither has any files under it.
	names, _ := h.folder().List(dir)
	for _, name := range names {
		name = dir + "/" + name
		if strings.Contains(name, ".json") {
			content, err := h.folder().ReadFile(name)
			h.Must(err)
			files[name] = string(content)
		}
		maps.Copy(files, h.Files(name))
	}
	return files
}

// FirstVeteran is the id of the first player that Veterans invents. The other ids count up from it.
const FirstVeteran storage.ID = 1 << 50

// Veterans gives a server the Liar's Card records of n invented players, who all outrank a newcomer. Each player
// has met the given number of rivals, and owes a debt to every tenth rival. Names and currencies are as long as
// they can be, and are made of characters that need escaping.
func (h *Harness) Veterans(guild string, n, rivals int) {
	var tallies storage.Tallies
	for i := range n {
		player := storage.Tally{
			User:   FirstVeteran + storage.ID(i),
			Kind:   "liarscard",
			Name:   fmt.Sprintf("%s%05d", strings.Repeat("*", 27), i),
			Record: storage.Record{Played: 20, Wins: 15, Losses: 5},
			Rating: float64(1100 + i),
			Versus: map[storage.ID]storage.Record{},
		}
		for r := range rivals {
			rival := FirstVeteran + storage.ID((i+1+r)%n)
			player.Versus[rival] = storage.Record{Played: 1, Wins: 1}
			if r%10 == 0 {
				currency := strings.Repeat("*", 40)
				debt := storage.Debt{From: player.User, To: rival, Amount: int64(1 + i), Currency: currency}
				tallies.Debts = append(tallies.Debts, debt)
			}
		}
		tallies.Players = append(tallies.Players, player)
	}

	data, err := json.Marshal(tallies)
	h.Must(err)
	h.Put("guilds/"+guild+"/tallies.json", fmt.Sprintf(`{"format": 1, "data": %s}`, data))
}

// Crowd opens n games of Liar's Shuffle in a server, each with its own player and channel. It bypasses the local
// Discord, so the games post nothing and their channels do not exist there.
func (h *Harness) Crowd(guild string, n int) {
	offline := &Offline{Shard: h.Bot.Shards()[0], t: h.T}
	for i := range storage.ID(n) {
		in := Typed("shuffle draw")
		in.Venue = chat.Venue{Scope: ID(guild), Channel: i + 1}
		offline.Do(i+1, in)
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
