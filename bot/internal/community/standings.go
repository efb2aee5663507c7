package community

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/text"
	"liarsbot/storage"
)

var seasonOption = chat.Option{Name: "season", Type: chat.Integer, Min: 1}

// A standingsRequest is a request for a leaderboard or for a player's stats, together with the standings that it needs.
// The standings may be read only until the function that was given the standingsRequest returns.
type standingsRequest struct {
	*command.Request
	// requested holds the standings of the season that was asked for.
	requested *storage.Standings
	// current holds the current season's standings, which also have all-time totals and the players' newest names.
	current *storage.Standings
	// subject is the player whose stats were asked for. By default that is the player who asks.
	subject chat.ID
}

// withStandings returns a handler that reads the standings that a request asks for, and passes them to show.
func withStandings(show func(standingsRequest) error) command.Handler {
	return func(r *command.Request) error {
		season, subject := seasonAndSubject(r)

		var showErr error
		readErr := r.Store.ViewSeason(r.Venue.Scope, season, func(requested, current *storage.Standings) {
			if requested == nil {
				showErr = game.Refuse("community.season.not_begun", text.Fields{"Season": current.Season()})
				return
			}
			showErr = show(standingsRequest{Request: r, requested: requested, current: current, subject: subject})
		})
		return errors.Join(readErr, showErr)
	}
}

// seasonAndSubject returns the season and the player that a request asks about. Season 0 is the current season.
func seasonAndSubject(r *command.Request) (season int, subject chat.ID) {
	season = r.In.Options["season"].Integer
	subject = cmp.Or(r.In.Options["player"].User.ID, r.Player.ID)

	// A button has no options. After its page number, its argument may have a season and then a player. Sscan leaves a
	// variable unchanged if the argument ends before that variable's value, so the error can be ignored.
	_, _ = fmt.Sscan(r.PageMemo(), &season, &subject)
	return season, subject
}

// inPublic returns a handler that posts another handler's answer in the channel, and says who shared the answer.
func inPublic(show command.Handler) command.Handler {
	return func(r *command.Request) error {
		p := r.Publish()
		if err := show(r); err != nil {
			return err
		}

		p.Line("community.shared", text.Fields{"Player": r.Player.Person().Among(nil)})
		return nil
	}
}

// isShared reports whether the answer will be posted in the channel, where it has no buttons and no personal lines.
func (r standingsRequest) isShared() bool {
	return r.Mode == command.Publicly
}

func (r standingsRequest) hasSeveralSeasons() bool {
	return r.current.Season() > 1
}

// addShareButton adds a Share button to the last row, after any buttons that turn the page. The button's argument is
// the page, the season and the subject, so that the same standings can be shown again in public.
func (r standingsRequest) addShareButton(action game.Action, page int) {
	arg := fmt.Sprintf("%d %d %s", page, r.requested.Season(), r.subject)
	r.Page.AddButton(r.Page.Button("table.button.share", chat.Secondary, action, arg))
}

// showTitle adds a title followed by one fact. The season is named as well if the server has had more than one season.
func (r standingsRequest) showTitle(title, fact string) {
	p := r.Page
	if !r.hasSeveralSeasons() {
		p.ShowTitle(title, fact)
		return
	}

	season := p.Say("community.season.name", text.Fields{"Season": r.requested.Season()})
	p.ShowTitle(title, season, fact)
}

// describeRecord writes a record as in "3 won, 1 lost". Draws are mentioned only if there were any.
func describeRecord(p *game.Page, record storage.Record) string {
	fields := text.Fields{"Wins": record.Wins, "Losses": record.Losses, "Draws": record.Draws}
	if record.Draws > 0 {
		return p.Say("community.record_with_draws", fields)
	}
	return p.Say("community.record", fields)
}

func describeRating(tally *storage.Tally) string {
	return fmt.Sprintf("%.0f", math.Round(tally.Rating))
}

// pageCount returns how many pages a list needs. An empty list still has one page.
func pageCount(items, itemsPerPage int) int {
	return max(1, (items+itemsPerPage-1)/itemsPerPage)
}
