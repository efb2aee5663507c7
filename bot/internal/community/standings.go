package community

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/text"
	"liarsbot/storage"
)

// The argument of a control on the standings is the page, the season and the player, as far as it needs them.
const (
	actionShareStats       game.Action = "share_stats"
	actionShareLeaderboard game.Action = "share_leaderboard"
)

var seasonOption = chat.Option{Name: "season", Type: chat.Integer, Min: 1}

// The routes to a game's standings.
var (
	Stats            = command.Route{Command: "stats", DescriptionKey: "community.command.stats", AllowsBanned: true, Run: withStandings(stats), Options: []chat.Option{{Name: "player", Type: chat.Member}, seasonOption}}
	Leaderboard      = command.Route{Command: "leaderboard", DescriptionKey: "community.command.leaderboard", Action: game.Standings, AllowsBanned: true, Run: withStandings(leaderboard), Options: []chat.Option{seasonOption}}
	ShareStats       = command.Route{Action: actionShareStats, Shares: true, Run: shared(withStandings(stats))}
	ShareLeaderboard = command.Route{Action: actionShareLeaderboard, Shares: true, Run: shared(withStandings(leaderboard))}
)

// A query is a request about one season's standings.
type standingsRequest struct {
	*command.Request
	season, current *storage.Standings
	who             chat.ID
}

func withStandings(show func(standingsRequest) error) command.Handler {
	return func(r *command.Request) (err error) {
		season, who := r.In.Options["season"].Integer, cmp.Or(r.In.Options["player"].User.ID, r.Player.ID)
		_, _ = fmt.Sscan(r.PageMemo(), &season, &who) // what is not there stays as it is
		unreadable := r.Store.ViewSeason(r.Venue.Scope, season, func(then, now *storage.Standings) {
			if then == nil {
				err = game.Refuse("community.season.not_begun", text.Fields{"Season": now.Season()})
			} else {
				err = show(standingsRequest{r, then, now, who})
			}
		})
		return errors.Join(unreadable, err)
	}
}

func shared(show command.Handler) command.Handler {
	return func(r *command.Request) error {
		p := r.Publish()
		err := show(r)
		p.Line("community.shared", text.Fields{"Player": r.Player.Person().Among(nil)})
		return err
	}
}

// players is how many the season ranked, counting any ahead of the last who have since been erased.
func (q standingsRequest) players() int {
	ranking := q.season.Ranking(q.Kind)
	return max(len(ranking), q.season.Place(ranking[len(ranking)-1]))
}

func (q standingsRequest) isShared() bool { return q.Mode == command.Publicly }

// offerShare adds the button, after any that turn the page.
func (q standingsRequest) offerShare(action game.Action, page int) {
	q.Page.AddButton(q.Page.Button("table.button.share", chat.Secondary, action, fmt.Sprint(page, q.season.Season(), q.who)))
}

// showTitle names the season in a server that has had more than one.
func (q standingsRequest) showTitle(title, fact string) {
	if q.current.Season() == 1 {
		q.Page.ShowTitle(title, fact)
	} else {
		q.Page.ShowTitle(title, q.Page.Say("community.season.name", text.Fields{"Season": q.season.Season()}), fact)
	}
}

func describeRecord(p *game.Page, r storage.Record) string {
	if r.Draws > 0 {
		return p.Say("community.record_with_draws", text.Fields{"Wins": r.Wins, "Losses": r.Losses, "Draws": r.Draws})
	}
	return p.Say("community.record", text.Fields{"Wins": r.Wins, "Losses": r.Losses})
}

func describeRating(t *storage.Tally) string { return fmt.Sprintf("%.0f", math.Round(t.Rating)) }

// A roster names the people on one page of the standings, each told apart from the rest.
type roster []text.Person

// newRoster takes each person's newest name.
func newRoster(r *command.Request, now *storage.Standings, kind game.Kind, users ...chat.ID) (people roster) {
	for _, user := range users {
		career := now.Career(kind, user)
		person := text.Person{ID: user, Name: career.Name, Handle: career.Handle}
		for _, current := range []chat.User{r.In.User, r.In.Options["player"].User} {
			if current.ID == user {
				person = command.Player(current).Person()
			}
		}
		people = append(people, person)
	}
	return people
}

func (people roster) name(user chat.ID) string {
	return people[slices.IndexFunc(people, func(p text.Person) bool { return p.ID == user })].Among(people)
}

func usersOf(tallies []*storage.Tally) (users []chat.ID) {
	for _, t := range tallies {
		users = append(users, t.User)
	}
	return users
}
