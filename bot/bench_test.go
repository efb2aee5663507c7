package bot

import (
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"

	"liarsbot/bot/internal/fakediscord"
	"liarsbot/internal/disk"
)

// bidsPerGame is a round of three players, which then ends with a call.
const bidsPerGame = 9

// onRealDisk is the bot as an operator runs it, but for the global rate limit.
func onRealDisk(h *harness, opts *fakediscord.Options) {
	h.disk, h.cfg.Log, h.world.now, h.world.tick = nil, slog.New(slog.DiscardHandler), time.Now, time.Second
	opts.Now, opts.Validate = time.Now, nil
}

// A benchTable is three players in a channel.
type benchTable struct {
	discord *fakediscord.Server
	channel *fakediscord.Channel
	users   []user
	b       *testing.B
}

func newBenchTable(b *testing.B, discord *fakediscord.Server, guild string) *benchTable {
	t := &benchTable{discord: discord, channel: discord.AddChannel(guild, "games"), b: b}
	for range 3 {
		t.users = append(t.users, discord.AddUser("Sailor"))
	}
	return t
}

func (t *benchTable) answered(in *fakediscord.Interaction, err error) {
	if err != nil {
		t.b.Fatal(err)
	}
	<-in.Answered
}

// after waits for controls on a message newer than that one.
func (t *benchTable) after(id string) message {
	for {
		m, _, changed := t.discord.Newest(t.channel, func(m message) bool { return m.Only == "" })
		if m.ID > id && isLive(m) {
			return m
		}
		<-changed
	}
}

func (t *benchTable) deal() {
	for i, command := range []string{"start", "join", "join", "deal"} {
		t.answered(t.discord.Run(t.users[i%3], t.channel, "/liarscard "+command))
	}
}

// move presses the lowest bid, or calls, and returns how long the answer took.
// It returns once the next message is there.
func (t *benchTable) move(call bool) time.Duration {
	m := t.after("")
	u := t.users[max(0, slices.IndexFunc(t.users, func(u user) bool { return slices.Contains(m.Pings, u.ID) }))]
	control := m.Controls()[0]
	if call {
		control, _ = labelled(m, "Liar!")
	}
	began := time.Now()
	t.answered(t.discord.Click(u, m, control.ID))
	took := time.Since(began)
	t.after(m.ID)
	return took
}

func (t *benchTable) round() (answers []time.Duration) {
	for i := range bidsPerGame + 1 {
		answers = append(answers, t.move(i == bidsPerGame))
	}
	return answers
}

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

// floorTables are served by the least that any bot must do for a move: a bare
// discordgo handler with one durable 1 KB write, and the same two calls.
func floorTables(b *testing.B, n int) (tables []*benchTable) {
	discord, err := fakediscord.Start(fakediscord.Options{})
	if err != nil {
		b.Fatal(err)
	}
	api, _ := url.Parse(discord.APIURL())
	transport := &http.Transport{DialContext: discord.Dial, MaxIdleConnsPerHost: 100}
	s, _ := discordgo.New("Bot " + fakediscord.Token)
	s.Identify.Intents, s.StateEnabled, s.ShouldReconnectOnError = 0, false, false
	s.Dialer = &websocket.Dialer{NetDialContext: discord.Dial}
	s.Client = &http.Client{Transport: roundTripper(func(r *http.Request) (*http.Response, error) {
		r.URL.Scheme, r.URL.Host = api.Scheme, api.Host
		return transport.RoundTrip(r)
	})}
	// The messages have the size and shape of the bot's, so Discord's share of the work is equal.
	type object = map[string]any
	button := func(label string) object {
		return object{"type": 2, "style": 1, "label": label, "custom_id": "liarscard/1152921504632012800/4/bid/" + label}
	}
	var options []object
	for i := range 16 {
		options = append(options, object{"label": fmt.Sprint(i, " Mid"), "value": fmt.Sprint(i, " Mid")})
	}
	next := object{"content": strings.Repeat("words ", 20), "components": []object{
		{"type": 1, "components": []object{button("4 Low"), button("3 Mid"), button("4 Mid")}},
		{"type": 1, "components": []object{{"type": 3, "custom_id": "menu", "options": options}}},
		{"type": 1, "components": []object{button("Liar!"), button("My hand")}},
	}}
	post := func(url string, body object) {
		if _, err := s.Request(http.MethodPost, url, body); err != nil {
			b.Error(err)
		}
	}
	dir, state := disk.Dir(b.TempDir()), make([]byte, 1024)
	var running sync.WaitGroup
	s.SyncEvents = true
	s.AddHandler(func(_ *discordgo.Session, in *discordgo.InteractionCreate) {
		running.Go(func() {
			if err := disk.Replace(dir, "guilds/"+in.GuildID+"/games/"+in.ChannelID, state); err != nil {
				b.Error(err)
			}
			post(discordgo.EndpointInteractionResponse(in.ID, in.Token), object{"type": 7, "data": object{"components": []object{}}})
			post(discordgo.EndpointFollowupMessage(in.AppID, in.Token), next)
		})
	})
	if err := s.Open(); err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() {
		_ = s.Close()
		running.Wait()
		transport.CloseIdleConnections()
		discord.Close()
	})
	for range n {
		t := newBenchTable(b, discord, discord.AddGuild())
		// Like the bot, it has a folder for each server. One for all would share its syncs.
		if err := disk.MakeDir(dir, "guilds/"+t.channel.Guild+"/games"); err != nil {
			b.Fatal(err)
		}
		post(discordgo.EndpointChannelMessages(t.channel.ID), next)
		tables = append(tables, t)
	}
	return tables
}

func quantile(times []time.Duration, q float64) float64 {
	slices.Sort(times)
	return float64(times[int(q*float64(len(times)-1))].Microseconds())
}

// BenchmarkAnswer times each click of a round, turn about with the floor.
func BenchmarkAnswer(b *testing.B) {
	h := newHarness(b, onRealDisk)
	ours, floor := newBenchTable(b, h.discord, h.guild), floorTables(b, 1)[0]
	var bot, least []time.Duration
	for b.Loop() {
		ours.deal()
		h.bot.tasks.Wait(false)
		bot = append(bot, ours.round()...)
		h.bot.tasks.Wait(false)
		least = append(least, floor.round()...)
	}
	for name, q := range map[string]float64{"median": 0.5, "p99": 0.99} {
		b.ReportMetric(quantile(bot, q), name+"-µs")
		b.ReportMetric(quantile(bot, q)/quantile(least, q), name+"/floor")
	}
}

// together has every table do something at once, and returns how long it took.
func together(tables []*benchTable, do func(*benchTable)) time.Duration {
	began := time.Now()
	var all sync.WaitGroup
	for _, t := range tables {
		all.Go(func() { do(t) })
	}
	all.Wait()
	return time.Since(began)
}

// BenchmarkThroughput plays 64 tables at once. Bids are timed alone, then with
// the call that ends each round, then with the lobby and deal as well.
func BenchmarkThroughput(b *testing.B) {
	h := newHarness(b, onRealDisk)
	floors := floorTables(b, 64)
	var ours []*benchTable
	for range floors {
		ours = append(ours, newBenchTable(b, h.discord, h.discord.AddGuild()))
	}
	bid := func(t *benchTable) {
		for range bidsPerGame {
			t.move(false)
		}
	}
	phase := func(do func(*benchTable)) time.Duration {
		began := time.Now()
		together(ours, do)
		h.bot.tasks.Wait(false)
		return time.Since(began)
	}
	var deals, bids, calls, floor time.Duration
	for b.Loop() {
		deals += phase((*benchTable).deal)
		bids += phase(bid)
		calls += phase(func(t *benchTable) { t.move(true) })
		floor += together(floors, bid)
	}
	perSecond := func(moves int, d time.Duration) float64 { return float64(moves*len(ours)*b.N) / d.Seconds() }
	least := perSecond(bidsPerGame, floor)
	b.ReportMetric(perSecond(bidsPerGame, bids), "bids/s")
	b.ReportMetric(perSecond(bidsPerGame, bids)/least, "bids/floor")
	b.ReportMetric(perSecond(bidsPerGame+1, bids+calls)/least, "rounds/floor")
	b.ReportMetric(perSecond(bidsPerGame+5, deals+bids+calls)/least, "whole-games/floor")
	b.ReportMetric(perSecond(1, deals+bids+calls), "games/s")
}

// BenchmarkBusyServer compares a server of 10,000 tallies and 1,000 open games
// with an empty one.
func BenchmarkBusyServer(b *testing.B) {
	h := newHarness(b, onRealDisk)
	crowded := h.discord.AddGuild()
	h.crowd(crowded, 999)
	h.veterans(crowded, 10_000)
	h.stop() // saves the crowd's bookkeeping now, not in the middle
	h.start()
	var answers, results [2][]time.Duration
	tables := []*benchTable{newBenchTable(b, h.discord, h.guild), newBenchTable(b, h.discord, crowded)}
	for b.Loop() {
		for i, t := range tables {
			t.deal()
			h.bot.tasks.Wait(false)
			runtime.GC()
			for range bidsPerGame {
				answers[i] = append(answers[i], t.move(false))
			}
			began := time.Now()
			answers[i] = append(answers[i], t.move(true))
			results[i] = append(results[i], time.Since(began))
			h.bot.tasks.Wait(false)
		}
	}
	b.ReportMetric(quantile(answers[1], 0.5)/quantile(answers[0], 0.5), "answer/empty")
	b.ReportMetric(quantile(results[0], 0.5)/1000, "empty-result-ms")
	b.ReportMetric(quantile(results[1], 0.5)/1000, "busy-result-ms")
}

// BenchmarkHeap weighs the heap before and after 100,000 interactions.
func BenchmarkHeap(b *testing.B) {
	h := newHarness(b, onRealDisk)
	var tables []*benchTable
	for range 8 {
		tables = append(tables, newBenchTable(b, h.discord, h.guild))
	}
	heapAfter := func(interactions int) float64 {
		for ; interactions > 0; interactions -= len(tables) * (bidsPerGame + 5) {
			together(tables, func(t *benchTable) {
				t.deal()
				t.round()
			})
			h.bot.tasks.Wait(false)
			h.discord.Wipe()
		}
		h.bot.client.Close()
		time.Sleep(time.Second) // for the connections' buffers to be let go
		runtime.GC()
		runtime.GC() // the second empties the pools
		var m runtime.MemStats
		runtime.ReadMemStats(&m)
		return float64(m.HeapAlloc) / 1000
	}
	for b.Loop() {
		b.ReportMetric(heapAfter(2000), "before-KB") // by when every card's face has been drawn
		b.ReportMetric(heapAfter(100_000), "after-KB")
	}
}
