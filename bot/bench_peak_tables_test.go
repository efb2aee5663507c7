package bot_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/fakediscord"
	"liarsbot/bot/internal/game"
)

// This file holds the players of BenchmarkPeak.

const (
	// moveTime is the average time from one move to the next. Each move takes from half to one and a half times this.
	moveTime = 4 * time.Second

	matchPlayers = 6
	// matchHands is how many hands a match of six deals, if it is played to the last card.
	matchHands = 130
	// bidsPerMatchRound brings a match to 240 moves, and the average game to 65.
	bidsPerMatchRound = 10
	matchRoundTime    = (bidsPerMatchRound+1)*moveTime + game.ReadingTime
	matchTime         = matchRoundTime * matchHands / matchPlayers

	shuffleCards = 52
	shuffleTime  = shuffleCards * 2 * moveTime
)

// A peakTable is the players of one game, in a channel of their own. Once the peak has ended, its methods do nothing.
type peakTable struct {
	*peak
	channel *fakediscord.Channel
	users   []bottest.User
	// opensAt is how long after the start of the run the game begins.
	opensAt time.Duration
	random  *rand.Rand
	play    func(*peakTable)

	// newest is the newest public message that the players have read.
	newest bottest.Message
	// lastActed is when a player last acted, or the table last saw a deal.
	lastActed time.Time
}

func (t *peakTable) open() {
	if t.sleepUntil(t.began.Add(t.opensAt)) {
		t.play(t)
	}
}

func (t *peakTable) playSingleRound() {
	t.fillLobby("/liarscard start")
	t.playRound(bidsPerGame)
}

func (t *peakTable) playMatch() {
	t.fillLobby("/liarscard start format:match")
	for t.running.Err() == nil {
		t.playRound(bidsPerMatchRound)
	}
}

func (t *peakTable) playShuffle() { t.playCards(shuffleCards) }

// playRestOfShuffle stands for a Shuffle that began before the run, and has some of its cards left.
func (t *peakTable) playRestOfShuffle() { t.playCards(1 + t.random.IntN(shuffleCards)) }

func (t *peakTable) playCards(cards int) {
	liar := t.users[0]
	decider := t.users[1]
	t.run(liar, fmt.Sprintf("/shuffle draw cards:%d", cards))
	for card := range cards {
		if card > 0 {
			t.move(liar, "draw")
		}
		t.awaitDeal("guess", liar)
		t.move(decider, "guess")
	}
}

func (t *peakTable) fillLobby(start string) {
	host := t.users[0]
	t.run(host, start)
	t.await(offers(game.Join))
	for _, u := range t.users[1:] {
		t.press(u, game.Join)
	}
	t.press(host, "deal")
}

// playRound has each player in turn make the lowest bid, and then has the next player call.
func (t *peakTable) playRound(bids int) {
	t.awaitDeal("bid", t.users...)
	for range bids {
		t.move(t.mover(), "bid")
	}
	t.move(t.mover(), "call")
}

// mover returns the player whom the newest message pinged.
func (t *peakTable) mover() bottest.User {
	isPinged := func(u bottest.User) bool { return slices.Contains(t.newest.Pings, u.ID) }
	return t.users[max(0, slices.IndexFunc(t.users, isPinged))]
}

// awaitDeal waits for the message that offers a deal's first move, and records that those players are owed a hand.
func (t *peakTable) awaitDeal(firstMove game.Action, holders ...bottest.User) {
	if !t.await(offers(firstMove)) {
		return
	}
	t.lastActed = t.newest.At
	t.record(t.newest.At, func() {
		for _, u := range holders {
			t.hands = append(t.hands, dealtHand{user: u, at: t.newest.At})
		}
	})
}

// move makes a move after some thought, and records how long it took to show, or how long it had taken at the end.
func (t *peakTable) move(u bottest.User, action game.Action) {
	thought := moveTime/2 + time.Duration(t.random.Int64N(int64(moveTime)))
	if !t.sleepUntil(t.lastActed.Add(thought)) {
		return
	}

	clicked := t.newest.ID
	t.lastActed = time.Now()
	t.press(u, action)
	t.await(func(m bottest.Message) bool { return m.ID > clicked })
	took := time.Since(t.lastActed)
	t.record(t.lastActed, func() { t.moves = append(t.moves, took) })
}

func (t *peakTable) run(u bottest.User, command string) {
	t.awaitAnswer(t.Discord.Run(u, t.channel, command))
}

func (t *peakTable) press(u bottest.User, action game.Action) {
	if t.running.Err() == nil {
		control, _ := controlFor(t.newest, action)
		t.awaitAnswer(t.Discord.Click(u, t.newest, control.ID))
	}
}

func (t *peakTable) awaitAnswer(in *fakediscord.Interaction, err error) {
	if err != nil {
		t.T.Errorf("a player cannot act on %q: %v", t.newest.Content, err)
		return
	}
	select {
	case <-in.Answered:
	case <-t.running.Done():
	}
}

// await waits until the newest public message passes a test. It returns false if the peak ends first.
func (t *peakTable) await(test func(bottest.Message) bool) bool {
	for t.running.Err() == nil {
		m, _, changed := t.Discord.Newest(t.channel, func(m bottest.Message) bool { return m.Only == "" })
		if test(m) {
			t.newest = m
			return true
		}
		select {
		case <-changed:
		case <-t.running.Done():
		}
	}
	return false
}

func offers(action game.Action) func(bottest.Message) bool {
	return func(m bottest.Message) bool {
		_, isOffered := controlFor(m, action)
		return isOffered
	}
}
