// Package liarscard is all of Liar's Card outside its engine: commands, moves and messages.
package liarscard

import (
	"fmt"
	"slices"
	"strconv"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/night"
	"liarsbot/bot/internal/series"
	engine "liarsbot/rules/liarscard"
)

// These actions are written into the ids of posted buttons and menus, so their values never change.
const (
	// actionBid makes a bid. The bid's text, such as "3 Mid", is the button's argument or the menu's value.
	actionBid     game.Action = "bid"
	actionCall    game.Action = "call"
	actionDiscard game.Action = "discard"
	actionHint    game.Action = "hint"
	actionFormat  game.Action = "format"

	// actionReview shows a page of a finished game's review. An empty argument asks for the first page.
	actionReview game.Action = "review"

	// These three actions play a private game. Their argument is a bid, choiceCall or choiceNext.
	actionDaily    game.Action = "daily"
	actionPractice game.Action = "practice"
	actionDrill    game.Action = "drill"

	// These three actions do what their commands do, in a new message.
	actionOpenDaily    game.Action = "open_daily"
	actionOpenTable    game.Action = "open"
	actionOpenPractice game.Action = "open_practice"

	actionShareDaily   game.Action = "share_daily"
	actionProgress     game.Action = "progress"
	actionPracticeHint game.Action = "practice_hint"
	// actionPrivateRules explains a private game. Its argument is the action that plays that game.
	actionPrivateRules game.Action = "private_rules"
)

// Game describes Liar's Card to the rest of the bot, and lists its commands and controls.
var Game = command.Group{
	Description: &game.Description{
		Kind:           "liarscard",
		Seating:        game.Hosted,
		HasStakes:      true,
		Empty:          func() game.State { return new(state) },
		ProofTerm:      seatsTerm,
		MoreProofTerms: optionalTerms,
		Rebuild:        rebuildDeal,
		Forget:         forgetDailyScores,
		Events:         eventTraits,
		Night:          nightGames,
		Starters: []game.Starter{
			{Label: "liarscard.button.open", Action: actionOpenTable},
			{Label: "liarscard.button.practice", Action: actionOpenPractice},
			{Label: "liarscard.button.daily", Action: actionOpenDaily},
		},
	},
	// Discord is given the subcommands in this order, and then the shared ones that are not listed here.
	Routes: night.WithRoutes(slices.Concat([]command.Route{startRoute}, series.Routes, []command.Route{
		command.Deal,
		{Action: actionFormat, Run: handleFormat},

		bidRoute,
		{Command: "call", Action: actionCall, IsMove: true, Run: handleCall},
		{Command: "hand", Action: game.AskHand, Run: command.ShowHand},
		{Action: actionDiscard, IsMove: true, Run: handleDiscard},

		{Action: actionReview, AllowsBanned: true, Run: handleReview},
		{Action: actionHint, Run: handleHint},

		practiceRoute,
		{Action: actionPractice, Run: inPlace(handlePractice)},
		{Action: actionPracticeHint, Run: inPlace(handlePracticeHint)},
		{Command: "daily", Action: actionOpenDaily, Run: handleDaily},
		{Action: actionDaily, Run: inPlace(handleDaily)},
		{Action: actionShareDaily, Shares: true, Run: handleShareDaily},
		{Action: actionProgress, AllowsBanned: true, Run: handleProgress},
		{Action: actionDrill, Run: inPlace(handleDrill)},
		{Action: actionPrivateRules, AllowsBanned: true, Run: handlePrivateRules},
	})),
}

var bidRoute = command.Route{
	Command: "bid",
	Action:  actionBid,
	IsMove:  true,
	Run:     handleBid,
	Options: []chat.Option{
		{Name: "count", Type: chat.Integer, Required: true, Min: 1},
		{Name: "category", Type: chat.Text, Required: true, Choices: []string{"low", "mid", "high", "figure", "crown"}},
	},
}

func handleBid(r *command.Request) error {
	var bid engine.Bid
	if err := bid.UnmarshalText([]byte(requestedBid(r))); err != nil {
		return command.ErrUnknown
	}

	return r.Act(command.Move(func(s *state, tx game.Tx, seat int) error {
		return s.bid(tx, seat, bid)
	}))
}

// requestedBid returns the text of the player's bid, such as "3 Mid", whether the bid came from a menu, the slash
// command or a button.
func requestedBid(r *command.Request) string {
	switch {
	case len(r.In.Values) == 1:
		return r.In.Values[0]
	case r.In.Kind == chat.Slash:
		return fmt.Sprintf("%d %s", r.In.Options["count"].Integer, r.Choice("category", ""))
	default:
		return r.Arg
	}
}

// handleDiscard discards the cards that the player chose from the menu, and replaces the menu's private message with
// the hand that is left.
func handleDiscard(r *command.Request) error {
	var positions []int
	for _, value := range r.In.Values {
		position, err := strconv.Atoi(value)
		if err != nil {
			return command.ErrUnknown
		}
		positions = append(positions, position)
	}

	err := r.Act(command.Move(func(s *state, tx game.Tx, seat int) error {
		if err := s.discard(tx, seat, positions); err != nil {
			return err
		}

		// The reply is written during the move, because computers may play out the round as soon as the move ends.
		r.Page.Public = tx.Public()
		showHandAtTable(r.Page, s.Game.SeatView(seat))
		r.ShowsNewHand = true
		return nil
	}))
	r.Mode = command.InPlace
	return err
}
