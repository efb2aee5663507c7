package liarscard_test

import (
	"fmt"
	"strings"
	"testing"

	"liarsbot/bot/internal/bottest"
)

func TestTheLoserIsNamedWholeInTheText(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana, long := h.User("Ana"), h.User(strings.Repeat("W", 32))
	h.Table("", ana, long)
	h.Run(long, "/liarscard bid 10 low")
	h.Want(h.Press(ana, "Liar!"), long.Name+" loses.", "Ana wins.")
}

func TestARevealOfSevenHandsGivesOnlyTheCounts(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	var users []bottest.User
	for _, name := range []string{"Ana", "Ben", "Cleo", "Dev", "Eve", "Flo", "Gus"} {
		users = append(users, h.User(name))
	}
	h.Table("", users[:6]...)
	h.Want(h.PlayRound(users...), "> Ana: ", "> Flo: ")

	h.Table("", users...)
	reveal := h.PlayRound(users...)
	h.Want(reveal, "> Low: Ana ", "reveal.png", "!> Ana: ")
	sum := 0
	for _, count := range bottest.Numbers(`(?:Low:|·) [A-Z]\w+ (\d)`, reveal) {
		sum += count
	}
	h.Want(reveal, fmt.Sprintf("There are %d.", sum))
}

func TestAMatchWithLivesSpeaksOfLivesAndGivesPlaces(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana, ben, cleo, dev := h.User("Ana"), h.User("Ben"), h.User("Cleo"), h.User("Dev")
	h.Table("format:match lives:2", ana, ben, cleo, dev)
	h.Want(h.Press(ana, "Rules"), "You have 2 lives")

	h.Run(ben, "/liarscard bid 19 low")
	h.Want(h.Press(cleo, "Liar!"), "Ben loses a life", "!finishes in")
	h.Run(ben, "/liarscard bid 19 low")
	h.Want(h.Press(cleo, "Liar!"), "Ben is out", "Ben finishes in place 4 of 4")
	h.Want(h.Run(dev, "/liarscard leave"), "Dev finishes in place 3 of 4")
}

func TestTheRulesDoNotBlameACallForAPlayerWhoLeftAfterIt(t *testing.T) {
	t.Parallel()
	h := bottest.New(t, bottest.Paced)
	ana, ben, cleo := h.User("Ana"), h.User("Ben"), h.User("Cleo")
	h.Table("format:match", ana, ben, cleo)
	h.Bid(ben, "15 Low")
	h.Want(h.Press(cleo, "Liar!"), "Ben loses a card")
	h.Run(ben, "/liarscard leave")
	h.Want(h.Press(ana, "Rules"), "Ben loses.", "!Ben is out")
}
