package shuffle_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
	"liarsbot/rules/cards"
)

func TestBadWordsGetAPrivateReasonAndChangeNothing(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana, ben, watcher := h.User("Ana"), h.User("Ben"), h.User("Watcher")
	h.Run(ana, "/shuffle draw decider:Ben")
	form := h.OpenModal(ana, "In my own words")

	wantRefusal := func(reason string, act func() string) {
		t.Helper()
		diskSteps := h.Disk.Steps()
		h.Want(act(), "  only ", reason, "!  #games")
		if h.Disk.Steps() != diskSteps {
			t.Errorf("the refusal %q wrote to the disk", reason)
		}
	}
	wantRefusal("200 characters", func() string { return h.Submit(ana, form, strings.Repeat("é", 201)) })
	wantRefusal("empty", func() string { return h.Submit(ana, form, " \n\u200b") })
	wantRefusal("no Shuffle", func() string { return h.Run(watcher, "/shuffle say psst") })
	wantRefusal("Only the Decider", func() string { return h.Press(watcher, "Convince me") })

	h.Discord.Edit(func() { ana.Muted = true })
	wantRefusal("can't send messages", func() string { return h.Submit(ana, form, "hello") })
	h.Discord.Edit(func() { ana.Muted = false })

	// The limit counts characters, not bytes.
	h.Want(h.Submit(ana, form, strings.Repeat("é", 200)), "#games")

	// A player's words cannot ping anyone or make a link.
	markup := "@everyone <@" + watcher.ID + "> https://a.example **x**"
	h.Want(h.Submit(ana, form, markup), "pings Ben\n", `\@everyone`, `https\:\/\/`)
	if h.Live().Unfurls {
		t.Error("a link could unfurl")
	}

	h.Press(ana, "Plead")
	wantRefusal("3 lines", func() string { return h.Press(ana, "Swear") })
	h.Press(ben, "Convince me")
	wantRefusal("already", func() string { return h.Press(ben, "Convince me") })

	h.Press(ben, "Red")
	wantRefusal("out of date", func() string { return h.Submit(ana, form, "late") })
	wantRefusal("no card to argue", func() string { return h.Run(ben, "/shuffle say late") })

	// Erasing a player also erases the words that the player typed.
	h.Run(ana, "/liarsbot forget")
	h.Want(h.Press(ana, "Erase my records"), "!éé", "!everyone")
	h.Want(fmt.Sprint(h.Files("guilds")), "!éé", "!everyone")
}

func TestEachPlayerHasThreeLinesForEachCard(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")

	// Ben is seated, and so may speak, once he has guessed the first card.
	h.Run(ana, "/shuffle draw")
	h.Press(ben, "Red")

	for range 2 {
		h.Press(ana, "Draw")
		for _, player := range []bottest.User{ana, ben} {
			for range 3 {
				h.Want(h.Run(player, "/shuffle say ahoy"), "#games", "“ahoy”")
			}
			h.Want(h.Run(player, "/shuffle say ahoy"), "only "+player.Name, "3 lines", "!“ahoy”")
		}
		h.Press(ben, "Red")
	}
}

func TestACaseSaysNothingOfTheCard(t *testing.T) {
	t.Parallel()
	alter := func(deck cards.Pile, _ int) { swapTopCardForSameClaim(deck) }

	bottest.WantSamePublicOutput(t, alter, func(h *bottest.Harness) {
		ana, ben := h.User("Ana"), h.User("Ben")
		h.Run(ana, "/shuffle draw decider:Ben")
		h.Press(ben, "Convince me")
		for _, manner := range []string{"Swear", "Shrug", "Plead"} {
			h.Press(ana, manner)
		}
	})
}

func TestADoubleTapOnSwearSpendsOneLine(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana := h.User("Ana")
	h.Run(ana, "/shuffle draw")
	h.Want(h.Press(ana, "Swear"), "#games")
	h.Advance(400 * time.Millisecond)
	h.Want(h.Press(ana, "Swear"), "just said that", "!#games")

	h.Advance(2 * time.Second)
	h.Want(h.Press(ana, "Swear"), "#games")
	h.Want(h.Press(ana, "Plead"), "#games")
}
