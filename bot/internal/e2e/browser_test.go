package e2e_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"liarsbot/bot/internal/bottest"
)

// wantHandHiddenFrom checks that this tab's newest DM shows so many cards, and that the demo gives the other tab
// neither those cards nor their picture.
func (t tab) wantHandHiddenFrom(other tab, cardCount int) {
	t.T.Helper()
	hand := bottest.CardPattern.FindAllString(t.text(newestDM), -1)
	if len(hand) != cardCount {
		t.T.Fatalf("the DM shows %v", hand)
	}

	_, ownView := t.fetch("/view")
	_, otherView := other.fetch("/view")
	// The same cards may have been revealed in an earlier game, so only the latest game is searched.
	otherView = otherView[strings.LastIndex(otherView, "Deal fingerprint"):]
	otherScreen := other.text(newestMessage)
	for _, card := range hand {
		t.Want(ownView, card)
		t.Want(otherView+otherScreen, "!"+card)
	}

	// A message's element has the message's id, after the letter m.
	dmID := t.eval(fmt.Sprintf("document.querySelector(%q).id.slice(1)", newestDM))
	status, _ := other.fetch("/pictures/" + dmID)
	t.Want(status, "404")
}

func TestTwoTabsPlayEachOther(t *testing.T) {
	t.Parallel()
	d := newDemo(t)
	ana, ben := d.newTab("", 1200, 800), d.newTab("", 375, 740)
	ana.checkScreen("welcome")
	ben.checkScreen("welcome-phone")
	ben.click("Ben")

	// Ana starts a game by completing a command with the Tab key.
	ana.keys("/liarscard sta")
	ana.waitFor("#offers", "/liarscard stats")
	ana.checkScreen("completion")
	ana.keys(kb.Tab)
	ana.waitFor("#offers", "decks")
	ana.keys(kb.Enter)

	ben.click("Join")
	ana.waitFor("#channel", "Ana, Ben")
	ana.click("Deal")
	ana.waitFor("#dms", "Your hand")
	ben.waitFor("#dms", "Your hand")
	ana.click("My hand")
	ana.waitFor("#channel", "only you can see this")
	ana.wantHandHiddenFrom(ben, 5)
	ben.wantHandHiddenFrom(ana, 5)

	ben.click("2 Low")
	ana.waitFor("#channel", "Ben bids 2 Low")
	ana.click("Another bid")
	ana.checkScreen("menu")
	ana.click("4 Mid")
	ben.waitFor("#channel", "Ana bids 4 Mid")
	ben.checkScreen("bidding-phone")

	// The page shows chat exactly as it was typed.
	const markup = "<img src=x onerror=alert(1)> **not bold**"
	ben.keys(markup + kb.Enter)
	ana.waitFor("#channel", markup)
	ben.waitFor("#channel", markup)

	ben.click("Liar!")
	ana.waitFor("#channel", "wins.")
	ana.checkScreen("reveal")
	ben.checkScreen("reveal-phone")

	ana.click("Draw for a Shuffle")
	for card := 1; card <= 2; card++ {
		ana.waitFor(newestDM, "You drew")
		ana.Await("the new card", func() bool { return strings.Count(ana.text("#dms"), "You drew") == card })
		ana.wantHandHiddenFrom(ben, 1)
		ben.click("Red")
		ana.waitFor(newestMessage, "It was")
		ben.waitFor(newestMessage, "It was")
		ana.checkScreen("shuffle")
		ana.click("Draw for")
	}
	d.Want(ben.text("#dms"), "!You drew")
}

func TestTheFirstScreenStartsEitherGameByKeyboard(t *testing.T) {
	t.Parallel()
	ana := newDemo(t).newTab("", 375, 667)
	ana.checkScreen("welcome-phone")
	pressButtonAfter := func(selector string) {
		ana.rest()
		ana.do(chromedp.Focus(selector), chromedp.KeyEvent(kb.Tab+kb.Enter))
	}

	pressButtonAfter("#seat-Dev")
	ana.waitFor("#channel", "Polly 🤖 bids")
	ana.waitFor("#dms", "Your hand")
	ana.checkScreen("computer-phone")
	scrolledToTheEnd := ana.script(`
		const pane = document.querySelector("#channel-scroll");
		return pane.scrollHeight - pane.scrollTop - pane.clientHeight < 2;
	`)
	ana.Want(scrolledToTheEnd, "true")

	pressButtonAfter("#play-card")
	ana.waitFor("#channel", "swears it is")
	ana.checkScreen("solo-phone")

	pressButtonAfter("#play-shuffle")
	ana.waitFor("#channel", "round 1 of 5")
	ana.checkScreen("daily-phone")
}

func TestTheDemoSwitchesLanguageAndHasAFriendsDM(t *testing.T) {
	t.Parallel()
	d := newDemo(t)
	ana, ben := d.newTab("?channel=DM", 390, 720), d.newTab("?seat=Ben&channel=DM", 390, 720)

	ana.waitFor("#language", "português")
	ana.script(`
		const menu = document.querySelector("#language");
		menu.value = "pt-BR";
		await menu.onchange();
		document.querySelector('[data-send="/shuffle draw"]').click();
	`)
	ana.waitFor("#channel", "Você tirou")
	ana.checkScreen("friends-dm-phone")

	ben.waitFor("#channel", "jura que é")
	ben.eval(`[...document.querySelectorAll("#channel button")].find((b) => b.textContent === "Preta").click()`)
	ben.waitFor("#channel", "Acertos")
	d.Want(ben.eval(`document.querySelector("#channel").textContent`), "!Você tirou")
}
