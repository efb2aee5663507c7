package bot_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/table"
	"liarsbot/internal/disk"
	"liarsbot/internal/disk/disktest"
	engine "liarsbot/rules/liarscard"
	"liarsbot/rules/liarsshuffle"
	"liarsbot/storage"
)

// modelGames plays two games on a disk in memory: a table of four that is five bids in, and a Shuffle that is thirty
// cards in.
func modelGames(b *testing.B) *disktest.Disk {
	b.Helper()
	const player = 4 << 60
	memory := disktest.New()
	w := bottest.OfflineWorld(storage.On(memory))
	w.Now = time.Now
	o := bottest.NewOffline(b, w)
	o.Do(player, bottest.Typed("liarscard start", "timer", "1d"))
	for seat := range chat.ID(3) {
		o.Do(player+1+seat, bottest.Typed("liarscard join"))
	}
	o.Do(player, bottest.Typed("liarscard deal"))
	for count := 1; count <= 5; count++ {
		o.Do(player+chat.ID(count%4), bottest.Typed("liarscard bid", "count", strconv.Itoa(count), "category", "low"))
	}
	for range 30 {
		o.Do(player, bottest.Typed("shuffle draw"))
		o.Do(player+1, bottest.Typed("shuffle guess", "colour", "red"))
	}
	o.Tables.Close()
	return memory
}

// idleGames fills a new data folder with n copies of the model games, a hundred to a server.
func idleGames(b *testing.B, n int) (dir string) {
	b.Helper()
	const firstGame = 3 << 60
	memory := modelGames(b)
	modelGuild := chat.ID(bottest.OfflineGuild)
	modelChannel := chat.ID(bottest.OfflineChannel)
	modelDir := fmt.Sprintf("guilds/%d/games", modelGuild)
	models, _ := memory.List(modelDir)

	dir = b.TempDir()
	for i := range chat.ID(n) {
		model := models[i%2]
		content, _ := memory.ReadFile(modelDir + "/" + model)
		guild := (modelGuild + i/100).String()
		game := (firstGame + i).String()
		// Each game needs a channel of its own, so the game's id is used as the channel's id too.
		newIDs := strings.NewReplacer(
			strings.TrimSuffix(model, ".json"), game,
			modelChannel.String(), game,
			modelGuild.String(), guild,
		)
		copied := newIDs.Replace(string(content))

		folder := filepath.Join(dir, "guilds", guild, "games")
		if err := disk.Dir(folder).Mkdir("."); err != nil {
			b.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(folder, game+".json"), []byte(copied), 0o600); err != nil {
			b.Fatal(err)
		}
	}
	return dir
}

// A gameFile has the fields of both games, so that any game's file can be decoded in one pass.
type gameFile struct {
	Data struct {
		table.Table
		State struct {
			Variant   engine.Variant
			Liarscard *engine.Game
			Shuffle   *liarsshuffle.Game
			Bluffs    []storage.BluffStats
			Guessed   []int64
		} `json:"state"`
	}
}

// readAndDecode does the least that any start-up must do, on as many cores as the bot uses.
func readAndDecode(dir string) error {
	folders, _ := filepath.Glob(filepath.Join(dir, "guilds", "*", "games"))
	var reading errgroup.Group
	reading.SetLimit(runtime.GOMAXPROCS(0))
	for _, folder := range folders {
		reading.Go(func() error {
			entries, err := os.ReadDir(folder)
			if err != nil {
				return err
			}
			for _, entry := range entries {
				content, _ := os.ReadFile(filepath.Join(folder, entry.Name()))
				if err := json.Unmarshal(content, new(gameFile)); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return reading.Wait()
}

// heap returns how many bytes are in use after a garbage collection.
func heap() float64 {
	runtime.GC()
	var m runtime.MemStats
	runtime.ReadMemStats(&m)
	return float64(m.HeapAlloc)
}

func BenchmarkStartUp(b *testing.B) {
	for _, n := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			dir := idleGames(b, n)
			var opening, floor time.Duration
			for b.Loop() {
				o := bottest.NewOffline(b, bottest.OfflineWorld(storage.On(disktest.New())))
				o.Tables = nil
				o.Store = storage.Open(dir)

				before := heap()
				began := time.Now()
				o.Reload()
				opening += time.Since(began)
				b.ReportMetric((heap()-before)/float64(n), "bytes/game")
				if o.Tables.Count() != n {
					b.Fatalf("%d games were loaded", o.Tables.Count())
				}

				runtime.GC()
				began = time.Now()
				if err := readAndDecode(dir); err != nil {
					b.Fatal(err)
				}
				floor += time.Since(began)
			}
			b.ReportMetric(float64(opening.Microseconds())/float64(n*b.N), "µs/game")
			b.ReportMetric(float64(opening)/float64(floor), "start/floor")
		})
	}
}
