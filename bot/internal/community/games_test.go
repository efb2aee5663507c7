package community_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
)

func TestAManagerStopsAnyGameFromTheList(t *testing.T) {
	t.Parallel()
	h := bottest.New(t, bottest.Paced)
	owner, ana, ben := h.Manager(), h.User("Ana"), h.User("Ben")
	h.Want(h.Run(owner, "/liarsadmin games"), "No games are open")
	h.SeatEverywhere(h.User("Troll"), ana, ben)
	h.Table("", owner, ana)

	// choose picks a game from the newest menu, counting from 0.
	choose := func(n int) string {
		menu, _ := bottest.Labelled(h.Showing(owner, "Stop a game"), "Stop a game")
		return h.Press(owner, "Stop a game", menu.Options[n].Value)
	}

	list := h.Run(owner, "/liarsadmin games")
	h.Want(list, "6 open games", "**1.** [Liar's Card](", "in #lobby", "**5.** [Liar's Shuffle](")
	h.Want(choose(3), "Stop this game", "#shuffle", "!#lobby")
	h.Want(h.Press(owner, "Cancel"), "6 open games")
	choose(3)
	h.Want(h.Press(owner, "Stop it"), "Stopped", "5 open games", "#shuffle\n    ", "Owner stopped")
	h.Want(h.Log.String(), logEntry(h, "game stopped", owner))

	// The button still stops a series after the next round has begun.
	h.Want(choose(2), "#series")
	h.Want(h.Pass(10*time.Second), "Round 2 of 3")
	h.Want(h.Press(owner, "Stop it"), "4 open games", "Owner stopped", "🥇")

	// The chosen lobby expires before the manager confirms.
	choose(0)
	h.Pass(time.Hour)
	h.Want(h.Press(owner, "Stop it"), "already over")

	// A manager cannot use the list to escape from their own ranked game.
	h.Run(owner, "/liarsadmin games")
	h.Want(choose(2), "#office")
	h.Want(h.Press(owner, "Stop it"), "!Stopped", "can't call it off")
}

// The local Discord refuses any message that is too long, and a refusal fails the test.
func TestAdminListsFitTheLongestNames(t *testing.T) {
	t.Parallel()
	for _, language := range append(bottest.Translations(), "en") {
		t.Run(string(language), func(t *testing.T) {
			t.Parallel()
			h := bottest.New(t)
			owner := h.Manager()
			h.Discord.Edit(func() { owner.Locale = string(language) })

			for i := range 25 {
				h.Run(owner, "/liarsadmin ban "+h.User(fmt.Sprint("Troll", i)).ID)
			}
			h.Run(owner, "/liarsadmin settings currency:"+strings.Repeat("*", 40))

			for i := range 6 {
				h.Channel = h.AddChannel(fmt.Sprint("table", i))
				openLobbyWithLongestNames(h)
			}
			h.Want(h.Run(owner, "/liarsadmin games"), "**1.**", "!**4.**")

			// Labels differ between languages, so controls are found by position: the menu, Previous and then Next.
			firstPage := newestMessage(h)
			next := firstPage.Controls()[2]
			h.Want(h.PressOn(owner, firstPage, next.Label), "**4.**", "**6.**")

			secondPage := newestMessage(h)
			menu := secondPage.Controls()[0]
			h.Want(h.PressOn(owner, secondPage, menu.Placeholder, menu.Options[1].Value), "#table4")
		})
	}
}

// openLobbyWithLongestNames seats three players whose names take the most room. Every character needs escaping, and
// the players share one name, so their usernames are shown as well.
func openLobbyWithLongestNames(h *bottest.Harness) {
	for seat, command := range []string{"/liarscard start", "/liarscard join", "/liarscard join"} {
		player := h.User(strings.Repeat("*", 32))
		h.Discord.Edit(func() { player.Handle = strings.Repeat("_", 31) + fmt.Sprint(seat) })
		h.Run(player, command)
	}
}

func newestMessage(h *bottest.Harness) bottest.Message {
	message, _, _ := h.Discord.Newest(h.Channel, func(bottest.Message) bool { return true })
	return message
}

func TestGamesListsTheTablesThatCanBeJoinedAndNamesNobody(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	troll, ana, ben := h.User("Troll"), h.User("Ana"), h.User("Ben")
	h.SeatEverywhere(troll, ana, ben)

	h.Want(h.Run(h.User("Cleo"), "/liarsbot games"),
		"Tables you can join", "#lobby · Liar's Card, 2 seats taken", "#series · Liar's Card, 3 seats taken",
		"!#round", "!#shuffle", "!#challenge", "!Ana", "!Troll")
	h.Want(h.Run(ben, "/liarsbot games"), "#lobby ·", "!#series ·")
	h.Want(h.Run(ana, "/liarsbot games"), "!can join")

	h.Run(h.Manager(), "/liarsadmin ban Ben")
	h.Want(h.Run(ben, "/liarsbot games"), "!can join")
}

func TestGamesDoesNotOfferATableToAPlayerWhoWasKickedFromIt(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Run(ana, "/liarscard start")
	h.Want(h.Run(ben, "/liarsbot games"), "Tables you can join")

	h.Press(ben, "Join")
	h.Run(ana, "/liarscard kick Ben")
	h.Want(h.Run(ben, "/liarsbot games"), "!can join")
}
