package e2e_test

import (
	"context"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"liarsbot/bot/internal/bottest"
)

func newPhone(browser context.Context, h *bottest.Harness, site, seat string) tab {
	t := newTab(browser, h, site+"/?seat="+seat, 390, 720)
	t.do(chromedp.EmulateViewport(390, 720, chromedp.EmulateMobile, chromedp.EmulateTouch))
	return t
}

// spot is the middle of the newest control with that label, where it is now.
func (t tab) spot(label string) (at input.TouchPoint) {
	t.T.Helper()
	t.Await("a "+label+" button", func() bool {
		return json.Unmarshal([]byte(t.eval(fmt.Sprintf(`((r) => r && JSON.stringify({x: r.x + r.width/2, y: r.y + r.height/2}))(
			[...document.querySelectorAll("#channel article:last-child button")].findLast((b) => b.innerText == %q)?.getBoundingClientRect())`, label))), &at) == nil
	})
	return at
}

func (t tab) tap(at input.TouchPoint) {
	t.T.Helper()
	for kind, points := range [][]*input.TouchPoint{{&at}, {}} {
		_, err := chromedp.Call(t.ctx, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: []input.DispatchTouchEventType{"touchStart", "touchEnd"}[kind], TouchPoints: points})
		t.Must(err)
	}
}

// publicCount is how many public messages hold the words.
func (t tab) publicCount(words string) string {
	return t.eval(fmt.Sprintf(`[...document.querySelectorAll("#channel article:not(.private)")].filter((a) => a.innerText.includes(%q)).length`, words))
}

// tapTwice checks that the words are posted once, and that no game is opened.
func (t tab) tapTwice(label string, gap time.Duration, words string) {
	t.T.Helper()
	at := t.spot(label)
	before, _ := strconv.Atoi(t.publicCount(words))
	games := t.publicCount("Deal fingerprint")
	t.tap(at)
	time.Sleep(gap)
	t.tap(at)
	t.Await(words, func() bool { return t.publicCount(words) != strconv.Itoa(before) })
	time.Sleep(200 * time.Millisecond)
	if got := t.publicCount(words); got != strconv.Itoa(before+1) || label != "Rematch" && games != t.publicCount("Deal fingerprint") {
		t.T.Errorf("two taps of %s, %v apart:\n%s", label, gap, bottest.Tail(t.text("#channel")))
	}
	t.eval(`document.querySelector("#modal").close()`)
}

// wantInView checks the newest line that holds the words.
func (t tab) wantInView(words string) {
	t.T.Helper()
	t.waitFor("#channel", words)
	t.shoot("phone-" + strings.Fields(words)[0])
	t.Want(words+t.eval(fmt.Sprintf(`((line, pane) => line.top >= pane.top && line.bottom <= pane.bottom)(
		[...document.querySelectorAll("#channel p")].findLast((p) => p.innerText.includes(%q)).getBoundingClientRect(),
		document.querySelector("#channel-scroll").getBoundingClientRect())`, words)), "true")
}

var tapGaps = []time.Duration{100 * time.Millisecond, 250 * time.Millisecond, 400 * time.Millisecond}

func TestLiarsCardOnAPhone(t *testing.T) {
	h := bottest.New(t)
	browser := newBrowser(h)
	_, site := launchDemo(h, "")
	ana, ben := newPhone(browser, h, site, "ana"), newPhone(browser, h, site, "BEN")
	ben.waitFor(`#seats [aria-pressed="true"]`, "Ben")
	for _, gap := range tapGaps {
		ana.keys("/liarscard start stake:5\r")
		ben.tap(ben.spot("Join"))
		ana.waitFor("#channel article:last-child", "Ana, Ben")
		ana.tapTwice("Deal", gap, "Ana dealt")
		ben.keys("/liarscard table\r")
		ana.waitFor("#channel article:last-child", "At the table")
		aim := ana.spot("My hand")
		ben.tapTwice("1 Low", gap, " bids ")
		ana.spot("Liar!")
		ana.tap(aim)
		ana.waitFor("#channel article:last-child", "Your hand")
		ana.shoot("phone-hand")
		ana.keys("/liarscard table\r")
		ana.tapTwice("Liar!", gap, "a liar on")
		ben.wantInView("loses.")
	}
	// With more hands the picture is larger, and a series adds a line and a row.
	for table, options := range map[string]string{"four": "computers:3 rounds:3", "twenty": "computers:19 format:match"} {
		ana.click("Liar's Shuffle") // for an empty channel
		ana.waitFor("#channel", "swears it is")
		ana.keys("/liarscard start level:hard " + options + "\r")
		ana.tap(ana.spot("Deal"))
		ana.tap(ana.spot("Liar!"))
		ana.wantInView(map[string]string{"four": "wins. ", "twenty": "was right"}[table])
	}
}

func TestLiarsShuffleOnAPhone(t *testing.T) {
	h := bottest.New(t)
	browser := newBrowser(h)
	_, site := launchDemo(h, "")
	ana := newPhone(browser, h, site, "Ana")
	ana.keys("/shuffle solo decider cards:3\r")
	for _, gap := range tapGaps {
		ana.tapTwice("Red", gap, "It was")
		if gap != tapGaps[2] {
			ana.wantInView("Success ")
		}
	}
	ana.wantInView("beats")
	ana.tapTwice("Rematch", tapGaps[1], "Ana lies")
	h.Want(ana.publicCount("Ana swears"), "0")
	for i, gap := range tapGaps {
		ana.tapTwice("Draw", gap, "Ana swears")
		h.Want(ana.publicCount("of their"), strconv.Itoa(i))
		if i == 0 {
			ana.shoot("phone-case")
			ana.tap(ana.spot("In my own words"))
			ana.waitFor("#modal", "Make your case")
			ana.do(chromedp.SendKeys("#modal-text", "Would <b>I</b> lie?"))
			ana.shoot("phone-modal")
			ana.click("Submit")
			ana.waitFor("#channel", "Would <b>I</b> lie?")
			continue
		}
		ana.tapTwice("Plead", gap, "of their")
	}
	ana.tap(ana.spot("Rematch"))
	ana.spot("Red")
	ana.keys("/shuffle stop\r")
	ana.waitFor("#channel", "stopped")
	ana.keys("/shuffle solo decider\r")
	ana.tap(ana.spot("Play out the rest"))
	ana.waitFor("#channel article:last-child", "52 cards")
	ana.wantInView(" to ")
}

func TestTheDemoKeepsWhatIsLiveAtHand(t *testing.T) {
	h := bottest.New(t)
	browser := newBrowser(h)
	_, site := launchDemo(h, "")
	ana := newPhone(browser, h, site, "Ana")
	ana.keys("/liarscard start\r")
	ana.waitFor("#channel", "Aboard: Ana")
	ana.eval(`[1, 2].forEach(() => document.querySelector("#play-card").click())`)
	ana.spot("Liar!")
	h.Want(ana.text("#channel"), "practice", "!only you")
	ana.eval(`await Promise.all(Array.from({length: 301}, () => fetch("/seats/Ana/send", {method: "POST", body: new URLSearchParams({text: "chat", channel: "practice"})})))`)
	ana.Await("the chat", func() bool { return ana.publicCount("chat") == "300" })
	h.Want(ana.text("#channel")+ana.text("aside"), "Liar!", "Your hand")
	ana.keys("/leave\r")
	ana.waitFor("#channel", "Ana leaves")
	ana.Await("the hand to go", func() bool { return ana.eval(`getComputedStyle(document.querySelector("aside")).display`) == "none" })
	for i := range 3 {
		ana.keys("/shuffle solo decider cards:1\r")
		ana.tap(ana.spot("Red"))
		ana.Await("the ending", func() bool { return ana.publicCount("beats") == strconv.Itoa(i+1) })
	}
	h.Want(ana.eval(`[...document.querySelectorAll("#channel button")].filter((b) => b.tabIndex == 0).map((b) => b.innerText)`)+".", "Rules,Standings,Rematch.", "!Rematch,")
	h.Want(ana.eval(`document.querySelector("#channel img.picture").src`), "run=")
}
