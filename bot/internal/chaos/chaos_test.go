package chaos_test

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

const (
	// clockSpeed is how many times faster the games' clock runs than real time, which is what Discord keeps.
	clockSpeed = 100
	// tableCount is how many channels play at once.
	tableCount = 31
	// serverTables is how many of those are ordinary channels of a server. The next table is in the bot's own DM,
	// and the rest are one of each kind in bottest.AnswerOnlyVenues.
	serverTables = 24
	// mostBackups limits the backups that a long run keeps in memory.
	mostBackups = 20
)

// moderatedTables has the game of each further table, at which speech, bans, kicks and erasures come at random.
var moderatedTables = []chaosGame{liarsCard, liarsCard, liarsCard, liarsCard, liarsCard, shuffleForTwo, crowdShuffle}

// chaosRefusals lists the refusals that the faults of TestChaos can cause.
var chaosRefusals = []int{
	bottest.AlreadyAcknowledged, bottest.UnknownInteraction, bottest.DMsClosed, bottest.OpeningDMsTooFast,
	bottest.SendingDisabled, bottest.FeatureDisabled, bottest.BlockedByAutoMod, bottest.MissingAccess,
	bottest.NotInThread,
	// After a lost response or a restart, a night makes or archives a thread again, or deletes a message again.
	bottest.ThreadExists, bottest.ThreadArchived, bottest.UnknownMessage,
	// After a lost response or a restart, the bot cannot know how much of a channel's rate limit it has used.
	http.StatusTooManyRequests,
}

// A chaos is one run of TestChaos.
type chaos struct {
	*bottest.Harness
	guilds []string
	tables []*chaosTable
	night  *chaosNight
	// moves counts the moves that all the tables have made.
	moves atomic.Int64
	// restarting is held while the harness's bot is being replaced.
	restarting sync.Mutex

	// The remaining fields record what the run has put the bot through.
	networkFaults atomic.Int64
	restarts      int
	upsets        int
	backups       [][]byte
	// restoredRounds counts the rounds of game nights that were checked in those backups.
	restoredRounds int
}

// TestChaos has tables of random players on a faulty network, while the gateway drops and the power fails.
// The seed fixes the players' choices, but not the order in which different tables act.
func TestChaos(t *testing.T) {
	c := newChaos(t)
	c.play()
	t.Cleanup(c.logOpenGamesIfFailed)

	c.Await("every game to be retired", func() bool {
		// A restart may leave an ending to be sent again. Where the bot can only answer, it needs a new
		// interaction to carry that ending, and hasOpenGame sends one.
		for _, table := range c.tables[serverTables:tableCount] {
			table.hasOpenGame()
		}
		return c.OpenGames() == 0
	})
	c.Stop()

	h := c.Harness
	h.Want(h.Log.String(), "!panic", "!damaged")
	games := savedGames(h)
	auditSecrets(h, games, c.erasedNames())
	auditWins(h, c.erasedNames())
	c.auditPromises()
	auditWayOn(h)
	auditSays(h, games, c.tables)
	c.night.auditChampions()
	auditMoves(h, games, c.tables)
	timeOuts := auditWarnings(h)
	seasons := auditSeasons(h, storage.On(h.Disk), bottest.ID(h.Guild))
	c.backups = append(c.backups, c.night.backup)
	restoredWins := 0
	for _, archive := range c.backups {
		restoredWins += c.auditBackup(archive)
	}

	turns := 0
	for _, game := range games {
		turns += game.Turn
	}
	t.Logf("%d time-outs; %d seasons", timeOuts, seasons)
	t.Logf("%d wins and %d rounds of nights in %d backups", restoredWins, c.restoredRounds, len(c.backups))
	t.Logf("%d moves in %d games, through %d faults, %d upsets and %d restarts",
		turns, len(games), c.networkFaults.Load(), c.upsets, c.restarts)

	hadEveryFault := c.restarts > 0 && c.upsets > 0 && c.networkFaults.Load() > 0
	if !hadEveryFault || restoredWins == 0 || c.restoredRounds == 0 || seasons == 1 {
		t.Error("there was no chaos")
	}
}

// newChaos starts a bot of two shards on a fast clock and a faulty network, and sets up the tables.
func newChaos(t *testing.T) *chaos {
	began := time.Now()
	h := bottest.New(t, bottest.Paced, func(h *bottest.Harness, opts *fakediscord.Options) {
		h.Config.ShardCount = 2
		h.World.Now = func() time.Time { return bottest.Epoch.Add(clockSpeed * time.Since(began)) }
		h.World.Tick = 10 * time.Millisecond
		h.World.Pace.Confirm = time.Second
		h.World.Pace.Patience = 20 * time.Millisecond
		h.World.Pace.Rest = 20 * time.Millisecond
		opts.Now = time.Now
		opts.LimitWindow = 50 * time.Millisecond
	})
	h.ExpectedRefusals = chaosRefusals

	c := &chaos{Harness: h, guilds: []string{h.Guild, h.Discord.AddGuild(), h.Discord.AddGuild()}}
	c.spoilNetwork()
	for i := range tableCount {
		c.tables = append(c.tables, c.newTable(i))
	}
	for _, plays := range moderatedTables {
		c.tables = append(c.tables, c.newModeratedTable(len(c.tables)+1, plays))
	}
	c.night = c.newNight(len(c.tables) + 1)
	return c
}

// seatTable returns table number i, with four users whose names run from T<i>P0 to T<i>P3, and no channel yet.
func (c *chaos) seatTable(i int) *chaosTable {
	table := &chaosTable{Harness: c.Harness, rng: rand.New(rand.NewPCG(*chaosSeed, uint64(i))), moves: &c.moves}
	for seat := range 4 {
		table.users = append(table.users, c.User(fmt.Sprintf("T%dP%d", i, seat)))
	}
	return table
}

// newTable adds table number i, whose game and venue depend on that number.
func (c *chaos) newTable(i int) *chaosTable {
	table := c.seatTable(i)
	switch {
	case i%8 == 0:
		table.plays = soloShuffle
	case i%8 == 2:
		table.plays = crowdShuffle
	case i%4 == 0:
		table.plays = shuffleForTwo
	default:
		table.plays = liarsCard
	}

	c.Discord.Edit(func() {
		table.users[0].Installed = i >= serverTables
		table.users[1].ClosedDMs = i%5 == 0
	})

	switch {
	case i < serverTables:
		table.channel = c.Discord.AddChannel(c.guilds[i%len(c.guilds)], "games")
	case i == serverTables:
		// This table plays solo, as a table in the bot's own DM must, because serverTables is a multiple of 8.
		table.channel = c.Discord.DM(table.users[0])
	default:
		kinds := slices.Sorted(maps.Keys(bottest.AnswerOnlyVenues))
		addChannel := bottest.AnswerOnlyVenues[kinds[i-serverTables-1]]
		table.channel = addChannel(c.Discord, c.Guild)
	}
	return table
}

// play returns once the tables have made enough moves and finished their games. Meanwhile a manager keeps ending
// seasons, and disturb keeps causing faults.
func (c *chaos) play() {
	office := &chaosTable{
		Harness: c.Harness,
		channel: c.AddChannel("office"),
		users:   []bottest.User{c.Manager()},
		rng:     rand.New(rand.NewPCG(*chaosSeed, tableCount)),
	}

	var players, others sync.WaitGroup
	defer others.Wait()
	ctx, cancel := context.WithCancel(c.T.Context())
	defer cancel()

	for _, table := range c.tables {
		players.Go(func() { table.play(ctx) })
	}
	players.Go(func() { c.night.play(ctx) })
	others.Go(func() {
		players.Wait()
		cancel()
	})
	others.Go(func() { office.endSeasons(ctx) })
	c.disturb(ctx)
}

// logOpenGamesIfFailed shows the files of the games that never ended, which usually explain a failure.
func (c *chaos) logOpenGamesIfFailed() {
	if !c.T.Failed() {
		return
	}
	for name, content := range savedFiles(c.Harness) {
		if strings.Contains(name, "/games/") {
			c.T.Logf("%s is still in play: %s", name, content)
		}
	}
}
