package e2e_test

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/command"
)

var screenshots = flag.String("screenshots", "", "write the browser test's screenshots into this folder")

// These selectors find the newest message in the channel, and the newest DM.
const (
	newestMessage = "#channel article:last-child"
	newestDM      = "#dms article:last-child"
)

// A demoRun is one run of "liarsbot demo", with a browser in which to open its page.
type demoRun struct {
	*bottest.Harness
	browser context.Context
	site    string
}

func newDemo(t *testing.T) demoRun {
	t.Helper()
	findChromium(t)
	h := newDiscord(t)
	_, site := launchDemo(h, "")
	return demoRun{Harness: h, browser: useChromium(h), site: site}
}

// A tab is the demo's page, open in the browser.
type tab struct {
	*bottest.Harness
	ctx context.Context
}

// newTab opens the page at the given size. The query, such as "?seat=Ben", may be empty.
func (d demoRun) newTab(query string, width, height int64) tab {
	d.T.Helper()
	// Each tab has its own window, because a browser stops drawing the tabs that are behind others.
	ctx, closeTab := chromedp.NewContext(d.browser, chromedp.WithNewWindow(true))
	d.T.Cleanup(closeTab)
	d.Must(chromedp.Do(ctx, chromedp.EmulateViewport(width, height), chromedp.Navigate(d.site+"/"+query)))

	t := tab{Harness: d.Harness, ctx: ctx}
	t.waitFor("#seats", "Dev")
	return t
}

// newPhone opens the page for a seat, on a small touch screen.
func (d demoRun) newPhone(seat string) tab {
	d.T.Helper()
	const width, height = 390, 720
	t := d.newTab("?seat="+seat, width, height)
	t.do(chromedp.EmulateViewport(width, height, chromedp.EmulateMobile, chromedp.EmulateTouch))
	return t
}

func (t tab) do(steps ...chromedp.Action[chromedp.Void]) {
	t.T.Helper()
	ctx, cancel := context.WithTimeout(t.ctx, bottest.Patience)
	defer cancel()
	t.Must(chromedp.Do(ctx, steps...))
}

// eval returns the value of a JavaScript expression, as a string. The expression may use await.
func (t tab) eval(expression string) string {
	t.T.Helper()
	return t.script("return " + expression)
}

// script runs the body of a JavaScript function, and returns the function's result as a string.
func (t tab) script(body string) string {
	t.T.Helper()
	call := "(async () => {" + body + "})().then(String)"
	ctx, cancel := context.WithTimeout(t.ctx, bottest.Patience)
	defer cancel()
	result, err := chromedp.Run(ctx, chromedp.Evaluate[string](call, chromedp.EvalAwaitPromise))
	if err != nil {
		t.Must(fmt.Errorf("%w, in the script: %s", err, body))
	}
	return result
}

// text returns the visible text of the first element that matches the selector.
func (t tab) text(selector string) string {
	t.T.Helper()
	return t.eval(fmt.Sprintf("document.querySelector(%q).innerText", selector))
}

// waitFor waits until the first element that matches the selector shows the words.
func (t tab) waitFor(selector, words string) {
	t.T.Helper()
	t.Await(fmt.Sprintf("%q in %s", words, selector), func() bool {
		return strings.Contains(t.text(selector), words)
	})
}

// publicCount counts the channel's public messages that show the words, not counting what they quote.
func (t tab) publicCount(words string) int {
	t.T.Helper()
	count, err := strconv.Atoi(t.script(fmt.Sprintf(`
		const messages = [...document.querySelectorAll("#channel article:not(.private) .body")];
		return messages.filter((m) => m.innerText.includes(%q)).length;
	`, words)))
	t.Must(err)
	return count
}

// awaitControl runs some JavaScript until it has set the constant "control" to an element.
// It returns the point in the middle of that element.
func (t tab) awaitControl(label, findControl string) input.TouchPoint {
	t.T.Helper()
	var middle input.TouchPoint
	t.Await("a "+label+" button", func() bool {
		found := t.script(findControl + `
			const box = control?.getBoundingClientRect();
			return box && JSON.stringify({x: box.x + box.width / 2, y: box.y + box.height / 2});
		`)
		return json.Unmarshal([]byte(found), &middle) == nil
	})
	return middle
}

// click scrolls to the page's last control whose label starts with the given text, and presses it with the mouse.
func (t tab) click(label string) {
	t.T.Helper()
	middle := t.awaitControl(label, fmt.Sprintf(`
		const controls = [...document.querySelectorAll("button")].filter((c) => c.checkVisibility());
		const control = controls.findLast((c) => c.innerText.startsWith(%q));
		control?.scrollIntoView({block: "center"});
	`, label))
	t.do(chromedp.MouseClickXY(middle.X, middle.Y))
	t.rest()
}

// spot waits until the newest message has a button with the label, and returns where on the screen the button
// is. It does not scroll, so a tap there misses if the page has left the button out of view.
func (t tab) spot(label string) input.TouchPoint {
	t.T.Helper()
	return t.awaitControl(label, fmt.Sprintf(`
		const buttons = [...document.querySelectorAll(%q)];
		const control = buttons.findLast((b) => b.innerText == %q);
	`, newestMessage+" button", label))
}

// tap touches a point on the screen, and then rests for long enough that the next tap is not half of a double tap.
func (t tab) tap(at input.TouchPoint) {
	t.T.Helper()
	t.touch(at, time.Now())
	t.rest()
}

// touch touches a point on the screen and lets go. It returns when the page has had the click. The browser dates the
// touch at the given time, however long a busy machine takes to deliver it.
func (t tab) touch(at input.TouchPoint, when time.Time) {
	t.T.Helper()
	t.script(`window.nextClick = new Promise((done) => addEventListener("click", done, {capture: true, once: true}))`)

	timestamp := input.TimeSinceEpoch(float64(when.UnixMicro()) / 1e6)
	events := []input.DispatchTouchEventParams{
		{Type: "touchStart", TouchPoints: []*input.TouchPoint{&at}, Timestamp: timestamp},
		{Type: "touchEnd", TouchPoints: []*input.TouchPoint{}, Timestamp: timestamp},
	}
	for _, event := range events {
		_, err := chromedp.Call(t.ctx, input.DispatchTouchEvent, event)
		t.Must(err)
	}
	t.script("await window.nextClick")
}

// rest waits until the bot has answered, and until neither the bot nor the page would ignore another tap.
func (t tab) rest() {
	t.T.Helper()
	t.Await("the bot's answer", func() bool { return t.eval(`document.querySelector("#channel").ariaBusy`) != "true" })
	time.Sleep(command.HumanDoubleTap)
}

// keys types into the message box, one key at a time.
func (t tab) keys(text string) {
	t.T.Helper()
	t.do(chromedp.SendKeys("#box", text))
}

// send pastes a line into the message box, and presses Enter. It is much quicker than keys, because the page
// asks for completions after every key.
func (t tab) send(line string) {
	t.T.Helper()
	t.do(chromedp.Focus("#box"))
	_, err := chromedp.Call(t.ctx, input.InsertText, input.InsertTextParams{Text: line})
	t.Must(err)
	t.do(chromedp.KeyEvent(kb.Enter))
}

// fetch requests one of this seat's paths from the demo, and returns the status code and the body.
func (t tab) fetch(path string) (status, body string) {
	t.T.Helper()
	status, body, _ = strings.Cut(t.script(fmt.Sprintf(`
		const seat = new URLSearchParams(location.search).get("seat");
		const response = await fetch("/seats/" + seat + %q);
		return response.status + " " + await response.text();
	`, path)), " ")
	return status, body
}

// checkScreen checks that every picture loads, and that the page is no wider than the screen.
// With the -screenshots flag, it also saves a screenshot under the given name.
func (t tab) checkScreen(name string) {
	t.T.Helper()
	t.Await("the pictures", func() bool {
		return t.eval("[...document.images].every((i) => i.complete && i.naturalWidth > 0)") == "true"
	})
	if t.eval("document.documentElement.scrollWidth <= innerWidth") != "true" {
		t.T.Errorf("the page is wider than the screen at %q", name)
	}

	if *screenshots != "" {
		png, err := chromedp.Run(t.ctx, chromedp.CaptureScreenshot())
		t.Must(err)
		t.Must(os.WriteFile(filepath.Join(*screenshots, name+".png"), png, 0o600))
	}
}
