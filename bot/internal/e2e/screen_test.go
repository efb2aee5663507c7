package e2e_test

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"liarsbot/bot/internal/game"
)

//go:embed testdata/screen.js
var describeScreen string

// A screen is what the page shows at one moment.
type screen struct {
	// Messages holds the channel's messages, oldest first.
	Messages []shownMessage `json:"messages"`
	// ScrollTop is how far the channel is scrolled, in pixels.
	ScrollTop float64 `json:"scrollTop"`
	// Pinned is the text of the DM that is pinned above the channel.
	Pinned string `json:"pinned"`
	// Sheet is the id of the dialog that is open, if any is.
	Sheet string `json:"sheet"`
	// Typed is the text in the message box, and Complaint is the error above the box.
	Typed     string `json:"typed"`
	Complaint string `json:"complaint"`
}

type shownMessage struct {
	ID      string `json:"id"`
	Private bool   `json:"private"`
	// LastMention is the last user that the message mentions, such as "@Ana". That is the player who must act.
	LastMention string      `json:"lastMention"`
	Lines       []shownLine `json:"lines"`
	// Controls holds the buttons and menus, and then the links in the text.
	Controls []shownControl `json:"controls"`
}

type shownLine struct {
	Text string `json:"text"`
	// Bold lists the parts of the text that are in bold.
	Bold []string `json:"bold"`
	// InView says that the whole line can be read without scrolling.
	InView bool `json:"inView"`
}

type shownControl struct {
	// ID is empty for a link.
	ID       string `json:"id"`
	Label    string `json:"label"`
	IsMenu   bool   `json:"isMenu"`
	Disabled bool   `json:"disabled"`
	InView   bool   `json:"inView"`
}

func (t tab) screen() screen {
	t.T.Helper()
	var s screen
	t.Must(json.Unmarshal([]byte(t.script(describeScreen)), &s))
	return s
}

// String lists the lines and the controls that are in view.
func (s screen) String() string {
	var shown strings.Builder
	for _, m := range s.Messages {
		for _, line := range m.Lines {
			if line.InView {
				fmt.Fprintln(&shown, line.Text)
			}
		}
		for _, control := range m.Controls {
			if control.InView {
				fmt.Fprintf(&shown, "[%s] ", control.Label)
			}
		}
	}
	return shown.String()
}

// linkRoute stands in for the route of a link, which never reaches the bot.
const linkRoute = "link"

// routeOf names what a control does, such as "liarscard/bid". The name is the same in every language and every game.
func routeOf(controlID string) string {
	control, ok := game.ParseControl(controlID)
	if !ok {
		return linkRoute
	}
	return string(control.Kind) + "/" + string(control.Action)
}

// layout lists the routes of a message's controls, in order.
func (m shownMessage) layout() string {
	var routes []string
	for _, control := range m.Controls {
		routes = append(routes, routeOf(control.ID))
	}
	return strings.Join(routes, " ")
}

// purpose says what a control does. All bid buttons share a purpose; Red and Black do not.
func (c shownControl) purpose() string {
	control, _ := game.ParseControl(c.ID)
	choice := control.Arg
	if c.IsMenu {
		choice = "menu"
	} else if strings.ContainsAny(choice, "0123456789") {
		choice = "number"
	}
	return routeOf(c.ID) + " " + choice
}

// purposes lists, in alphabetical order, the different things that a message's controls do.
func (m shownMessage) purposes() []string {
	var purposes []string
	for _, control := range m.Controls {
		purposes = append(purposes, control.purpose())
	}
	slices.Sort(purposes)
	return slices.Compact(purposes)
}

// offers reports whether the message has a control for any of the routes.
func (m shownMessage) offers(routes ...string) bool {
	return slices.ContainsFunc(m.Controls, func(c shownControl) bool { return slices.Contains(routes, routeOf(c.ID)) })
}
