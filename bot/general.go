package bot

import (
	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/legacy/view"
)

var general = commandGroup{
	kind:  view.General,
	about: "Help, your games and your data",
	commands: []command{
		{name: "help", about: "Both games in a few lines, and what I store", run: always(view.Help)},
		{name: "games", about: "Your open games in this server", run: myGames},
		{name: "dms", about: "Turn my DMs from this server off or on", run: setDMs, options: []chat.Option{
			{Name: "enabled", About: "Whether your cards come by DM", Type: chat.Boolean, Required: true},
		}},
		{name: "forget", about: "Erase your records in this server", run: always(view.ConfirmForget())},
	},
	controls: map[view.Action]handler{
		view.MyGames: myGames,
		view.Forget:  forget,
		view.Cancel:  func(*request) (answer, error) { return answer{message: view.Kept, replyMode: inPlace}, nil },
	},
}

func myGames(r *request) (answer, error) {
	return r.listing(func(page int) chat.Message { return view.Games(r.tables.Games(r.Request), r.Player.ID, page) })
}

func setDMs(r *request) (answer, error) {
	enabled := r.in.Options["enabled"].Boolean
	return answer{message: view.DMs(enabled)}, r.tables.SetDMs(r.Request, enabled)
}

// If forget fails part way, the games that it did change are told by their alarms.
func forget(r *request) (answer, error) {
	changes, err := r.tables.Forget(r.Request)
	return answer{message: view.Forgotten, replyMode: inPlace, changes: changes}, err
}
