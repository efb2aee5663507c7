package game

import (
	"fmt"
	"strconv"
	"strings"
)

// Action is what a control does. Posted buttons outlive any release, so an
// action's name and argument never change.
type Action string

// The actions that games share.
const (
	Join           Action = "join"
	Leave          Action = "leave"
	Deal           Action = "deal"
	AddComputer    Action = "computer"
	RemoveComputer Action = "uncomputer"
	AskHand        Action = "hand"
	AskRules       Action = "rules"
	AskLeave       Action = "ask_leave"
	SitIn          Action = "sit_in" // the series is the argument
	SitOut         Action = "sit_out"
	Standings      Action = "leaderboard"
	Rematch        Action = "rematch"
	AskForget      Action = "ask_forget"
	Continue       Action = "continue"
)

// General is the Kind of the commands and controls that belong to no one game.
const General Kind = "liarsbot"

// Control is what the id of a button, menu or modal says. It never holds a card.
type Control struct {
	Kind   Kind
	Game   ID
	Turn   int
	Action Action
	Arg    string
}

func (c Control) String() string {
	return fmt.Sprintf("%s/%s/%d/%s/%s", c.Kind, c.Game, c.Turn, c.Action, c.Arg)
}

// ParseControl reads what String wrote.
func ParseControl(id string) (Control, bool) {
	parts := strings.SplitN(id, "/", 5)
	if len(parts) != 5 {
		return Control{}, false
	}
	c := Control{Kind: Kind(parts[0]), Action: Action(parts[3]), Arg: parts[4]}
	var err error
	c.Turn, err = strconv.Atoi(parts[2])
	return c, err == nil && c.Game.UnmarshalText([]byte(parts[1])) == nil
}
