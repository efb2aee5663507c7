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
	"liarsbot/bot/internal/table"
	"liarsbot/bot/internal/text"
)

const (
	actionGamesPage game.Action = "games"
	actionAskStop   game.Action = "ask_stop" // the argument is the page, and the menu's value the game
	actionStopGame  game.Action = "stop"     // the argument is both
)

var errGameGone = game.Refuse("liarsadmin.games.gone")

// gameLine links to a game, and names its players but for one.
func gameLine(p *game.Page, except chat.ID, state string) string {
	key := text.Key("liarsbot.games.line")
	if p.Names(except) == "" {
		key = "liarsbot.games.alone"
	}
	return p.Say(key, text.Fields{"Game": p.SayForGame("title"), "Link": p.Link(), "Players": p.Names(except), "Channel": p.Venue.Channel, "State": state})
}

func listOwnGames(r *command.Request) error {
	var lines []string
	for _, t := range r.Tables.GamesOf(r.Request) {
		p := &game.Page{Printer: r.Page.Printer, Public: t}
		state := p.WhoseMove(r.Player.ID)
		switch {
		case t.WaitsOn(r.Player.ID):
			state = "**" + state + "**"
		case !t.Dealt():
			state = p.Say("table.is_open")
		case t.BetweenRounds():
			state = p.Say("table.is_between_rounds")
		}
		lines = append(lines, gameLine(p, r.Player.ID, state))
	}
	if lines == nil {
		r.Page.Line("liarsbot.games.none", text.Fields{"Commands": r.Page.Or(messageOfEachGame(r, "start"))})
	} else {
		r.Page.Line("liarsbot.games.title")
	}
	return r.List(actionGamesPage, lines)
}

func describe(r *command.Request, t *table.Table) (line, label string) {
	p := &game.Page{Printer: r.Page.Printer, Public: r.Tables.Public(t)}
	age := p.Say("liarsadmin.games.age", text.Fields{"Opened": text.When(t.Opened.Time()), "Moved": text.When(t.Since.Time())})
	return gameLine(p, 0, age), p.SayForGame("title") + " · " + p.PlainName(max(0, t.SeatOf(t.Host)))
}

func listServerGames(r *command.Request) error {
	p, all := r.Page, r.Tables.InScope(r.Venue.Scope)
	if all == nil {
		p.Line("liarsadmin.games.none")
		return r.Paged(actionGamesPage, 1)
	}
	p.Add(p.Count("liarsadmin.games.title", len(all)))
	lines, choices := make([]string, len(all)), make([]chat.Choice, len(all))
	for i, t := range all {
		line, label := describe(r, t)
		lines[i], choices[i] = fmt.Sprintf("**%d.** %s", i+1, line), chat.Choice{Label: fmt.Sprintf("%d. %s", i+1, label), Value: lastingID(t)}
	}
	pages := text.Fit(lines, 200) // links are long, so a page has far fewer than a menu holds
	page, first := r.PageNumber(len(pages)), 0
	for _, earlier := range pages[:page] {
		first += strings.Count(earlier, "\n") + 1
	}
	p.Add(pages[page])
	choices = choices[first:][:strings.Count(pages[page], "\n")+1]
	p.Message.Rows = []chat.Row{{Menu: &chat.Menu{ID: p.Control(actionAskStop, strconv.Itoa(page)), Placeholder: p.Say("liarsadmin.button.choose"), Choices: choices, Picks: 1}}}
	return r.Paged(actionGamesPage, len(pages))
}

func findGame(r *command.Request, id string) (*table.Table, error) {
	all := r.Tables.InScope(r.Venue.Scope)
	if i := slices.IndexFunc(all, func(t *table.Table) bool { return lastingID(t) == id }); i >= 0 {
		return all[i], nil
	}
	return nil, errGameGone
}

// lastingID stays the same from one round of a series to the next.
func lastingID(t *table.Table) string {
	if t.Series != nil {
		return t.Series.ID.String()
	}
	return t.ID.String()
}

func confirmStop(r *command.Request) error {
	t, err := findGame(r, strings.Join(r.In.Values, ""))
	if err != nil {
		return err
	}
	p := r.Page
	line, _ := describe(r, t)
	p.Line("liarsadmin.games.confirm", text.Fields{"Game": line})
	p.Row(p.Button("liarsadmin.button.stop", chat.Danger, actionStopGame, r.Arg+" "+lastingID(t)), p.Button("liarsadmin.button.cancel", chat.Secondary, actionGamesPage, r.Arg))
	r.Mode = command.InPlace
	return nil
}

func stop(r *command.Request) error {
	t, err := findGame(r, r.PageMemo())
	if err != nil {
		return err
	}
	there := table.Request{ID: r.ID, Venue: t.Venue, Player: r.Player, Moderator: true, Kind: t.Kind, Game: t.ID, Turn: table.AnyTurn}
	c, err := r.Tables.Act(there, (*table.Tx).Stop)
	if errors.Is(err, table.ErrOver) {
		return errGameGone
	} else if err != nil {
		return err
	}
	logChange(r, "game stopped", nil, slog.Any("game", t.ID))
	r.Changes = []table.Change{c}
	r.Page.Line("liarsadmin.games.stopped")
	return listServerGames(r)
}
