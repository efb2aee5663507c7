package night_test

import (
	"flag"
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/fakediscord"
)

var killEvery = flag.Int("kill-every", 17, "cut the power at every nth step of a night's writes; 1 tries them all")

const (
	codeThreadArchived = 50083
)

// A killedParty plays a night of one round a heat, on a disk that fails for good at one step.
type killedParty struct {
	*party
	// killAt is that step. The power is cut as soon as the party has seen it pass.
	killAt int
}

// survive does something, and does it again after the restart if the power was cut meanwhile.
func (k *killedParty) survive(do func()) {
	do()
	if k.Disk.Steps() >= k.killAt {
		k.killAt = math.MaxInt
		k.Crash()
		do()
	}
}

// press uses a button on the newest message that has it, if there is one.
func (k *killedParty) press(u bottest.User, label string) {
	k.survive(func() {
		if m := k.Live(); k.Offers(label) {
			button, _ := bottest.Labelled(m, label)
			k.Settle(k.Discord.Click(u, m, button.ID))
		}
	})
}

// playShortNight returns how many steps its writes took.
func playShortNight(t *testing.T, killAt int) int {
	h := bottest.New(t, func(h *bottest.Harness, _ *fakediscord.Options) {
		h.ExpectedRefusals = []int{bottest.ThreadExists, codeThreadArchived, bottest.UnknownMessage}
	})
	before := h.Disk.Steps()
	k := &killedParty{party: partyAt(h), killAt: before + killAt}
	k.isHasty = true
	k.tick = moveTime
	h.Disk.FailWhen(func(step int) bool { return step >= before+killAt })

	k.survive(func() { k.Run(k.host, "/liarscard night") })
	for i := range 4 {
		k.people = append(k.people, k.User(fmt.Sprint("P", i)))
		k.press(k.people[i], "Join")
	}
	k.press(k.host, "Start")

	hasChecked := false
	for range 100 {
		_, isFinal := k.find("The final.")
		if isFinal && !hasChecked {
			k.wantScoresToMatchTallies()
			hasChecked = true
		}
		if !isFinal && len(k.games()) > 0 {
			k.press(k.host, "End this heat")
		}
		k.survive(k.step)
		if k.Bot.Shards()[0].Nights.Count() == 0 {
			break
		}
	}
	steps := k.Disk.Steps() - before

	story := k.Transcribe("")
	champions := 0
	for _, m := range k.posts(k.Channel) {
		champions += strings.Count(m.Content, "champion of the night")
	}
	wins := strings.Count(fmt.Sprint(k.Files("guilds/"+k.Guild+"/players")), "nights_won")
	if champions != 1 || wins != 1 || len(k.threads()) != 1 || !k.threads()[0].Archived || !hasChecked {
		t.Errorf("%d champions, %d wins, %d threads:\n%s", champions, wins, len(k.threads()), bottest.Tail(story))
	}
	for _, tally := range k.Tallies().Players {
		if tally.Played < 3 {
			t.Errorf("%s played %d games", tally.Name, tally.Played)
		}
	}
	return steps
}

func TestAKillAtAnyWriteLosesNoRoundAndCrownsOneChampion(t *testing.T) {
	t.Parallel()
	steps := playShortNight(t, math.MaxInt32)
	t.Logf("%d steps", steps)
	for step := 1; step <= steps; step += *killEvery {
		t.Run(fmt.Sprint(step), func(t *testing.T) {
			t.Parallel()
			playShortNight(t, step)
		})
	}
}

func TestANightInAServerThatRemovedTheBotStandsStillAndIsDeleted(t *testing.T) {
	t.Parallel()
	p := newParty(t, 4, "")
	p.start()
	p.Discord.RemoveBot(p.Guild)
	p.Await("the removal", func() bool { return !p.Bot.Shards()[0].Tables.IsMember(bottest.ID(p.Guild)) })
	p.Discord.TakeCalls()

	p.Pass(time.Hour)
	p.Want(fmt.Sprint(p.Files("guilds")), "/nights/")
	p.Pass(24 * time.Hour)
	p.Want(fmt.Sprint(p.Files("guilds")), "!/nights/")
	if calls := p.GlobalCalls(); calls != 0 {
		t.Errorf("%d calls were made", calls)
	}
}

func TestAFailedReadLosesNoRound(t *testing.T) {
	t.Parallel()
	p := newParty(t, 4, "")
	p.start()
	round := p.games()[0]
	p.move(round, 1)
	p.runAt(round, 2, "/liarscard call")

	p.Disk.FailReads(true)
	p.step()
	p.Disk.FailReads(false)
	p.step()
	p.wantScoresToMatchTallies()
}

func TestANightGoesOnWhenTheClockIsSetBack(t *testing.T) {
	t.Parallel()
	p := newParty(t, 4, "minutes:3")
	p.start()
	p.playFor(time.Minute)
	lastTick := p.World.Now()
	p.Advance(-23 * time.Hour)
	p.Bot.Shards()[0].CheckClock(lastTick)
	p.playUntil("Heat 2 of 3")
}

func TestAFinalThatCannotBePostedIsGivenUp(t *testing.T) {
	t.Parallel()
	p := newParty(t, 4, "minutes:3")
	p.ExpectedRefusals = []int{bottest.MissingPermissions}
	p.start()
	p.playUntil("Heat 3 of 3")
	p.Discord.Edit(func() { p.Channel.BotMay &^= fakediscord.Send })
	p.playFor(25 * time.Minute)
	p.Discord.Edit(func() { p.Channel.BotMay |= fakediscord.Send })
	p.Want(p.playFor(2*time.Minute), "The final has no winner")
}
