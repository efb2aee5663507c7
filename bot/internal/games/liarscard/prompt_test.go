package liarscard_test

import (
	"fmt"
	"slices"
	"testing"

	"liarsbot/bot/internal/bottest"
)

func TestTheOpeningButtonsSuitTheTable(t *testing.T) {
	t.Parallel()
	buttonsByComputers := map[int]string{
		0:  "[1 Low] [2 Low] [3 Low]",
		4:  "[1 Low] [6 Low] [7 Low]",
		18: "[1 Low] [23 Low] [24 Low]",
	}
	for computers, want := range buttonsByComputers {
		t.Run(fmt.Sprint(computers, " computers"), func(t *testing.T) {
			t.Parallel()
			h := bottest.New(t)
			ana, ben := h.User("Ana"), h.User("Ben")
			h.Run(ana, "/liarscard start")
			h.Press(ben, "Join")
			for range computers {
				h.Press(ana, "Add computer")
			}

			h.Want(h.Press(ana, "Deal"), want)
		})
	}
}

func TestEveryOfferedBidIsTaken(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")

	// After 7 Low with ten cards out, the legal bids are 8 to 10 Low and 7 to 10 Mid. Each is tried in its own game.
	const bidsOnButtons, bidsInMenu = 3, 4
	var taken []string
	for i := range bidsOnButtons + bidsInMenu {
		h.Table("", ana, ben)
		h.Run(ben, "/liarscard bid 7 low")
		menu, _ := bottest.Labelled(h.Live(), "Another bid")
		if len(menu.Options) != bidsInMenu {
			t.Fatalf("the menu offers %v", menu.Options)
		}

		var announcement string
		if i < bidsOnButtons {
			announcement = h.Press(ana, h.Live().Controls()[i].Label)
		} else {
			announcement = h.Press(ana, "Another bid", menu.Options[i-bidsOnButtons].Value)
		}
		taken = append(taken, bottest.BidPattern.FindString(announcement))
		h.Press(ben, "Liar!")
	}

	slices.Sort(taken)
	want := []string{"**10 Low**", "**10 Mid**", "**7 Mid**", "**8 Low**", "**8 Mid**", "**9 Low**", "**9 Mid**"}
	if !slices.Equal(taken, want) {
		t.Errorf("the bids made were %q, want %q", taken, want)
	}
}
