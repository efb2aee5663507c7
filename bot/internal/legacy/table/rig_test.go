package table

import (
	"log/slog"
	"strings"
	"testing"
	"time"

	"liarsbot/internal/disk/disktest"
	"liarsbot/internal/proof"
	"liarsbot/rules/cards"
	"liarsbot/rules/liarscard"
	"liarsbot/storage"
)

const (
	rigGuild, rigGame = 7, 100
	ana, ben, cleo    = 1, 2, 3
)

// A rig is one table, with a clock and a disk that the test controls, and no Discord.
type rig struct {
	*testing.T
	*Manager
	disk *disktest.Disk
	now  time.Time
	last Change
}

// newRig deals to Ana, Ben and Cleo, and sends nothing. Ben is to move.
func newRig(t *testing.T, timer time.Duration) *rig {
	r := &rig{T: t, disk: disktest.New(), now: time.Date(2027, time.March, 1, 12, 0, 0, 0, time.UTC)}
	r.restart()
	r.did(r.Start(r.as(ana), Options{Variant: liarscard.Variant{Deck: cards.Standard}, Seconds: int(timer.Seconds())}, 0))
	r.did(r.Join(r.as(ben)))
	r.did(r.Join(r.as(cleo)))
	r.did(r.Deal(r.as(ana)))
	return r
}

// restart loads what is on the disk, with no clean stop before it.
func (r *rig) restart() {
	var err error
	r.Manager, err = Open(Config{storage.On(r.disk), slog.New(slog.DiscardHandler), func() time.Time { return r.now }, proof.NewSecret, proof.Shuffle}, wholeShard)
	if err != nil {
		r.Fatal(err)
	}
	r.Connected()
}

func (r *rig) as(user ID) Request {
	return Request{ID: rigGame, Guild: rigGuild, Channel: 1, Kind: LiarsCard, Player: Player{ID: user, Name: "Sailor"}}
}

func (r *rig) did(c Change, err error) {
	r.Helper()
	if r.last = c; err != nil {
		r.Fatal(err)
	}
}

func (r *rig) move(user ID) (Change, error) {
	return r.Bid(r.as(user), liarscard.Bid{Count: len(r.view().Card.Bids) + 1})
}

func (r *rig) view() Public { return r.Pending(Change{Guild: rigGuild, Game: rigGame}).Table }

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
		r.MarkDM(l, Delivered)
	}
	return events
}

// pass moves the clock on, and reports whether the table then asked for a delivery.
func (r *rig) pass(tx time.Duration) (woke bool) {
	r.now = r.now.Add(tx)
	for _, due := range r.Due() {
		if c, news := r.Wake(due); news {
			r.last, woke = c, true
		}
	}
	return woke
}

// wantAfter checks what is sent once d has passed, and that nothing is a second sooner.
func (r *rig) wantAfter(tx time.Duration, want string) {
	r.Helper()
	if r.pass(tx - time.Second) {
		r.Fatalf("%q came early", r.unsent())
	}
	r.pass(time.Second)
	if got := r.send(); got != want {
		r.Fatalf("got %q, want %q", got, want)
	}
}
