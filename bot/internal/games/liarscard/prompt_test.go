package liarscard_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"liarsbot/bot/internal/bottest"
)

func TestTheOpeningButtonsSuitTheTable(t *testing.T) {
	for computers, want := range map[string]string{"0": "[1 Low] [2 Low] [3 Low]", "4": "[1 Low] [6 Low] [7 Low]", "18": "[1 Low] [23 Low] [24 Low]"} {
		h := bottest.New(t)
		ana, ben := h.User("Ana"), h.User("Ben")
		h.Run(ana, "/liarscard start")
		h.Press(ben, "Join")
		for n, _ := strconv.Atoi(computers); n > 0; n-- {
			h.Press(ana, "Add computer")
		}
		h.Want(h.Press(ana, "Deal"), want)
	}
}

func TestEveryOfferedBidIsTaken(t *testing.T) {
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	// After 7 Low with ten cards out, the legal bids are 8 to 10 Low and 7 to 10 Mid.
	var taken []string
	for i := range 7 {
		h.Table("", ana, ben)
		h.Run(ben, "/liarscard bid 7 low")
		menu, _ := bottest.Labelled(h.Live(), "Another bid")
		if len(menu.Options) != 4 {
			t.Fatalf("the menu offers %v", menu.Options)
		}
		var got string
		if i < 3 {
			got = h.Press(ana, h.Live().Controls()[i].Label)
		} else {
			got = h.Press(ana, "Another bid", menu.Options[i-3].Value)
		}
		taken = append(taken, bottest.BidPattern.FindString(got))
		h.Press(ben, "Liar!")
	}
	slices.Sort(taken)
	h.Want(strings.Join(taken, ""), "**10 Low****10 Mid****7 Mid****8 Low****8 Mid****9 Low****9 Mid**")
}
