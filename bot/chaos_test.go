package bot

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
	h := newHarness(t, func(h *harness, opts *fakediscord.Options) {
		h.world.Now = func() time.Time { return epoch.Add(speed * time.Since(began)) }
		h.world.Tick, h.cfg.ShardCount, opts.Now = 10*time.Millisecond, 2, time.Now
		h.world.Pace.Confirm, h.world.Pace.Rest = time.Second, 20*time.Millisecond
		h.world.Hurried = false
		opts.LimitWindow = 50 * time.Millisecond
	})
	h.refused = []int{40060, 10062, 50007, 40003, 40004, 40006, 200000, 50001, notInThread, http.StatusTooManyRequests} // a lost answer or a restart hides a channel's count
	guilds := []string{h.guild, h.discord.AddGuild(), h.discord.AddGuild()}
	faults := h.faultyNetwork()

	var moves atomic.Int64
	var players sync.WaitGroup
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var all []*chaosTable
	for i := range tables {
		c := &chaosTable{harness: h, rng: rand.New(rand.NewPCG(*chaosSeed, uint64(i))), moves: &moves, shuffles: i%4 == 0, solo: i%8 == 0}
		all = append(all, c)
		for seat := range 4 {
			c.users = append(c.users, h.user(fmt.Sprintf("T%dP%d", i, seat)))
		}
		h.discord.Edit(func() { c.users[1].ClosedDMs, c.users[0].Installed = i%5 == 0, i >= inServers })
		switch {
		case i < inServers:
			c.channel = h.discord.AddChannel(guilds[i%len(guilds)], "games")
		case i == inServers: // which is a solo table
			c.channel = h.discord.DM(c.users[0])
		default:
			c.channel = answerOnlyVenues[slices.Sorted(maps.Keys(answerOnlyVenues))[i-inServers-1]](h.discord, h.guild)
		}
		players.Go(func() { c.play(ctx) })
	}
	var running sync.WaitGroup
	running.Go(func() {
		players.Wait()
		cancel()
	})
	owner := &chaosTable{harness: h, rng: rand.New(rand.NewPCG(*chaosSeed, tables)), users: []user{h.manager()}, channel: h.addChannel("office")}
	running.Go(func() { owner.endSeasons(ctx) })

	restarts, drops := 0, 0
	var backups [][]byte
	for next := int64(*chaosMoves / 20); ctx.Err() == nil; time.Sleep(10 * time.Millisecond) {
		if moves.Load() < next || moves.Load() > int64(*chaosMoves) {
			continue
		}
		next = moves.Load() + int64(min(*chaosMoves/20, 1000))
		if len(backups) < 20 {
			backups = append(backups, h.backUp())
		}
		if restarts > drops {
			h.upset(drops, guilds[drops%len(guilds)])
			drops++
			continue
		}
		if restarts++; restarts%3 != 0 {
			h.disk.FailWhen(func(int) bool { return true })
			h.bot.Tasks.Stop(0)
		}
		h.stop()
		h.disk = h.disk.Crash()
		h.start()
	}
	running.Wait()
	t.Cleanup(func() {
		for name, content := range h.savedFiles() {
			if t.Failed() && strings.Contains(name, "/games/") {
				t.Logf("%s is still in play: %s", name, content)
			}
		}
	})
	h.await("every game to be retired", func() bool {
		for _, c := range all[inServers:] { // a restart may have left an ending to repeat, and no token
			c.busy()
		}
		return h.openGames() == 0
	})
	h.stop()
	h.want(h.log.String(), "!panic", "!damaged")
	games, turns := h.audit()
	timeOuts := h.auditNotices(speed)
	h.auditMoves(all)
	restored := 0
	for _, archive := range backups {
		restored += h.auditBackup(archive)
	}
	seasons := h.auditSeasons(storage.On(h.disk), id(h.guild))
	t.Logf("%d time-outs; %d seasons; %d wins in %d backups", timeOuts, seasons, restored, len(backups))
	t.Logf("%d moves in %d games, through %d faults, %d upsets and %d restarts", turns, games, faults.Load(), drops, restarts)
	if restarts == 0 || drops == 0 || faults.Load() == 0 || restored == 0 || seasons == 1 {
		t.Error("there was no chaos")
	}
}

// upset does the nth of the things that can go wrong for a while.
func (h *harness) upset(n int, guild string) {
	const while = 400 * time.Millisecond
	switch n % 7 {
	case 0:
		h.discord.Silence()
		time.Sleep(while)
		h.discord.Disconnect(0)
	case 1:
		h.discord.Filter(" bids ", "your move", "card.png")
		time.Sleep(while)
		h.discord.Filter()
	case 2:
		h.discord.RemoveBot(guild)
		time.Sleep(while)
		h.discord.InviteBot(guild)
	case 3:
		h.discord.GuildOutage(guild)
		h.discord.Broadcast(`{"op":7}`)
	case 4:
		var faults []fakediscord.Fault
		for _, code := range []int{40003, 40004, 40006} {
			faults = append(faults, fakediscord.Fault{Route: "/channels", Times: 3, Refusal: fakediscord.Refusal{Status: http.StatusForbidden, Code: code}})
		}
		h.discord.Fail(append(faults, fakediscord.Fault{Route: "/channels", Times: 1, Refusal: fakediscord.BanPage})...)
	default:
		h.discord.Disconnect([]int{4000, 4009}[n%2])
	}
}

func (h *harness) faultyNetwork() *atomic.Int64 {
	var (
		faults atomic.Int64
		mu     sync.Mutex
	)
	rng := rand.New(rand.NewPCG(*chaosSeed, 1<<32))
	h.discord.Intercept(func(_ fakediscord.Call, w http.ResponseWriter, r *http.Request, discord http.Handler) {
		mu.Lock()
		roll := rng.IntN(60)
		mu.Unlock()
		if roll > 3 {
			discord.ServeHTTP(w, r)
			return
		}
		switch faults.Add(1); roll {
		case 0:
			dropAnswer(r, discord)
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
	*harness
	channel  *fakediscord.Channel
	users    []user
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
		m, _, _ := c.discord.Newest(c.channel, func(m message) bool {
			return isShared(m) && !strings.Contains(m.Content, "⏳") && !strings.Contains(m.Content, "can't DM")
		})
		_, ended := labelled(m, "Rematch")
		ended = ended || m.ID == "" || strings.Contains(m.Content, "is closed")
		enough := c.moves.Load() >= int64(*chaosMoves)
		if ended && enough && !c.busy() {
			return
		}
		switch {
		case m.ID+m.Content != last:
			last, progressed = m.ID+m.Content, time.Now()
		case time.Since(progressed) > patience:
			c.t.Errorf("a table is stuck at %s", m.Content)
			return
		case time.Since(progressed) > 2*time.Second:
			// A crash can repeat the last game's ending below this one's controls.
			if above, ok, _ := c.discord.Newest(c.channel, awaitsAMove); ok && c.rng.IntN(2) == 0 {
				c.act(above)
			}
		}
		switch {
		case ended && !enough:
			c.await(c.discord.Run(c.users[0], c.channel, c.opening()))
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
		c.await(c.discord.Run(c.users[0], c.channel, "/liarsadmin season"))
		m, _, _ := c.discord.Newest(c.channel, func(m message) bool { return m.Ephemeral })
		if end, ok := labelled(m, "End the season"); ok {
			c.await(c.discord.Click(c.users[0], m, end.ID))
			c.await(c.discord.Click(c.users[0], m, end.ID))
		}
	}
}

func isShared(m message) bool { return !m.Ephemeral }

func awaitsAMove(m message) bool {
	_, ended := labelled(m, "Rematch")
	return isShared(m) && len(m.Components) > 0 && !ended
}

// busy asks the bot whether a game is open whose opening has not been shown yet.
func (c *chaosTable) busy() bool {
	for i, u := range c.users {
		if i > 0 && c.users[0].Installed {
			break // only they have commands
		}
		if !c.await(c.discord.Run(u, c.channel, "/liarsbot games")) {
			return true
		}
		if m, _, _ := c.discord.Newest(c.channel, func(m message) bool { return m.Only == u.ID && m.Ephemeral }); !strings.Contains(m.Content, "no open games") {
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

func (c *chaosTable) act(m message) {
	if c.solo {
		c.guesses++
		c.moves.Add(1)
		c.await(c.discord.Run(c.users[0], c.channel, "/shuffle guess red"))
		return
	}
	if strings.Contains(m.Content, "Time runs out") && c.rng.IntN(40) == 0 {
		time.Sleep(2 * time.Minute / speed) // long enough to lose on time
	}
	u := c.users[c.rng.IntN(len(c.users))]
	if i := slices.IndexFunc(c.users, func(u user) bool { return slices.Contains(m.Pings, u.ID) }); len(m.Pings) == 1 && c.rng.IntN(10) > 0 {
		u = c.users[i]
	}
	control := m.Controls()[c.rng.IntN(len(m.Controls()))]
	// Left to chance, these would take a slow machine longer than a table may stand still.
	if deal, ok := labelled(m, "Deal"); ok && strings.Contains(m.Content, ", T") && c.rng.IntN(2) == 0 {
		control = deal
	} else if strings.Contains(m.Content, "wants convincing") {
		u = c.users[c.rng.IntN(2)]
	}
	if control.Label == "Add computer" || control.Label == "Leave" && c.rng.IntN(4) > 0 {
		return
	}
	if c.rng.IntN(200) == 0 {
		c.await(c.discord.Run(u, c.channel, "/"+strings.Split(control.ID, "/")[0]+map[bool]string{true: " stop", false: " leave"}[strings.HasPrefix(control.ID, "shuffle")]))
		return
	}
	c.use(u, m, control)
	if c.rng.IntN(20) == 0 {
		c.use(u, m, control)
	}
	mine, _, _ := c.discord.Newest(c.channel, func(m message) bool { return m.Only == u.ID })
	if chooser, ok := labelled(mine, "Choose 2 to discard"); ok && control.Label == "My hand" {
		c.use(u, mine, chooser)
	}
}

func (c *chaosTable) use(u user, m message, control fakediscord.Component) {
	var values []string
	for _, i := range c.rng.Perm(min(len(control.Options), 4))[:control.MaxValues] {
		values = append(values, control.Options[i].Value)
	}
	// Each prompt that is acted on leads to one move, sooner or later.
	if c.await(c.discord.Click(u, m, control.ID, values...)) && len(m.Pings) > 0 && m.Only == "" && c.counted != m.ID {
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
		c.discord.Redeliver(in)
	}
	select {
	case <-in.Answered:
		return true
	case <-time.After(time.Second):
		return false
	}
}
