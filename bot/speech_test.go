package bot

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
	"liarsbot/rules/cards"
)

func TestBanterTranscript(t *testing.T) {
	h := bottest.New(t, bottest.Paced, bottest.Stacked("7♦ K♥ 2♠"))
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Want(h.Run(ana, "/shuffle draw decider:Ben cards:3"), "only Ana", "[Swear] [Shrug] [Plead] [In my own words]", "[Decline]")
	claim := h.Live()
	h.Want(h.Press(ben, "Convince me"), "pings Ana")
	h.Want(h.Press(ana, "Swear"), "pings Ben", "of their **BLACK** card")
	h.Run(ben, "/shuffle say You haven't got a parrot")
	h.Want(h.PressOn(ben, claim, "Black"), "Ana fooled Ben")
	h.Press(ana, "Draw")
	h.Press(ana, "Shrug")
	h.Press(ben, "Red")
	h.Press(ana, "Draw")
	h.Submit(ana, h.OpenModal(ana, "In my own words"), "Red as a lobster, and twice as honest")
	h.Want(h.Press(ben, "Red"), "What fooled Ben", "twice as honest” It was 2♠", "Ana the Liar beats Ben")
	h.Press(ben, "Rules")
	h.Golden("banter")
}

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

func TestAChallengeIsFoundAndCanBeDeclined(t *testing.T) {
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Run(ana, "/shuffle draw decider:Ben")
	h.Want(h.Run(ben, "/liarsbot games"), "with Ana", "your move")
	h.Want(h.Run(ben, "/shuffle draw"), "invitation")
	h.Want(h.Press(ben, "Decline"), "Ben declines Ana's challenge")
	h.Run(ana, "/shuffle draw decider:Ben cards:1")
	h.Press(ben, "Red")
	h.Press(ana, "Rematch")
	h.Want(h.Run(ben, "/shuffle draw"), "Ben lies", "Card 1 of 1")
}

func TestEachPlayerHasARitualWhichARematchKeeps(t *testing.T) {
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Run(ana, "/shuffle draw cards:2")
	h.Press(ben, "Red")
	h.Run(ana, "/shuffle ritual 9 zone:Tokyo")
	h.Want(h.Run(ana, "/shuffle ritual 10am"), "Asia/Tokyo", fmt.Sprintf("<t:%d:f>", bottest.Epoch.Add(13*time.Hour).Unix()))
	h.Run(ben, "/shuffle ritual 20")
	nudges := func() string {
		at, last := h.Nudges(time.UTC, 24*time.Hour)
		return fmt.Sprint(at, last)
	}
	h.Pass(9 * time.Hour)
	h.Want(nudges(), "[Mar 2 01:00]", "pings Ana")
	h.Press(ana, "Draw")
	h.Want(nudges(), "[Mar 3 20:00]", "pings Ben")
	h.Press(ben, "Red")
	h.Press(ana, "Rematch")
	h.Press(ben, "Join")
	h.Want(nudges(), "[Mar 4 20:00]", "pings Ben")
}

func TestASoloLiarsMannerMatters(t *testing.T) {
	h := bottest.New(t, bottest.Paced, bottest.Stacked("7♦ 8♦"))
	ana := h.User("Ana")
	h.Run(ana, "/shuffle solo liar level:easy")
	for manner, verdict := range map[string]string{"Swear": "Ana fooled Polly", "Plead": "saw through"} {
		h.Want(h.Press(ana, "Draw")+h.Pass(time.Hour), "You drew", "!It was")
		h.Want(h.Press(ana, manner), "!It was")
		h.Want(h.Pass(time.Second), verdict)
	}
	h.Want(h.Press(ana, "Play out the rest"), "52 cards", "[Rematch]")
}
