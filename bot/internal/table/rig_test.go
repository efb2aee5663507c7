package table_test

import (
	"log/slog"
	"strings"
	"testing"
	"time"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/night"
	"liarsbot/bot/internal/table"
	"liarsbot/bot/testdata/highcard"
	"liarsbot/internal/disk/disktest"
	"liarsbot/internal/proof"
	"liarsbot/storage"
)

const (
	rigGuild, rigGame = 7, 100
	ana, ben, cleo    = 1, 2, 3
)

// A rig is one table, with a clock and a disk that the test controls, and no Discord.
type rig struct {
	*testing.T
	*table.Manager
	table.Outbox
	disk *disktest.Disk
	now  time.Time
	last table.Change
	ids  table.ID
	// deaf is true while the gateway is silent.
	deaf bool
}

// newRig deals to Ana, Ben and Cleo, and sends nothing. Ben is to move.
func newRig(t *testing.T, timer time.Duration) *rig {
	return newRigWith(t, timer, highcard.New())
}

// rigStart is the time at which every rig's game is dealt.
var rigStart = time.Date(2027, time.March, 1, 12, 0, 0, 0, time.UTC)

func newRigWith(t *testing.T, timer time.Duration, state game.State) *rig {
	r := &rig{T: t, disk: disktest.New(), now: rigStart}
	r.restart()
	r.did(r.Open(r.as(ana), game.Terms{Seconds: int(timer.Seconds())}, state, (*table.Tx).Join))
	r.did(r.ActAndSeat(r.as(ben), (*table.Tx).Join))
	r.did(r.ActAndSeat(r.as(cleo), (*table.Tx).Join))
	r.did(r.Act(r.as(ana), (*table.Tx).Deal))
	return r
}

// restart loads what is on the disk, with no clean stop before it.
func (r *rig) restart() {
	var err error
	r.Manager, err = table.Load(table.Config{
		Arranger: &night.Director{},
		Games:    []*game.Description{highcard.Game.Description},
		Store:    storage.On(r.disk),
		Log:      slog.New(slog.DiscardHandler),
		Now:      func() time.Time { return r.now },
		Secret:   proof.NewSecret,
		Shuffle:  proof.Shuffle,
	}, storage.Shard{Count: 1})
	if err != nil {
		r.Fatal(err)
	}
	r.Outbox = r.Manager.Outbox()
	r.Clock.Connected()
}

func (r *rig) as(user table.ID) table.Request {
	r.ids++
	return table.Request{
		ID:     rigGame - 1 + r.ids,
		Venue:  chat.Venue{Scope: rigGuild, Channel: 1},
		Kind:   "highcard",
		Player: game.Player{ID: user, Name: "Sailor"},
	}
}

func (r *rig) did(c table.Change, err error) {
	r.Helper()
	r.last = c
	if err != nil {
		r.Fatal(err)
	}
}

func (r *rig) move(user table.ID) (table.Change, error) {
	return r.Act(r.as(user), highcard.Choose(false))
}

func (r *rig) leave(user table.ID) (table.Change, error) { return r.Act(r.as(user), (*table.Tx).Leave) }

func (r *rig) view() game.Public {
	return r.Pending(table.Change{Scope: rigGuild, Game: rigGame}).Table
}

// unsent names the events in the outbox.
func (r *rig) unsent() string {
	var types []string
	for _, e := range r.Pending(r.last).Events {
		types = append(types, string(e.Type))
	}
	return strings.Join(types, " ")
}

// send empties the outbox and the DMs, and names the events.
func (r *rig) send() string {
	events := r.unsent()
	r.MarkSent(r.last, 0)
	for _, l := range r.PendingDMs(r.last) {
		r.MarkDM(l, table.DMDelivered)
	}
	return events
}

// pass moves the clock on, and reports whether the table then asked for a delivery.
func (r *rig) pass(d time.Duration) (woke bool) {
	r.now = r.now.Add(d)
	if !r.deaf {
		r.Clock.Heard(r.now)
	}
	for _, due := range r.Due() {
		if c, pending := r.Wake(due); pending {
			r.last, woke = c, true
		}
	}
	return woke
}

// wantAfter checks what is sent once d has passed, and that nothing is a second sooner.
func (r *rig) wantAfter(d time.Duration, want string) {
	r.Helper()
	if r.pass(d - time.Second) {
		r.Fatalf("%q came early", r.unsent())
	}
	r.pass(time.Second)
	if got := r.send(); got != want {
		r.Fatalf("got %q, want %q", got, want)
	}
}
