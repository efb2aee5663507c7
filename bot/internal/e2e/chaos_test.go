package e2e_test

import (
	"context"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/fakediscord"
	"liarsbot/storage"
)

var (
	chaosMoves = flag.Int("moves", 2000, "moves for TestChaos to make")
	chaosSeed  = flag.Uint64("seed", 1, "seed of TestChaos's players and faults")
)

// speed is how much faster the games' clock runs than Discord's.
const speed = 100

// TestChaos has tables of random players on a faulty network, while the gateway
// drops and the power fails. The seed fixes their choices; it cannot fix the
// order in which they interleave.
func TestChaos(t *testing.T) {
	const tables, inServers = 31, 24
	began := time.Now()
	h := bottest.New(t, func(h *bottest.Harness, opts *fakediscord.Options) {
		h.World.Now = func() time.Time { return bottest.Epoch.Add(speed * time.Since(began)) }
		h.World.Tick, h.Config.ShardCount, opts.Now = 10*time.Millisecond, 2, time.Now
		h.World.Pace.Confirm, h.World.Pace.Rest = time.Second, 20*time.Millisecond
		h.World.Hurried = false
		opts.LimitWindow = 50 * time.Millisecond
	})
	h.ExpectedRefusals = []int{40060, 10062, 50007, 40003, 40004, 40006, 200000, 50001, bottest.NotInThread, http.StatusTooManyRequests} // a lost answer or a restart hides a channel's count
	guilds := []string{h.Guild, h.Discord.AddGuild(), h.Discord.AddGuild()}
	faults := faultyNetwork(h)

	var moves atomic.Int64
	var players sync.WaitGroup
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var all []*chaosTable
	for i := range tables {
		c := &chaosTable{Harness: h, rng: rand.New(rand.NewPCG(*chaosSeed, uint64(i))), moves: &moves, shuffles: i%4 == 0, solo: i%8 == 0}
		all = append(all, c)
		for seat := range 4 {
			c.users = append(c.users, h.User(fmt.Sprintf("T%dP%d", i, seat)))
		}
		h.Discord.Edit(func() { c.users[1].ClosedDMs, c.users[0].Installed = i%5 == 0, i >= inServers })
		switch {
		case i < inServers:
			c.channel = h.Discord.AddChannel(guilds[i%len(guilds)], "games")
		case i == inServers: // which is a solo table
			c.channel = h.Discord.DM(c.users[0])
		default:
			c.channel = bottest.AnswerOnlyVenues[slices.Sorted(maps.Keys(bottest.AnswerOnlyVenues))[i-inServers-1]](h.Discord, h.Guild)
		}
		players.Go(func() { c.play(ctx) })
	}
	var running sync.WaitGroup
	running.Go(func() {
		players.Wait()
		cancel()
	})
	owner := &chaosTable{Harness: h, rng: rand.New(rand.NewPCG(*chaosSeed, tables)), users: []bottest.User{h.Manager()}, channel: h.AddChannel("office")}
	running.Go(func() { owner.endSeasons(ctx) })

	restarts, drops := 0, 0
	var backups [][]byte
	for next := int64(*chaosMoves / 20); ctx.Err() == nil; time.Sleep(10 * time.Millisecond) {
		if moves.Load() < next || moves.Load() > int64(*chaosMoves) {
			continue
		}
		next = moves.Load() + int64(min(*chaosMoves/20, 1000))
		if len(backups) < 20 {
			backups = append(backups, backUp(h))
		}
		if restarts > drops {
			upset(h, drops, guilds[drops%len(guilds)])
			drops++
			continue
		}
		if restarts++; restarts%3 != 0 {
			h.Disk.FailWhen(func(int) bool { return true })
			h.Bot.Tasks.Stop(0)
		}
		h.Stop()
		h.Disk = h.Disk.Crash()
		h.Start()
	}
	running.Wait()
	t.Cleanup(func() {
		for name, content := range savedFiles(h) {
			if t.Failed() && strings.Contains(name, "/games/") {
				t.Logf("%s is still in play: %s", name, content)
			}
		}
	})
	h.Await("every game to be retired", func() bool {
		for _, c := range all[inServers:] { // a restart may have left an ending to repeat, and no token
			c.busy()
		}
		return h.OpenGames() == 0
	})
	h.Stop()
	h.Want(h.Log.String(), "!panic", "!damaged")
	games, turns := audit(h)
	timeOuts := auditNotices(h, speed)
	auditMoves(h, all)
	restored := 0
	for _, archive := range backups {
		restored += auditBackup(h, archive)
	}
	seasons := auditSeasons(h, storage.On(h.Disk), bottest.ID(h.Guild))
	t.Logf("%d time-outs; %d seasons; %d wins in %d backups", timeOuts, seasons, restored, len(backups))
	t.Logf("%d moves in %d games, through %d faults, %d upsets and %d restarts", turns, games, faults.Load(), drops, restarts)
	if restarts == 0 || drops == 0 || faults.Load() == 0 || restored == 0 || seasons == 1 {
		t.Error("there was no chaos")
	}
}

// upset does the nth of the things that can go wrong for a while.
func upset(h *bottest.Harness, n int, guild string) {
	const while = 400 * time.Millisecond
	switch n % 7 {
	case 0:
		h.Discord.Silence()
		time.Sleep(while)
		h.Discord.Disconnect(0)
	case 1:
		h.Discord.Filter(" bids ", "your move", "card.png")
		time.Sleep(while)
		h.Discord.Filter()
	case 2:
		h.Discord.RemoveBot(guild)
		time.Sleep(while)
		h.Discord.InviteBot(guild)
	case 3:
		h.Discord.GuildOutage(guild)
		h.Discord.Broadcast(`{"op":7}`)
	case 4:
		var faults []fakediscord.Fault
		for _, code := range []int{40003, 40004, 40006} {
			faults = append(faults, fakediscord.Fault{Route: "/channels", Times: 3, Refusal: fakediscord.Refusal{Status: http.StatusForbidden, Code: code}})
		}
		h.Discord.Fail(append(faults, fakediscord.Fault{Route: "/channels", Times: 1, Refusal: fakediscord.BanPage})...)
	default:
		h.Discord.Disconnect([]int{4000, 4009}[n%2])
	}
}

func faultyNetwork(h *bottest.Harness) *atomic.Int64 {
	var (
		faults atomic.Int64
		mu     sync.Mutex
	)
	rng := rand.New(rand.NewPCG(*chaosSeed, 1<<32))
	h.Discord.Intercept(func(_ fakediscord.Call, w http.ResponseWriter, r *http.Request, discord http.Handler) {
		mu.Lock()
		roll := rng.IntN(60)
		mu.Unlock()
		if roll > 3 {
			discord.ServeHTTP(w, r)
			return
		}
		switch faults.Add(1); roll {
		case 0:
			bottest.DropAnswer(r, discord)
		case 1:
			w.Header().Set("X-RateLimit-Scope", "user")
			http.Error(w, `{"retry_after": 0.005}`, http.StatusTooManyRequests)
		default:
			http.Error(w, "<html>", 500+roll)
		}
	})
	return &faults
}

type chaosTable struct {
	*bottest.Harness
	channel  *fakediscord.Channel
	users    []bottest.User
	rng      *rand.Rand
	moves    *atomic.Int64
	shuffles bool
	solo     bool   // it guesses by command, so that nothing but the bot can tell a repeat from a new move
	guesses  int    // that it has sent
	counted  string // the message whose move was last counted
}

// play uses only the newest controls, and never the command that brings a table
// back, so a game that loses its controls sticks and fails the test.
func (c *chaosTable) play(ctx context.Context) {
	last, progressed := "", time.Now()
	for ctx.Err() == nil {
		m, _, _ := c.Discord.Newest(c.channel, func(m bottest.Message) bool {
			return isShared(m) && !strings.Contains(m.Content, "⏳") && !strings.Contains(m.Content, "can't DM")
		})
		_, ended := bottest.Labelled(m, "Rematch")
		ended = ended || m.ID == "" || strings.Contains(m.Content, "is closed")
		enough := c.moves.Load() >= int64(*chaosMoves)
		if ended && enough && !c.busy() {
			return
		}
		switch {
		case m.ID+m.Content != last:
			last, progressed = m.ID+m.Content, time.Now()
		case time.Since(progressed) > bottest.Patience:
			c.T.Errorf("a table is stuck at %s", m.Content)
			return
		case time.Since(progressed) > 2*time.Second:
			// A crash can repeat the last game's ending below this one's controls.
			if above, ok, _ := c.Discord.Newest(c.channel, awaitsAMove); ok && c.rng.IntN(2) == 0 {
				c.act(above)
			}
		}
		switch {
		case ended && !enough:
			c.await(c.Discord.Run(c.users[0], c.channel, c.opening()))
		case !ended && len(m.Controls()) > 0:
			c.act(m)
		default:
			time.Sleep(5 * time.Millisecond)
		}
	}
}

// endSeasons keeps ending them, and presses each button twice.
func (c *chaosTable) endSeasons(ctx context.Context) {
	for ; ctx.Err() == nil; time.Sleep(300 * time.Millisecond) {
		c.await(c.Discord.Run(c.users[0], c.channel, "/liarsadmin season"))
		m, _, _ := c.Discord.Newest(c.channel, func(m bottest.Message) bool { return m.Ephemeral })
		if end, ok := bottest.Labelled(m, "End the season"); ok {
			c.await(c.Discord.Click(c.users[0], m, end.ID))
			c.await(c.Discord.Click(c.users[0], m, end.ID))
		}
	}
}

func isShared(m bottest.Message) bool { return !m.Ephemeral }

func awaitsAMove(m bottest.Message) bool {
	_, ended := bottest.Labelled(m, "Rematch")
	return isShared(m) && len(m.Components) > 0 && !ended
}

// busy asks the bot whether a game is open whose opening has not been shown yet.
func (c *chaosTable) busy() bool {
	for i, u := range c.users {
		if i > 0 && c.users[0].Installed {
			break // only they have commands
		}
		if !c.await(c.Discord.Run(u, c.channel, "/liarsbot games")) {
			return true
		}
		if m, _, _ := c.Discord.Newest(c.channel, func(m bottest.Message) bool { return m.Only == u.ID && m.Ephemeral }); !strings.Contains(m.Content, "no open games") {
			return true
		}
	}
	return false
}

func (c *chaosTable) opening() string {
	// A channel keeps to one kind of game, so that its newest message is its only table.
	if c.solo {
		return "/shuffle solo decider cards:9"
	}
	if c.shuffles {
		return fmt.Sprintf("/shuffle draw decider:%s cards:6", c.users[1].Name)
	}
	command := "/liarscard start timer:off stake:3"
	for _, option := range []string{" deck:spanish", " pick:true", " format:match", " decks:4", " computers:1", " rounds:2"} {
		if c.rng.IntN(5) == 0 {
			command += option
		}
	}
	if strings.Contains(command, "match") {
		command = strings.Replace(command, " rounds:2", " lives:2", 1)
	}
	return strings.Replace(command, "off", []string{"off", "1m", "1h"}[c.rng.IntN(3)], 1)
}

func (c *chaosTable) act(m bottest.Message) {
	if c.solo {
		c.guesses++
		c.moves.Add(1)
		c.await(c.Discord.Run(c.users[0], c.channel, "/shuffle guess red"))
		return
	}
	if strings.Contains(m.Content, "Time runs out") && c.rng.IntN(40) == 0 {
		time.Sleep(2 * time.Minute / speed) // long enough to lose on time
	}
	u := c.users[c.rng.IntN(len(c.users))]
	if i := slices.IndexFunc(c.users, func(u bottest.User) bool { return slices.Contains(m.Pings, u.ID) }); len(m.Pings) == 1 && c.rng.IntN(10) > 0 {
		u = c.users[i]
	}
	control := m.Controls()[c.rng.IntN(len(m.Controls()))]
	// Left to chance, these would take a slow machine longer than a table may stand still.
	if deal, ok := bottest.Labelled(m, "Deal"); ok && strings.Contains(m.Content, ", T") && c.rng.IntN(2) == 0 {
		control = deal
	} else if strings.Contains(m.Content, "wants convincing") {
		u = c.users[c.rng.IntN(2)]
	}
	if control.Label == "Add computer" || control.Label == "Leave" && c.rng.IntN(4) > 0 {
		return
	}
	if c.rng.IntN(200) == 0 {
		c.await(c.Discord.Run(u, c.channel, "/"+strings.Split(control.ID, "/")[0]+map[bool]string{true: " stop", false: " leave"}[strings.HasPrefix(control.ID, "shuffle")]))
		return
	}
	c.use(u, m, control)
	if c.rng.IntN(20) == 0 {
		c.use(u, m, control)
	}
	mine, _, _ := c.Discord.Newest(c.channel, func(m bottest.Message) bool { return m.Only == u.ID })
	if chooser, ok := bottest.Labelled(mine, "Choose 2 to discard"); ok && control.Label == "My hand" {
		c.use(u, mine, chooser)
	}
}

func (c *chaosTable) use(u bottest.User, m bottest.Message, control fakediscord.Component) {
	var values []string
	for _, i := range c.rng.Perm(min(len(control.Options), 4))[:control.MaxValues] {
		values = append(values, control.Options[i].Value)
	}
	// Each prompt that is acted on leads to one move, sooner or later.
	if c.await(c.Discord.Click(u, m, control.ID, values...)) && len(m.Pings) > 0 && m.Only == "" && c.counted != m.ID {
		c.counted = m.ID
		c.moves.Add(1)
	}
}

func (c *chaosTable) await(in *fakediscord.Interaction, err error) (answered bool) {
	if err != nil {
		time.Sleep(5 * time.Millisecond)
		return false
	}
	if c.rng.IntN(8) == 0 {
		c.Discord.Redeliver(in)
	}
	select {
	case <-in.Answered:
		return true
	case <-time.After(time.Second):
		return false
	}
}
