package e2e_test

import (
	"fmt"
	"strings"
	"testing"
)

// takeSeat changes to another seat, and waits until the page shows the same channel or thread as that seat sees it.
func (p phone) takeSeat(name string) {
	p.T.Helper()
	p.tapOn("#seat-" + name)
	p.waitFor(`#seats [aria-pressed="true"]`, name)
}

// takeSeatToMove changes to the seat that the newest message asks for a move, and returns the seat's name.
func (p phone) takeSeatToMove() string {
	p.T.Helper()
	p.awaitBot()
	var name string
	p.Await("a player to move", func() bool {
		messages := p.screen().Messages
		if len(messages) == 0 {
			return false
		}
		newest := messages[len(messages)-1]
		name = strings.TrimPrefix(newest.LastMention, "@")
		return newest.offers(moveRoutes...)
	})
	p.takeSeat(name)
	return name
}

func TestAPhonePlaysARoundOfANightOfSixInAThread(t *testing.T) {
	t.Parallel()
	p := newPhone(t, "en-GB")
	p.tapOn(`[data-send="/liarscard night"]`)
	for _, u := range p.site.Users {
		p.takeSeat(u.Name)
		p.tapOn(`[data-control*="/enter/"]`)
		p.waitFor(newestMessage, "You're in")
	}
	p.takeSeat("Ana")
	p.sitOutPauses()
	p.waitFor("#channel", "Signed up (6)")
	p.checkScreen("night-sign-up")

	p.tapOn(`[data-control*="/start_night/"]`)
	p.awaitBot()
	p.sitOutPauses()
	p.catchUp()
	p.Want(p.text(newestMessage), "Heat 1 of 3", "#Table 1 · #Table 2")
	p.checkScreen("night-scoreboard")

	// Ana has been pinged at one table, and follows the scoreboard's link to that table.
	p.Want(p.eval(`document.querySelectorAll("[data-pings]").length == 1`), "true")
	thread := p.eval(`document.querySelector("[data-pings]").dataset.leadsTo`)
	p.tapOn(fmt.Sprintf(`%s [data-leads-to="%s"]`, newestMessage, thread))
	p.waitFor("#channel", "This is your table")
	p.Want(p.screen().Pinned, "Your hand")
	p.checkScreen("night-table")

	bidder := p.takeSeatToMove()
	p.think()
	p.script(`
		document.querySelector("#box").value = "/liarscard bid 15 low";
		document.querySelector("#composer").requestSubmit();
	`)
	p.waitFor(newestMessage, bidder+" bids 15 Low")
	caller := p.takeSeatToMove()
	p.checkScreen("night-bid")
	p.think()
	p.tap(p.spot("Liar!"))
	p.waitFor("#channel", bidder+" loses")
	p.checkScreen("night-reveal")

	p.sitOutPauses()
	p.waitFor("#channel", "Heat 1, round 2")
	p.checkScreen("night-round-2")
	p.tapOn("#thread-back")
	p.waitFor("#channel", caller+" +1")
	p.Want(p.text("#channel"), bidder+" −1", "!bids")
	p.Want(p.screen().Pinned, "!Your hand")
	p.checkScreen("night-scores")

	p.Run(p.Moderator(), "/liarscard stop")
	p.sitOutPauses()
	p.waitFor("#channel", "has been stopped")
	p.Await("the threads to leave the list", func() bool { return !strings.Contains(p.text("#channels"), "Table") })
	p.checkScreen("night-stopped")
}
