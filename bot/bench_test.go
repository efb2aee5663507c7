package bot_test

import (
	"fmt"
	"net/http"
	"net/url"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/discord"
	"liarsbot/bot/internal/fakediscord"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/table"
	"liarsbot/internal/disk"
	"liarsbot/storage"
)

// bidsPerGame is a round of three players, which then ends with a call.
const bidsPerGame = 9

// A benchTable is three players in a channel.
type benchTable struct {
	discord *fakediscord.Server
	channel *fakediscord.Channel
	users   []bottest.User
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
func (t *benchTable) after(id string) bottest.Message {
	for {
		m, _, changed := t.discord.Newest(t.channel, func(m bottest.Message) bool { return m.Only == "" })
		if m.ID > id && bottest.IsLive(m) {
			return m
		}
		<-changed
	}
}

func (t *benchTable) run(seat int, command string) time.Duration {
	began := time.Now()
	t.answered(t.discord.Run(t.users[seat], t.channel, "/liarscard "+command))
	return time.Since(began)
}

// deal returns how long start took.
func (t *benchTable) deal() time.Duration {
	start := t.run(0, "start")
	t.run(1, "join")
	t.run(2, "join")
	t.run(0, "deal")
	return start
}

// move presses the lowest bid, or calls, and returns how long the next message took to show.
func (t *benchTable) move(call bool) time.Duration {
	m := t.after("")
	u := t.users[max(0, slices.IndexFunc(t.users, func(u bottest.User) bool { return slices.Contains(m.Pings, u.ID) }))]
	control := m.Controls()[0]
	if call {
		control, _ = bottest.Labelled(m, "Liar!")
	}
	began := time.Now()
	t.answered(t.discord.Click(u, m, control.ID))
	t.after(m.ID)
	return time.Since(began)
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
// discordgo handler with one durable 1 KB write, and the same two calls. A bare
// one only answers.
func floorTables(b *testing.B, n int, bare bool) (tables []*benchTable, wait func()) {
	discord, err := fakediscord.Start(fakediscord.Options{LimitWindow: time.Nanosecond})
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
	var tokens sync.Map
	s.SyncEvents = true
	s.AddHandler(func(_ *discordgo.Session, in *discordgo.InteractionCreate) {
		old, _ := tokens.Swap(in.ChannelID, in.Token)
		running.Go(func() {
			if !bare {
				if err := disk.Replace(dir, "guilds/"+in.GuildID+"/games/"+in.ChannelID, state); err != nil {
					b.Error(err)
				}
			}
			post(discordgo.EndpointInteractionResponse(in.ID, in.Token)+"?with_response=true", object{"type": 4, "data": next})
			if !bare && old != nil {
				// It may overtake the answer that made its message, and be refused.
				_, _ = s.Request(http.MethodPatch, discordgo.EndpointWebhookMessage(in.AppID, old.(string), "@original"), object{"components": []object{}})
			}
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
	return tables, running.Wait
}

func quantile(times []time.Duration, q float64) float64 {
	slices.Sort(times)
	return float64(times[int(q*float64(len(times)-1))].Microseconds())
}

// slow adds a delay to every call, as the way to Discord does.
func slow(discord *fakediscord.Server) {
	discord.Intercept(func(_ fakediscord.Call, w http.ResponseWriter, r *http.Request, next http.Handler) {
		time.Sleep(50 * time.Millisecond)
		next.ServeHTTP(w, r)
	})
}

// BenchmarkAnswer times each click of a round until its move shows, turn about with one bare call.
func BenchmarkAnswer(b *testing.B) {
	h := bottest.New(b, bottest.OnRealDisk)
	floors, _ := floorTables(b, 1, true)
	ours, floor := newBenchTable(b, h.Discord, h.Guild), floors[0]
	slow(ours.discord)
	slow(floor.discord)
	var bot, least []time.Duration
	for b.Loop() {
		ours.deal()
		h.Bot.Tasks.Wait(false)
		bot = append(bot, ours.round()...)
		h.Bot.Tasks.Wait(false)
		least = append(least, floor.round()...)
	}
	for name, q := range map[string]float64{"median": 0.5, "p99": 0.99} {
		b.ReportMetric(quantile(bot, q), name+"-µs")
		b.ReportMetric(quantile(bot, q)/quantile(least, q), name+"/bare")
	}
}

// together has every table do something at once.
func together(tables []*benchTable, do func(*benchTable)) {
	var all sync.WaitGroup
	for _, t := range tables {
		all.Go(func() { do(t) })
	}
	all.Wait()
}

// BenchmarkThroughput plays 64 tables at once. Bids are timed alone, then with
// the call that ends each round, then with the lobby and deal as well.
func BenchmarkThroughput(b *testing.B) {
	h := bottest.New(b, bottest.OnRealDisk)
	floors, floorDone := floorTables(b, 64, false)
	var ours []*benchTable
	for range floors {
		ours = append(ours, newBenchTable(b, h.Discord, h.Discord.AddGuild()))
	}
	bid := func(t *benchTable) {
		for range bidsPerGame {
			t.move(false)
		}
	}
	phase := func(do func(*benchTable)) time.Duration {
		began := time.Now()
		together(ours, do)
		h.Bot.Tasks.Wait(false)
		return time.Since(began)
	}
	var deals, bids, calls, floor time.Duration
	for b.Loop() {
		deals += phase(func(t *benchTable) { t.deal() })
		bids += phase(bid)
		calls += phase(func(t *benchTable) { t.move(true) })
		began := time.Now()
		together(floors, bid)
		floorDone()
		floor += time.Since(began)
	}
	perSecond := func(moves int, d time.Duration) float64 { return float64(moves*len(ours)*b.N) / d.Seconds() }
	least := perSecond(bidsPerGame, floor)
	b.ReportMetric(perSecond(bidsPerGame, bids), "bids/s")
	b.ReportMetric(perSecond(bidsPerGame, bids)/least, "bids/floor")
	b.ReportMetric(perSecond(bidsPerGame+1, bids+calls)/least, "rounds/floor")
	b.ReportMetric(perSecond(bidsPerGame+5, deals+bids+calls)/least, "whole-games/floor")
	b.ReportMetric(perSecond(1, deals+bids+calls), "games/s")
}

// BenchmarkBusyServer compares a server of 10,000 players with one of 100. Each
// player has 20 rivals and owes two of them.
func BenchmarkBusyServer(b *testing.B) {
	h := bottest.New(b, bottest.OnRealDisk)
	var tables []*benchTable
	for _, players := range []int{100, 10_000} {
		guild := h.Discord.AddGuild()
		h.Veterans(guild, players, 20)
		tables = append(tables, newBenchTable(b, h.Discord, guild))
	}
	var times [2]map[string][]time.Duration
	for i, t := range tables {
		times[i] = map[string][]time.Duration{}
		t.run(0, "stats") // loads the tallies
	}
	for b.Loop() {
		for i, t := range tables {
			took := func(name string, d time.Duration) {
				times[i][name] = append(times[i][name], d)
				h.Bot.Tasks.Wait(false)
			}
			took("start", t.deal())
			t.run(1, "bid 2 low")
			h.Bot.Tasks.Wait(false)
			took("call", t.run(2, "call"))
			for _, command := range []string{"stats", "leaderboard", "debts", "forgive Sailor"} {
				took(strings.Fields(command)[0], t.run(1, command))
			}
		}
	}
	for name := range times[0] {
		b.ReportMetric(quantile(times[1][name], 0.5)/quantile(times[0][name], 0.5), name+"/small")
	}
}

// BenchmarkFlood times a quiet server's DMs and alarms at Discord's real limits,
// before and while another server has hundreds of nudges and DMs waiting.
func BenchmarkFlood(b *testing.B) {
	h := bottest.New(b, func(h *bottest.Harness, opts *fakediscord.Options) {
		now := h.World.Now
		bottest.OnRealDisk(h, opts)
		h.World.Now, h.World.Tick, h.World.Pace.PerSecond, opts.LimitWindow = now, time.Hour, discord.DiscordPace.PerSecond, 0
	})
	b.Cleanup(func() { h.Bot.Tasks.Stop(0) })
	slow(h.Discord)
	shard, quiet := h.Bot.Shards()[0], h.Discord.AddGuild()
	until := func(u bottest.User, words string) time.Duration {
		for began := time.Now(); ; time.Sleep(time.Millisecond) {
			if _, ok, _ := h.Discord.Newest(h.Discord.DM(u), func(m bottest.Message) bool { return strings.Contains(m.Content, words) }); ok {
				return time.Since(began)
			}
		}
	}
	measure := func() (dms, alarms []time.Duration) {
		for range 8 {
			t := newBenchTable(b, h.Discord, quiet)
			for i, command := range []string{"start timer:1m", "join", "join", "deal"} {
				t.run(i%3, command)
			}
			dms = append(dms, until(t.users[0], "hand")+until(t.users[1], "hand")+until(t.users[2], "hand"))
			time.Sleep(1500 * time.Millisecond)
			h.Advance(40 * time.Second)
			began := time.Now()
			for shard.WakeDue(); ; time.Sleep(time.Millisecond) {
				if _, ok, _ := h.Discord.Newest(t.channel, func(m bottest.Message) bool { return strings.Contains(m.Content, "⏳") }); ok {
					break
				}
			}
			alarms = append(alarms, time.Since(began))
			t.run(0, "leave")
			t.run(1, "leave")
			time.Sleep(1500 * time.Millisecond)
		}
		return dms, alarms
	}
	for b.Loop() {
		calmDMs, calmAlarms := measure()
		var flood sync.WaitGroup
		ritual := "/shuffle ritual " + h.World.Now().Add(time.Minute).Format("15:04")
		for i := range 700 {
			u, channel := h.Discord.AddUser("Sailor"), h.Channel
			if i >= 100 {
				channel = h.Discord.AddChannel(h.Guild, "games")
			}
			flood.Go(func() {
				t := benchTable{b: b}
				t.answered(h.Discord.Run(u, channel, "/shuffle draw"))
				t.answered(h.Discord.Run(u, channel, ritual))
			})
			time.Sleep(5 * time.Millisecond)
		}
		flood.Wait()
		dms, alarms := measure()
		b.ReportMetric(quantile(dms, 0.5)/quantile(calmDMs, 0.5), "dms/calm")
		b.ReportMetric(quantile(dms, 1)/quantile(calmDMs, 1), "worst-dms/calm")
		b.ReportMetric(quantile(alarms, 0.5)/quantile(calmAlarms, 0.5), "alarms/calm")
		b.ReportMetric(quantile(alarms, 1)/quantile(calmAlarms, 1), "worst-alarm/calm")
	}
}

// BenchmarkHeap weighs the heap before and after 100,000 interactions.
func BenchmarkHeap(b *testing.B) {
	h := bottest.New(b, bottest.OnRealDisk)
	var tables []*benchTable
	for range 8 {
		tables = append(tables, newBenchTable(b, h.Discord, h.Guild))
	}
	heapAfter := func(interactions int) float64 {
		for ; interactions > 0; interactions -= len(tables) * (bidsPerGame + 5) {
			together(tables, func(t *benchTable) {
				t.deal()
				t.round()
			})
			h.Bot.Tasks.Wait(false)
			h.Discord.Wipe()
		}
		h.Bot.Client.Close()
		time.Sleep(time.Second) // for the connections' buffers to be let go
		runtime.GC()
		runtime.GC() // the second empties the pools
		var m runtime.MemStats
		runtime.ReadMemStats(&m)
		return float64(m.HeapAlloc) / 1000
	}
	for b.Loop() {
		b.ReportMetric(heapAfter(2000), "before-KB") // by when every card's face has been drawn
		b.ReportMetric(heapAfter(100_000), "busy-KB")
		time.Sleep(30 * time.Second) // twice, for the last minute's ids to be dropped
		heapAfter(1)
		time.Sleep(30 * time.Second)
		b.ReportMetric(heapAfter(1), "after-KB")
	}
}

// BenchmarkSeason times a server of 10,000 players, each with 20 rivals, against a start that loads it.
func BenchmarkSeason(b *testing.B) {
	total := map[string]time.Duration{}
	for b.Loop() {
		h := bottest.New(b, bottest.OnRealDisk)
		owner, veteran := h.Manager(), h.User("Veteran")
		h.Discord.Edit(func() { veteran.ID = bottest.FirstVeteran.String() })
		h.Veterans(h.Guild, 10_000, 20)
		timed := func(name string, do func()) {
			began := time.Now()
			do()
			total[name] += time.Since(began)
		}
		h.Beat("", owner, h.User("Ana"))
		h.Run(owner, "/liarsadmin erase Owner")
		h.Press(owner, "Erase them") // which writes the tallies in today's format
		timed("load", func() { h.Restart(0) })
		h.Run(owner, "/liarsadmin season")
		timed("end", func() { h.Want(h.Press(owner, "End the season"), "has begun") })
		h.Restart(0)
		timed("first-look", func() { h.Want(h.Run(owner, "/liarscard leaderboard season:1"), "**10.**") })
		timed("next-page", func() { h.Want(h.Press(owner, "Next"), "**20.**") })
		h.Run(owner, "/liarsadmin erase Veteran")
		timed("erase", func() { h.Want(h.Press(owner, "Erase them"), "are erased") })
	}
	for _, name := range []string{"end", "first-look", "next-page", "erase"} {
		b.ReportMetric(float64(total[name])/float64(total["load"]), name+"/load")
	}
	b.ReportMetric(float64(total["load"].Milliseconds())/float64(b.N), "load-ms")
}

// BenchmarkReview times the first page of a 20-seat match's Review, and another
// table's moves while ten people ask for it, against the same moves at rest.
func BenchmarkReview(b *testing.B) {
	w := bottest.OfflineWorld(storage.Open(b.TempDir()))
	w.Hurried = true
	o := bottest.NewOffline(b, w)
	o.Do(1, bottest.Typed("liarscard start", "format", "match", "timer", "off"))
	for user := range chat.ID(19) {
		o.Do(user+2, bottest.Typed("liarscard join"))
	}
	o.Do(1, bottest.Typed("liarscard deal"))
	here := table.Request{Kind: "liarscard", Venue: chat.Venue{Scope: bottest.OfflineGuild, Channel: bottest.OfflineChannel}}
	id := o.Tables.InChannel(here)[0].ID
	for move := 0; o.Tables.InChannel(here) != nil; move++ {
		t := o.Tables.InChannel(here)[0]
		in := bottest.Typed("liarscard call")
		if bids := 1 + move%8; bids < 8 {
			in = bottest.Typed("liarscard bid", "count", strconv.Itoa(bids), "category", "low")
		}
		if _, posts := o.Do(t.Players[t.State.Status().Waiting[0]].ID, in); posts == nil {
			o.Do(t.Players[t.State.Status().Waiting[0]].ID, bottest.Typed("liarscard call"))
		}
	}
	review := func() {
		in := chat.Interaction{Venue: here.Venue, User: chat.User{ID: 2}, Control: game.Control{Kind: "liarscard", Game: id, Action: "review"}.String()}
		if page := o.Router.Handle(&in).Page.Finish().Content; !strings.Contains(page, "Page 1 of") {
			b.Error(page)
		}
	}
	rounds := func() time.Duration {
		start := time.Now()
		for range 20 {
			o.Do(1, bottest.Typed("liarscard start", "computers", "1", "level", "easy"))
			o.Do(1, bottest.Typed("liarscard deal"))
			o.Do(1, bottest.Typed("liarscard call"))
		}
		return time.Since(start)
	}
	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	for b.Loop() {
		review()
	}
	runtime.GC()
	runtime.ReadMemStats(&after)
	rest := rounds()
	var readers sync.WaitGroup
	var done atomic.Bool
	for range 10 {
		readers.Go(func() {
			for !done.Load() {
				review()
			}
		})
	}
	busy := rounds()
	done.Store(true)
	readers.Wait()
	b.ReportMetric(float64(busy)/float64(rest), "other-games-x")
	b.ReportMetric((float64(after.HeapAlloc)-float64(before.HeapAlloc))/1e6, "MB-kept")
}
