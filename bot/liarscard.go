package bot

import (
	"cmp"
	"fmt"
	"strconv"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/legacy/table"
	"liarsbot/bot/internal/legacy/view"
	"liarsbot/rules/cards"
	"liarsbot/rules/liarscard"
)

var liarsCard = commandGroup{
	kind:  table.LiarsCard,
	about: "Liar's Dice, with playing cards",
	commands: append([]command{
		{name: "start", about: "Open a table in this channel", run: start, options: []chat.Option{
			{Name: "decks", About: "How many decks to shuffle together (default: enough)", Type: chat.Integer, Min: 1, Max: liarscard.MaxDecks},
			{Name: "deck", About: "Which cards (default: standard)", Type: chat.Text, Choices: []string{"standard", "spanish"}},
			{Name: "pick", About: "Draw two extra cards and discard two", Type: chat.Boolean},
			{Name: "format", About: "One round (default), or a match to the last card", Type: chat.Text, Choices: []string{"round", "match"}},
			{Name: "stake", About: "What each loser owes the winner, as a play debt", Type: chat.Integer, Min: 1, Max: table.MaxStake},
			{Name: "currency", About: "What the stake is in (default: " + view.DefaultCurrency + ")", Type: chat.Text, Max: table.MaxCurrency},
			{Name: "timer", About: "Time for each turn (default: 5m)", Type: chat.Text, Choices: []string{"off", "1m", "5m", "1h", "1d"}},
			{Name: "computers", About: "Computer players, for a practice game", Type: chat.Integer, Max: liarscard.MaxSeats - 1},
			levelOption,
		}},
		{name: "join", about: "Take a seat; your hand will come by DM", run: move((*table.Manager).Join)},
		{name: "leave", about: "Give up your seat; after the deal, that is a loss", run: move((*table.Manager).Leave)},
		{name: "deal", about: "Deal the cards, if you are the host", run: move((*table.Manager).Deal)},
		{name: "bid", about: "Claim that all hands together hold at least this many", run: bid, options: []chat.Option{
			{Name: "count", About: "How many cards", Type: chat.Integer, Required: true, Min: 1},
			{Name: "category", About: "Of which category", Type: chat.Text, Required: true, Choices: []string{"low", "mid", "high", "figure", "crown"}},
		}},
		{name: "call", about: "Call the last bid a lie", run: move((*table.Manager).Call)},
		{name: "hand", about: "See your hand privately, and discard if you must", run: showHand},
		{name: "table", about: "Bring the table back to the bottom of the channel", run: move((*table.Manager).Recap)},
		{name: "kick", about: "Take a player's seat away", run: kick, options: []chat.Option{
			{Name: "player", About: "Who walks the plank", Type: chat.Member, Required: true},
		}},
		{name: "stop", about: "End the game with no result", run: move((*table.Manager).Stop)},
		{name: "debts", about: "Who owes whom", run: debts},
		{name: "forgive", about: "Let go of what a player owes you", run: forgive, options: []chat.Option{
			{Name: "player", About: "Who owes you", Type: chat.Member, Required: true},
		}},
	}, recordCommands...),
	controls: map[view.Action]handler{
		view.Join:           move((*table.Manager).Join),
		view.Leave:          move((*table.Manager).Leave),
		view.Deal:           move((*table.Manager).Deal),
		view.AddComputer:    move((*table.Manager).AddComputer),
		view.RemoveComputer: move((*table.Manager).RemoveComputer),
		view.Bid:            bid,
		view.Call:           move((*table.Manager).Call),
		view.Hand:           showHand,
		view.Discard:        discard,
		view.Rematch:        rematch,
		view.Review:         review,
		view.Leaderboard:    leaderboard,
		view.Debts:          debts,
	},
}

var timerSeconds = map[string]int{"off": 0, "1m": 60, "5m": 5 * 60, "1h": 60 * 60, "1d": 24 * 60 * 60}

func start(r *request) (answer, error) {
	o := r.in.Options
	seconds, known := timerSeconds[r.choice("timer", "5m")]
	opts := table.Options{
		Variant: liarscard.Variant{
			Deck: cards.Deck(r.choice("deck", "standard")), Decks: o["decks"].Integer,
			Pick: o["pick"].Boolean, Match: r.choice("format", "round") == "match",
		},
		Seconds: seconds, Stake: int64(o["stake"].Integer), Currency: view.Tidy(o["currency"].Text), Level: r.level(),
	}
	switch {
	case !known || !opts.Level.Valid():
		return private(view.Unknown)
	case opts.Stake != 0:
		opts.Currency = cmp.Or(opts.Currency, view.DefaultCurrency)
	case opts.Currency != "":
		return private(view.NeedsStake)
	}
	return moved(r.tables.Start(r.Request, opts, o["computers"].Integer))
}

// bid takes its bid from a button, a menu or the command.
func bid(r *request) (answer, error) {
	text := r.arg
	if len(r.in.Values) == 1 {
		text = r.in.Values[0]
	} else if r.in.Kind == chat.Slash {
		text = fmt.Sprintf("%d %s", r.in.Options["count"].Integer, r.choice("category", ""))
	}
	var b liarscard.Bid
	if b.UnmarshalText([]byte(text)) != nil {
		return private(view.Unknown)
	}
	return moved(r.tables.Bid(r.Request, b))
}

func kick(r *request) (answer, error) {
	return moved(r.tables.Kick(r.Request, r.in.Options["player"].User.ID))
}

func discard(r *request) (answer, error) {
	places := make([]int, len(r.in.Values))
	for i, v := range r.in.Values {
		var err error
		if places[i], err = strconv.Atoi(v); err != nil {
			return private(view.Unknown)
		}
	}
	c, kept, err := r.tables.Discard(r.Request, places)
	if err != nil {
		return answer{}, err
	}
	return answer{message: view.Cards(kept), replyMode: inPlace, changes: []table.Change{c}}, nil
}

func review(r *request) (answer, error) {
	t, verdicts, err := r.tables.Review(r.Request)
	if err != nil {
		return answer{}, err
	}
	return r.listing(func(page int) chat.Message { return view.Reviewed(t, verdicts, page) })
}

func debts(r *request) (answer, error) {
	tallies, err := r.store.Tallies(r.Guild)
	if err != nil {
		return answer{}, err
	}
	return r.listing(func(page int) chat.Message { return view.Ledger(tallies, r.Player.ID, page) })
}

func forgive(r *request) (answer, error) {
	debtor := r.in.Options["player"].User
	forgiven, err := r.store.Forgive(r.Guild, r.Player.ID, debtor.ID)
	if len(forgiven) == 0 {
		return answer{message: view.NothingOwed(debtor)}, err
	}
	return answer{message: view.Forgiven(r.in.User, debtor, forgiven), replyMode: publicly}, err
}
