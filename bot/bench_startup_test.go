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

// idleGames writes n games, a hundred to a server: half are tables of four,
// five bids in, and half are Shuffles thirty cards in.
func idleGames(b *testing.B, n int) (dir string) {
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

	dir, guild := b.TempDir(), chat.ID(bottest.OfflineGuild)
	models, _ := memory.List(fmt.Sprintf("guilds/%d/games", guild))
	for i := range chat.ID(n) {
		content, _ := memory.ReadFile(fmt.Sprintf("guilds/%d/games/%s", guild, models[i%2]))
		folder, game := filepath.Join(dir, "guilds", (guild+i/100).String(), "games"), (3<<60 + i).String()
		copied := strings.NewReplacer(strings.TrimSuffix(models[i%2], ".json"), game, chat.ID(bottest.OfflineChannel).String(), game, guild.String(), (guild + i/100).String()).Replace(string(content))
		if disk.Dir(folder).Mkdir(".") != nil || os.WriteFile(filepath.Join(folder, game+".json"), []byte(copied), 0o600) != nil {
			b.Fatal("cannot write the games")
		}
	}
	return dir
}

// gameFile is decoded in one pass, as either game.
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

// readAndDecode is the floor of a start-up, on as many cores.
func readAndDecode(dir string) error {
	folders, _ := filepath.Glob(filepath.Join(dir, "guilds", "*", "games"))
	var reading errgroup.Group
	reading.SetLimit(runtime.GOMAXPROCS(0))
	for _, folder := range folders {
		reading.Go(func() error {
			entries, err := os.ReadDir(folder)
			for i := 0; i < len(entries) && err == nil; i++ {
				content, _ := os.ReadFile(filepath.Join(folder, entries[i].Name()))
				err = json.Unmarshal(content, new(gameFile))
			}
			return err
		})
	}
	return reading.Wait()
}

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
				o.Tables, o.Store = nil, storage.Open(dir)
				before, began := heap(), time.Now()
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
