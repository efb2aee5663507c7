// Package liarscard is all of Liar's Card outside its engine: commands, moves and messages.
package liarscard

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/community"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/text"
	"liarsbot/rules/cards"
	engine "liarsbot/rules/liarscard"
	"liarsbot/rules/liarscard/computer"
)

const (
	actBid     game.Action = "bid" // the bid's text form is the argument, or the menu's value
	actCall    game.Action = "call"
	actDiscard game.Action = "discard"
	actReview  game.Action = "review" // the page, if any, is the argument
	actDaily   game.Action = "daily"  // the day stands for the game; the argument is a bid, "call" or "next"
	actShare   game.Action = "share_daily"
	actHint    game.Action = "hint"

	maxRoundsInSeries = 30
	maxStake          = 1_000_000
)

// Game is Liar's Card.
var Game = command.Group{
	Description: &game.Description{
		Kind: "liarscard", Seating: game.Hosted, Empty: func() game.State { return new(state) }, ProofTerm: "seats", Rebuild: rebuild, Forget: forgetDaily,
		Events: map[game.EventType]game.Trait{eventDiscardsMade: 0, eventLateDiscard: 0, eventMissedTurn: 0, eventBid: 0, eventCall: game.Reveal},
	},
	Routes: []command.Route{
		{Command: "start", Run: start, Suggest: community.SuggestCurrencies, Options: []chat.Option{
			{Name: "decks", Type: chat.Integer, Min: 1, Max: engine.MaxDecks},
			{Name: "deck", Type: chat.Text, Choices: []string{"standard", "spanish"}},
			{Name: "pick", Type: chat.Boolean},
			{Name: "format", Type: chat.Text, Choices: []string{"round", "match"}},
			{Name: "rounds", Type: chat.Integer, Min: 2, Max: maxRoundsInSeries},
			{Name: "lives", Type: chat.Integer, Min: 1, Max: engine.Variant{Deck: cards.Spanish}.HandSize()},
			{Name: "stake", Type: chat.Integer, Min: 1, Max: maxStake},
			community.CurrencyOption,
			{Name: "timer", Type: chat.Text, Choices: game.Timers},
			{Name: "computers", Type: chat.Integer, Max: engine.MaxSeats - 1},
			{Name: "level", Type: chat.Text, Choices: []string{"easy", "normal", "hard"}},
		}},
		command.Join, command.Leave, command.Deal, command.AddComputer, command.RemoveComputer,
		{Command: "bid", Action: actBid, IsMove: true, Run: bid, Options: []chat.Option{
			{Name: "count", Type: chat.Integer, Required: true, Min: 1},
			{Name: "category", Type: chat.Text, Required: true, Choices: []string{"low", "mid", "high", "figure", "crown"}},
		}},
		{Command: "call", Action: actCall, IsMove: true, Run: command.Act(command.Move((*state).call))},
		{Command: "hand", Action: game.AskHand, Run: command.ShowHand},
		{Action: actDiscard, IsMove: true, Run: discard},
		{Action: actReview, AllowsBanned: true, Run: review},
		{Action: actHint, Run: hint},
		{Command: "daily", Action: actDaily, Run: playDaily},
		{Action: actShare, Shares: true, Run: shareDaily},
		command.Recap, command.Kick, command.Stop, command.Rematch, command.AskLeave, command.SitIn, command.SitOut,
		community.Debts, community.Forgive, community.Stats, community.Leaderboard, community.ShareStats, community.ShareLeaderboard, command.ShowRules,
	},
}

func start(r *command.Request) error {
	o := r.In.Options
	defaults, unreadable := r.Tables.Settings(r.Venue.Scope)
	currency, refusal := community.Currency(r)
	if err := cmp.Or(unreadable, refusal); err != nil {
		return err
	}
	timer, known := game.Timer(r.Choice("timer", string(defaults.Timer))).Length()
	terms := game.Terms{Seconds: int(timer.Seconds()), Rounds: o["rounds"].Integer, Stake: int64(o["stake"].Integer), Currency: currency}
	s := &state{options: options{Level: computer.Level(r.Choice("level", "normal")), Variant: engine.Variant{
		Deck: cards.Deck(r.Choice("deck", "standard")), Decks: o["decks"].Integer, Pick: o["pick"].Boolean, Match: r.Choice("format", "round") == "match", Lives: o["lives"].Integer,
	}}}
	switch {
	case !known || !s.Level.Valid():
		return command.ErrUnknown
	case terms.Rounds != 0 && s.Variant.Match:
		return game.Refuse("liarscard.refusal.series_of_matches")
	case terms.Rounds != 0 && (terms.Rounds < 2 || terms.Rounds > maxRoundsInSeries):
		return game.Refuse("liarscard.refusal.rounds", text.Fields{"Most": maxRoundsInSeries})
	case terms.Stake < 0 || terms.Stake > maxStake:
		return game.Refuse("liarscard.refusal.stake", text.Fields{"Most": maxStake})
	case defaults.NoSpeech && !slices.ContainsFunc([]string{"", game.DefaultCurrency, defaults.Currency}, func(c string) bool { return strings.EqualFold(c, currency) }):
		return game.Refuse("liarscard.refusal.no_speech")
	case terms.Stake != 0:
		terms.Currency = cmp.Or(terms.Currency, defaults.Currency, game.DefaultCurrency)
	case terms.Currency != "":
		return game.Refuse("liarscard.refusal.needs_stake")
	}
	return r.Start(terms, s, o["computers"].Integer)
}

// bid takes its bid from a button, a menu or the command.
func bid(r *command.Request) error {
	written := r.Arg
	if len(r.In.Values) == 1 {
		written = r.In.Values[0]
	} else if r.In.Kind == chat.Slash {
		written = fmt.Sprintf("%d %s", r.In.Options["count"].Integer, r.Choice("category", ""))
	}
	var b engine.Bid
	if b.UnmarshalText([]byte(written)) != nil {
		return command.ErrUnknown
	}
	return r.Act(command.Move(func(s *state, tx game.Tx, seat int) error { return s.bid(tx, seat, b) }))
}

func discard(r *command.Request) (err error) {
	places := make([]int, len(r.In.Values))
	for i, v := range r.In.Values {
		if places[i], err = strconv.Atoi(v); err != nil {
			return command.ErrUnknown
		}
	}
	err = r.Act(command.Move(func(s *state, tx game.Tx, seat int) error {
		err := s.discard(tx, seat, places)
		if err == nil { // worded now, before computers can play the round out
			r.Page.Public = tx.Public()
			s.Hand(seat)(r.Page, false)
		}
		return err
	}))
	r.Mode = command.InPlace
	return err
}
