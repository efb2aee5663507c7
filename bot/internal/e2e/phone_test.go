package e2e_test

import (
	"fmt"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/css"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	cdpnetwork "github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"

	"liarsbot/bot/internal/bottest"
)

// A phone is Ana's page, on a small touch screen. It can show one stage after another, which is much quicker than
// loading the page for each.
type phone struct {
	tab
	*stage
	network *network
}

// newPhone opens Ana's page, showing an empty stage in the given locale.
func newPhone(t *testing.T, locale string) phone {
	t.Helper()
	findChromium(t)
	s := newStage(t, locale)
	n := &network{stage: s}
	web := httptest.NewServer(n)
	t.Cleanup(web.Close)

	run := demoRun{Harness: s.h, browser: useChromium(s.h), site: web.URL}
	p := phone{tab: run.newPhone("Ana"), stage: s, network: n}
	// The page's clock stands still too, or a relative time could change between two looks at the screen.
	p.script(fmt.Sprintf("Date.now = () => %d", bottest.Epoch.UnixMilli()))
	// These two fade out after every tap, and drawing that would take much of the test's time.
	p.script(`document.body.style.webkitTapHighlightColor = "transparent"`)
	_, err := chromedp.Call(p.ctx, emulation.SetScrollbarsHidden, emulation.SetScrollbarsHiddenParams{Hidden: true})
	p.Must(err)
	p.stopReports()
	return p
}

// stopReports stops the browser from reporting every request and every change to the page, which is slow. The
// actions of chromedp that find an element by its selector then no longer work.
func (t tab) stopReports() {
	t.T.Helper()
	_, err := chromedp.Call(t.ctx, css.Disable, cdp.Empty{})
	t.Must(err)
	_, err = chromedp.Call(t.ctx, dom.Disable, cdp.Empty{})
	t.Must(err)
	_, err = chromedp.Call(t.ctx, cdpnetwork.Disable, cdp.Empty{})
	t.Must(err)
}

// showing returns the same phone, once it shows another stage.
func (p phone) showing(s *stage) phone {
	s.h.T.Helper()
	p.Harness = s.h
	p.stage = s
	p.network.connect(s)
	p.script(`
		document.querySelector("dialog[open]")?.close();
		document.querySelector("#box").value = "";
		document.querySelector("#channels").replaceChildren();
		document.querySelector("#seat-Ana").click();
	`)

	// A scene may be set in a thread. The row of channels was emptied, so the button that appears is this stage's.
	channelButton := fmt.Sprintf(`document.querySelector('#channels [data-leads-to="%s"]')`, s.site.Channel.ID)
	p.awaitInPage(channelButton)
	p.script(channelButton + ".click()")
	p.catchUp()
	return p
}

// catchUp waits until the bot has done all its work, and the page shows every message as it now is.
func (p phone) catchUp() {
	p.T.Helper()
	p.awaitBot()

	var wanted []string
	seen, _ := p.Discord.Seen(p.ana)
	for _, m := range seen {
		if m.DM || m.Channel == p.site.Channel.ID {
			wanted = append(wanted, fmt.Sprintf("m%s %d", m.ID, m.Edits))
		}
	}
	slices.Sort(wanted)
	p.awaitInPage(fmt.Sprintf(
		`[...document.querySelectorAll("article")].map((a) => a.id + " " + a.dataset.edits).sort().join() == %q`,
		strings.Join(wanted, ",")))
}

// awaitBot waits until the bot has done all the work that the page has asked of it.
func (p phone) awaitBot() {
	p.T.Helper()
	p.awaitInPage(`document.querySelector("#channel").ariaBusy != "true"`)
	p.Bot.Tasks.Wait(false)
}

// awaitInPage waits until a JavaScript expression is true. The page tries the expression again whenever it changes.
func (t tab) awaitInPage(condition string) {
	t.T.Helper()
	t.script(fmt.Sprintf(`
		while (!(%s)) {
			await new Promise((changed) => {
				const observer = new MutationObserver(() => changed(observer.disconnect()));
				observer.observe(document.body, {subtree: true, childList: true, attributes: true});
			});
		}
	`, condition))
}

// aimAtControl is like aimAt, for one of the controls that routesOf lists for a message.
func (t tab) aimAtControl(m bottest.Message, index int) input.TouchPoint {
	t.T.Helper()
	buttonCount := len(m.Controls())
	if index < buttonCount {
		return t.aimAt("#m"+m.ID+" .row > *", index)
	}
	return t.aimAt("#m"+m.ID+" p a", index-buttonCount)
}

// aimAt returns the middle of one of the elements that match the selector, after scrolling no further than is needed
// to show that element. A negative index counts from the end.
func (t tab) aimAt(selector string, index int) input.TouchPoint {
	t.T.Helper()
	return t.awaitControl(selector, fmt.Sprintf(`
		const control = [...document.querySelectorAll(%q)].at(%d);
		control?.scrollIntoView({block: "nearest"});
	`, selector, index))
}
