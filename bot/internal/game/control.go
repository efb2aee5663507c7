package game

import (
	"fmt"
	"strconv"
	"strings"
)

// Action is what a button, menu or modal does. Buttons stay in channels long after
// the release that posted them, so an action's name and argument never change.
type Action string

// Every game shares these actions.
const (
	Join           Action = "join"
	Leave          Action = "leave"
	Deal           Action = "deal"
	AddComputer    Action = "computer"
	RemoveComputer Action = "uncomputer"
	AskHand        Action = "hand"
	AskRules       Action = "rules"
	AskLeave       Action = "ask_leave"
	Standings      Action = "leaderboard"
	Debts          Action = "debts"
	Rematch        Action = "rematch"
	AskForget      Action = "ask_forget"
	Continue       Action = "continue"
	Help           Action = "help"

	// AskProof gives the proof of a finished game, which is its argument.
	AskProof Action = "proof"

	// SitIn and SitOut join and leave a competition, whose id is their argument.
	SitIn  Action = "sit_in"
	SitOut Action = "sit_out"
	// Enter and Withdraw do the same for a competition of several tables.
	Enter    Action = "enter"
	Withdraw Action = "withdraw"
)

// General is the Kind of the commands and controls that belong to no one game.
const General Kind = "liarsbot"

// Control is what the id of a button, menu or modal says. Anyone who sees a
// message can read the ids of its controls, so a Control holds no secret of a game that is still on.
type Control struct {
	Kind Kind
	Game ID
	// Turn is the turn for which the control was posted.
	Turn   int
	Action Action
	Arg    string
}

// String returns the id that is sent to Discord.
func (c Control) String() string {
	return fmt.Sprintf("%s/%s/%d/%s/%s", c.Kind, c.Game, c.Turn, c.Action, c.Arg)
}

// ParseControl reads an id that String wrote, and reports whether it is well formed.
func ParseControl(id string) (Control, bool) {
	const fields = 5
	parts := strings.SplitN(id, "/", fields)
	if len(parts) != fields {
		return Control{}, false
	}

	var game ID
	if err := game.UnmarshalText([]byte(parts[1])); err != nil {
		return Control{}, false
	}
	turn, err := strconv.Atoi(parts[2])
	if err != nil {
		return Control{}, false
	}
	return Control{Kind: Kind(parts[0]), Game: game, Turn: turn, Action: Action(parts[3]), Arg: parts[4]}, true
}
