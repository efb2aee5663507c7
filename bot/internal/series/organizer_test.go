package series_test

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/table"
	"liarsbot/internal/disk"
)

// pause is the time between two rounds.
const pause = 8 * time.Second

// A crew is a series of three rounds that is in the pause after its first. Ana won that
// round and Ben lost it. Since then Cleo has left, and Dev has joined.
type crew struct {
	*bottest.Harness
	ana, ben, cleo, dev bottest.User
}

func afterFirstRound(t *testing.T) crew {
	h := bottest.New(t, bottest.Paced)
	c := crew{Harness: h, ana: h.User("Ana"), ben: h.User("Ben"), cleo: h.User("Cleo"), dev: h.User("Dev")}
	h.Table("rounds:3", c.cleo, c.ben, c.ana)
	h.Run(c.ben, "/liarscard bid 15 low")
	h.Run(c.ana, "/liarscard call")
	h.Want(h.Press(c.dev, "Join"), "from round 2")
	h.Want(h.Press(c.cleo, "Leave"), "You sit out")
	return c
}

// winRound has the opener make a bid that is far too high, which the caller then calls.
func (c crew) winRound(opener, caller bottest.User) string {
	c.Run(opener, "/liarscard bid 15 low")
	return c.Run(caller, "/liarscard call")
}

// finish plays the second and third rounds, and checks that the series has counted each of the three once.
func (c crew) finish() {
	c.T.Helper()
	c.Want(c.winRound(c.ana, c.dev), "After 2 of 3", "Dev +1 · Cleo 0 (sitting out) · Ana 0 · Ben −1")
	c.Want(c.Pass(pause), "Round 3 of 3")
	c.Want(c.winRound(c.dev, c.ben), "The series is over", "🥇 Cleo 0, Ben 0, Ana 0, Dev 0")
	c.WantRecords("Ana 3/1/1/0, Ben 3/1/1/0, Cleo 1/0/0/0, Dev 2/1/1/0")
	if open := c.OpenGames(); open != 0 {
		c.T.Errorf("%d games are still open", open)
	}
}

func (c crew) recordFiles() []string {
	return slices.Collect(maps.Keys(c.Files("guilds/" + c.Guild + "/series")))
}

// stepsToDeal counts the operations on the disk between the end of the pause and the posting of the next round.
func stepsToDeal(t *testing.T) int {
	c := afterFirstRound(t)
	before := c.Disk.Steps()
	c.Pass(pause)
	return c.Disk.Steps() - before
}

// devsHand matches a hand that was sent to Dev, who joins for the second round.
var devsHand = regexp.MustCompile(`DM to Dev\n.*\n *(Your hand.*)`)

// wantDealtOnce checks that Dev has been sent a hand, and never two different ones.
func (c crew) wantDealtOnce() {
	c.T.Helper()
	hands := map[string]bool{}
	for _, match := range devsHand.FindAllStringSubmatch(c.Transcript.String(), -1) {
		hands[match[1]] = true
	}
	if len(hands) != 1 {
		c.T.Errorf("Dev was sent %d different hands:\n%s", len(hands), c.Transcript.String())
	}
}

func TestAKillAtAnyWriteBetweenRoundsLosesNoRoundAndDealsNoneTwice(t *testing.T) {
	t.Parallel()
	steps := stepsToDeal(t)
	if steps < 15 {
		t.Fatalf("dealing a round took only %d steps, so this test would miss some of its writes", steps)
	}
	for step := range steps + 1 {
		t.Run(fmt.Sprint(step), func(t *testing.T) {
			t.Parallel()
			c := afterFirstRound(t)
			killAt := c.Disk.Steps() + step
			c.Disk.FailWhen(func(step int) bool { return step >= killAt })
			c.Pass(pause)
			c.Crash()
			if open := len(c.Bot.Shards()[0].Tables.InScope(bottest.ID(c.Guild))); open != 1 {
				t.Errorf("the series has %d open games", open)
			}
			c.Pass(pause)
			c.Pass(10 * time.Second)
			c.wantDealtOnce()
			c.finish()
		})
	}
}

func TestOneFailedWriteBetweenRoundsOnlyDelaysTheNext(t *testing.T) {
	t.Parallel()
	for step := range stepsToDeal(t) {
		t.Run(fmt.Sprint(step), func(t *testing.T) {
			t.Parallel()
			c := afterFirstRound(t)
			failAt := c.Disk.Steps() + step
			c.Disk.FailWhen(func(step int) bool { return step == failAt })
			c.Pass(pause)
			c.Pass(10 * time.Second)
			c.Pass(20 * time.Second)
			c.wantDealtOnce()
			c.finish()
		})
	}
}

func TestAJoinThatFailsIsNotKept(t *testing.T) {
	t.Parallel()
	failed := 0
	for step := range 16 {
		h := bottest.New(t, bottest.Paced)
		ana, ben, cleo := h.User("Ana"), h.User("Ben"), h.User("Cleo")
		h.Table("rounds:2", ana, ben)
		h.WinRound(ben, ana)

		failAt := h.Disk.Steps() + step
		h.Disk.FailWhen(func(step int) bool { return step == failAt })
		joined := strings.Contains(h.Press(cleo, "Join"), "from round 2")
		h.Disk.FailWhen(func(int) bool { return false })
		h.Restart(0)
		if dealt := strings.Contains(h.Pass(pause), "DM to Cleo"); dealt != joined {
			t.Errorf("step %d: Cleo joined: %t, and was dealt in: %t", step, joined, dealt)
		}
		if !joined {
			failed++
		}
	}
	if failed < 5 {
		t.Errorf("only %d joins failed", failed)
	}
}

func TestALostRecordIsRebuiltFromTheRounds(t *testing.T) {
	t.Parallel()
	c := afterFirstRound(t)
	c.Pass(pause)
	c.Stop()
	c.Must(c.Disk.Remove(c.recordFiles()[0]))
	c.Start()
	c.finish()
}

func TestADamagedRecordIsNamedAndHoldsUpOnlyItsOwnSeries(t *testing.T) {
	t.Parallel()
	c := afterFirstRound(t)
	c.Pass(pause)
	round, name := c.Live(), c.recordFiles()[0]
	intact := c.Files("guilds")[name]

	c.Put(name, `{"format": 1, "data": {"sco`)
	c.Restart(0)
	c.Want(c.Log.String(), name)
	c.Want(c.PressOn(c.ana, round, "My hand"), "can't read", name)
	c.Want(c.Run(c.ana, "/shuffle draw"), "Liar's Shuffle")
	c.Run(c.ana, "/shuffle stop")

	c.Put(name, intact)
	c.Restart(0)
	c.finish()
}

func TestARecordIsKeptAsLongAsItsLastRound(t *testing.T) {
	t.Parallel()
	c := afterFirstRound(t)
	sweepAfter := func(d time.Duration) int {
		c.Advance(d)
		c.Bot.Shards()[0].Tables.Sweep(t.Context())
		return len(c.recordFiles())
	}
	c.Pass(pause)
	if sweepAfter(0) != 1 {
		t.Error("the record of a series in play was deleted")
	}
	c.finish()
	if sweepAfter(table.KeptAfterEnding-time.Second) != 1 {
		t.Error("the record was deleted before its last round")
	}
	if sweepAfter(time.Minute) != 0 {
		t.Error("the record outlived its last round")
	}
}

func TestForgettingErasesAPlayerFromASeries(t *testing.T) {
	t.Parallel()
	moments := map[string]func(crew){
		"between rounds":         func(crew) {},
		"in a round without her": func(c crew) { c.Pass(pause) },
		"after the end": func(c crew) {
			c.Pass(pause)
			c.finish()
		},
	}
	for name, reach := range moments {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c := afterFirstRound(t)
			reach(c)
			c.Run(c.cleo, "/liarsbot forget")
			c.Press(c.cleo, "Erase my records")
			c.Want(fmt.Sprint(c.Files("guilds")), "!"+c.cleo.ID, "!Cleo")

			// The record in memory must lack her too, or its next save would bring her back.
			c.Pass(pause)
			c.winRound(c.ana, c.dev)
			c.Pass(pause)
			c.Want(fmt.Sprint(c.Files("guilds")), "!"+c.cleo.ID, "!Cleo")
		})
	}
}

// killWhileSavingRecord leaves what a kill leaves if it comes just before a series' first record is given its name.
func (c crew) killWhileSavingRecord() {
	name := c.recordFiles()[0]
	c.Stop()
	c.Must(c.Disk.Rename(name, name+disk.Unfinished))
	c.Start()
}

func TestAnUnfinishedRecordIsErasedToo(t *testing.T) {
	t.Parallel()
	erasers := map[string]func(crew){
		"by forgetting": func(c crew) {
			c.Run(c.ana, "/liarsbot forget")
			c.Press(c.ana, "Erase my records")
		},
		"by time": func(c crew) {
			c.Advance(table.KeptAfterEnding + time.Minute)
			c.Bot.Shards()[0].Tables.Sweep(c.T.Context())
		},
	}
	for name, erase := range erasers {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c := afterFirstRound(t)
			c.killWhileSavingRecord()
			c.Want(c.Run(c.Moderator(), "/liarscard stop"), "stopped the series")
			erase(c)
			c.Want(fmt.Sprint(c.Files("guilds/"+c.Guild+"/series")), "!"+c.ana.ID)
		})
	}
}

func TestAMendedSeriesLeavesAChannelOneTable(t *testing.T) {
	t.Parallel()
	c := afterFirstRound(t)
	name := c.recordFiles()[0]
	intact := c.Files("guilds")[name]
	c.Put(name, `{"format": 1, "data": {"sco`)
	c.Restart(0)
	c.Table("", c.ana, c.ben)

	c.Put(name, intact)
	c.Want(c.Restart(0)+c.Pass(10*time.Second), "The series is over", "!Round 2")
	if open := c.OpenGames(); open != 1 {
		t.Errorf("the channel has %d open games", open)
	}
}
