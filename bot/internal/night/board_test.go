package night_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/fakediscord"
)

// hurryUntil ends each heat after one short round, until the main channel has a message with the words.
func (p *party) hurryUntil(words string) {
	p.T.Helper()
	p.isHasty = true
	for range 200 {
		if _, found := p.find(words); found {
			return
		}
		if len(p.games()) > 0 && p.Offers("End this heat") {
			p.Press(p.host, "End this heat")
		}
		p.step()
	}
	p.T.Fatalf("no message said %q", words)
}

func TestADeletedBoardIsPostedAgainWhenItNextChanges(t *testing.T) {
	t.Parallel()
	p := newParty(t, 3, "")
	p.ExpectedRefusals = []int{bottest.UnknownMessage}
	p.Discord.DeleteMessage(p.Live())
	p.Run(p.host, "/liarscard join")

	p.playFor(15 * time.Second)
	p.Want(p.Live().Content, "Signed up (4)")
}

func TestABoardThatAFilterRefusesIsSentWithMentionsThatPingNobody(t *testing.T) {
	t.Parallel()
	p := newParty(t, 4, "")
	p.ExpectedRefusals = []int{bottest.BlockedByAutoMod}
	rude := p.people[0]
	p.Discord.Filter(rude.Name)
	p.start()

	board := p.Live()
	p.Want(board.Content, "Heat 1 of 3", "<@"+rude.ID+"> 0")
	if len(board.Pings) > 0 {
		t.Errorf("the scoreboard pings %v", board.Pings)
	}
}

func TestAWinIsCountedOnceThoughItsMessageIsTriedAgain(t *testing.T) {
	t.Parallel()
	p := newParty(t, 4, "")
	p.ExpectedRefusals = []int{http.StatusServiceUnavailable}
	p.start()
	p.hurryUntil("The final.")
	final := p.games()[0]
	p.runAt(final, 0, "/liarscard leave")

	p.Outage(bottest.IsChannelPost)
	p.Want(p.playFor(5*time.Second), "!champion of the night")
	p.Discord.Intercept(nil)
	p.playUntil("champion of the night")
	p.Want(p.Run(p.at(final, 1), "/liarscard stats"), "Game nights won: 1")
}

func TestTheLongestBoardIsOneMessage(t *testing.T) {
	t.Parallel()
	for _, language := range []string{"en", "es", "pt-BR"} {
		oneThread := func(_ *bottest.Harness, opts *fakediscord.Options) { opts.ThreadsPerWindow = 1 }
		p := partyAt(bottest.New(t, oneThread))
		p.ExpectedRefusals = []int{http.StatusTooManyRequests}
		p.Run(p.Manager(), "/liarsadmin settings language:"+language)
		p.Run(p.host, "/liarscard night")
		for i := range 60 {
			p.Run(p.User(fmt.Sprint(strings.Repeat("*", 30), i)), "/liarscard join")
		}
		p.playFor(10 * time.Second)
		signUp := p.Live()
		p.Settle(p.Discord.Click(p.host, signUp, signUp.Controls()[2].ID))
		p.playFor(10 * time.Second)

		for _, m := range p.posts(p.Channel) {
			isStarter := len(m.Content) < len("Table 123")
			if !isStarter && (m.FirstControl == "" || !strings.HasPrefix(m.Content, "**")) {
				t.Errorf("this is part of a board:\n%s", m.Content)
			}
		}
	}
}
