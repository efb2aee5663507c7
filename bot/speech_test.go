package bot

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"liarsbot/bot/internal/fakediscord"
	"liarsbot/rules/cards"
)

// paced has games make their pauses, which a test must then let pass.
func paced(h *harness, _ *fakediscord.Options) { h.world.Hurried = false }

func (h *harness) openModal(u user, label string) *fakediscord.Interaction {
	h.t.Helper()
	m := h.showing(u, label)
	c, _ := labelled(m, label)
	in, err := h.discord.Click(u, m, c.ID)
	h.settle(in, err)
	return in
}

func (h *harness) submit(u user, form *fakediscord.Interaction, words string) string {
	h.t.Helper()
	h.settle(h.discord.Submit(form, words))
	return h.transcribe(u.Name + " writes: " + words)
}

func TestBanterTranscript(t *testing.T) {
	h := newHarness(t, paced, stacked("7♦ K♥ 2♠"))
	ana, ben := h.user("Ana"), h.user("Ben")
	h.want(h.run(ana, "/shuffle draw decider:Ben cards:3"), "only Ana", "[Swear] [Shrug] [Plead] [In my own words]", "[Decline]")
	claim := h.live()
	h.want(h.press(ben, "Convince me"), "pings Ana")
	h.want(h.press(ana, "Swear"), "pings Ben", "of their **BLACK** card")
	h.run(ben, "/shuffle say You haven't got a parrot")
	h.want(h.pressOn(ben, claim, "Black"), "Ana fooled Ben")
	h.press(ana, "Draw")
	h.press(ana, "Shrug")
	h.press(ben, "Red")
	h.press(ana, "Draw")
	h.submit(ana, h.openModal(ana, "In my own words"), "Red as a lobster, and twice as honest")
	h.want(h.press(ben, "Red"), "What fooled Ben", "twice as honest” It was 2♠", "Ana the Liar beats Ben")
	h.press(ben, "Rules")
	h.golden("banter")
}

func TestBadWordsGetAPrivateReasonAndChangeNothing(t *testing.T) {
	h := newHarness(t)
	ana, ben, watcher := h.user("Ana"), h.user("Ben"), h.user("Watcher")
	h.run(ana, "/shuffle draw decider:Ben")
	form := h.openModal(ana, "In my own words")
	refused := func(do func() string, reason string) {
		t.Helper()
		steps := h.disk.Steps()
		if h.want(do(), "  only ", reason, "!  #games"); h.disk.Steps() != steps {
			t.Errorf("%s wrote to the disk", reason)
		}
	}
	refused(func() string { return h.submit(ana, form, strings.Repeat("é", 201)) }, "200 characters")
	refused(func() string { return h.submit(ana, form, " \n\u200b") }, "empty")
	refused(func() string { return h.run(watcher, "/shuffle say psst") }, "no Shuffle")
	refused(func() string { return h.press(watcher, "Convince me") }, "Only the Decider")
	h.discord.Edit(func() { ana.Muted = true })
	refused(func() string { return h.submit(ana, form, "hello") }, "can't send messages")
	h.discord.Edit(func() { ana.Muted = false })
	h.want(h.submit(ana, form, strings.Repeat("é", 200)), "#games")
	h.want(h.submit(ana, form, "@everyone <@"+watcher.ID+"> https://a.example **x**"), "pings Ben\n", `\@everyone`, `https\:\/\/`)
	if h.live().Unfurls {
		t.Error("a link could unfurl")
	}
	h.press(ana, "Plead")
	refused(func() string { return h.press(ana, "Swear") }, "3 lines")
	h.press(ben, "Convince me")
	refused(func() string { return h.press(ben, "Convince me") }, "already")
	h.press(ben, "Red")
	refused(func() string { return h.submit(ana, form, "late") }, "out of date")
	refused(func() string { return h.run(ben, "/shuffle say late") }, "no card to argue")
	h.run(ana, "/liarsbot forget")
	h.want(h.press(ana, "Erase my records")+fmt.Sprint(h.files("guilds")), "!éé", "!everyone")
}

func TestACaseSaysNothingOfTheCard(t *testing.T) {
	wantSamePublicOutput(t, func(deck cards.Pile, _ int) {
		i := slices.IndexFunc(deck, func(c cards.Card) bool { return c.Suit() == deck[0].Suit()^1 })
		deck[0], deck[i] = deck[i], deck[0]
	}, func(h *harness) {
		ana, ben := h.user("Ana"), h.user("Ben")
		h.run(ana, "/shuffle draw decider:Ben")
		h.press(ben, "Convince me")
		for _, manner := range []string{"Swear", "Shrug", "Plead"} {
			h.press(ana, manner)
		}
	})
}

func TestAChallengeIsFoundAndCanBeDeclined(t *testing.T) {
	h := newHarness(t)
	ana, ben := h.user("Ana"), h.user("Ben")
	h.run(ana, "/shuffle draw decider:Ben")
	h.want(h.run(ben, "/liarsbot games"), "with Ana", "your move")
	h.want(h.run(ben, "/shuffle draw"), "invitation")
	h.want(h.press(ben, "Decline"), "Ben declines Ana's challenge")
	h.run(ana, "/shuffle draw decider:Ben cards:1")
	h.press(ben, "Red")
	h.press(ana, "Rematch")
	h.want(h.run(ben, "/shuffle draw"), "Ben lies", "Card 1 of 1")
}

func TestEachPlayerHasARitualWhichARematchKeeps(t *testing.T) {
	h := newHarness(t)
	ana, ben := h.user("Ana"), h.user("Ben")
	h.run(ana, "/shuffle draw cards:2")
	h.press(ben, "Red")
	h.run(ana, "/shuffle ritual 9 zone:Tokyo")
	h.want(h.run(ana, "/shuffle ritual 10am"), "Asia/Tokyo", fmt.Sprintf("<t:%d:f>", epoch.Add(13*time.Hour).Unix()))
	h.run(ben, "/shuffle ritual 20")
	nudges := func() string {
		at, last := h.nudges(time.UTC, 24*time.Hour)
		return fmt.Sprint(at, last)
	}
	h.pass(9 * time.Hour)
	h.want(nudges(), "[Mar 2 01:00]", "pings Ana")
	h.press(ana, "Draw")
	h.want(nudges(), "[Mar 3 20:00]", "pings Ben")
	h.press(ben, "Red")
	h.press(ana, "Rematch")
	h.press(ben, "Join")
	h.want(nudges(), "[Mar 4 20:00]", "pings Ben")
}

func TestASoloLiarsMannerMatters(t *testing.T) {
	h := newHarness(t, paced, stacked("7♦ 8♦"))
	ana := h.user("Ana")
	h.run(ana, "/shuffle solo liar level:easy")
	for manner, verdict := range map[string]string{"Swear": "Ana fooled Polly", "Plead": "saw through"} {
		h.want(h.press(ana, "Draw")+h.pass(time.Hour), "You drew", "!It was")
		h.want(h.press(ana, manner), "!It was")
		h.want(h.pass(time.Second), verdict)
	}
	h.want(h.press(ana, "Play out the rest"), "52 cards", "[Rematch]")
}
