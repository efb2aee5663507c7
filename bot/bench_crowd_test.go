package bot_test

import (
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/game"
)

// BenchmarkVotes has a thousand people press Red within ten seconds, while a table in the same server plays on.
// The Liar is one of a game's people, so the last of the thousand is past the limit.
func BenchmarkVotes(b *testing.B) {
	const rush = 10 * time.Second
	h := bottest.New(b, bottest.OnRealDisk)
	other := newBenchTable(b, h.Discord, h.Guild)
	var voters []bottest.User
	for i := range game.MaxAudience {
		voters = append(voters, h.Discord.AddUser(fmt.Sprintf("Sailor number %d", i)))
	}
	// playFor times the other table's moves. Its first game opens its players' DM channels.
	playFor := func(d time.Duration) (moves []time.Duration, games int) {
		for began := time.Now(); time.Since(began) < d; games++ {
			other.deal()
			moves = append(moves, other.round()...)
			time.Sleep(100 * time.Millisecond)
		}
		return moves, games
	}
	playFor(time.Millisecond)

	var quiet, busy, votes []time.Duration
	var refused, globalCalls int
	for b.Loop() {
		h.Channel = h.AddChannel("crowd")
		h.Run(h.User("Liar"), "/shuffle draw crowd:true")
		moves, _ := playFor(rush / 2)
		quiet = append(quiet, moves...)
		h.Bot.Tasks.Wait(false)
		h.GlobalCalls()

		var voting sync.WaitGroup
		voting.Go(func() { votes = append(votes, voteAtOnce(b, h, voters, rush)...) })
		moves, games := playFor(rush)
		busy = append(busy, moves...)
		voting.Wait()
		h.Bot.Tasks.Wait(false)

		// Each of the other table's games sends its three hands by DM.
		globalCalls += h.GlobalCalls() - games*len(other.users)
		seen, _ := h.Discord.Seen(nil)
		for _, m := range seen {
			if m.Channel == h.Channel.ID && strings.Contains(m.Content, "which is the limit") {
				refused++
			}
		}
	}

	b.ReportMetric(quantile(votes, 0.5)/1000, "vote-median-ms")
	b.ReportMetric(quantile(votes, 1)/1000, "vote-worst-ms")
	b.ReportMetric(quantile(busy, 0.5)/quantile(quiet, 0.5), "move-median-x")
	b.ReportMetric(quantile(busy, 0.99)/quantile(quiet, 0.99), "move-p99-x")
	b.ReportMetric(float64(globalCalls)/float64(b.N), "global-calls")
	b.ReportMetric(float64(refused)/float64(b.N), "told-of-limit")
}

// voteAtOnce has each voter press Red, evenly over that time. It returns how long each waited for their answer.
func voteAtOnce(b *testing.B, h *bottest.Harness, voters []bottest.User, over time.Duration) []time.Duration {
	claim := h.Live()
	red, _ := bottest.Labelled(claim, "Red")
	waits := make([]time.Duration, len(voters))
	began := time.Now()

	var pressing sync.WaitGroup
	for i, voter := range voters {
		due := began.Add(over * time.Duration(i) / time.Duration(len(voters)))
		time.Sleep(time.Until(due))
		pressing.Go(func() {
			in, err := h.Discord.Click(voter, claim, red.ID)
			if err != nil {
				b.Error(err)
				return
			}
			<-in.Answered
			waits[i] = time.Since(due)
		})
	}
	pressing.Wait()
	return waits
}
