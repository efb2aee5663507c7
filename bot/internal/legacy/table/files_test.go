package table

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"liarsbot/internal/disk"
	"liarsbot/internal/disk/disktest"
	"liarsbot/internal/proof"
	"liarsbot/rules/cards"
	"liarsbot/rules/liarscard"
	"liarsbot/rules/liarscard/computer"
	"liarsbot/rules/liarsshuffle"
	"liarsbot/storage"
)

var wholeShard = storage.Shard{Count: 1}

func openManager(t testing.TB, store *storage.Store) *Manager {
	t.Helper()
	m, err := Open(Config{store, slog.New(slog.DiscardHandler), time.Now, proof.NewSecret, proof.Shuffle}, wholeShard)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// sampleGames is the text of each game in the first release's data.
func sampleGames(t testing.TB) (texts [][]byte) {
	t.Helper()
	names, _ := filepath.Glob("../../../testdata/format-1/guilds/*/*/*.json")
	for _, name := range names {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		texts = append(texts, text)
	}
	if len(texts) != 7 {
		t.Fatalf("found %d sample games", len(texts))
	}
	return texts
}

type gameFile struct {
	Format int   `json:"format"`
	Data   Table `json:"data"`
}

func TestASavedGameLosesNothingWhenItIsSavedAgain(t *testing.T) {
	for _, text := range sampleGames(t) {
		var file gameFile
		if err := json.Unmarshal(text, &file); err != nil {
			t.Fatal(err)
		}
		if again, _ := json.MarshalIndent(&file, "", "\t"); !bytes.Equal(again, bytes.TrimSpace(text)) {
			t.Errorf("%s\nbecame\n%s", text, again)
		}
	}
}

// Whatever file is accepted must be safe to play on, and stay acceptable.
func FuzzSavedGame(f *testing.F) {
	for _, text := range sampleGames(f) {
		var compact bytes.Buffer
		_ = json.Compact(&compact, text)
		f.Add(compact.Bytes())
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		var file gameFile
		if json.Unmarshal(text, &file) != nil || file.Data.check(file.Data.Guild, file.Data.ID) != nil {
			return
		}
		g := &file.Data
		m := openManager(t, storage.On(disktest.New()))
		m.add(g, time.Now())
		c := g.change()
		for _, s := range g.Seats {
			r := Request{ID: 1, Guild: g.Guild, Channel: g.Channel, Kind: g.Kind, Player: s.Player}
			if r.Player.ID == 0 {
				continue
			}
			_, _ = m.Hand(r)
			_, _ = m.Deal(r)
			if g.Kind == Shuffle {
				_, _ = m.Guess(r, liarsshuffle.Red)
				continue
			}
			_, _, _ = m.Discard(r, []int{0, 1})
			_, _ = m.Bid(r, liarscard.Bid{Count: 2})
			_, _ = m.Call(r)
		}
		m.Pending(c)
		m.PendingDMs(c)
		m.Wake(c)
		m.Settle(c)
		_, _, _ = m.Review(Request{Guild: g.Guild, Game: g.ID, Kind: g.Kind})
		if _, err := m.files.Load(g.Guild, storage.InPlay, g.ID); err != nil {
			t.Error(err)
		}
	})
}

// idleGames writes n games, a hundred to a server: half are tables of four,
// five bids in, and half are Shuffles thirty cards in.
func idleGames(b *testing.B, n int) (dir string) {
	b.Helper()
	const guild, first, second = 1 << 60, 2 << 60, 3 << 60
	memory := disktest.New()
	m := openManager(b, storage.On(memory))
	as := func(kind Kind, id ID, seat int) Request {
		return Request{ID: id, Guild: guild, Kind: kind, Player: Player{ID: ID(4<<60 + seat), Name: "Long John Silver", Handle: "longjohn1883"}}
	}
	told := func(c Change, err error) {
		if err != nil {
			b.Fatal(err)
		}
		m.MarkSent(c, 5<<60)
		for _, l := range m.PendingDMs(c) {
			l.DMChannel = 6 << 60
			m.MarkDM(l, Delivered)
		}
	}
	told(m.Start(as(LiarsCard, first, 0), Options{Variant: liarscard.Variant{Deck: cards.Standard}, Seconds: 86400, Level: computer.Normal}, 0))
	for seat := 1; seat < 4; seat++ {
		told(m.Join(as(LiarsCard, 1, seat)))
	}
	told(m.Deal(as(LiarsCard, 1, 0)))
	for count := 1; count <= 5; count++ {
		told(m.Bid(as(LiarsCard, 1, count%4), liarscard.Bid{Count: count}))
	}
	for range 30 {
		told(m.Draw(as(Shuffle, second, 0), Player{}, 0))
		told(m.Guess(as(Shuffle, 1, 1), liarsshuffle.Red))
	}
	m.Close()

	dir = b.TempDir()
	for i := range ID(n) {
		model := []ID{first, second}[i%2]
		text, _ := memory.ReadFile(fmt.Sprintf("guilds/%d/games/%d.json", guild, model))
		folder := filepath.Join(dir, "guilds", (guild + i/100).String(), "games")
		copied := strings.NewReplacer(model.String(), (first + i).String(), ID(guild).String(), (guild + i/100).String()).Replace(string(text))
		if disk.Dir(folder).Mkdir(".") != nil || os.WriteFile(filepath.Join(folder, (first+i).String()+".json"), []byte(copied), 0o600) != nil {
			b.Fatal("cannot write the games")
		}
	}
	return dir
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
				text, _ := os.ReadFile(filepath.Join(folder, entries[i].Name()))
				err = json.Unmarshal(text, new(gameFile))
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
				before, began := heap(), time.Now()
				m := openManager(b, storage.Open(dir))
				opening += time.Since(began)
				b.ReportMetric((heap()-before)/float64(n), "bytes/game")
				if m.Count() != n {
					b.Fatalf("%d games were loaded", m.Count())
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
