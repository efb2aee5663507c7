package bot_test

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/fakediscord"
)

// BenchmarkNight starts a night of 60 under Discord's limits, while a table in another server plays on. Its players
// move every two seconds, and none has had a DM before.
func BenchmarkNight(b *testing.B) {
	const (
		people = 60
		tables = 12
		span   = 40 * time.Second
	)
	h := bottest.New(b, bottest.OnRealDisk, atDiscordsLimits)
	other := newBenchTable(b, h.Discord, h.Discord.AddGuild())
	// The first game opens its players' DM channels.
	other.timeGames(time.Millisecond)
	quietMoves, quietHands := other.timeGames(span / 2)

	var moves, hands []time.Duration
	var lastDeal time.Duration
	for b.Loop() {
		h.Channel = h.AddChannel("night")
		host := h.User("Host")
		h.Run(host, "/liarscard night")
		var players []bottest.User
		for i := range people {
			players = append(players, h.User(fmt.Sprint("Sailor ", i)))
			h.Press(players[i], "Join")
		}

		signUp := h.Showing(host, "Start")
		start, _ := bottest.Labelled(signUp, "Start")
		began := time.Now()
		other.answered(h.Discord.Click(host, signUp, start.ID))

		var playing sync.WaitGroup
		playing.Go(func() { playInThreads(h, players, span) })
		moves, hands = other.timeGames(span)
		playing.Wait()

		seen, _ := h.Discord.Seen(nil)
		firstDeals := slices.DeleteFunc(seen, func(m bottest.Message) bool {
			return !strings.Contains(m.Content, "**Heat 1, round 1.**")
		})
		if len(firstDeals) != tables {
			b.Fatalf("%d tables were dealt", len(firstDeals))
		}
		lastDeal = firstDeals[tables-1].At.Sub(began)
	}

	b.ReportMetric(float64(len(h.Discord.Refusals())), "refused-calls")
	b.ReportMetric(lastDeal.Seconds(), "last-table-dealt-s")
	b.ReportMetric(quantile(moves, 0.5)/quantile(quietMoves, 0.5), "move-median-x")
	b.ReportMetric(quantile(moves, 0.99)/quantile(quietMoves, 0.99), "move-p99-x")
	b.ReportMetric(quantile(hands, 0.5)/quantile(quietHands, 0.5), "hands-median-x")
	b.ReportMetric(quantile(hands, 1)/1000, "hands-worst-ms")
}

// timeGames plays a game every two seconds for that long. It times each move, and each deal until its last DM arrives.
func (t *benchTable) timeGames(d time.Duration) (moves, hands []time.Duration) {
	newestDM := func(u bottest.User) (string, <-chan struct{}) {
		m, _, changed := t.discord.Newest(t.discord.DM(u), func(bottest.Message) bool { return true })
		return m.ID, changed
	}

	for began := time.Now(); time.Since(began) < d; time.Sleep(2 * time.Second) {
		var before []string
		for _, u := range t.users {
			id, _ := newestDM(u)
			before = append(before, id)
		}

		opened := time.Now()
		t.deal()
		for i, u := range t.users {
			for id, changed := newestDM(u); id == before[i]; id, changed = newestDM(u) {
				<-changed
			}
		}
		hands = append(hands, time.Since(opened))
		moves = append(moves, t.round()...)
	}
	return moves, hands
}

// playInThreads has the player to move at each of a night's tables bid or call, every two seconds for that long.
func playInThreads(h *bottest.Harness, players []bottest.User, d time.Duration) {
	move := func(thread *fakediscord.Channel) {
		m, _, _ := h.Discord.Newest(thread, func(m bottest.Message) bool { return m.Only == "" })
		mover := slices.IndexFunc(players, func(u bottest.User) bool { return slices.Contains(m.Pings, u.ID) })
		if mover < 0 || len(m.Controls()) == 0 {
			return
		}
		control := m.Controls()[0]
		if strings.Contains(m.Content, "bids **2") {
			control, _ = bottest.Labelled(m, "Liar!")
		}
		if _, err := h.Discord.Click(players[mover], m, control.ID); err != nil {
			h.T.Error(err)
		}
	}

	for began := time.Now(); time.Since(began) < d; time.Sleep(2 * time.Second) {
		for _, thread := range h.Discord.Threads(h.Channel) {
			move(thread)
		}
	}
}
