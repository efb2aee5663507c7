package bot_test

import (
	"context"
	"fmt"
	"log/slog"
	"maps"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/time/rate"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/fakediscord"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/table"
	"liarsbot/storage"
)

const (
	crowdSize = 10
	// askingTime is how long the crowd goes on making new requests. Moves are timed until the last one is answered.
	askingTime = 2500 * time.Millisecond
	quietTime  = 1500 * time.Millisecond
	// betweenMoves keeps the timed table from being a load itself.
	betweenMoves = 5 * time.Millisecond
)

// An asker is one of the crowd: a manager who has played in every season, and has a channel of their own.
type asker struct {
	server  *largeServer
	number  int
	user    bottest.User
	channel *fakediscord.Channel
	// partner plays against the asker, and owes them a debt.
	partner bottest.User
	// results receives the result of each request that is made in the channel.
	results chan command.Result

	// game is the game that the asker's controls name.
	game chat.ID
	// message is a private message, which every control pretends to be on.
	message bottest.Message
}

// A resultLog is a log that passes the result of each interaction to the asker in whose channel it was made.
type resultLog struct {
	// Handler is given the errors, which explain a request that failed.
	slog.Handler
	askers *sync.Map
}

func (resultLog) Enabled(context.Context, slog.Level) bool { return true }

func (l resultLog) Handle(ctx context.Context, record slog.Record) error {
	if record.Level >= slog.LevelError {
		return l.Handler.Handle(ctx, record)
	}

	var result command.Result
	var channel chat.ID
	for attr := range record.Attrs {
		switch attr.Key {
		case "result":
			result, _ = attr.Value.Any().(command.Result)
		case "channel":
			channel, _ = attr.Value.Any().(chat.ID)
		}
	}
	if a, found := l.askers.Load(channel); found && result != "" {
		a.(*asker).results <- result
	}
	return nil
}

func newAsker(s *largeServer, number int) *asker {
	veteran := func(name string, offset int) bottest.User {
		id := bottest.FirstVeteran + chat.ID(2*number+offset)
		u := s.Discord.AddUserWithID(id.String(), name+strconv.Itoa(number))
		s.Discord.Edit(func() {
			u.Manager = true
			u.Moderator = true
		})
		return u
	}
	return &asker{
		server:  s,
		number:  number,
		partner: veteran("Partner", 0),
		user:    veteran("Asker", 1),
		channel: s.Discord.AddChannel(s.Guild, "games"),
		results: make(chan command.Result, 1),
	}
}

// await waits until the bot has handled an interaction, which may be long after it has deferred the answer.
func (a *asker) await(in *fakediscord.Interaction, err error) command.Result {
	if err != nil {
		a.server.T.Error(err)
		return command.Failed
	}
	<-in.Answered
	return <-a.results
}

func (a *asker) run(u bottest.User, typed string) command.Result {
	return a.await(a.server.Discord.Run(u, a.channel, "/"+typed))
}

func (a *asker) press(u bottest.User, control game.Control) command.Result {
	message := bottest.WithButton(a.message, "Button", control.String())
	message.Only = u.ID
	return a.await(a.server.Discord.Click(u, message, control.String()))
}

func (a *asker) newestPrivate() bottest.Message {
	m, _, _ := a.server.Discord.Newest(a.channel, func(m bottest.Message) bool { return m.Only == a.user.ID })
	return m
}

// sitDown gives the asker a game in which it is their turn. That is a Shuffle, or else practice at a table of eight.
func (a *asker) sitDown(kind game.Kind) {
	// The local Discord gives a DM channel its user's id plus one, and among the veterans that is another user's id.
	a.run(a.user, "liarsbot dms enabled:false")
	a.run(a.partner, "liarsbot dms enabled:false")
	a.run(a.user, "liarsbot help")
	a.message = a.newestPrivate()
	findGame := func(kind game.Kind) chat.ID {
		venue := chat.Venue{Scope: bottest.ID(a.server.Guild), Channel: bottest.ID(a.channel.ID)}
		return a.server.Bot.Shards()[0].Tables.InChannel(table.Request{Kind: kind, Venue: venue})[0].ID
	}

	if kind == "shuffle" {
		a.run(a.user, "shuffle draw")
		a.game = findGame(kind)
		return
	}
	a.run(a.partner, "liarscard start level:hard")
	a.run(a.user, "liarscard join")
	a.game = findGame("liarscard")
	for range 6 {
		a.press(a.partner, game.Control{Kind: "liarscard", Game: a.game, Turn: table.AnyTurn, Action: game.AddComputer})
	}
	a.run(a.partner, "liarscard deal")
}

// A load is one way to use a route. Its ask function makes an asker's nth request.
type load struct {
	name string
	kind game.Kind
	// action is empty unless the route is a control's.
	action game.Action
	ask    func(a *asker, nth int) command.Result
}

// everyLoad returns a load for each command, control and suggestion that the bot has.
func everyLoad(routes command.Routes) []load {
	var loads []load
	for _, name := range slices.Sorted(maps.Keys(routes)) {
		route := routes[name]
		if kind, action, isControl := strings.Cut(name, "/"); isControl {
			loads = append(loads, controlLoad(game.Kind(kind), game.Action(action)))
			continue
		}

		loads = append(loads, commandLoad(name, route.Options))
		for _, option := range route.Options {
			if option.Suggests {
				loads = append(loads, suggestionLoad(name, option.Name))
			}
		}
	}
	return loads
}

func kindOf(command string) game.Kind { return game.Kind(strings.Fields(command)[0]) }

// seasonInTurn returns a different past season for each request.
func (a *asker) seasonInTurn(nth int) int { return 1 + (a.number+nth)%pastSeasons }

func commandLoad(name string, options []chat.Option) load {
	return load{name: name, kind: kindOf(name), ask: func(a *asker, nth int) command.Result {
		typed := name
		for _, option := range options {
			if value := a.valueFor(option, nth); value != "" {
				typed += " " + option.Name + ":" + value
			}
		}
		return a.run(a.user, typed)
	}}
}

// valueFor returns a valid value for an option, or "" if the option can be left out without saving the bot work.
func (a *asker) valueFor(option chat.Option, nth int) string {
	switch {
	case option.Name == "season":
		return strconv.Itoa(a.seasonInTurn(nth))
	case option.Name == "time":
		return fmt.Sprintf("9:%02d", nth)
	case option.Type == chat.Member:
		return a.partner.Name
	case !option.Required:
		return ""
	case len(option.Choices) > 0:
		return option.Choices[0]
	case option.Type == chat.Boolean:
		return strconv.FormatBool(nth%2 == 1)
	}
	return strconv.Itoa(1 + nth)
}

func suggestionLoad(name, option string) load {
	return load{name: name + " " + option + "?", kind: kindOf(name), ask: func(a *asker, nth int) command.Result {
		typed := fmt.Sprintf("/%s %s:%c", name, option, 'a'+nth%26)
		a.server.Discord.Complete(a.server.T.Context(), a.user, a.channel, typed)
		return command.Done
	}}
}

// costlyControls gives the arguments that make a control do its real work. Any other control names the asker's game.
var costlyControls = map[game.Action]func(a *asker, nth int, c *game.Control){
	"review": func(a *asker, nth int, c *game.Control) {
		c.Game = a.server.match
		c.Arg = strconv.Itoa(nth)
	},
	game.Rematch:        func(a *asker, _ int, c *game.Control) { c.Game = a.server.match },
	"daily":             playPrivately,
	"practice":          playPrivately,
	"drill":             playPrivately,
	game.Standings:      showPastSeason,
	"share_leaderboard": showPastSeason,
	"share_stats":       showPastSeason,
	"share_daily":       playPrivately,
	"share_champions":   func(a *asker, nth int, c *game.Control) { c.Arg = strconv.Itoa(a.seasonInTurn(nth)) },
	"debts":             func(_ *asker, _ int, c *game.Control) { c.Arg = strconv.Itoa(largeServerPlayers) },
	"erase": func(a *asker, nth int, c *game.Control) {
		c.Arg = (bottest.FirstVeteran + chat.ID(matchSeats+nth*crowdSize+a.number)).String()
	},
	"end_season": func(a *asker, _ int, c *game.Control) {
		readSeason := func(current *storage.Standings) { c.Arg = strconv.Itoa(current.Season()) }
		a.server.Must(a.server.Bot.Store.View(bottest.ID(a.server.Guild), readSeason))
	},
}

// playPrivately chooses one of the buttons that the asker's private game has shown last, if it has shown any.
func playPrivately(a *asker, nth int, c *game.Control) {
	var shown []game.Control
	for _, button := range a.newestPrivate().Controls() {
		control, _ := game.ParseControl(button.ID)
		if button.Type == fakediscord.Button && control.Action == c.Action {
			shown = append(shown, control)
		}
	}
	// The askers choose differently, since the bot remembers the grade of a move that it has seen.
	if len(shown) > 0 {
		*c = shown[(a.number+nth)%len(shown)]
	}
}

// openPrivateGame gives the asker what a private game's action needs: the largest practice, or a finished daily.
func (a *asker) openPrivateGame(action game.Action) {
	switch action {
	case "practice", "practice_hint":
		a.run(a.user, "liarscard practice computers:5 level:hard")
		a.message = a.newestPrivate()
	case "drill", "progress", "share_daily":
		a.run(a.user, "liarscard daily")
		a.message = a.newestPrivate()
		const enoughSteps = 30
		for nth := range enoughSteps {
			control := game.Control{Kind: "liarscard", Action: "daily"}
			playPrivately(a, nth, &control)
			a.press(a.user, control)
		}
	}
}

func showPastSeason(a *asker, nth int, c *game.Control) {
	c.Arg = fmt.Sprintf("%d %d", nth, a.seasonInTurn(nth))
}

func controlLoad(kind game.Kind, action game.Action) load {
	ask := func(a *asker, nth int) command.Result {
		control := game.Control{Kind: kind, Game: a.game, Turn: table.AnyTurn, Action: action}
		if fillIn := costlyControls[action]; fillIn != nil {
			fillIn(a, nth, &control)
		}
		return a.press(a.user, control)
	}
	return load{name: fmt.Sprintf("%s [%s]", kind, action), kind: kind, action: action, ask: ask}
}

// moveTimes holds how long each step of a game took to show.
type moveTimes struct {
	// setUp has the commands that open a table, join it and deal.
	setUp, bids, reveals []time.Duration
}

// playUntil plays rounds of two bids and a call, until done is closed.
func (times *moveTimes) playUntil(t *benchTable, done <-chan struct{}) {
	for {
		for i, step := range []string{"start", "join", "join", "deal"} {
			times.setUp = append(times.setUp, t.run(i%len(t.users), step))
		}
		for range 2 {
			time.Sleep(betweenMoves)
			times.bids = append(times.bids, t.move(false))
		}
		time.Sleep(betweenMoves)
		times.reveals = append(times.reveals, t.move(true))

		select {
		case <-done:
			return
		case <-time.After(betweenMoves):
		}
	}
}

// spendBudgets has every asker make requests as fast as their budget and the bot's answers allow.
func spendBudgets(askers []*asker, l load) (done, asked int64) {
	ctx, cancel := context.WithTimeout(context.Background(), askingTime)
	defer cancel()

	var doneCount, askedCount atomic.Int64
	var crowd sync.WaitGroup
	for _, a := range askers {
		crowd.Go(func() {
			budget := rate.NewLimiter(command.HumanBudget.Rate, command.HumanBudget.Burst)
			for nth := 0; budget.Wait(ctx) == nil; nth++ {
				askedCount.Add(1)
				switch l.ask(a, nth) {
				case command.Done:
					doneCount.Add(1)
				case command.Failed:
					a.server.T.Errorf("%s failed", l.name)
				}
			}
		})
	}
	crowd.Wait()
	return doneCount.Load(), askedCount.Load()
}

// BenchmarkWaits times a table's moves while ten people spend their budgets on one other request, for each request that
// the bot takes. It compares those moves with the same table's moves just before, and ends with the worst figures.
func BenchmarkWaits(b *testing.B) {
	var askersByChannel sync.Map
	h := bottest.New(b, bottest.OnRealDisk, bottest.Paced, func(h *bottest.Harness, _ *fakediscord.Options) {
		h.Config.Log = slog.New(resultLog{Handler: slog.NewTextHandler(os.Stderr, nil), askers: &askersByChannel})
	})
	loads := everyLoad(h.Bot.Shards()[0].Router.Routes)
	server := newLargeServer(h)
	timed := newBenchTable(b, h.Discord, h.Guild)
	var askers []*asker
	for number := range crowdSize {
		a := newAsker(server, number)
		askersByChannel.Store(bottest.ID(a.channel.ID), a)
		askers = append(askers, a)
	}

	worst := map[string]float64{}
	worstLoad := map[string]string{}
	for _, l := range loads {
		b.Run(l.name, func(b *testing.B) {
			timed.b = b
			var quiet, busy moveTimes
			for b.Loop() {
				server.reset()
				for _, a := range askers {
					a.sitDown(l.kind)
					a.openPrivateGame(l.action)
				}
				h.Bot.Tasks.Wait(false)
				runtime.GC()

				ctx, cancel := context.WithTimeout(b.Context(), quietTime)
				quiet.playUntil(timed, ctx.Done())
				cancel()

				spent := make(chan struct{})
				go func() {
					defer close(spent)
					done, asked := spendBudgets(askers, l)
					b.ReportMetric(float64(done), "done")
					b.ReportMetric(float64(asked), "asked")
				}()
				busy.playUntil(timed, spent)
			}

			figures := map[string]float64{
				"bid/quiet":     quantile(busy.bids, 0.5) / quantile(quiet.bids, 0.5),
				"reveal/quiet":  quantile(busy.reveals, 0.5) / quantile(quiet.reveals, 0.5),
				"bid-p99-ms":    quantile(busy.bids, 0.99) / 1000,
				"reveal-p99-ms": quantile(busy.reveals, 0.99) / 1000,
				"slowest-ms":    quantile(slices.Concat(busy.setUp, busy.bids, busy.reveals), 1) / 1000,
			}
			for unit, figure := range figures {
				b.ReportMetric(figure, unit)
				if figure > worst[unit] {
					worst[unit] = figure
					worstLoad[unit] = l.name
				}
			}
		})
	}

	for _, unit := range slices.Sorted(maps.Keys(worst)) {
		fmt.Printf("worst %s: %.2f, beside %s\n", unit, worst[unit], worstLoad[unit])
	}
}
