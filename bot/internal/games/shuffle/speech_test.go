package shuffle_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"liarsbot/bot/internal/bottest"
	"liarsbot/rules/cards"
)

func TestBadWordsGetAPrivateReasonAndChangeNothing(t *testing.T) {
	h := bottest.New(t)
	ana, ben, watcher := h.User("Ana"), h.User("Ben"), h.User("Watcher")
	h.Run(ana, "/shuffle draw decider:Ben")
	form := h.OpenModal(ana, "In my own words")
	refused := func(do func() string, reason string) {
		t.Helper()
		steps := h.Disk.Steps()
		if h.Want(do(), "  only ", reason, "!  #games"); h.Disk.Steps() != steps {
			t.Errorf("%s wrote to the disk", reason)
		}
	}
	refused(func() string { return h.Submit(ana, form, strings.Repeat("é", 201)) }, "200 characters")
	refused(func() string { return h.Submit(ana, form, " \n\u200b") }, "empty")
	refused(func() string { return h.Run(watcher, "/shuffle say psst") }, "no Shuffle")
	refused(func() string { return h.Press(watcher, "Convince me") }, "Only the Decider")
	h.Discord.Edit(func() { ana.Muted = true })
	refused(func() string { return h.Submit(ana, form, "hello") }, "can't send messages")
	h.Discord.Edit(func() { ana.Muted = false })
	h.Want(h.Submit(ana, form, strings.Repeat("é", 200)), "#games")
	h.Want(h.Submit(ana, form, "@everyone <@"+watcher.ID+"> https://a.example **x**"), "pings Ben\n", `\@everyone`, `https\:\/\/`)
	if h.Live().Unfurls {
		t.Error("a link could unfurl")
	}
	h.Press(ana, "Plead")
	refused(func() string { return h.Press(ana, "Swear") }, "3 lines")
	h.Press(ben, "Convince me")
	refused(func() string { return h.Press(ben, "Convince me") }, "already")
	h.Press(ben, "Red")
	refused(func() string { return h.Submit(ana, form, "late") }, "out of date")
	refused(func() string { return h.Run(ben, "/shuffle say late") }, "no card to argue")
	h.Run(ana, "/liarsbot forget")
	h.Want(h.Press(ana, "Erase my records")+fmt.Sprint(h.Files("guilds")), "!éé", "!everyone")
}

func TestACaseSaysNothingOfTheCard(t *testing.T) {
	bottest.WantSamePublicOutput(t, func(deck cards.Pile, _ int) {
		i := slices.IndexFunc(deck, func(c cards.Card) bool { return c.Suit() == deck[0].Suit()^1 })
		deck[0], deck[i] = deck[i], deck[0]
	}, func(h *bottest.Harness) {
		ana, ben := h.User("Ana"), h.User("Ben")
		h.Run(ana, "/shuffle draw decider:Ben")
		h.Press(ben, "Convince me")
		for _, manner := range []string{"Swear", "Shrug", "Plead"} {
			h.Press(ana, manner)
		}
	})
}
