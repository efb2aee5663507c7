package night_test

import (
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/fakediscord"
)

func TestALostThreadCostsNobodyALoss(t *testing.T) {
	t.Parallel()
	losses := map[string]func(*fakediscord.Server, *fakediscord.Channel){
		"deleted":         func(s *fakediscord.Server, c *fakediscord.Channel) { s.DeleteChannel(c, true) },
		"deleted unheard": func(s *fakediscord.Server, c *fakediscord.Channel) { s.DeleteChannel(c, false) },
		"locked":          func(s *fakediscord.Server, c *fakediscord.Channel) { s.LockThread(c, true) },
		"locked unheard":  func(s *fakediscord.Server, c *fakediscord.Channel) { s.LockThread(c, false) },
	}
	for name, lose := range losses {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := newParty(t, 5, "minutes:3")
			p.ExpectedRefusals = []int{bottest.UnknownChannel, bottest.ThreadLocked}
			p.start()
			first := p.threads()[0]
			if name == "deleted" || name == "locked" {
				// The player to move has had their warning, so only Discord's news can save them.
				p.silent[p.at(p.games()[0], 1).ID] = true
				p.Want(p.playFor(50*time.Second), "20 seconds left")
				clear(p.silent)
			}
			lose(p.Discord, first)
			if name == "deleted" || name == "locked" {
				isNew := func(c *fakediscord.Channel) bool { return c != first }
				p.Await("a new thread", func() bool { return slices.ContainsFunc(p.threads(), isNew) })
			}

			p.Want(p.playFor(80*time.Second), "This is your table", "has no result", "!ran out of time")
			if games := p.games(); len(games) != 1 || games[0].Venue.Channel.String() == first.ID {
				t.Errorf("the games are %v", games)
			}
			p.WantRecords("")
			p.finish()
		})
	}
}

func TestARefusedThreadHoldsUpNoOtherTable(t *testing.T) {
	t.Parallel()
	p := newParty(t, 12, "", func(_ *bottest.Harness, opts *fakediscord.Options) { opts.ThreadsPerWindow = 2 })
	p.ExpectedRefusals = []int{http.StatusTooManyRequests}

	p.Want(p.start(), "Heat 1 of 3", "Waiting: ", "Discord won't let me make another thread yet")
	p.playFor(3 * time.Minute)
	for _, game := range p.games() {
		if len(game.Players) != 5 {
			t.Errorf("a table has %d players, while others wait", len(game.Players))
		}
	}
	p.Want(p.Run(p.host, "/shuffle solo decider"), "#games")
}

func TestANightWithNoThreadsWaitsForThePermissionAndThenGivesUp(t *testing.T) {
	t.Parallel()
	for _, isGranted := range []bool{true, false} {
		p := newParty(t, 4, "minutes:3")
		p.ExpectedRefusals = []int{bottest.MissingPermissions}
		p.Discord.Edit(func() { p.Channel.BotMay &^= fakediscord.CreateThreads })
		p.Want(p.start(), "I need **Create Public Threads**")
		p.Want(p.playFor(10*time.Minute), "!Heat 2")

		if isGranted {
			p.Discord.Edit(func() { p.Channel.BotMay |= fakediscord.CreateThreads })
			p.finish()
		} else {
			p.playUntil("I couldn't get a thread")
			p.WantRecords("")
		}
	}
}

func TestANightWhoseChannelIsDeletedLeavesNothingBehind(t *testing.T) {
	t.Parallel()
	p := newParty(t, 6, "")
	p.ExpectedRefusals = []int{bottest.UnknownChannel}
	p.start()
	p.Discord.DeleteChannel(p.Channel, false)
	p.playFor(3 * time.Minute)
	if nights := p.Bot.Shards()[0].Nights.Count(); nights != 0 || p.OpenGames() != 0 {
		t.Errorf("%d nights and %d games are left", nights, p.OpenGames())
	}
	p.WantRecords("")
}

func TestNobodyIsLeftAloneAtATableWithNoThread(t *testing.T) {
	t.Parallel()
	p := newParty(t, 11, "minutes:3", func(_ *bottest.Harness, opts *fakediscord.Options) { opts.ThreadsPerWindow = 2 })
	p.ExpectedRefusals = []int{http.StatusTooManyRequests}
	p.start()
	p.playFor(20 * time.Second)
	board, _ := p.find("Heat 1 of 3")
	if waiting := regexp.MustCompile(`Waiting: P\d+ and P\d+\.`); !waiting.MatchString(board.Content) {
		t.Errorf("the board says %s", board.Content)
	}
}

func TestAPermissionThatIsMissingForAWhileCostsNoThread(t *testing.T) {
	t.Parallel()
	p := newParty(t, 4, "")
	p.ExpectedRefusals = []int{bottest.MissingPermissions}
	p.start()
	p.silent[p.at(p.games()[0], 1).ID] = true
	p.Discord.Edit(func() { p.Channel.BotMay &^= fakediscord.SendInThreads })
	p.Want(p.playFor(3*time.Minute), "**Send Messages in Threads**", "!ran out of time")

	clear(p.silent)
	p.Discord.Edit(func() { p.Channel.BotMay |= fakediscord.SendInThreads })
	p.Want(p.playFor(70*time.Second), "has no result", "round 2.")
	if threads := p.threads(); len(threads) != 1 {
		t.Errorf("%d threads were made", len(threads))
	}
	p.WantRecords("")
}

func TestThoseWhoWaitForAThreadInTheLastHeatCanReachTheFinal(t *testing.T) {
	t.Parallel()
	p := newParty(t, 10, "minutes:3")
	p.ExpectedRefusals = []int{bottest.MissingPermissions, bottest.UnknownChannel}
	p.start()
	p.playUntil("Heat 3 of 3")
	p.Discord.Edit(func() { p.Channel.BotMay &^= fakediscord.CreateThreads })
	p.playFor(10 * time.Second)
	p.Discord.DeleteChannel(p.threads()[0], false)

	call := p.playUntil("The final.")
	_, standings, _ := strings.Cut(call.Content, "\n")
	p.Want(p.Names[call.Pings[0]], standings[:len("P00")])
}
