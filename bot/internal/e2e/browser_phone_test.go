package e2e_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// tapGaps lists the times between the two taps of an accidental double tap.
var tapGaps = []time.Duration{100 * time.Millisecond, 250 * time.Millisecond, 400 * time.Millisecond}

// tapTwice double-taps a button, and checks that the second tap does no harm, whatever has moved under the finger.
// Exactly one new message must show the words, and no game may be opened unless the button is Rematch.
func (t tab) tapTwice(label string, gap time.Duration, words string) {
	t.T.Helper()
	// The first message of every game has these words.
	const opening = "Deal fingerprint"
	at := t.spot(label)
	messagesBefore := t.publicCount(words)
	gamesBefore := t.publicCount(opening)

	t.tap(at)
	time.Sleep(gap)
	t.tap(at)
	t.Await(words, func() bool { return t.publicCount(words) != messagesBefore })
	// If the second tap made a move, this pause gives the move time to show.
	time.Sleep(200 * time.Millisecond)

	t.wantPublicCount(words, messagesBefore+1)
	if label != "Rematch" {
		t.wantPublicCount(opening, gamesBefore)
	}
	if t.T.Failed() {
		t.T.Fatalf("the test had failed after two taps of %s, %v apart", label, gap)
	}
	// The second tap may have opened a form, which would cover the page.
	t.eval(`document.querySelector("#modal").close()`)
}

// wantInView checks that the newest line with the words can be read without scrolling.
func (t tab) wantInView(words string) {
	t.T.Helper()
	t.waitFor("#channel", words)
	t.checkScreen("phone-" + strings.Fields(words)[0])

	inView := t.script(fmt.Sprintf(`
		const lines = [...document.querySelectorAll("#channel p")];
		const line = lines.findLast((p) => p.innerText.includes(%q)).getBoundingClientRect();
		const pane = document.querySelector("#channel-scroll").getBoundingClientRect();
		return line.top >= pane.top && line.bottom <= pane.bottom;
	`, words))
	if inView != "true" {
		t.T.Errorf("%q is out of view", words)
	}
}

func TestLiarsCardOnAPhone(t *testing.T) {
	t.Parallel()
	d := newDemo(t)
	// A seat's name in the address may be in any case.
	ana, ben := d.newPhone("ana"), d.newPhone("BEN")
	ben.waitFor(`#seats [aria-pressed="true"]`, "Ben")

	for _, gap := range tapGaps {
		ana.send("/liarscard start stake:5")
		ben.tap(ben.spot("Join"))
		ana.waitFor(newestMessage, "Ana, Ben")
		ana.tapTwice("Deal", gap, "Ana dealt")
		ben.send("/liarscard table")
		ana.waitFor(newestMessage, "At the table")

		// Ana aims at My hand, and Ben's bid arrives before she taps. Her tap must still show her hand.
		aim := ana.spot("My hand")
		ben.tapTwice("1 Low", gap, " bids ")
		ana.spot("Liar!")
		ana.tap(aim)
		ana.waitFor(newestMessage, "Your hand")
		ana.checkScreen("phone-hand")

		ana.send("/liarscard table")
		ana.tapTwice("Liar!", gap, "a liar on")
		ben.wantInView("loses.")
	}
}

// A reveal's picture grows with the number of hands, and a series adds a line and a row of buttons.
func TestALargeTablesVerdictIsInViewOnAPhone(t *testing.T) {
	t.Parallel()
	ana := newDemo(t).newPhone("Ana")
	tables := []struct{ options, verdict string }{
		{"computers:3 rounds:3", "wins. "},
		{"computers:19 format:match", "was right"},
	}
	for _, table := range tables {
		// This button on the first screen moves Ana to a new channel, where no table is in the way.
		ana.click("Liar's Shuffle")
		ana.Await("the new channel", func() bool {
			channel := ana.text("#channel")
			return strings.Contains(channel, "swears it is") && !strings.Contains(channel, "a liar on")
		})

		ana.send("/liarscard start level:hard " + table.options)
		ana.tap(ana.spot("Deal"))
		ana.tap(ana.spot("Liar!"))
		ana.wantInView(table.verdict)
	}
}

func TestLiarsShuffleOnAPhone(t *testing.T) {
	t.Parallel()
	ana := newDemo(t).newPhone("Ana")

	// Ana guesses three cards against the computer.
	ana.send("/shuffle solo decider cards:3")
	for i, gap := range tapGaps {
		ana.tapTwice("Red", gap, "It was")
		if i < len(tapGaps)-1 {
			ana.wantInView("Success ")
		}
	}
	ana.wantInView("beats")

	// In the rematch Ana is the Liar.
	ana.tapTwice("Rematch", tapGaps[1], "Ana lies")
	ana.wantPublicCount("Ana swears", 0)
	for i, gap := range tapGaps {
		ana.tapTwice("Draw", gap, "Ana swears")
		// Each case that Ana makes has these words, so the second tap has not made a case for her.
		ana.wantPublicCount("of their", i)
		if i > 0 {
			ana.tapTwice("Plead", gap, "of their")
			continue
		}

		ana.checkScreen("phone-case")
		ana.tap(ana.spot("In my own words"))
		ana.waitFor("#modal", "Make your case")
		ana.do(chromedp.SendKeys("#modal-text", "Would <b>I</b> lie?"))
		ana.checkScreen("phone-modal")
		ana.click("Submit")
		ana.waitFor("#channel", "Would <b>I</b> lie?")
	}

	ana.tap(ana.spot("Rematch"))
	ana.spot("Red")
	ana.send("/shuffle stop")
	ana.waitFor("#channel", "stopped")

	// The ending of a full deck has the largest picture, and its score must still be in view.
	ana.send("/shuffle solo decider")
	ana.tap(ana.spot("Play out the rest"))
	ana.waitFor(newestMessage, "52 cards")
	ana.wantInView("Nobody wins")
}

func TestTheDemoKeepsWhatIsLiveAtHand(t *testing.T) {
	t.Parallel()
	ana := newDemo(t).newPhone("Ana")

	// The first screen's button starts a game though Ana has a lobby open, and though she presses it twice.
	ana.send("/liarscard start")
	ana.waitFor("#channel", "Aboard: Ana")
	ana.script(`
		const button = document.querySelector("#play-card");
		button.click();
		button.click();
	`)
	ana.spot("Liar!")
	ana.Want(ana.text("#channel"), "practice", "!only you")

	// The page shows only the newest 300 messages, but chat must not push out the buttons or the hand.
	ana.script(`
		const body = new URLSearchParams({text: "chat", channel: "practice"});
		const say = () => fetch("/seats/Ana/send", {method: "POST", body});
		await Promise.all(Array.from({length: 301}, say));
	`)
	ana.Await("the chat", func() bool { return ana.publicCount("chat") == 300 })
	ana.Want(ana.text("#channel")+ana.text("aside"), "Liar!", "Your hand")

	ana.send("/leave")
	ana.waitFor("#channel", "Ana leaves")
	ana.Await("the hand to go", func() bool {
		return ana.eval(`getComputedStyle(document.querySelector("aside")).display`) == "none"
	})

	// After several games, the Tab key reaches only the buttons of the last game.
	for i := range 3 {
		ana.send("/shuffle solo decider cards:1")
		ana.tap(ana.spot("Red"))
		ana.Await("the ending", func() bool { return ana.publicCount("beats") == i+1 })
	}
	tabStops := ana.script(`
		const buttons = [...document.querySelectorAll("#channel button")];
		return buttons.filter((b) => b.tabIndex == 0).map((b) => b.innerText);
	`)
	ana.Want(tabStops+".", "Rules,Standings,Rematch.", "!Rematch,")

	// A picture's address names this run of the demo, so that a browser never shows an earlier run's picture.
	ana.Want(ana.eval(`document.querySelector("#channel img.picture").src`), "run=")
}
