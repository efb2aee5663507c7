// Package shuffle is all of Liar's Shuffle outside its engine: commands, moves, messages and the ritual.
package shuffle

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/community"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/table"
	"liarsbot/internal/proof"
	"liarsbot/rules/cards"
	"liarsbot/rules/liarsshuffle"
)

const (
	actionDraw     game.Action = "draw"
	actionCase     game.Action = "case" // the manner is the argument
	actionSay      game.Action = "say"
	actionConvince game.Action = "convince"
	actionPlayOut  game.Action = "play_out"
	actionGuess    game.Action = "guess" // the colour is the argument
)

var cardsOption = chat.Option{Name: "cards", Type: chat.Integer, Min: 1, Max: liarsshuffle.FullDeck}

// Game is Liar's Shuffle.
var Game = command.Group{
	Description: &game.Description{
		Kind: "shuffle", Seating: game.Duel, Empty: func() game.State { return new(state) }, ProofTerm: "draws", Rebuild: rebuildDeal,
		Events: map[game.EventType]game.Trait{eventDrew: 0, eventSaid: 0, eventAsked: 0, eventShuffled: 0, guessed: game.Reveal | game.Closing, eventNudged: game.Reminder, eventRitualSet: game.Notice},
	},
	Routes: []command.Route{
		{Command: "draw", Action: actionDraw, IsMove: true, Run: draw, Options: []chat.Option{{Name: "decider", Type: chat.Member}, cardsOption}},
		{Command: "guess", Action: actionGuess, IsMove: true, Run: guess, Options: []chat.Option{{Name: "colour", Type: chat.Text, Required: true, Choices: []string{"red", "black"}}}},
		{Command: "say", Action: actionSay, Run: handleSay, Options: []chat.Option{{Name: "text", Type: chat.Text, Required: true, Max: maxLineLength}}},
		{Action: actionCase, IsMove: true, Run: handleCase},
		{Action: actionConvince, Run: command.Act(convince)},
		{Action: actionPlayOut, Run: command.Act(command.Move((*state).playOut))},
		{Command: "card", Action: game.AskHand, Run: handleCard},
		command.Recap,
		{Command: "stop", Run: handleStop, Options: []chat.Option{{Name: "player", Type: chat.Member}}},
		{Command: "ritual", Run: handleRitual, Suggest: suggestZones, Options: []chat.Option{
			{Name: "time", Type: chat.Text, Required: true, Max: 40},
			{Name: "zone", Type: chat.Text, Suggests: true, Max: 100},
		}},
		{Command: "solo", Run: handleSolo, Options: []chat.Option{
			{Name: "role", Type: chat.Text, Required: true, Choices: []string{"liar", "decider"}},
			{Name: "level", Type: chat.Text, Choices: []string{"easy", "normal", "hard"}},
			cardsOption,
		}},
		{Action: game.Join, Run: command.Join.Run}, {Action: game.Leave, Run: command.Leave.Run}, command.AskLeave, command.Rematch,
		community.Stats, community.Leaderboard, community.ShareStats, community.ShareLeaderboard, command.ShowRules,
	},
}

// draw starts a game for a player who has none here.
func draw(r *command.Request) error {
	opponent, length := r.In.Options["decider"].User, r.In.Options["cards"].Integer
	if opponent.Bot || opponent.ID == r.Player.ID {
		return game.Refuse("shuffle.refusal.own_decider")
	}
	differs := func(s *state, tx game.Tx) bool {
		return length != 0 && length != s.Cards || opponent.ID != 0 && opponent.ID != tx.Info().Players[decider].ID
	}
	r.WantsHands = true // with the buttons that make a case
	t, err := r.Tables.Find(r.Request)
	if err == nil && !t.Dealt() && t.SeatOf(r.Player.ID) == liar && !t.IsSeated(r.Player.ID) {
		return r.AnswerWithMove(r.Tables.ActAndSeat(r.Request, func(tx *table.Tx) error {
			if differs(tx.State.(*state), tx) {
				return game.Refuse("shuffle.refusal.invited_to_other")
			}
			if err := tx.Join(); err != nil {
				return err
			}
			return command.Move((*state).draw)(tx)
		}))
	}
	if errors.Is(err, table.ErrNoGame) && r.Venue.DM && !r.Venue.AnswerOnly {
		return game.Refuse("shuffle.refusal.alone")
	}
	if errors.Is(err, table.ErrNoGame) {
		s := &state{options: options{Cards: cmp.Or(length, liarsshuffle.FullDeck)}}
		return r.AnswerWithMove(r.Tables.Open(r.Request, game.Terms{}, s, func(tx *table.Tx) error {
			tx.Players = []game.Player{r.Player}
			if err := tx.Invite(command.Player(opponent)); err != nil {
				return err
			}
			if err := tx.DealTo(tx.Players...); err != nil {
				return err
			}
			return command.Move((*state).draw)(tx)
		}))
	}
	return r.Act(command.Move(func(s *state, tx game.Tx, seat int) error {
		if differs(s, tx) {
			return game.Refuse("shuffle.refusal.options_too_late")
		}
		return s.draw(tx, seat)
	}))
}

// guess takes the Decider's seat too, if it is the first.
func guess(r *command.Request) error {
	colour := liarsshuffle.Colour(r.Choice("colour", r.Arg))
	move := command.Move(func(s *state, tx game.Tx, seat int) error { return s.guess(tx, seat, colour) })
	t, err := r.Tables.Find(r.Request)
	if errors.Is(err, table.ErrNoGame) {
		if t, err = vacancy(r); err == nil {
			r.Request = r.ForTable(t)
		}
	}
	switch {
	case err != nil:
		return err
	case t.IsSeated(r.Player.ID) || !t.Dealt():
		return r.Act(move)
	}
	return r.AnswerWithMove(r.Tables.ActAndSeat(r.Request, func(tx *table.Tx) error {
		if err := tx.Accept(); err != nil {
			return err
		}
		return move(tx)
	}))
}

// vacancy finds the one game that a newcomer's command can mean.
func vacancy(r *command.Request) (t *table.Table, err error) {
	here := r.Tables.InChannel(r.Request)
	open := slices.DeleteFunc(slices.Clone(here), func(t *table.Table) bool { return t.SeatOffered(r.Player.ID) < 0 })
	switch {
	case len(open) == 1:
		return open[0], nil
	case len(open) > 1:
		return t, game.Refuse("shuffle.refusal.which")
	case len(here) > 0:
		return t, table.ErrNotInvited
	}
	return t, table.ErrNoGame
}

func handleCard(r *command.Request) error {
	if t, err := r.Tables.Find(r.Request); err == nil && t.SeatOffered(r.Player.ID) >= 0 {
		return game.Refuse("shuffle.refusal.not_their_card")
	}
	return command.ShowHand(r)
}

// concede gives up the player's game. A moderator may name another player, whose
// game then ends with no result.
func handleStop(r *command.Request) error {
	other := r.In.Options["player"].User.ID
	switch {
	case other == 0 || other == r.Player.ID:
		return command.Leave.Run(r)
	case !r.Moderator:
		return game.Refuse("shuffle.refusal.not_moderator")
	}
	for _, t := range r.Tables.InChannel(r.Request) {
		if t.IsSeated(other) {
			return r.AnswerWithMove(r.Tables.Act(r.ForTable(t), (*table.Tx).Stop))
		}
	}
	return table.ErrTheyAreNotHere
}

func rebuildDeal(p proof.Proof) (string, error) {
	draws, err := p.Number("draws", liarsshuffle.FullDeck)
	if err = cmp.Or(p.Only("draws"), err); err != nil {
		return "", err
	}
	return fmt.Sprintf("\nCards in the order drawn:\n%s\n", p.Shuffle(cards.Standard.Cards(1), 1)[:draws]), nil
}
