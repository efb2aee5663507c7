package bot_test

import (
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/table"
	"liarsbot/internal/disk/disktest"
	"liarsbot/internal/heavy"
	"liarsbot/internal/proof"
	"liarsbot/storage"
)

// These tests hold up one slow request, and play a whole game meanwhile. They measure no time: a game that waited for
// the request would never end. BenchmarkWaits does the measuring, for every request.

// slowAsker makes the slow request. The next two ids have played in the same games.
const slowAsker chat.ID = 1001

// A waitingRoom is a server with one past season, and one finished game in the current season.
type waitingRoom struct {
	*bottest.Offline
	t        *testing.T
	gate     *disktest.Gate
	finished chat.ID
}

// roomsMade gives each room its own deals, since the bot does not search again for a move that it has graded.
var roomsMade atomic.Uint32

func newWaitingRoom(t *testing.T) *waitingRoom {
	gate := &disktest.Gate{FS: disktest.New()}
	world := bottest.OfflineWorld(storage.On(gate))
	world.Hurried = true
	secret := proof.Secret{2, byte(roomsMade.Add(1))}
	world.Secret = func() proof.Secret { return secret }
	room := &waitingRoom{Offline: bottest.NewOffline(t, world), t: t, gate: gate}

	room.play(slowAsker, 3)
	if _, err := room.Store.EndSeason(bottest.OfflineGuild, 1); err != nil {
		t.Fatal(err)
	}
	room.finished = room.play(slowAsker, 3)
	room.Store = storage.On(gate)
	room.Reload()
	return room
}

func (room *waitingRoom) play(host chat.ID, seats int) chat.ID {
	venue := chat.Venue{Scope: bottest.OfflineGuild, Channel: bottest.OfflineChannel}
	return playToTheEnd(room.Offline, venue, "round", host, seats)
}

// ask makes a manager's request in a channel of its own.
func (room *waitingRoom) ask(in chat.Interaction) {
	in.Venue = chat.Venue{Scope: bottest.OfflineGuild, Channel: bottest.OfflineChannel + 1}
	in.User = chat.User{ID: slowAsker, Name: "Ana"}
	in.UserMay = chat.ManageServer
	room.Router.Handle(&in)
}

// wantGameDuring starts a request, waits until it is held up, and plays a game. Then it lets the request finish.
func (room *waitingRoom) wantGameDuring(request func(), isHeldUp func() bool, release func(), host chat.ID) {
	var asking, playing sync.WaitGroup
	asking.Go(request)
	defer playing.Wait()
	defer asking.Wait()
	defer release()
	room.await("the request to be held up", isHeldUp)

	ended := make(chan struct{})
	playing.Go(func() {
		defer close(ended)
		room.play(host, 2)
	})
	room.await("the game to end", isClosed(ended))
}

func (room *waitingRoom) await(what string, done func() bool) {
	deadline := time.Now().Add(bottest.Patience)
	for !done() {
		if time.Now().After(deadline) {
			room.t.Fatal("gave up waiting for " + what)
		}
		time.Sleep(time.Millisecond)
	}
}

func isClosed(c <-chan struct{}) func() bool {
	return func() bool {
		select {
		case <-c:
			return true
		default:
			return false
		}
	}
}

func pressed(c game.Control) chat.Interaction { return chat.Interaction{Control: c.String()} }

func TestNoGameWaitsForAnotherRequestsFiles(t *testing.T) {
	t.Parallel()
	asking := func(in chat.Interaction) func(*waitingRoom) {
		return func(room *waitingRoom) { room.ask(in) }
	}
	pastSeason := asking(bottest.Typed("liarscard leaderboard", "season", "1"))
	forget := asking(pressed(game.Control{Kind: game.General, Action: "forget"}))
	endSeason := asking(pressed(game.Control{Kind: "liarsadmin", Action: "end_season", Arg: "2"}))
	rematch := func(room *waitingRoom) {
		room.ask(pressed(game.Control{Kind: "liarscard", Game: room.finished, Action: game.Rematch}))
	}

	cases := []struct {
		name    string
		request func(*waitingRoom)
		call    disktest.Call
		file    string
	}{
		{"a past season is read", pastSeason, disktest.Reading, "seasons/1.json"},
		{"forget searches a season", forget, disktest.Reading, "seasons/1.json"},
		{"forget rewrites a season", forget, disktest.Creating, "seasons/1.json"},
		{"forget rewrites the tallies", forget, disktest.Creating, "tallies.json"},
		{"forget searches the index", forget, disktest.Reading, "index.jsonl"},
		{"an ended season is written", endSeason, disktest.Creating, "seasons/2.json"},
		{"the next season is written", endSeason, disktest.Creating, "tallies.json"},
		{"a rematch reads the old game", rematch, disktest.Reading, ".json"},
		{"a rematch searches the index", rematch, disktest.Reading, "index.jsonl"},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			room := newWaitingRoom(t)
			reached, release := room.gate.Hold(c.call, c.file)
			room.wantGameDuring(func() { c.request(room) }, isClosed(reached), release, slowAsker+1)
		})
	}
}

// The rematch has read the old game, and is held up at the index, while one of that game's players is erased.
func TestARematchThatOverlapsAnErasureLeavesThePlayerOut(t *testing.T) {
	t.Parallel()
	const leaver = slowAsker + 2
	room := newWaitingRoom(t)
	reached, release := room.gate.Hold(disktest.Reading, "index.jsonl")
	var asking sync.WaitGroup
	asking.Go(func() { room.ask(pressed(game.Control{Kind: "liarscard", Game: room.finished, Action: game.Rematch})) })
	<-reached
	room.Do(leaver, pressed(game.Control{Kind: game.General, Action: "forget"}))
	release()
	asking.Wait()

	venue := chat.Venue{Scope: bottest.OfflineGuild, Channel: bottest.OfflineChannel + 1}
	lobby := room.Tables.InChannel(table.Request{Kind: "liarscard", Venue: venue})[0]
	if len(lobby.Players) != 2 || lobby.SeatOf(leaver) >= 0 {
		t.Errorf("the rematch seats %+v", lobby.Players)
	}
}

// stopHeavyWork takes every turn that package heavy has to give, until release is called.
func stopHeavyWork() (release func()) {
	released := make(chan struct{})
	var started sync.WaitGroup
	for range max(1, runtime.GOMAXPROCS(0)/2) {
		started.Add(1)
		go heavy.Do(func() {
			started.Done()
			<-released
		})
	}
	started.Wait()
	return func() { close(released) }
}

// isWaitingToSearch reports whether a request is in package heavy.
func isWaitingToSearch() bool {
	stacks := make([]byte, 1<<20)
	stacks = stacks[:runtime.Stack(stacks, true)]
	for stack := range strings.SplitSeq(string(stacks), "\n\n") {
		if strings.Contains(stack, "heavy.Do") && strings.Contains(stack, "(*Router).Handle") {
			return true
		}
	}
	return false
}

// This test is not parallel, because it stops the heavy work of the whole process. The player who searches also plays
// the game, so that the game needs that player's file.
func TestNoGameWaitsForASearch(t *testing.T) {
	// lastButton opens a private game, and returns the last button in one row of its first screen.
	lastButton := func(command string, row int) func(*waitingRoom) game.Control {
		return func(room *waitingRoom) game.Control {
			screen, _ := room.Do(slowAsker, bottest.Typed(command))
			buttons := screen.Rows[row].Buttons
			control, _ := game.ParseControl(buttons[len(buttons)-1].ID)
			return control
		}
	}
	const bidRow, hintRow = 0, 2

	searches := map[string]func(*waitingRoom) game.Control{
		"daily":         lastButton("liarscard daily", bidRow),
		"practice":      lastButton("liarscard practice", bidRow),
		"practice hint": lastButton("liarscard practice", hintRow),
		"review": func(room *waitingRoom) game.Control {
			return game.Control{Game: room.finished, Action: "review"}
		},
		"hint": func(room *waitingRoom) game.Control {
			venue := chat.Venue{Scope: bottest.OfflineGuild, Channel: bottest.OfflineChannel + 1}
			for _, in := range []chat.Interaction{
				bottest.Typed("liarscard start", "computers", "1", "level", "easy"),
				bottest.Typed("liarscard deal"),
			} {
				in.Venue = venue
				room.Do(slowAsker, in)
			}
			practice := room.Tables.InChannel(table.Request{Kind: "liarscard", Venue: venue})[0]
			return game.Control{Game: practice.ID, Action: "hint"}
		},
	}
	for name, prepare := range searches {
		t.Run(name, func(t *testing.T) {
			room := newWaitingRoom(t)
			control := prepare(room)
			control.Kind = "liarscard"
			room.wantGameDuring(func() { room.ask(pressed(control)) }, isWaitingToSearch, stopHeavyWork(), slowAsker)
		})
	}
}

func TestTheSweepCompactsALargeServer(t *testing.T) {
	t.Parallel()
	room := newWaitingRoom(t)
	// The currency makes one line of the log too long for the end of a game to compact.
	long := storage.Result{Game: 1, Kind: "liarscard", Currency: strings.Repeat("x", 1<<20)}
	if err := room.Store.Settle(bottest.OfflineGuild, long); err != nil {
		t.Fatal(err)
	}

	room.Tables.Sweep(t.Context())

	if _, err := room.gate.Stat("guilds/" + chat.ID(bottest.OfflineGuild).String() + "/results.jsonl"); err == nil {
		t.Error("the log is still there")
	}
}
