// Package shuffle is all of Liar's Shuffle outside its engine: commands, moves, messages and the ritual, which is a
// daily reminder to play.
package shuffle

import (
	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/table"
	"liarsbot/rules/liarsshuffle"
)

// These actions are written into the ids of posted buttons, so their values never change.
const (
	actionOpen game.Action = "open"
	actionDraw game.Action = "draw"
	// actionGuess guesses the colour that is the button's argument.
	actionGuess game.Action = "guess"
	// actionCase posts one of the Liar's stock lines, in the manner that is the button's argument.
	actionCase     game.Action = "case"
	actionSay      game.Action = "say"
	actionConvince game.Action = "convince"
	actionPlayOut  game.Action = "play_out"
	actionReveal   game.Action = "reveal"
	// actionStop confirms the end of a crowd's game.
	actionStop game.Action = "stop"
	// actionZone sets a ritual in the chosen zone. Its argument begins with the ritual's time.
	actionZone game.Action = "zone"
)

// Game describes Liar's Shuffle to the rest of the bot, and lists its commands and controls.
var Game = command.Group{
	Description: &game.Description{
		Kind:       "shuffle",
		Seating:    game.Duel,
		Empty:      func() game.State { return new(state) },
		EmptyCrowd: func() game.State { return new(crowd) },
		ProofTerm:  drawsTerm,
		Rebuild:    rebuildDeal,
		Events:     eventTraits,
		Starters:   []game.Starter{{Label: "shuffle.button.open", Action: actionOpen}},
		// The card in the channel has the buttons that make a case, and the DM keeps it through a game of many days.
		HandsGoBothWays: true,
	},
	// Discord is given the subcommands in this order, and then the shared ones that are not listed here.
	Routes: []command.Route{
		drawRoute,
		{Action: actionOpen, Run: handleOpen},
		guessRoute,
		sayRoute,
		{Action: actionCase, IsMove: true, Run: handleCase},
		{Action: actionConvince, Run: command.Act(askToBeConvinced)},
		{Action: actionPlayOut, Run: command.Act(command.Move((*state).playOut))},
		{Command: "card", Action: game.AskHand, Run: handleCard},
		command.Recap.DescribedBy("shuffle.command.table"),
		stopRoute,
		{Action: actionStop, Run: command.Act(inCrowd(func(_ *crowd, tx *table.Tx) error { return tx.Stop() }))},
		ritualRoute,
		{Action: actionZone, Run: handleZone},
		soloRoute,
		{Action: actionReveal, IsMove: true, Run: command.Act(inCrowd((*crowd).revealOnRequest))},
		command.Rematch.RunBy(handleRematch),
	},
}

// cardsOption sets the length of a new game.
var cardsOption = chat.Option{Name: "cards", Type: chat.Integer, Min: 1, Max: liarsshuffle.FullDeck}

var stopRoute = command.Route{
	Command: "stop",
	Run:     handleStop,
	Options: []chat.Option{{Name: "player", Type: chat.Member}},
}

// handleCard shows the Liar their card. Someone who could still become the Decider is told how to do that instead.
func handleCard(r *command.Request) error {
	t, err := r.Tables.Find(r.Request)
	if err == nil && t.Terms.Crowd && !t.IsSeated(r.Player.ID) {
		return game.Refuse("shuffle.crowd.refusal.not_their_card")
	}
	if err == nil && t.SeatOffered(r.Player.ID) >= 0 {
		return game.Refuse("shuffle.refusal.not_their_card")
	}
	return command.ShowHand(r)
}

// handleStop gives up the player's own game. A moderator may name another player, whose game then ends with no result.
func handleStop(r *command.Request) error {
	named := r.In.Options["player"].User.ID
	isOwnGame := named == 0 || named == r.Player.ID
	if isOwnGame && isForCrowd(r) {
		return stopOrLeaveCrowd(r)
	}
	if isOwnGame {
		return command.Leave.Run(r)
	}
	if !r.Moderator {
		return game.Refuse("shuffle.refusal.not_moderator")
	}

	for _, t := range r.Tables.InChannel(r.Request) {
		if !t.IsSeated(named) {
			continue
		}
		r.Request = r.ForTable(t)
		if t.Terms.Crowd {
			// The game is everyone's, so it goes on without that Liar.
			return r.Act(func(tx *table.Tx) error { return tx.Kick(named) })
		}
		return r.Act((*table.Tx).Stop)
	}
	return table.ErrTheyAreNotHere
}
