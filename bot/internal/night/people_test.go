package night_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
)

func (p *party) forget(u bottest.User) {
	p.T.Helper()
	p.Run(u, "/liarsbot forget")
	p.Want(p.Press(u, "Erase my records"), "are erased")
	p.Want(fmt.Sprint(p.Files("guilds")), "!"+u.ID, `!"`+u.Name+`"`)
}

// doubtUntil plays on while a watcher doubts every bid of 5 or more, until the main channel has the words.
func (p *party) doubtUntil(watcher bottest.User, words string) {
	for _, found := p.find(words); !found; _, found = p.find(words) {
		p.step()
		for _, thread := range p.threads() {
			m, _, _ := p.Discord.Newest(thread, bottest.IsLive)
			call, isOffered := bottest.Labelled(m, "Liar!")
			if bids := bottest.Numbers(`\*\*(\d+) `, m.Content); isOffered && bids[len(bids)-1] >= 5 {
				p.Settle(p.Discord.Click(watcher, m, call.ID))
			}
		}
	}
}

func TestErasureCoversANightInProgressAndNightsWon(t *testing.T) {
	t.Parallel()
	p := newParty(t, 6, "minutes:3")
	watcher := p.User("Watcher")
	p.start()
	p.doubtUntil(watcher, "Heat 2 of 3")
	p.Want(fmt.Sprint(p.Files("guilds/"+p.Guild+"/nights")), watcher.ID)

	p.playFor(20 * time.Second)
	for _, u := range []bottest.User{watcher, p.host, p.people[0]} {
		p.forget(u)
	}
	p.playUntil("The final.")
	last := p.playUntil("champion of the night").Content

	isChampion := func(u bottest.User) bool { return strings.Contains(last, u.Name+" is the champion") }
	champion := p.people[slices.IndexFunc(p.people, isChampion)]
	p.Crash()
	p.EndSeason(p.Manager())
	p.Want(p.Run(champion, "/liarscard stats"), "Game nights won: 1")
	p.forget(champion)
}

func TestTheLastMessageNamesTheSharpestEyeOfAllTheHeats(t *testing.T) {
	t.Parallel()
	p := newParty(t, 4, "minutes:3")
	watcher := p.User("Watcher")
	p.start()
	thread := p.threads()[0]
	game := p.games()[0]
	p.in(thread, func() string {
		p.Run(p.at(game, 1), "/liarscard bid 19 low")
		p.Press(watcher, "Liar!")
		return p.Press(p.at(game, 2), "Liar!")
	})
	p.Want(p.finish(), "Sharpest eye: Watcher, +1", "🥉", "**4.**")
}

func TestAPlayerWhoThrowsOutARivalCannotReachTheFinal(t *testing.T) {
	t.Parallel()
	p := newParty(t, 4, "minutes:3")
	mod, rival := p.people[0], p.people[1]
	p.Discord.Edit(func() { mod.Moderator = true })
	p.start()
	kick := func() string { return p.Run(mod, "/liarscard kick "+rival.Name) }
	p.Want(p.in(p.threads()[0], kick), "counts for nothing")
	p.Want(p.Press(rival, "Join"), "You were removed")
	p.Want(p.Run(mod, "/liarscard table"), "you can't reach the final")

	call := p.playUntil("The final.")
	if want := []string{p.people[2].ID, p.people[3].ID}; !slices.Equal(slices.Sorted(slices.Values(call.Pings)), want) {
		t.Errorf("the finalists are %v", call.Pings)
	}
	p.Want(p.finish(), "!"+mod.Name, "!"+rival.Name)
}

func TestAuthorityEndsAtAKickAndAFinalistIsKickedOnlyAtTheFinal(t *testing.T) {
	t.Parallel()
	p := newParty(t, 4, "minutes:3")
	mod := p.Moderator()
	p.people = append(p.people, p.host)
	p.Press(p.host, "Join")
	p.Run(mod, "/liarscard kick Host")
	p.Want(p.start(), "That is for the host or a moderator")
	p.Press(mod, "Start")

	finalist := p.Names[p.playUntil("The final.").Pings[0]]
	kick := func() string { return p.Run(mod, "/liarscard kick "+finalist) }
	p.Want(p.in(p.threads()[0], kick), "the final is in #games")
	p.Want(kick(), "Mod removed "+finalist)
	p.Want(p.playUntil("champion of the night").Content, "!"+finalist)
}
