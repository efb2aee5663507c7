package bottest

import (
	"cmp"
	"fmt"
	"log/slog"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"

	"golang.org/x/time/rate"

	"liarsbot/bot/internal/app"
	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/delivery"
	"liarsbot/bot/internal/table"
	"liarsbot/bot/internal/text"
	"liarsbot/bot/testdata/highcard"
	"liarsbot/internal/proof"
	"liarsbot/storage"
)

// An Offline is the bot's router and tables, with no Discord behind them.
type Offline struct {
	*app.Shard
	t      testing.TB
	nextID chat.ID
	Later  time.Duration // for a test whose clock reads it
}

const OfflineGuild, OfflineChannel = 1 << 60, 1<<60 + 1

// OfflineWorld adds the worked example to the list of games.
func OfflineWorld(store *storage.Store) app.World {
	w := app.RealWorld(app.Config{})
	w.Games, w.Locales = append(slices.Clip(w.Games), highcard.Game), append(w.Locales, highcard.Catalogue)
	w.Budget.Rate = rate.Inf
	w.Store, w.Now, w.Secret = store, func() time.Time { return Epoch }, func() proof.Secret { return proof.Secret{1} }
	return w
}

// failOnError fails a test at anything that is logged as an error.
type failOnError struct{ testing.TB }

func (t failOnError) Write(line []byte) (int, error) {
	t.Errorf("%s", line)
	return len(line), nil
}

var Catalogue = sync.OnceValues(func() (*text.Catalogue, error) {
	return text.Load(slog.New(slog.NewTextHandler(panicking{}, nil)), OfflineWorld(nil).Locales...)
})

type panicking struct{}

func (panicking) Write(line []byte) (int, error) { panic(string(line)) }

func NewOffline(t testing.TB, w app.World) *Offline {
	o := &Offline{t: t, nextID: 2 << 60}
	b := app.New(app.Config{Log: slog.New(slog.NewTextHandler(failOnError{t}, &slog.HandlerOptions{Level: slog.LevelError}))}, w)
	var err error
	if b.Catalogue, err = Catalogue(); err != nil {
		t.Fatal(err)
	}
	o.Shard = &app.Shard{Bot: b}
	o.Reload()
	return o
}

// Reload drops all that is in memory, and reads the disk again.
func (o *Offline) Reload() {
	if o.Tables != nil {
		o.Tables.Close()
	}
	var err error
	if o.Shard, err = o.OpenShard(storage.Shard{Count: 1}); err != nil {
		o.t.Fatal(err)
	}
	o.Tables.Clock.Connected()
}

// Do handles an interaction, and returns the reply and what went to the channel.
func (o *Offline) Do(user chat.ID, in chat.Interaction) (reply chat.Message, posts []delivery.Post) {
	o.nextID += 1 << 22
	in.ID, in.User = o.nextID, chat.User{ID: user, Name: fmt.Sprint("Long John ", user%1000), Handle: "longjohn1883"}
	in.UserMaySend = true
	in.Venue = cmp.Or(in.Venue, chat.Venue{Scope: OfflineGuild, Channel: OfflineChannel})
	a := o.Router.Handle(&in)
	for _, c := range a.Changes {
		posts = append(posts, o.Drain(c)...)
	}
	return a.Page.Finish(), posts
}

func (o *Offline) Drain(c table.Change) []delivery.Post {
	outbox := o.Tables.Outbox()
	posts := delivery.Posts(o.Sender.Text.In(""), outbox.Pending(c))
	outbox.MarkSent(c, 5<<60)
	for _, dm := range outbox.PendingDMs(c) {
		dm.Channel = 6 << 60
		outbox.MarkDM(dm, table.DMDelivered)
	}
	if outbox.Retire(c); c.Next != nil {
		return append(posts, o.Drain(*c.Next)...)
	}
	return posts
}

// Typed is a command, with options as name and value in turn.
func Typed(command string, options ...string) chat.Interaction {
	in := chat.Interaction{Kind: chat.Slash, Command: command, Options: map[string]chat.Value{}}
	for i := 0; i < len(options); i += 2 {
		n, _ := strconv.Atoi(options[i+1])
		in.Options[options[i]] = chat.Value{Text: options[i+1], Integer: n, Boolean: options[i+1] == "true"}
	}
	return in
}
