package bot_test

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"sync"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/discord"
	"liarsbot/bot/internal/fakediscord"
	"liarsbot/bot/internal/table"
)

var peakServers = flag.Int("servers", 5000, "how many busy servers BenchmarkPeak plays")

const (
	// secondsBetweenGames is how often a busy server starts a game at its peak.
	secondsBetweenGames = 900
	serversPerShard     = 2500

	// peakWarmUp is longer than a hand usually stays current, so the queue of DMs has stopped growing when it ends.
	peakWarmUp   = 60 * time.Second
	peakMeasured = 50 * time.Second
	// seenWithin is how soon after the deal a hand must be seen.
	seenWithin = 2 * time.Second
)

// A peak is the busiest minutes of many servers, and a record of what their players saw.
type peak struct {
	*bottest.Harness
	// running ends when the players must stop.
	running context.Context
	began   time.Time

	// mu guards the fields below, which hold only what began in the measured time.
	mu    sync.Mutex
	hands []dealtHand
	moves []time.Duration
	bare  []time.Duration
}

// A dealtHand is one player's hand, and the time at which the channel showed that it had been dealt.
type dealtHand struct {
	user bottest.User
	at   time.Time
}

// BenchmarkPeak plays the peak of many busy servers in real time, with Discord's limits enforced. Nobody presses
// My hand. A run takes two minutes.
func BenchmarkPeak(b *testing.B) {
	for b.Loop() {
		p := &peak{Harness: bottest.New(b, atDiscordsLimits)}
		tables := p.planTables(*peakServers)
		floors, _ := floorTables(b, 8, true)
		slow(p.Discord)
		slow(floors[0].discord)

		globalCalls := p.play(tables, floors)
		p.report(b, globalCalls)
	}
}

// atDiscordsLimits runs the bot with an operator's settings, against a Discord that enforces its rate limits.
func atDiscordsLimits(h *bottest.Harness, opts *fakediscord.Options) {
	bottest.OnRealDisk(h, opts)
	h.World.Hurried = false
	h.World.Pace = discord.DiscordPace
	h.World.Budget = command.HumanBudget
	// A machine that stalls can bunch calls past a limit, or answer too late. Those refusals are counted in the
	// report, and any other fails the run.
	h.ExpectedRefusals = []int{http.StatusTooManyRequests, bottest.UnknownInteraction}

	opts.LimitWindow = 0
	opts.GlobalLimit = fakediscord.DiscordGlobalLimit
	opts.Shards = (*peakServers + serversPerShard - 1) / serversPerShard
}

// planTables returns the games that start during the run, and the long games that a peak would already have in play.
// The plan is the same in every run.
func (p *peak) planTables(servers int) []*peakTable {
	guilds := make([]string, servers)
	for i := range guilds {
		guilds[i] = p.Discord.AddGuild()
	}

	random := rand.New(rand.NewPCG(1, 1))
	var tables []*peakTable
	add := func(count float64, within time.Duration, players int, play func(*peakTable)) {
		for range int(count) {
			t := &peakTable{
				peak:    p,
				channel: p.Discord.AddChannel(guilds[random.IntN(servers)], "games"),
				opensAt: time.Duration(random.Int64N(int64(within))),
				random:  rand.New(rand.NewPCG(random.Uint64(), 1)),
				play:    play,
			}
			for range players {
				t.users = append(t.users, p.Discord.AddUser("Sailor"))
			}
			tables = append(tables, t)
		}
	}

	const run = peakWarmUp + peakMeasured
	gamesPerSecond := float64(servers) / secondsBetweenGames
	rounds := 0.7 * gamesPerSecond
	matches := 0.2 * gamesPerSecond
	shuffles := 0.1 * gamesPerSecond
	add(rounds*run.Seconds(), run, 4, (*peakTable).playSingleRound)
	add(matches*run.Seconds(), run, matchPlayers, (*peakTable).playMatch)
	add(shuffles*run.Seconds(), run, 2, (*peakTable).playShuffle)

	// The games that would be in play open over the time of one round, so that their deals are evenly spread.
	add(matches*matchTime.Seconds(), matchRoundTime, matchPlayers, (*peakTable).playMatch)
	add(shuffles*shuffleTime.Seconds(), matchRoundTime, 2, (*peakTable).playRestOfShuffle)

	p.rememberDMChannels(tables)
	return tables
}

// rememberDMChannels gives every player the file of someone who has played before.
func (p *peak) rememberDMChannels(tables []*peakTable) {
	const writers = 32
	files := p.Bot.Shards()[0].Tables
	var writing sync.WaitGroup
	for some := range slices.Chunk(tables, len(tables)/writers+1) {
		writing.Go(func() {
			for _, t := range some {
				for _, u := range t.users {
					file := files.PlayerFile(bottest.ID(t.channel.Guild), bottest.ID(u.ID))
					if err := file.Write(table.PlayerData{DMChannel: bottest.ID(p.Discord.DM(u).ID)}); err != nil {
						p.T.Error(err)
					}
				}
			}
		})
	}
	writing.Wait()
}

// play runs the peak, and returns how many global calls the bot made in the measured time.
func (p *peak) play(tables []*peakTable, floors []*benchTable) (globalCalls int) {
	running, stop := context.WithCancel(context.Background())
	p.running = running
	p.began = time.Now()

	var players sync.WaitGroup
	for _, t := range tables {
		players.Go(t.open)
	}
	for _, floor := range floors {
		players.Go(func() { p.makeBareCalls(floor) })
	}

	time.Sleep(peakWarmUp)
	p.Discord.TakeCalls()
	time.Sleep(peakMeasured)
	globalCalls = p.GlobalCalls()

	// The load goes on until the last of the measured hands has had its time.
	time.Sleep(seenWithin)
	stop()
	players.Wait()
	p.Bot.Tasks.Stop(0)
	return globalCalls
}

// makeBareCalls clicks, at random moments, on a table whose handler does nothing but answer.
func (p *peak) makeBareCalls(floor *benchTable) {
	for p.sleepUntil(time.Now().Add(rand.N(200 * time.Millisecond))) {
		clicked := time.Now()
		took := floor.move(false)
		p.record(clicked, func() { p.bare = append(p.bare, took) })
	}
}

// sleepUntil returns false if the players must stop before that time.
func (p *peak) sleepUntil(at time.Time) bool {
	select {
	case <-time.After(time.Until(at)):
		return p.running.Err() == nil
	case <-p.running.Done():
		return false
	}
}

// record calls add under the lock, if the thing that it records began in the measured time.
func (p *peak) record(began time.Time, add func()) {
	sinceWarmUp := began.Sub(p.began) - peakWarmUp
	if sinceWarmUp < 0 || sinceWarmUp >= peakMeasured {
		return
	}

	p.mu.Lock()
	defer p.mu.Unlock()
	add()
}

// waitsForHands returns how long each player waited to see each hand, by DM or in the channel. A hand that never came
// counts as having come when the run ended.
func (p *peak) waitsForHands() []time.Duration {
	ended := time.Now()
	picturesByUser := map[string][]time.Time{}
	messages, _ := p.Discord.Seen(nil)
	for _, m := range messages {
		// The only private messages with a picture that these players get are their hands.
		if m.Only != "" && len(m.Files) > 0 {
			picturesByUser[m.Only] = append(picturesByUser[m.Only], m.At)
		}
	}

	var waits []time.Duration
	for _, hand := range p.hands {
		seen := ended
		pictures := picturesByUser[hand.user.ID]
		if first := slices.IndexFunc(pictures, hand.at.Before); first >= 0 {
			seen = pictures[first]
		}
		waits = append(waits, seen.Sub(hand.at))
	}
	return waits
}

func (p *peak) report(b *testing.B, globalCalls int) {
	perSecond := func(count int) float64 { return float64(count) / peakMeasured.Seconds() }
	b.ReportMetric(perSecond(len(p.hands)), "hands/s")
	b.ReportMetric(perSecond(len(p.moves)), "moves/s")
	b.ReportMetric(perSecond(globalCalls), "global-calls/s")
	b.ReportMetric(float64(len(p.Discord.Refusals())), "refusals")

	waits := p.waitsForHands()
	inTime := 0
	for _, wait := range waits {
		if wait <= seenWithin {
			inTime++
		}
	}
	b.ReportMetric(100*float64(inTime)/float64(len(waits)), fmt.Sprintf("%%-hands-in-%v", seenWithin))
	b.ReportMetric(quantile(waits, 0.99)/1000, "hand-p99-ms")

	for name, q := range map[string]float64{"median": 0.5, "p99": 0.99} {
		b.ReportMetric(quantile(p.moves, q)/1000, "move-"+name+"-ms")
		b.ReportMetric(quantile(p.bare, q)/1000, "bare-"+name+"-ms")
		b.ReportMetric(quantile(p.moves, q)/quantile(p.bare, q), "move-"+name+"/bare")
	}
}
