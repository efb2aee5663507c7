package bot

import (
	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/legacy/table"
	"liarsbot/bot/internal/legacy/view"
	"liarsbot/bot/internal/localtime"
	"liarsbot/rules/liarsshuffle"
)

var cardsOption = chat.Option{Name: "cards", About: "How many cards a new game lasts (default: 52; April has 30 days)", Type: chat.Integer, Min: 1, Max: liarsshuffle.FullDeck}

var shuffle = commandGroup{
	kind:  table.Shuffle,
	about: "Liar's Shuffle, a slow duel for two",
	commands: append([]command{
		{name: "draw", about: "Draw a card as the Liar, starting a game if you have none", run: draw, options: []chat.Option{
			{Name: "decider", About: "Who must guess in a new game (default: whoever guesses first)", Type: chat.Member},
			cardsOption,
		}},
		{name: "guess", about: "Name the true colour of the Liar's card", run: guess, options: []chat.Option{
			{Name: "colour", About: "What you think it really is", Type: chat.Text, Required: true, Choices: []string{"red", "black"}},
		}},
		{name: "card", about: "See the card you drew, privately", run: showHand},
		{name: "table", about: "Show the piles, the cards left and whose move it is", run: move((*table.Manager).Recap)},
		{name: "stop", about: "Concede your game", run: concede, options: []chat.Option{
			{Name: "player", About: "For moderators: end this player's game with no result", Type: chat.Member},
		}},
		{name: "ritual", about: "Get a nudge each day that no card is played", run: ritual, suggest: suggestZones, options: []chat.Option{
			{Name: "time", About: "Such as 9, 09:00, 9am or 21.30; off ends it", Type: chat.Text, Required: true, Max: 40},
			{Name: "zone", About: "Type your city (default: UTC)", Type: chat.Text, Suggests: true, Max: 100},
		}},
		{name: "solo", about: "Play against the computer", run: solo, options: []chat.Option{
			{Name: "role", About: "Your part", Type: chat.Text, Required: true, Choices: []string{"liar", "decider"}},
			levelOption,
			cardsOption,
		}},
	}, recordCommands...),
	controls: map[view.Action]handler{
		view.Join:        move((*table.Manager).Join),
		view.Leave:       move((*table.Manager).Leave),
		view.Draw:        draw,
		view.Guess:       guess,
		view.Hand:        showHand,
		view.Rematch:     rematch,
		view.Leaderboard: leaderboard,
	},
}

func draw(r *request) (answer, error) {
	decider := r.in.Options["decider"].User
	if decider.Bot {
		return answer{}, r.Refuse(table.ErrOwnDecider)
	}
	return moved(r.tables.Draw(r.Request, player(decider), r.in.Options["cards"].Integer))
}

func guess(r *request) (answer, error) {
	return moved(r.tables.Guess(r.Request, liarsshuffle.Colour(r.choice("colour", r.arg))))
}

func concede(r *request) (answer, error) {
	return moved(r.tables.Concede(r.Request, r.in.Options["player"].User.ID))
}

var roles = map[string]liarsshuffle.Role{"liar": liarsshuffle.Liar, "decider": liarsshuffle.Decider}

func solo(r *request) (answer, error) {
	role, known := roles[r.choice("role", "")]
	if !known || !r.level().Valid() {
		return private(view.Unknown)
	}
	return moved(r.tables.Solo(r.Request, role, r.level(), r.in.Options["cards"].Integer))
}

func ritual(r *request) (answer, error) {
	if r.choice("time", "") == "off" {
		return moved(r.tables.EndRitual(r.Request))
	}
	at, ok := localtime.ParseClock(r.choice("time", ""))
	if !ok {
		return answer{}, r.Refuse(table.ErrNoSuchTime)
	}
	zone, ok := localtime.Zone(r.choice("zone", "UTC"))
	if !ok {
		return answer{}, r.Refuse(table.ErrNoSuchZone)
	}
	return moved(r.tables.SetRitual(r.Request, at, zone))
}

func suggestZones(r *request) []string { return localtime.Suggest(r.choice("zone", "")) }
