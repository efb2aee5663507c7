package community_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
)

func TestAManagerStopsAnyGameFromTheList(t *testing.T) {
	h := bottest.New(t, bottest.Paced)
	owner, ana, ben := h.Manager(), h.User("Ana"), h.User("Ben")
	h.Want(h.Run(owner, "/liarsadmin games"), "No games are open")
	h.SeatEverywhere(h.User("Troll"), ana, ben)
	h.Table("", owner, ana)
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
	h.Want(h.Log.String(), `msg="game stopped" guild=`+h.Guild+" by="+owner.ID)

	h.Want(choose(2), "#series")
	h.Want(h.Pass(10*time.Second), "Round 2 of 3")
	h.Want(h.Press(owner, "Stop it"), "4 open games", "Owner stopped", "🥇")
	choose(0)
	h.Pass(time.Hour)
	h.Want(h.Press(owner, "Stop it"), "already over")

	h.Run(owner, "/liarsadmin games")
	h.Want(choose(2), "#office")
	h.Want(h.Press(owner, "Stop it"), "!Stopped", "can't call it off")
}

// The local Discord refuses whatever is too long.
func TestAdminListsFitTheLongestNames(t *testing.T) {
	for _, language := range append(bottest.Translations(), "en") {
		h := bottest.New(t)
		owner := h.Manager()
		h.Discord.Edit(func() { owner.Locale = string(language) })
		for i := range 25 {
			h.Run(owner, "/liarsadmin ban "+h.User(fmt.Sprint("Troll", i)).ID)
		}
		h.Run(owner, "/liarsadmin settings currency:"+strings.Repeat("*", 40))
		for i := range 6 {
			h.Channel = h.AddChannel(fmt.Sprint("table", i))
			for seat := range 3 {
				twin := h.User(strings.Repeat("*", 32))
				h.Discord.Edit(func() { twin.Handle = strings.Repeat("_", 31) + fmt.Sprint(seat) })
				h.Run(twin, []string{"/liarscard start", "/liarscard join"}[min(seat, 1)])
			}
		}
		h.Want(h.Run(owner, "/liarsadmin games"), "**1.**", "!**4.**")
		list, _, _ := h.Discord.Newest(h.Channel, func(bottest.Message) bool { return true })
		h.Want(h.PressOn(owner, list, list.Controls()[2].Label), "**4.**", "**6.**")
		list, _, _ = h.Discord.Newest(h.Channel, func(bottest.Message) bool { return true })
		menu := list.Controls()[0]
		h.Want(h.PressOn(owner, list, menu.Placeholder, menu.Options[1].Value), "#table4")
	}
}
