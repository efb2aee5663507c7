package view

import (
	"fmt"
	"strconv"
	"strings"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/legacy/table"
)

// Action is what a control does. Posted buttons outlive any release, so an
// action's name and argument never change.
type Action string

// The actions.
const (
	Join           Action = "join"
	Leave          Action = "leave"
	Deal           Action = "deal"
	AddComputer    Action = "computer"
	RemoveComputer Action = "uncomputer"
	Bid            Action = "bid" // the bid is the argument, or the menu's value
	Call           Action = "call"
	Hand           Action = "hand"
	Discard        Action = "discard"
	Draw           Action = "draw"
	Guess          Action = "guess" // the colour is the argument
	Rematch        Action = "rematch"
	Review         Action = "review" // the page, if any, is the argument
	Leaderboard    Action = "leaderboard"
	Debts          Action = "debts"
	MyGames        Action = "games"
	Forget         Action = "forget"
	Cancel         Action = "cancel"
)

// General is the scope of the commands and controls that belong to no one game.
const General table.Kind = "liarsbot"

// Control is what a button or menu's id says. It never holds a card.
type Control struct {
	Scope  table.Kind
	Game   chat.ID
	Turn   int
	Action Action
	Arg    string
}

func (c Control) String() string {
	return fmt.Sprintf("%s/%s/%d/%s/%s", c.Scope, c.Game, c.Turn, c.Action, c.Arg)
}

// ParseControl reads what String wrote.
func ParseControl(id string) (Control, bool) {
	parts := strings.SplitN(id, "/", 5)
	if len(parts) != 5 {
		return Control{}, false
	}
	c := Control{Scope: table.Kind(parts[0]), Action: Action(parts[3]), Arg: parts[4]}
	var err error
	c.Turn, err = strconv.Atoi(parts[2])
	return c, err == nil && c.Game.UnmarshalText([]byte(parts[1])) == nil
}

func control(t table.Public, a Action, arg string) Control {
	return Control{t.Kind, t.ID, t.Turn, a, arg}
}

func button(t table.Public, label string, style chat.Style, a Action, arg string) chat.Button {
	return chat.Button{Label: label, Style: style, ID: control(t, a, arg).String()}
}

func row(buttons ...chat.Button) chat.Row { return chat.Row{Buttons: buttons} }

// turnPages adds buttons for the neighbouring pages, if there are any.
func turnPages(m chat.Message, c Control, page, pages int) chat.Message {
	if pages < 2 {
		return m
	}
	to := func(label string, page int) chat.Button {
		c.Arg = strconv.Itoa(page)
		return chat.Button{Label: label, Style: chat.Secondary, ID: c.String(), Disabled: page < 0 || page >= pages}
	}
	m.Content += fmt.Sprintf("\n-# Page %d of %d", page+1, pages)
	m.Rows = []chat.Row{row(to("Previous", page-1), to("Next", page+1))}
	return m
}

// paged shows one page of a long list.
func paged(title string, lines []string, c Control, page int) chat.Message {
	pages := fit(lines, len(title)+50)
	page = min(max(page, 0), len(pages)-1)
	return turnPages(say("%s\n%s", title, pages[page]), c, page, len(pages))
}
