package demo

import (
	"slices"
	"strings"

	"liarsbot/bot/internal/fakediscord"
)

// This file holds the little that the demo reads from the id of a control, which is "kind/game/turn/action/argument".

// Every game has these actions, so knowing them teaches the demo no game's rules.
const (
	actionHand    = "hand"
	actionRematch = "rematch"
)

// These are the places of the fields in a control's id.
const (
	gameField   = 1
	actionField = 3
)

// fieldOf returns one field of a control's id, or "" if the id has no such field, as a link button's has not.
func fieldOf(controlID string, place int) string {
	fields := strings.Split(controlID, "/")
	if place >= len(fields) {
		return ""
	}
	return fields[place]
}

// gameOf returns the id of the game for which a message was posted with controls, or "" if there is no such game.
func gameOf(m fakediscord.Message) string {
	const noGame = "0"
	game := fieldOf(m.FirstControl, gameField)
	if game == noGame {
		return ""
	}
	return game
}

// offers reports whether a message still has a control for the action.
func offers(m fakediscord.Message, action string) bool {
	return slices.ContainsFunc(m.Controls(), func(c fakediscord.Component) bool {
		return fieldOf(c.ID, actionField) == action
	})
}
