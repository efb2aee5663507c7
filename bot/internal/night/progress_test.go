package night_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
)

func TestNightsOfEverySizeEndWithOneChampion(t *testing.T) {
	t.Parallel()
	for _, size := range []int{4, 5, 6, 11, 14, 60} {
		t.Run(fmt.Sprint(size), func(t *testing.T) {
			t.Parallel()
			// Some of the people come late, as far as the night can start without them.
			p := newParty(t, max(4, size-2), "minutes:3")
			leaver, sleeper, troll := p.people[0], p.people[1], p.people[2]
			p.Discord.Edit(func() { p.people[3].ClosedDMs = true })
			p.ExpectedRefusals = []int{bottest.DMsClosed}
			p.silent[sleeper.ID] = true
			p.start()
			p.Press(p.host, "Leave")

			p.playFor(time.Minute)
			for len(p.people) < size {
				p.arrive()
			}
			p.Press(leaver, "Leave")

			p.playUntil("Heat 2 of 3")
			p.Want(p.Press(leaver, "Join"), "You're in")
			p.Run(p.Manager(), "/liarsadmin ban "+troll.Name)

			call := p.playUntil("The final.")
			finalists := 4
			if size <= 5 {
				finalists = 2
			}
			if len(call.Pings) != finalists || slices.Contains(call.Pings, troll.ID) {
				t.Errorf("the finalists are %v", call.Pings)
			}
			gone := call.Pings[0]
			p.silent[gone] = true

			last := p.finish()
			champion, _, _ := strings.Cut(last, "\n")
			p.Want(champion, "!"+p.Names[gone], "!"+sleeper.Name)
			p.Want(last, "🥇", "🥈", "!"+troll.Name)
			if want := (size + 4) / 5; len(p.threads()) > want {
				t.Errorf("%d threads were made for %d tables", len(p.threads()), want)
			}
		})
	}
}

func median[T int | time.Duration](values []T) T {
	return slices.Sorted(slices.Values(values))[len(values)/2]
}

func TestADefaultNightOfFourteenKeepsEveryoneBusyAndEndsOnTime(t *testing.T) {
	t.Parallel()
	p := newParty(t, 14, "")
	p.tick = time.Second
	signUp, _ := p.find("About")
	promised := time.Duration(bottest.Numbers(`About (\d+) minutes`, signUp.Content)[0]) * time.Minute
	began := p.World.Now()
	p.start()
	p.finish()

	// Each player waits from the end of their last round in one heat until their first deal in the next.
	var waits []time.Duration
	lastPlayed, heatOf := map[string]time.Time{}, map[string]int{}
	seen, _ := p.Discord.Seen(nil)
	for _, m := range seen {
		heat := bottest.Numbers(`\*\*Heat (\d), round`, m.Content)
		for _, u := range p.people {
			switch {
			case heat != nil && strings.Contains(m.Content, u.Name) && heat[0] > heatOf[u.ID]:
				heatOf[u.ID] = heat[0]
				if heat[0] > 1 {
					waits = append(waits, m.At.Sub(lastPlayed[u.ID]))
				}
			case strings.Contains(m.Content, "> "+u.Name+":"):
				lastPlayed[u.ID] = m.At
			}
		}
	}

	last, _ := p.find("champion of the night")
	took := last.At.Sub(began)
	moves := slices.Collect(maps.Values(p.moves))
	t.Logf("moves: median %d, fewest %d; median wait %v; %v against %v; %d messages in the channel",
		median(moves), slices.Min(moves), median(waits), took, promised, len(p.posts(p.Channel)))

	if len(moves) != 14 || median(moves) < 18 || slices.Min(moves) < 10 {
		t.Errorf("the players made %v moves in the heats", moves)
	}
	if len(waits) != 28 || median(waits) >= 2*time.Minute {
		t.Errorf("the waits between heats were %v", waits)
	}
	if (took - promised).Abs() > promised/4 {
		t.Errorf("it took %v, and the sign-up said %v", took, promised)
	}
}

func TestALatecomerTakesTheSmallestTableOrWaitsAndIsToldWhy(t *testing.T) {
	t.Parallel()
	p := newParty(t, 9, "")
	p.start()
	late, answer := p.arrive()
	p.Want(answer, "Your table is #Table 2", "pings "+late.Name)

	later, answer := p.arrive()
	p.Want(answer, "waiting for a table. Every table is full")
	p.Want(p.playFor(10*time.Second), "Waiting: "+later.Name)
	p.Want(p.playFor(4*time.Minute), late.Name+" 0", "!pings "+later.Name)

	p.Want(p.Press(p.people[0], "End this heat"), "That is for the host")
	p.Run(p.host, "/liarscard table")
	ownCopy := p.PrivateScreen(p.host)
	p.Press(p.host, "End this heat")
	p.playUntil("Heat 2 of 3")
	p.Want(p.Transcribe(""), "has finished heat 1", "#Table 3", "@"+later.Name)
	p.Want(p.PressOn(p.host, ownCopy, "End this heat"), "That heat is over")
}

func TestAPlayerLeftAloneMovesToAnotherTable(t *testing.T) {
	t.Parallel()
	p := newParty(t, 6, "")
	p.start()
	first := p.games()[0]
	p.Press(p.at(first, 1), "Leave")
	leaving := p.in(p.threads()[0], func() string { return p.Run(p.at(first, 2), "/liarscard leave") })
	p.Want(leaving, "That counts as a loss")

	alone := p.at(first, 0)
	p.Want(p.playFor(3*time.Minute), "#Table 2, pings "+alone.Name, p.at(first, 2).Name+" −1 (sitting out)")
	if games := p.games(); len(games) > 1 {
		t.Errorf("%d tables are playing", len(games))
	}
}

func TestWhoeverTimesOutCanJoinAgainDuringThatRound(t *testing.T) {
	t.Parallel()
	p := newParty(t, 5, "")
	p.start()
	sleeper := p.at(p.games()[0], 1)
	p.silent[sleeper.ID] = true
	p.Want(p.playFor(65*time.Second), sleeper.Name+" ran out of time", "**Join**")

	p.silent[sleeper.ID] = false
	p.Press(sleeper, "Join")
	p.Want(p.playFor(4*time.Minute), "round 2.** "+sleeper.Name)
}

func TestANightWithOnePlayerLeftHasNoChampion(t *testing.T) {
	t.Parallel()
	p := newParty(t, 4, "")
	p.start()
	for _, u := range p.people[1:] {
		p.Press(u, "Leave")
	}
	p.playUntil("Fewer than two players")
	p.Want(p.Run(p.host, "/liarscard start"), "Aboard")
}

func TestAfterAnOutageTheHeatHasTheTimeThatItHadLeft(t *testing.T) {
	t.Parallel()
	p := newParty(t, 4, "")
	p.start()
	p.playFor(3 * time.Minute)
	p.Want(p.Restart(5*time.Hour), "Heat 1 of 3", "It ends in 5m0s")
	p.Want(p.playFor(4*time.Minute+50*time.Second), "!being finished", "!Heat 2", "!ran out of time")
	p.playFor(20 * time.Second)
	board, _ := p.find("Heat 1 of 3")
	p.Want(board.Content, "being finished")
}

func TestTheScoreboardIsEditedAtMostOnceInTenSeconds(t *testing.T) {
	t.Parallel()
	p := newParty(t, 4, "")
	p.tick = time.Second
	p.start()
	for range 30 {
		p.arrive()
		p.step()
	}
	if edits := p.Live().Edits; edits != 3 {
		t.Errorf("it was edited %d times in 30 seconds", edits)
	}
}

func TestThreeLatecomersGetATableOfTheirOwn(t *testing.T) {
	t.Parallel()
	p := newParty(t, 5, "")
	p.start()
	p.arrive()
	p.arrive()
	p.Want(p.playFor(20*time.Second), "!#Table 2")
	_, answer := p.arrive()
	p.Want(answer+p.playFor(10*time.Second), "#Table 2, pings P05 P06 P07", "Heat 1, round 1.")
}
