package e2e_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/demo"
	"liarsbot/bot/internal/fakediscord"
)

// A stage is the demo around a harness's bot, in place of the real program. The cards are the same on every run, and
// the bot's clock moves only when the test moves it, so a busy machine cannot change what happens.
type stage struct {
	h              *bottest.Harness
	site           demo.Site
	ana, ben, cleo bottest.User
}

// newStage starts a bot that pauses, and ignores double taps, as the real one does. Every seat has the given locale.
func newStage(t *testing.T, locale string) *stage {
	t.Helper()
	h := bottest.New(t, bottest.Paced, func(h *bottest.Harness, _ *fakediscord.Options) {
		h.World.DoubleTap = command.HumanDoubleTap
	})
	site := demo.NewSite(h.Discord)
	h.Channel = site.Channel
	h.Discord.Edit(func() {
		for _, u := range site.Users {
			u.Locale = locale
		}
	})
	return &stage{h: h, site: site, ana: site.Users[0], ben: site.Users[1], cleo: site.Users[2]}
}

// press has a user press the newest control for a route, such as "liarscard/bid", without any browser.
func (s *stage) press(u bottest.User, route string) {
	s.h.T.Helper()
	m := s.newestOffering(u, route)
	s.use(u, m, slices.Index(routesOf(m), route))
}

// newestOffering returns the newest message in which a user can see controls for the routes, in that order.
func (s *stage) newestOffering(u bottest.User, routes string) fakediscord.Message {
	s.h.T.Helper()
	m, found, _ := s.h.Discord.Newest(s.h.Channel, func(m fakediscord.Message) bool {
		isVisible := m.Only == "" || m.Only == u.ID
		layout := strings.Join(routesOf(m), " ")
		return isVisible && strings.Contains(" "+layout+" ", " "+routes+" ")
	})
	if !found {
		s.h.T.Fatalf("%s sees no message with %s:\n%s", u.Name, routes, bottest.Tail(s.h.Transcript.String()))
	}
	return m
}

// use has a user use one of a message's controls, after a moment's thought. From a menu it takes the last entries.
func (s *stage) use(u bottest.User, m fakediscord.Message, index int) {
	s.h.T.Helper()
	s.think()
	control := m.Controls()[index]
	var values []string
	for _, option := range lastEntries(control) {
		values = append(values, option.Value)
	}

	in, err := s.h.Discord.Click(u, m, control.ID, values...)
	s.h.Settle(in, err)
	if in.Modal != nil {
		s.think()
		s.h.Settle(s.h.Discord.Submit(in, wordsForForms))
	}
	s.h.Transcribe(u.Name + " presses " + routeOf(control.ID))
}

// elsewhere plays something in another channel of the server, where the page does not show it.
func (s *stage) elsewhere(play func(*stage)) {
	s.h.Channel = s.h.Discord.AddChannel(s.site.Channel.Guild, "elsewhere")
	play(s)
	s.h.Channel = s.site.Channel
}

// wordsForForms is what a player writes in any form.
const wordsForForms = "Would I lie?"

// lastEntries returns as many of a menu's last entries as a player must pick. A button has none.
func lastEntries(control fakediscord.Component) []fakediscord.MenuItem {
	picks := min(max(control.MinValues, 1), len(control.Options))
	return control.Options[len(control.Options)-picks:]
}

// think lets just enough time pass that the next tap is not the second half of a double tap.
func (s *stage) think() {
	s.h.Advance(command.HumanDoubleTap)
}

// sitOutPauses lets the computers move, and the next round be dealt.
func (s *stage) sitOutPauses() {
	const longestPauses = 12 * time.Second
	for range longestPauses / time.Second {
		s.h.Pass(time.Second)
	}
}

// transcript lists the text of every message that anyone can see, with its number of edits.
func (s *stage) transcript() []string {
	var texts []string
	seen, _ := s.h.Discord.Seen(nil)
	for _, m := range seen {
		texts = append(texts, fmt.Sprintf("%s (%d edits)", m.Content, m.Edits))
	}
	return texts
}

// routesOf lists the routes of a message's controls, followed by those of any links in its text.
func routesOf(m fakediscord.Message) []string {
	var routes []string
	for _, control := range m.Controls() {
		routes = append(routes, routeOf(control.ID))
	}
	for range strings.Count(m.Content, "](<https:") {
		routes = append(routes, linkRoute)
	}
	return routes
}
