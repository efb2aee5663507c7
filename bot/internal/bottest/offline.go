package bottest

import (
	"cmp"
	"fmt"
	"log/slog"
	"slices"
	"strconv"
	"testing"
	"time"

	"golang.org/x/time/rate"

	"liarsbot/bot/internal/app"
	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/posts"
	"liarsbot/bot/internal/table"
	"liarsbot/bot/testdata/highcard"
	"liarsbot/internal/proof"
	"liarsbot/storage"
)

// These are the ids of the server and the channel in which an Offline bot's interactions happen by default.
const (
	OfflineGuild   = 1 << 60
	OfflineChannel = OfflineGuild + 1
)

// Offline is the bot's router and tables with no Discord behind them, for tests that need very many moves.
// Anything that it logs as an error fails the test.
type Offline struct {
	*app.Shard
	// Later is how far a test has moved the clock on. It has an effect only if the test's World.Now reads it.
	Later time.Duration

	t      testing.TB
	lastID chat.ID
}

// OfflineWorld returns a world with a stopped clock and a fixed secret. Its games include the worked example.
func OfflineWorld(store *storage.Store) app.World {
	world := app.RealWorld(app.Config{})
	world.Games = append(slices.Clone(world.Games), highcard.Game)
	world.Locales = append(world.Locales, highcard.Catalogue)
	world.Budget.Rate = rate.Inf
	world.Store = store
	world.Now = func() time.Time { return Epoch }
	world.Secret = func() proof.Secret { return proof.Secret{1} }
	return world
}

// failWriter fails a test with any line that is written to it.
type failWriter struct{ t testing.TB }

func (w failWriter) Write(line []byte) (int, error) {
	w.t.Errorf("%s", line)
	return len(line), nil
}

// NewOffline returns a bot that has loaded the games in world.Store.
func NewOffline(t testing.TB, world app.World) *Offline {
	catalogue, err := Catalogue()
	if err != nil {
		t.Fatal(err)
	}
	log := slog.New(slog.NewTextHandler(failWriter{t}, &slog.HandlerOptions{Level: slog.LevelError}))
	bot := app.New(app.Config{Log: log}, world)
	bot.Catalogue = catalogue

	o := &Offline{Shard: &app.Shard{Bot: bot}, t: t, lastID: 2 << 60}
	o.Reload()
	return o
}

// Reload acts like a clean restart: the bot drops the games that are in memory, and reads them from the disk again.
func (o *Offline) Reload() {
	if o.Tables != nil {
		o.Tables.Close()
	}
	shard, err := o.OpenShard(storage.Shard{Count: 1})
	if err != nil {
		o.t.Fatal(err)
	}
	o.Shard = shard
	o.Tables.Clock.Connected()
}

// Do handles an interaction, and returns the private reply and the messages for the channel.
func (o *Offline) Do(user chat.ID, in chat.Interaction) (reply chat.Message, sent []posts.Post) {
	// Discord's ids hold a time in milliseconds above their lowest 22 bits.
	const millisecond = 1 << 22
	o.lastID += millisecond
	in.ID = o.lastID
	in.User = chat.User{ID: user, Name: fmt.Sprint("Long John ", user%1000), Handle: "longjohn1883"}
	in.UserMaySend = true
	in.Venue = cmp.Or(in.Venue, chat.Venue{Scope: OfflineGuild, Channel: OfflineChannel})

	answer := o.Router.Handle(&in)
	for _, change := range answer.Changes {
		sent = append(sent, o.Drain(change)...)
	}
	return answer.Page.Finish(), sent
}

// Drain empties a game's outbox as if Discord had accepted everything, and returns the messages for the channel.
func (o *Offline) Drain(change table.Change) []posts.Post {
	const messageID, dmChannelID = 5 << 60, 6 << 60
	outbox := o.Tables.Outbox()
	sent := posts.FromEvents(o.Catalogue.In(""), outbox.Pending(change))
	outbox.MarkSent(change, messageID)
	for _, dm := range outbox.PendingDMs(change) {
		dm.Channel = dmChannelID
		outbox.MarkDM(dm, table.DMDelivered)
	}
	outbox.Retire(change)

	if change.Next != nil {
		sent = append(sent, o.Drain(*change.Next)...)
	}
	return sent
}

// Typed returns a slash command. The options are given as a name and a value in turn.
func Typed(command string, options ...string) chat.Interaction {
	in := chat.Interaction{Kind: chat.Slash, Command: command, Options: map[string]chat.Value{}}
	for option := range slices.Chunk(options, 2) {
		name, value := option[0], option[1]
		number, _ := strconv.Atoi(value)
		in.Options[name] = chat.Value{Text: value, Integer: number, Boolean: value == "true"}
	}
	return in
}
