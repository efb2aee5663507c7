package community

import (
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strconv"
	"strings"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/night"
	"liarsbot/bot/internal/table"
	"liarsbot/bot/internal/text"
)

const (
	// actionGamesPage shows the page of open games whose number is the button's argument.
	actionGamesPage game.Action = "games"
	// actionAskStop belongs to the menu under a manager's list of games. Its argument is the list's page number, and
	// the menu's value is the chosen game's LastingID.
	actionAskStop game.Action = "ask_stop"
	// actionStopGame confirms the stop. Its argument is the page number, a space and the game's LastingID.
	actionStopGame game.Action = "stop"
)

// roomForHeadings is how many characters of a message are kept free for the lines above and below a list of games.
const roomForHeadings = 200

var errGameGone = game.Refuse("liarsadmin.games.gone")

// listOwnGames lists the open games of the player who asks, and then the tables that they could join.
func listOwnGames(r *command.Request) error {
	var lines []string
	for _, public := range r.Tables.GamesOf(r.Request) {
		gamePage := &game.Page{Printer: r.Page.Printer, Public: public}
		lines = append(lines, describeGame(gamePage, r.Player.ID, describeStatus(gamePage, r.Player.ID)))
	}

	var nightsToJoin []string
	for _, n := range night.List(r) {
		title := r.Page.Say(text.Key(n.Kind) + ".title")
		line := r.Page.Say("night.listing", text.Fields{"Game": title, "Channel": n.Channel, "People": n.People})
		if n.IsIn {
			lines = append(lines, line)
		} else {
			nightsToJoin = append(nightsToJoin, line)
		}
	}

	if len(lines) == 0 {
		startCommands := r.Page.Or(messageOfEachGame(r, "start"))
		r.Page.Line("liarsbot.games.none", text.Fields{"Commands": startCommands})
	} else {
		r.Page.Line("liarsbot.games.title")
	}
	joinable := slices.Concat(nightsToJoin, describeJoinable(r))
	if len(joinable) > 0 && !r.Tables.IsBanned(r.Venue.Scope, r.Player.ID) {
		lines = slices.Concat(lines, []string{r.Page.Say("liarsbot.games.joinable")}, joinable)
	}
	return r.List(actionGamesPage, lines)
}

// describeJoinable names no players, because the asker may not be allowed to see a table's channel.
func describeJoinable(r *command.Request) []string {
	var lines []string
	for _, t := range r.Tables.Joinable(r.Request) {
		seated := slices.DeleteFunc(slices.Clone(t.Players), func(p game.Player) bool { return p.Invited })
		key := text.Key("liarsbot.games.seats")
		if t.Terms.Crowd {
			key = "liarsbot.games.crowd"
		}
		lines = append(lines, r.Page.Say(key, text.Fields{
			"Game":    r.Page.Say(text.Key(t.Kind) + ".title"),
			"Channel": t.Venue.Channel,
			"Count":   len(seated),
		}))
	}
	return lines
}

// describeStatus tells a user what the page's game is waiting for, in bold if the game is waiting for that user.
func describeStatus(p *game.Page, user chat.ID) string {
	switch {
	case p.WaitsOn(user):
		return "**" + p.WhoseMove(user) + "**"
	case !p.Dealt():
		return p.Say("table.is_open")
	case p.BetweenRounds():
		return p.Say("table.is_between_rounds")
	default:
		return p.WhoseMove(user)
	}
}

// describeGame writes one line of a list of games: a link to the page's game, its players, its channel and a status.
// The user named by except is left out of the players. To leave nobody out, pass 0.
func describeGame(p *game.Page, except chat.ID, status string) string {
	players := p.Names(except)
	fields := text.Fields{
		"Game":    p.SayForGame("title"),
		"Link":    p.Link(),
		"Players": players,
		"Channel": p.Venue.Channel,
		"State":   status,
	}

	if players == "" {
		return p.Say("liarsbot.games.alone", fields)
	}
	return p.Say("liarsbot.games.line", fields)
}

// describeGameForManager writes a game's line in a manager's list, and a short label for the game in the list's menu.
func describeGameForManager(r *command.Request, t *table.Table) (line, label string) {
	p := &game.Page{Printer: r.Page.Printer, Public: r.Tables.Public(t)}
	age := p.Say("liarsadmin.games.age", text.Fields{
		"Opened": text.When(t.Opened.Time()),
		"Moved":  text.When(t.Since.Time()),
	})

	// If the host no longer has a seat, the label names the first player instead.
	hostSeat := max(0, t.SeatOf(t.Host))
	return describeGame(p, 0, age), p.SayForGame("title") + " · " + p.PlainName(hostSeat)
}

// listServerGames shows a manager one page of all the server's open games, with a menu for stopping any of those games.
func listServerGames(r *command.Request) error {
	p := r.Page
	tables := r.Tables.InScope(r.Venue.Scope)
	if len(tables) == 0 {
		p.Line("liarsadmin.games.none")
		return r.Paged(actionGamesPage, 1)
	}

	var lines []string
	var choices []chat.Choice
	for i, t := range tables {
		line, label := describeGameForManager(r, t)
		lines = append(lines, fmt.Sprintf("**%d.** %s", i+1, line))
		choices = append(choices, chat.Choice{Label: fmt.Sprintf("%d. %s", i+1, label), Value: t.LastingID().String()})
	}

	// Each line holds a long link, so a page never has more games than a menu can offer.
	pages := text.Fit(lines, roomForHeadings)
	page := r.PageNumber(len(pages))
	first := countLines(pages[:page])
	end := countLines(pages[:page+1])

	p.Add(p.Count("liarsadmin.games.title", len(tables)))
	p.Add(pages[page])
	menu := &chat.Menu{
		ID:          p.Control(actionAskStop, strconv.Itoa(page)),
		Placeholder: p.Say("liarsadmin.button.choose"),
		Choices:     choices[first:end],
		Picks:       1,
	}
	p.Message.Rows = []chat.Row{{Menu: menu}}
	return r.Paged(actionGamesPage, len(pages))
}

func countLines(pages []string) int {
	count := 0
	for _, page := range pages {
		count += strings.Count(page, "\n") + 1
	}
	return count
}

// findGame returns the server's open game that has the given LastingID.
func findGame(r *command.Request, id string) (*table.Table, error) {
	for _, t := range r.Tables.InScope(r.Venue.Scope) {
		if t.LastingID().String() == id {
			return t, nil
		}
	}
	return nil, errGameGone
}

func askToConfirmStop(r *command.Request) error {
	t, err := findGame(r, strings.Join(r.In.Values, ""))
	if err != nil {
		return err
	}
	line, _ := describeGameForManager(r, t)

	// Both buttons carry the list's page number, so that either leads back to the same page.
	pageNumber := r.Arg
	p := r.Page
	p.Line("liarsadmin.games.confirm", text.Fields{"Game": line})
	p.Row(
		p.Button("liarsadmin.button.stop", chat.Danger, actionStopGame, pageNumber+" "+t.LastingID().String()),
		p.Button("liarsadmin.button.cancel", chat.Secondary, actionGamesPage, pageNumber),
	)
	r.Mode = command.InPlace
	return nil
}

// handleStopGame ends the chosen game with no result, and shows the asker the list of games again.
func handleStopGame(r *command.Request) error {
	t, err := findGame(r, r.PageMemo())
	if err != nil {
		return err
	}

	// The game may be in another channel, so it is stopped as if the asker were a moderator in that channel.
	inGamesChannel := table.Request{
		ID:        r.ID,
		Venue:     t.Venue,
		Player:    r.Player,
		Moderator: true,
		Kind:      t.Kind,
		Game:      t.ID,
		Turn:      table.AnyTurn,
	}
	change, err := r.Tables.Act(inGamesChannel, (*table.Tx).Stop)
	if errors.Is(err, table.ErrOver) {
		return errGameGone
	}
	if err != nil {
		return err
	}
	logChange(r, "game stopped", nil, slog.Any("game", t.ID))

	r.Changes = []table.Change{change}
	r.Page.Line("liarsadmin.games.stopped")
	return listServerGames(r)
}
