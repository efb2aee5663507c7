package bot_test

import (
	"fmt"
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

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/discord"
	"liarsbot/bot/internal/fakediscord"
	"liarsbot/internal/disk"
)

const (
	// bidsPerGame is how many bids the three players make before one of them calls.
	bidsPerGame = 9
	// interactionsPerGame adds the start, two joins, the deal and the call to the bids.
	interactionsPerGame = bidsPerGame + 5
)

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

// answered waits for the bot's first answer to an interaction.
func (t *benchTable) answered(in *fakediscord.Interaction, err error) {
	if err != nil {
		t.b.Fatal(err)
	}
	<-in.Answered
}

// after waits until the newest public message has controls and is newer than the given id, and returns that message.
func (t *benchTable) after(id string) bottest.Message {
	for {
		m, _, changed := t.discord.Newest(t.channel, func(m bottest.Message) bool { return m.Only == "" })
		if m.ID > id && bottest.IsLive(m) {
			return m
		}
		<-changed
	}
}

// run returns how long a Liar's Card command took to be answered.
func (t *benchTable) run(seat int, command string) time.Duration {
	began := time.Now()
	t.answered(t.discord.Run(t.users[seat], t.channel, "/liarscard "+command))
	return time.Since(began)
}

// deal opens a table, seats all three players and deals. It returns how long the start command took.
func (t *benchTable) deal() time.Duration {
	start := t.run(0, "start")
	t.run(1, "join")
	t.run(2, "join")
	t.run(0, "deal")
	return start
}

// mover returns the player whom a message pings, or the first player if the message pings nobody.
func (t *benchTable) mover(m bottest.Message) bottest.User {
	for _, u := range t.users {
		if slices.Contains(m.Pings, u.ID) {
			return u
		}
	}
	return t.users[0]
}

// move presses the lowest bid, or calls, and returns how long the next message took to show.
func (t *benchTable) move(call bool) time.Duration {
	m := t.after("")
	u := t.mover(m)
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

type object = map[string]any

// floorMessage has the size and shape of the bot's message for a bid, so that Discord's share of the work is equal.
func floorMessage() object {
	button := func(label string) object {
		id := "liarscard/1152921504632012800/4/bid/" + label
		return object{"type": 2, "style": 1, "label": label, "custom_id": id}
	}
	var options []object
	for i := range 16 {
		options = append(options, object{"label": fmt.Sprint(i, " Mid"), "value": fmt.Sprint(i, " Mid")})
	}
	return object{"content": strings.Repeat("words ", 20), "components": []object{
		{"type": 1, "components": []object{button("4 Low"), button("3 Mid"), button("4 Mid")}},
		{"type": 1, "components": []object{{"type": 3, "custom_id": "menu", "options": options}}},
		{"type": 1, "components": []object{button("Liar!"), button("My hand")}},
	}}
}

// floorSession returns a plain discordgo session that reaches only the local Discord, and the session's transport.
func floorSession(discord *fakediscord.Server) (*discordgo.Session, *http.Transport) {
	api, _ := url.Parse(discord.APIURL())
	transport := &http.Transport{DialContext: discord.Dial, MaxIdleConnsPerHost: 100}
	s, _ := discordgo.New("Bot " + fakediscord.Token)
	s.Identify.Intents = 0
	s.StateEnabled = false
	s.ShouldReconnectOnError = false
	s.SyncEvents = true
	s.Dialer = &websocket.Dialer{NetDialContext: discord.Dial}
	s.Client = &http.Client{Transport: roundTripper(func(r *http.Request) (*http.Response, error) {
		r.URL.Scheme = api.Scheme
		r.URL.Host = api.Host
		return transport.RoundTrip(r)
	})}
	return s, transport
}

// floorTables returns tables that are served by the least that any bot must do for a move: a discordgo handler that
// makes one durable write of 1 KB, answers, and takes the buttons off the last message. If answerOnly is set, the
// handler only answers. The returned function waits for the handlers that are running.
func floorTables(b *testing.B, n int, answerOnly bool) (tables []*benchTable, wait func()) {
	discord, err := fakediscord.Start(fakediscord.Options{LimitWindow: time.Nanosecond})
	if err != nil {
		b.Fatal(err)
	}
	s, transport := floorSession(discord)
	next := floorMessage()
	post := func(url string, body object) {
		if _, err := s.Request(http.MethodPost, url, body); err != nil {
			b.Error(err)
		}
	}

	dir := disk.Dir(b.TempDir())
	state := make([]byte, 1024)
	var running sync.WaitGroup
	var lastTokenByChannel sync.Map
	s.AddHandler(func(_ *discordgo.Session, in *discordgo.InteractionCreate) {
		lastToken, _ := lastTokenByChannel.Swap(in.ChannelID, in.Token)
		running.Go(func() {
			if !answerOnly {
				if err := disk.Replace(dir, "guilds/"+in.GuildID+"/games/"+in.ChannelID, state); err != nil {
					b.Error(err)
				}
			}
			callback := discordgo.EndpointInteractionResponse(in.ID, in.Token) + "?with_response=true"
			post(callback, object{"type": 4, "data": next})
			if !answerOnly && lastToken != nil {
				// This edit may overtake the answer that made its message, and be refused.
				lastMessage := discordgo.EndpointWebhookMessage(in.AppID, lastToken.(string), "@original")
				_, _ = s.Request(http.MethodPatch, lastMessage, object{"components": []object{}})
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
		// Each server has its own folder, as with the bot. In one shared folder, the writes would share their syncs.
		if err := disk.MakeDir(dir, "guilds/"+t.channel.Guild+"/games"); err != nil {
			b.Fatal(err)
		}
		post(discordgo.EndpointChannelMessages(t.channel.ID), next)
		tables = append(tables, t)
	}
	return tables, running.Wait
}

// quantile returns the time at the fraction q of the sorted times, in microseconds.
func quantile(times []time.Duration, q float64) float64 {
	slices.Sort(times)
	return float64(times[int(q*float64(len(times)-1))].Microseconds())
}

// slow adds a delay to every call, as the network between a bot and Discord does.
func slow(discord *fakediscord.Server) {
	discord.Intercept(func(_ fakediscord.Call, w http.ResponseWriter, r *http.Request, next http.Handler) {
		time.Sleep(50 * time.Millisecond)
		next.ServeHTTP(w, r)
	})
}

// BenchmarkAnswer times each click of a round until its move shows. The rounds alternate with those of a handler that
// only answers.
func BenchmarkAnswer(b *testing.B) {
	h := bottest.New(b, bottest.OnRealDisk)
	floors, _ := floorTables(b, 1, true)
	ours := newBenchTable(b, h.Discord, h.Guild)
	floor := floors[0]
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
	b.ReportMetric(perSecond(interactionsPerGame, deals+bids+calls)/least, "whole-games/floor")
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
		t.run(0, "stats") // This loads the tallies before the timing starts.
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

// awaitWords polls a channel until a message has the given words, and returns how long that took.
func awaitWords(discord *fakediscord.Server, channel *fakediscord.Channel, words string) time.Duration {
	hasWords := func(m bottest.Message) bool { return strings.Contains(m.Content, words) }
	began := time.Now()
	for {
		_, found, _ := discord.Newest(channel, hasWords)
		if found {
			return time.Since(began)
		}
		time.Sleep(time.Millisecond)
	}
}

// BenchmarkFlood times a quiet server's DMs and alarms at Discord's real limits,
// before and while another server has hundreds of nudges and DMs waiting.
func BenchmarkFlood(b *testing.B) {
	h := bottest.New(b, func(h *bottest.Harness, opts *fakediscord.Options) {
		now := h.World.Now
		bottest.OnRealDisk(h, opts)
		h.World.Now = now
		h.World.Tick = time.Hour
		h.World.Pace.PerSecond = discord.DiscordPace.PerSecond
		opts.LimitWindow = 0
	})
	b.Cleanup(func() { h.Bot.Tasks.Stop(0) })
	slow(h.Discord)
	shard := h.Bot.Shards()[0]
	quiet := h.Discord.AddGuild()

	measure := func() (dms, alarms []time.Duration) {
		for range 8 {
			t := newBenchTable(b, h.Discord, quiet)
			for i, command := range []string{"start timer:1m", "join", "join", "deal"} {
				t.run(i%3, command)
			}
			var allHands time.Duration
			for _, u := range t.users {
				allHands += awaitWords(h.Discord, h.Discord.DM(u), "hand")
			}
			dms = append(dms, allHands)

			time.Sleep(1500 * time.Millisecond)
			h.Advance(40 * time.Second)
			began := time.Now()
			shard.WakeDue()
			awaitWords(h.Discord, t.channel, "⏳")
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
			u := h.Discord.AddUser("Sailor")
			channel := h.Channel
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
		for ; interactions > 0; interactions -= len(tables) * interactionsPerGame {
			together(tables, func(t *benchTable) {
				t.deal()
				t.round()
			})
			h.Bot.Tasks.Wait(false)
			h.Discord.Wipe()
		}
		h.Bot.Client.Close()
		// The connections' buffers take a moment to be freed, and it takes two collections to empty a sync.Pool.
		time.Sleep(time.Second)
		runtime.GC()
		return heap() / 1000
	}
	for b.Loop() {
		// After 2,000 interactions, every card's face has been drawn and cached.
		b.ReportMetric(heapAfter(2000), "before-KB")
		b.ReportMetric(heapAfter(100_000), "busy-KB")

		// The bot remembers the last minute's interaction ids, and drops them in two steps.
		time.Sleep(30 * time.Second)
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
		h.Press(owner, "Erase them") // This rewrites the tallies in today's format.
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

// BenchmarkLargeLeaderboard compares the leaderboard of a server of 100,000 players with that of a server of 100.
// Before each look, other servers use more standings than the cache has room for.
func BenchmarkLargeLeaderboard(b *testing.B) {
	const rivals = 20
	h := bottest.New(b, bottest.OnRealDisk)
	newServer := func(players int) *benchTable {
		guild := h.Discord.AddGuild()
		h.Veterans(guild, players, rivals)
		return newBenchTable(b, h.Discord, guild)
	}
	look := func(t *benchTable) time.Duration {
		defer h.Bot.Tasks.Wait(false)
		return t.run(0, "leaderboard")
	}

	small := newServer(100)
	large := newServer(100_000)
	others := []*benchTable{newServer(40_000)}
	for range 80 {
		others = append(others, newServer(500))
	}

	// It takes two collections to free the buffers that wrote the files.
	runtime.GC()
	before := heap()
	look(large)
	runtime.GC()
	memory := heap() - before

	var smallTimes, largeTimes []time.Duration
	for b.Loop() {
		for _, t := range others {
			look(t)
		}
		// The others have pushed the small server out of the cache, so this look loads it again.
		look(small)
		largeTimes = append(largeTimes, look(large))
		smallTimes = append(smallTimes, look(small))
	}
	b.ReportMetric(memory/(1<<20), "MiB")
	b.ReportMetric(quantile(largeTimes, 0.5), "median-µs")
	b.ReportMetric(quantile(largeTimes, 0.5)/quantile(smallTimes, 0.5), "large/small")
	b.ReportMetric(quantile(largeTimes, 1), "slowest-µs")
}
