package e2e_test

import (
	"fmt"
	"testing"

	"liarsbot/bot/internal/bottest"
)

// stepPrivately taps a button of the newest message, and waits until the newest message reads differently.
func (t tab) stepPrivately(label string) {
	t.T.Helper()
	at := t.spot(label)
	before := t.text(newestMessage)
	t.tap(at)
	t.Await("the answer to "+label, func() bool { return t.text(newestMessage) != before })
}

// wantWholeMessageInView checks that the newest message can be read from its first line without scrolling.
func (t tab) wantWholeMessageInView(name string) {
	t.T.Helper()
	t.checkScreen(name)
	inView := t.script(fmt.Sprintf(`
		const message = document.querySelector(%q).getBoundingClientRect();
		const pane = document.querySelector("#channel-scroll").getBoundingClientRect();
		return message.height <= pane.height;
	`, newestMessage))
	if inView != "true" {
		t.T.Errorf("%s is taller than the screen", name)
	}
}

func TestTheCoachOnAPhone(t *testing.T) {
	t.Parallel()
	for _, language := range append(bottest.Translations(), "en") {
		t.Run(string(language), func(t *testing.T) {
			t.Parallel()
			catalogue := bottest.ReadCatalogue(t, string(language))
			label := func(button string) string { return catalogue["liarscard.button."+button]["other"] }
			ana := newDemo(t).newPhone("Ana")
			look := func(screen string) { ana.wantWholeMessageInView(fmt.Sprintf("coach-%s-%s", language, screen)) }
			ana.waitFor("#language", "português")
			ana.script(fmt.Sprintf(`
				const menu = document.querySelector("#language");
				menu.value = [...menu.options].find((o) => o.value.startsWith(%q)).value;
				await menu.onchange();
			`, language))

			// A bid of all ten cards ends the round at once, and leaves a mistake to drill.
			blunder := func() {
				ana.click(label("more_bids"))
				ana.click("10 ")
				ana.waitFor(newestMessage, "%).")
			}

			ana.send("/liarscard practice")
			ana.stepPrivately(label("hint"))
			look("1-hint")
			blunder()
			look("2-grade")

			ana.send("/liarscard daily")
			ana.waitFor(newestMessage, label("more_bids"))
			look("3-daily")
			blunder()
			for range 4 {
				ana.stepPrivately(label("next_round"))
				blunder()
			}
			look("4-result")

			ana.stepPrivately(label("progress"))
			look("5-progress")
			ana.stepPrivately(label("drill"))
			look("6-drill")
			blunder()
			look("7-answer")
		})
	}
}
