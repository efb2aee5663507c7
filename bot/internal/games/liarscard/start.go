package liarscard

import (
	"cmp"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/community"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/table"
	"liarsbot/bot/internal/text"
	"liarsbot/rules/cards"
	engine "liarsbot/rules/liarscard"
	"liarsbot/rules/liarscard/computer"
)

const (
	minRoundsInSeries = 2
	maxRoundsInSeries = 30
	maxStake          = 1_000_000
)

// maxLives is the size of the largest hand in any deck, because a player drops a card with each life lost.
var maxLives = engine.Variant{Deck: cards.Spanish}.HandSize()

var levelOption = chat.Option{Name: "level", Type: chat.Text, Choices: []string{"easy", "normal", "hard"}}

var startRoute = command.Route{
	Command: "start",
	Action:  actionOpenTable,
	Run:     handleStart,
	Suggest: community.SuggestCurrencies,
	Options: []chat.Option{
		{Name: "decks", Type: chat.Integer, Min: 1, Max: engine.MaxDecks},
		{Name: "deck", Type: chat.Text, Choices: []string{"standard", "spanish"}},
		{Name: "pick", Type: chat.Boolean},
		{Name: "format", Type: chat.Text, Choices: []string{"round", "match"}},
		{Name: "rounds", Type: chat.Integer, Min: minRoundsInSeries, Max: maxRoundsInSeries},
		{Name: "lives", Type: chat.Integer, Min: 1, Max: maxLives},
		{Name: "stake", Type: chat.Integer, Min: 1, Max: maxStake},
		community.CurrencyOption,
		{Name: "timer", Type: chat.Text, Choices: game.Timers},
		{Name: "computers", Type: chat.Integer, Max: engine.MaxSeats - 1},
		levelOption,
	},
}

// handleStart opens a table with the options of /liarscard start. The server's settings supply the timer and the
// currency if the host chose none.
func handleStart(r *command.Request) error {
	settings, err := r.Tables.Settings(r.Venue.Scope)
	if err != nil {
		return err
	}
	terms, err := requestedTerms(r, settings)
	if err != nil {
		return err
	}
	chosen, err := requestedOptions(r)
	if err != nil {
		return err
	}

	if err := checkSeriesLength(terms.Rounds, chosen.Variant); err != nil {
		return err
	}
	if err := checkStake(r, terms); err != nil {
		return err
	}

	if terms.Stake != 0 {
		terms.Currency = cmp.Or(terms.Currency, game.WordsOf(cmp.Or(settings.Currency, game.DefaultCurrency)))
		terms.CurrencyBy = r.Player.ID
	}
	return r.Start(terms, &state{options: chosen}, r.In.Options["computers"].Integer)
}

// requestedTerms reads the start command's timer, number of rounds, stake and currency.
func requestedTerms(r *command.Request, settings table.Settings) (game.Terms, error) {
	currency, err := community.Currency(r)
	if err != nil {
		return game.Terms{}, err
	}
	timer := game.Timer(r.Choice("timer", string(settings.Timer)))
	turnTime, ok := timer.Length()
	if !ok {
		return game.Terms{}, command.ErrUnknown
	}

	return game.Terms{
		Seconds:  int(turnTime.Seconds()),
		Rounds:   r.In.Options["rounds"].Integer,
		Stake:    int64(r.In.Options["stake"].Integer),
		Currency: game.WordsOf(currency),
	}, nil
}

// requestedOptions reads the start command's variant of the rules and level of computer. The variant is not checked
// here, because the engine checks a variant whenever a player is seated.
func requestedOptions(r *command.Request) (options, error) {
	level, err := requestedLevel(r)
	if err != nil {
		return options{}, err
	}

	variant := engine.Variant{
		Deck:  cards.Deck(r.Choice("deck", "standard")),
		Decks: r.In.Options["decks"].Integer,
		Pick:  r.In.Options["pick"].Boolean,
		Match: r.Choice("format", "round") == "match",
		Lives: r.In.Options["lives"].Integer,
	}
	return options{Variant: variant, Level: level}, nil
}

func requestedLevel(r *command.Request) (computer.Level, error) {
	level := computer.Level(r.Choice(levelOption.Name, string(computer.Normal)))
	if !level.Valid() {
		return "", command.ErrUnknown
	}
	return level, nil
}

// checkSeriesLength refuses a series that cannot be played. Zero rounds means that the host asked for no series.
func checkSeriesLength(rounds int, variant engine.Variant) error {
	if rounds == 0 {
		return nil
	}
	if variant.Match {
		return game.Refuse("liarscard.refusal.series_of_matches")
	}
	if rounds < minRoundsInSeries || rounds > maxRoundsInSeries {
		return game.Refuse("liarscard.refusal.rounds", text.Fields{"Most": maxRoundsInSeries})
	}
	return nil
}

func checkStake(r *command.Request, terms game.Terms) error {
	if terms.Stake < 0 || terms.Stake > maxStake {
		return game.Refuse("liarscard.refusal.stake", text.Fields{"Most": maxStake})
	}
	if terms.Currency.IsZero() {
		return nil
	}

	if !r.Page.Speech.IsStockCurrency(terms.Currency) {
		if err := r.CheckMaySpeak("liarscard.refusal.no_speech"); err != nil {
			return err
		}
	}
	if terms.Stake == 0 {
		return game.Refuse("liarscard.refusal.needs_stake")
	}
	return nil
}
