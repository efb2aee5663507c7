package e2e_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/google/go-cmp/cmp"
)

// A target is a control, named in a way that still holds when its scene is played again.
type target struct {
	// layout is that of the control's message, and index is the control's place in the layout.
	layout string
	index  int
}

func (c target) route() string {
	return strings.Fields(c.layout)[c.index]
}

// A place is a point in a game that the explorer has reached.
type place struct {
	// name is the name of a scene, followed by the labels of the controls that have been tapped since.
	name string
	// arrange plays the scene, and then those controls, with one tap each.
	arrange func(*stage)
	// isScene is true if nothing has happened since the scene.
	isScene bool
	// lastRoute is the route of the control that was tapped in the last step, or empty if none was.
	lastRoute string
}

// then returns the place that one more step leads to.
func (from place) then(stepName string, step func(*stage)) place {
	return place{
		name: from.name + ", " + stepName,
		arrange: func(s *stage) {
			from.arrange(s)
			step(s)
		},
	}
}

// A trial is one control to double-tap.
type trial struct {
	target
	label string
	from  place
}

// result returns the place that a single tap on the trial's control leads to.
func (r trial) result() place {
	to := r.from.then(r.label, func(s *stage) { s.use(s.ana, s.newestOffering(s.ana, r.layout), r.index) })
	to.lastRoute = r.route()
	return to
}

// An explorer double-taps every control that it finds, each in a new game, and looks for more controls in the result.
type explorer struct {
	pass
	// kind is the game whose controls the explorer taps.
	kind    string
	verdict *regexp.Regexp
	phone   phone

	// found marks the controls that have been found, and trials holds a trial for each, in the order of finding.
	found  map[string]bool
	trials []trial
	// lastTouch is the time that the browser was given for the latest touch.
	lastTouch time.Time
}

// explore returns the routes of all the controls that it has tapped.
func (e *explorer) explore(t *testing.T, scenes []scene) (tapped []string) {
	e.found = map[string]bool{}
	for _, scene := range scenes {
		start := place{name: scene.name, arrange: scene.arrange, isScene: true}
		t.Run(start.name, func(t *testing.T) {
			e.lookAround(t, e.show(t, start), start)
		})
	}

	// Each trial may add more trials, so the length is read again after each.
	for i := 0; i < len(e.trials); i++ {
		next := e.trials[i]
		t.Run(next.result().name, func(t *testing.T) { e.try(t, next) })
		tapped = append(tapped, next.route())
	}
	return tapped
}

// show plays a new game as far as the place, and returns the phone once it shows that game.
func (e *explorer) show(t *testing.T, at place) phone {
	s := newStage(t, e.locale)
	at.arrange(s)
	return e.phone.showing(s)
}

func (e *explorer) try(t *testing.T, r trial) {
	p := e.show(t, r.from)
	message := p.newestOffering(p.ana, r.layout)

	after := e.doubleTap(p, p.aimAtControl(message, r.index))
	switch after.Sheet {
	case "menu":
		e.pickFromMenu(p, len(lastEntries(message.Controls()[r.index])))
	case "modal":
		p.script(fmt.Sprintf(`document.querySelector("#modal-text").value = %q`, wordsForForms))
		e.doubleTap(p, p.aimAt("#modal-submit", 0))
	}

	// A link only takes the player to a message that has been looked at already.
	if r.route() != linkRoute {
		e.lookAround(t, p, r.result())
	}
}

// pickFromMenu takes the last entries of the open menu. The last tap is a double one, and closes the sheet.
func (e *explorer) pickFromMenu(p phone, picks int) {
	const entries = "#menu-options button"
	if picks == 1 {
		e.doubleTap(p, p.aimAt(entries, -1))
		return
	}
	for i := range picks {
		p.touch(p.aimAt(entries, -1-i), e.nextTouch())
	}
	e.doubleTap(p, p.aimAt("#menu-select", 0))
}

// nextTouch returns a time for a touch that the page cannot take for the second half of a double tap.
func (e *explorer) nextTouch() time.Time {
	e.lastTouch = e.lastTouch.Add(time.Second)
	if now := time.Now(); now.After(e.lastTouch) {
		e.lastTouch = now
	}
	return e.lastTouch
}

// doubleTap taps a point twice, checks that the second tap has changed nothing, and returns the screen. The browser and
// the bot are both told that the taps are exactly the gap apart, even if a busy machine makes the second one late.
func (e *explorer) doubleTap(p phone, at input.TouchPoint) screen {
	p.T.Helper()
	p.think()
	catchUp := p.network.fallBehind()
	defer catchUp()

	gapIsOver := time.After(e.gap)
	firstTouch := e.nextTouch()
	p.touch(at, firstTouch)
	p.awaitBot()
	p.Pass(e.gap)
	if e.gap > roundTrip {
		catchUp()
		p.catchUp()
	}
	afterOne := p.outcome()

	<-gapIsOver
	p.touch(at, firstTouch.Add(e.gap))
	p.awaitBot()
	p.undoBrowsingSince(afterOne.Screen)
	if diff := cmp.Diff(afterOne, p.outcome()); diff != "" {
		p.T.Errorf("the second tap did something:\n%s", diff)
	}

	catchUp()
	p.catchUp()
	return p.screen()
}

// undoBrowsingSince takes back a tap on a closed menu, on a link or on a command's mention. Discord handles those three
// without asking the bot, so the bot cannot ignore them. They send nothing, and so the test only logs them.
func (p phone) undoBrowsingSince(earlier screen) {
	p.T.Helper()
	now := p.screen()
	if earlier.Sheet == "" && now.Sheet == "menu" {
		p.T.Log("the second tap opened a menu")
		p.script(`document.querySelector("#menu").close()`)
	}
	if earlier.Typed == "" && now.Typed != "" {
		p.T.Log("the second tap put a command in the box")
		p.script(`
			const box = document.querySelector("#box");
			box.value = "";
			box.blur();
		`)
	}
	if earlier.ScrollTop != now.ScrollTop {
		p.T.Log("the second tap followed a link")
		p.script(fmt.Sprint(`document.querySelector("#channel-scroll").scrollTop = `, earlier.ScrollTop))
	}
}

// An outcome is everything that a tap could change.
type outcome struct {
	Messages []string
	// Files holds what the bot has saved about the demo's server.
	Files  map[string]string
	Screen screen
}

func (p phone) outcome() outcome {
	p.T.Helper()
	return outcome{Messages: p.transcript(), Files: p.Files("guilds"), Screen: p.screen()}
}

// lookAround checks the screen and notes its new controls, both now and after the game's pauses.
func (e *explorer) lookAround(t *testing.T, p phone, here place) {
	now := p.screen()
	messagesBefore := p.transcript()
	p.sitOutPauses()
	if slices.Equal(messagesBefore, p.transcript()) {
		e.look(t, now, here)
		return
	}

	p.catchUp()
	later := p.screen()
	e.look(t, now, here)
	e.look(t, later, here.then("a pause", (*stage).sitOutPauses))
}

// look checks what was in view at a place, and notes any new controls. It may leave the phone showing another game.
func (e *explorer) look(t *testing.T, shown screen, here place) {
	if shown.Complaint != "" {
		t.Errorf("after %s, the page complains: %s", here.name, shown.Complaint)
	}
	hidden := shown.newsOutOfView(e.verdict)
	if hidden != "" && !slices.Contains(readingRoutes, here.lastRoute) {
		t.Errorf("after %s, %q is out of view. The screen shows:\n%s", here.name, hidden, shown)
	}

	newest := shown.Messages[len(shown.Messages)-1]
	needsMove := newest.offers(moveRoutes...) || slices.Contains(lookUpRoutes, here.lastRoute)
	if needsMove && shown.hidesAnasMove(e.verdict) && !e.oneTapShowsMove(t, newest, here) {
		t.Errorf("after %s, the move is not in view or one tap away. The screen shows:\n%s", here.name, shown)
	}

	for _, m := range slices.Backward(shown.Messages) {
		isEndOfScene := here.isScene && m.ID == newest.ID
		if isEndOfScene || !e.isOfAnotherGame(m) {
			e.noteControls(m, here, isEndOfScene)
		}
	}
}

// noteControls adds a trial for each control of a message that is unlike any found before. A link, or a control
// for looking something up, is tried on every kind of message, because what it shows or hides differs between them. Any
// other is tried in every scene that ends with it, because a control that works in one scene may be refused in another.
func (e *explorer) noteControls(m shownMessage, here place, isEndOfScene bool) {
	for index, control := range m.Controls {
		route := routeOf(control.ID)
		likeness := control.purpose()
		switch {
		case slices.Contains(lookUpRoutes, route) || route == linkRoute:
			likeness += fmt.Sprint(" among ", m.purposes())
		case isEndOfScene:
			likeness += " in " + here.name
		}
		if e.found[likeness] || control.Disabled {
			continue
		}

		e.found[likeness] = true
		e.found[control.purpose()] = true
		e.trials = append(e.trials, trial{target: target{m.layout(), index}, label: control.Label, from: here})
	}
}

// isOfAnotherGame reports whether a message is left to another game's explorer. Help, for one, leads to both games.
func (e *explorer) isOfAnotherGame(m shownMessage) bool {
	for kind := range scenesByGame {
		if kind != e.kind && strings.Contains(m.layout(), kind+"/") {
			return true
		}
	}
	return false
}

// oneTapShowsMove reports whether some control of a message, other than a move, brings Ana's move into view.
func (e *explorer) oneTapShowsMove(t *testing.T, m shownMessage, here place) bool {
	for index, control := range m.Controls {
		if !control.InView || control.Disabled || slices.Contains(moveRoutes, routeOf(control.ID)) {
			continue
		}

		p := e.show(t, here)
		p.think()
		p.touch(p.aimAtControl(p.newestOffering(p.ana, m.layout()), index), e.nextTouch())
		p.catchUp()
		if p.screen().showsAnasMove(e.verdict) {
			return true
		}
	}
	return false
}
