package e2e_test

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"liarsbot/bot/internal/bottest"
)

var screenshots = flag.String("screenshots", "", "write the browser test's screenshots into this folder")

func launchDemo(h *bottest.Harness, settings string) (p *process, site string) {
	p = launch(h, "TMPDIR="+h.T.TempDir()+" "+settings, "demo", "-addr", "127.0.0.1:0")
	return p, says(h, p, `(http://\S+)/ `)
}

func TestTheDemoKeepsToItself(t *testing.T) {
	h := bottest.New(t)
	dataDir, temp := filepath.Join(t.TempDir(), "data"), t.TempDir()
	p, site := launchDemo(h, "DATA_DIR="+dataDir+" TMPDIR="+temp)
	h.Want(get(h, site+"/"), "200 OK", "Liar's Shuffle", "!https://")
	h.Want(get(h, site+"/seats/Ana/view", "Origin", site), "200 OK")
	for _, header := range [][]string{{"Host", "games.example"}, {"Origin", "http://games.example"}, {"Origin", "null"}, {"Sec-Fetch-Site", "cross-site"}} {
		h.Want(get(h, site+"/seats/Ana/view", header...), "403")
	}
	during, _ := os.ReadDir(temp)
	h.Must(p.Process.Signal(syscall.SIGTERM))
	wantExit(h, p, 0)
	after, _ := os.ReadDir(temp)
	if _, err := os.Stat(dataDir); err == nil || len(during) != 1 || len(after) != 0 {
		t.Errorf("DATA_DIR: %v; temporary folders: %v, then %v", err, during, after)
	}
	wantExit(h, launch(h, "", "demo", "-addr", "0.0.0.0:0"), 1, "only loopback")
}

// A tab is the demo, open in a browser.
type tab struct {
	*bottest.Harness
	ctx context.Context
}

func newBrowser(h *bottest.Harness) context.Context {
	names := []string{"chromium", "chromium-browser", "google-chrome"}
	i := slices.IndexFunc(names, func(name string) bool { _, err := exec.LookPath(name); return err == nil })
	if i < 0 && os.Getenv("REQUIRE_BROWSER") == "" {
		h.T.Skip("no Chromium on PATH, so the demo page is not tested")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(names[max(i, 0)]), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-proxy-server", true), chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	ctx, cancel := chromedp.NewExecAllocator(context.Background(), options...)
	h.T.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	h.T.Cleanup(cancel)
	h.Must(chromedp.Do(ctx))
	return ctx
}

func newTab(browser context.Context, h *bottest.Harness, url string, width, height int64) tab {
	ctx, cancel := chromedp.NewContext(browser, chromedp.WithNewWindow(true))
	h.T.Cleanup(cancel)
	h.Must(chromedp.Do(ctx, chromedp.EmulateViewport(width, height), chromedp.Navigate(url)))
	t := tab{h, ctx}
	t.waitFor("#seats", "Dev")
	return t
}

func (t tab) do(steps ...chromedp.Action[chromedp.Void]) {
	t.T.Helper()
	ctx, cancel := context.WithTimeout(t.ctx, bottest.Patience)
	defer cancel()
	t.Must(chromedp.Do(ctx, steps...))
}

func (t tab) eval(expression string) string {
	t.T.Helper()
	text, err := chromedp.Run(t.ctx, chromedp.Evaluate[string]("(async () => String("+expression+"))()", chromedp.EvalAwaitPromise))
	t.Must(err)
	return text
}

func (t tab) text(selector string) string {
	return t.eval(fmt.Sprintf("document.querySelector(%q).innerText", selector))
}

func (t tab) waitFor(selector, text string) {
	t.T.Helper()
	t.Await(fmt.Sprintf("%q in %s", text, selector), func() bool { return strings.Contains(t.text(selector), text) })
}

// click presses, with the mouse, the last control that has that label.
func (t tab) click(label string) {
	t.T.Helper()
	var at []float64
	t.Await("a "+label+" button", func() bool {
		return json.Unmarshal([]byte(t.eval(fmt.Sprintf(`((b) => {
			b?.scrollIntoView({block: "center"});
			const r = b?.getBoundingClientRect();
			return r && JSON.stringify([r.x + r.width/2, r.y + r.height/2]);
		})([...document.querySelectorAll("button, summary")].findLast((b) => b.innerText.startsWith(%q)))`, label))), &at) == nil
	})
	t.do(chromedp.MouseClickXY(at[0], at[1]))
}

func (t tab) keys(text string) {
	t.T.Helper()
	t.do(chromedp.SendKeys("#box", text))
}

// received is everything that the server will tell this tab's seat.
func (t tab) received() string {
	return t.eval(`await (await fetch("/seats/" + new URLSearchParams(location.search).get("seat") + "/view")).text()`)
}

func (t tab) shoot(name string) {
	t.T.Helper()
	t.Await("the pictures", func() bool {
		return t.eval("[...document.images].every((i) => i.complete && i.naturalWidth > 0)") == "true"
	})
	t.Want(t.eval("document.documentElement.scrollWidth <= innerWidth"), "true")
	if *screenshots != "" {
		png, err := chromedp.Run(t.ctx, chromedp.CaptureScreenshot())
		t.Must(err)
		t.Must(os.WriteFile(filepath.Join(*screenshots, name+".png"), png, 0o600))
	}
}

// keepsFrom checks that the cards in one tab's DMs, and their picture, are withheld from another.
func (t tab) keepsFrom(other tab, cards int) {
	t.T.Helper()
	held := bottest.CardPattern.FindAllString(t.text("#dms article:last-child"), -1)
	if len(held) != cards {
		t.T.Fatalf("the DM shows %v", held)
	}
	// Cards revealed in an earlier game may rightly be there.
	all := other.received()
	thisGame := all[strings.LastIndex(all, "Deal fingerprint"):]
	for _, c := range held {
		t.Want(t.received(), c)
		t.Want(thisGame+other.text("#channel article:last-child"), "!"+c)
	}
	dm := t.eval(`document.querySelector("#dms article:last-child").id.slice(1)`)
	t.Want(other.eval(`(await fetch("/seats/" + new URLSearchParams(location.search).get("seat") + "/pictures/`+dm+`")).status`), "404")
}

func TestTwoTabsPlayEachOther(t *testing.T) {
	h := bottest.New(t)
	browser := newBrowser(h)
	_, site := launchDemo(h, "")
	ana, ben := newTab(browser, h, site, 1200, 800), newTab(browser, h, site, 375, 740)
	ana.shoot("welcome")
	ben.shoot("welcome-phone")
	ben.click("Ben")

	ana.keys("/liarscard sta")
	ana.waitFor("#offers", "/liarscard stats")
	ana.shoot("completion")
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
	ana.keepsFrom(ben, 5)
	ben.keepsFrom(ana, 5)

	ben.click("2 Low")
	ana.waitFor("#channel", "Ben bids 2 Low")
	ana.click("Another bid")
	ana.shoot("menu")
	ana.click("4 Mid")
	ben.waitFor("#channel", "Ana bids 4 Mid")
	ben.shoot("bidding-phone")
	const markup = "<img src=x onerror=alert(1)> **not bold**"
	ben.keys(markup + kb.Enter)
	ana.waitFor("#channel", markup)
	ben.waitFor("#channel", markup)
	ben.click("Liar!")
	ana.waitFor("#channel", "wins.")
	ana.shoot("reveal")
	ben.shoot("reveal-phone")

	ana.click("Draw for a Shuffle")
	for card := 1; card <= 2; card++ {
		ana.waitFor("#dms article:last-child", "You drew")
		ana.Await("the new card", func() bool { return strings.Count(ana.text("#dms"), "You drew") == card })
		ana.keepsFrom(ben, 1)
		ben.click("Red")
		ana.waitFor("#channel article:last-child", "It was")
		ben.waitFor("#channel article:last-child", "It was")
		ana.shoot("shuffle")
		ana.click("Draw for")
	}
	h.Want(ben.text("#dms"), "!You drew")
}

func TestTheFirstScreenStartsEitherGameByKeyboard(t *testing.T) {
	h := bottest.New(t)
	browser := newBrowser(h)
	_, site := launchDemo(h, "")
	ana := newTab(browser, h, site, 375, 667)
	ana.shoot("welcome-phone")
	ana.do(chromedp.Focus("#seat-Dev"), chromedp.KeyEvent(kb.Tab+kb.Enter))
	ana.waitFor("#channel", "Polly 🤖 bids")
	ana.waitFor("#dms", "Your hand")
	ana.shoot("computer-phone")
	h.Want(ana.eval(`((p) => p.scrollHeight - p.scrollTop - p.clientHeight < 2)(document.querySelector("#channel-scroll"))`), "true")
	ana.do(chromedp.Focus("#play-card"), chromedp.KeyEvent(kb.Tab+kb.Enter))
	ana.waitFor("#channel", "swears it is")
	ana.shoot("solo-phone")
	ana.do(chromedp.Focus("#play-shuffle"), chromedp.KeyEvent(kb.Tab+kb.Enter))
	ana.waitFor("#channel", "round 1 of 5")
	ana.shoot("daily-phone")
}

func TestTheDemoSwitchesLanguageAndHasAFriendsDM(t *testing.T) {
	h := bottest.New(t)
	browser := newBrowser(h)
	_, site := launchDemo(h, "")
	ana, ben := newTab(browser, h, site+"?channel=DM", 390, 720), newTab(browser, h, site+"?seat=Ben&channel=DM", 390, 720)
	ana.waitFor("#language", "português")
	ana.eval(`((s) => { s.value = "pt-BR"; s.onchange().then(() => document.querySelector('[data-send="/shuffle draw"]').click()); return true })(document.querySelector("#language"))`)
	ana.waitFor("#channel", "Você tirou")
	ana.shoot("friends-dm-phone")
	ben.waitFor("#channel", "jura que é")
	ben.eval(`[...document.querySelectorAll("#channel button")].find((b) => b.textContent === "Preta").click() ?? true`)
	ben.waitFor("#channel", "Acertos")
	h.Want(ben.eval(`document.querySelector("#channel").textContent`), "!Você tirou")
}
