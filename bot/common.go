package bot

import (
	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/legacy/table"
	"liarsbot/bot/internal/legacy/view"
	"liarsbot/rules/liarscard/computer"
)

// recordCommands are those that every game has.
var recordCommands = []command{
	{name: "stats", about: "A player's record in this server", run: stats, options: []chat.Option{
		{Name: "player", About: "Whose (default: yours)", Type: chat.Member},
	}},
	{name: "leaderboard", about: "The best players in this server", run: leaderboard},
	{name: "rules", about: "How to play", run: func(r *request) (answer, error) { return private(view.Rules(r.Kind)) }},
}

var levelOption = chat.Option{Name: "level", About: "How well the computer plays (default: normal)", Type: chat.Text, Choices: []string{"easy", "normal", "hard"}}

func (r *request) level() computer.Level { return computer.Level(r.choice("level", "normal")) }

func showHand(r *request) (answer, error) {
	p, err := r.tables.Hand(r.Request)
	if err != nil {
		return answer{}, err
	}
	return private(view.Cards(p))
}

// rematch leaves its button where it is, since Review sits beside it.
func rematch(r *request) (answer, error) {
	c, err := r.tables.Rematch(r.Request)
	return answer{replyMode: asNews, changes: []table.Change{c}}, err
}

func stats(r *request) (answer, error) {
	tallies, err := r.store.Tallies(r.Guild)
	if err != nil {
		return answer{}, err
	}
	who := r.in.User
	if named, ok := r.in.Options["player"]; ok {
		who = named.User
	}
	return private(view.Stats(tallies, r.Kind, who, r.Player.ID))
}

func leaderboard(r *request) (answer, error) {
	tallies, err := r.store.Tallies(r.Guild)
	if err != nil {
		return answer{}, err
	}
	return r.listing(func(page int) chat.Message { return view.Ranking(tallies, r.Kind, r.Player.ID, page) })
}
