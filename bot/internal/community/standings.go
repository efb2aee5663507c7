package community

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/text"
	"liarsbot/storage"
)

const (
	placesPerPage = 10
	rivalsShown   = 3
)

// The routes to a game's standings.
var (
	Stats       = command.Route{Command: "stats", Words: "community.command.stats", Private: true, Run: withTallies(stats), Options: []chat.Option{{Name: "player", Type: chat.Member}}}
	Leaderboard = command.Route{Command: "leaderboard", Words: "community.command.leaderboard", Action: game.Standings, Private: true, Run: withTallies(leaderboard)}
)

func withTallies(show func(*command.Request, *storage.Standings) error) command.Handler {
	return func(r *command.Request) (err error) {
		unreadable := r.Store.View(r.Venue.Scope, func(s *storage.Standings) { err = show(r, s) })
		return errors.Join(unreadable, err)
	}
}

func record(p *game.Page, r storage.Record) string {
	if r.Draws > 0 {
		return p.Say("community.record_with_draws", text.Fields{"Wins": r.Wins, "Losses": r.Losses, "Draws": r.Draws})
	}
	return p.Say("community.record", text.Fields{"Wins": r.Wins, "Losses": r.Losses})
}

func rating(t *storage.Tally) string { return fmt.Sprintf("%.0f", math.Round(t.Rating)) }

func stats(r *command.Request, tallies *storage.Standings) error {
	p, who, ranking := r.Page, cmp.Or(r.In.Options["player"].User, r.In.User), tallies.Ranking(r.Kind)
	t := tallies.Find(r.Kind, who.ID)
	if t == nil {
		p.Line("community.stats.none", text.Fields{"Player": command.Player(who).Person().Among(nil), "Game": p.Own("title")})
		return nil
	}
	rivals := slices.SortedFunc(maps.Keys(t.Versus), func(a, b chat.ID) int {
		return cmp.Or(t.Versus[b].Played-t.Versus[a].Played, cmp.Compare(a, b))
	})
	if slices.Index(rivals, r.Player.ID) >= rivalsShown {
		rivals = append(rivals[:rivalsShown], r.Player.ID)
	} else {
		rivals = rivals[:min(len(rivals), rivalsShown)]
	}
	people := newRoster(r, tallies, append([]chat.ID{who.ID}, rivals...)...)
	p.ShowTitle(p.Own("title"), people.name(who.ID))
	p.Line("community.stats.played", text.Fields{"Played": t.Played, "Record": record(p, t.Record)})
	p.Line("community.stats.rating", text.Fields{"Rating": rating(t), "Place": tallies.Place(t), "Players": len(ranking)})
	if t.Streak > 1 {
		p.Line("community.stats.won_last", text.Fields{"Games": t.Streak})
	} else if t.Streak < -1 {
		p.Line("community.stats.lost_last", text.Fields{"Games": -t.Streak})
	}
	p.Line("community.stats.best_streak", text.Fields{"Games": t.BestStreak})
	if t.Bluffs > 0 {
		p.Line("community.stats.share", text.Fields{"Name": p.Own("stats.bluffs"), "Part": t.BluffsStood, "Whole": t.Bluffs})
	}
	if t.Calls > 0 {
		p.Line("community.stats.share", text.Fields{"Name": p.Own("stats.calls"), "Part": t.CallsRight, "Whole": t.Calls})
	}
	for _, role := range slices.Sorted(maps.Keys(t.Roles)) {
		p.Line("community.stats.role", text.Fields{"Role": p.Own("role." + text.Key(role)), "Record": record(p, t.Roles[role])})
	}
	for _, rival := range rivals {
		p.Line("community.stats.rival", text.Fields{"Player": people.name(rival), "Record": record(p, t.Versus[rival])})
	}
	return nil
}

// A roster names the people on one page of the standings, each told apart from the rest.
type roster []text.Person

func newRoster(r *command.Request, tallies *storage.Standings, users ...chat.ID) (people roster) {
	for _, user := range users {
		person := text.Person{ID: user}
		if t := tallies.Find(r.Kind, user); t != nil {
			person.Name, person.Handle = t.Name, t.Handle
		}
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

func leaderboard(r *command.Request, tallies *storage.Standings) error {
	p, ranking := r.Page, tallies.Ranking(r.Kind)
	if len(ranking) == 0 {
		p.Line("community.leaderboard.none", text.Fields{"Game": p.Own("title")})
		return r.Paged(game.Standings, 1)
	}
	pages := (len(ranking) + placesPerPage - 1) / placesPerPage
	first := r.PageNumber(pages) * placesPerPage
	p.Line("community.leaderboard.title", text.Fields{"Game": p.Own("title")})
	shown := ranking[first:min(first+placesPerPage, len(ranking))]
	var people roster
	for _, t := range shown {
		people = append(people, newRoster(r, tallies, t.User)...)
	}
	for _, t := range shown {
		p.Add(fmt.Sprintf("**%d.** %s · %s · %s", tallies.Place(t), people.name(t.User), rating(t), record(p, t.Record)))
	}
	if own := tallies.Find(r.Kind, r.Player.ID); own != nil {
		p.Line("community.leaderboard.own", text.Fields{"Place": tallies.Place(own), "Players": len(ranking), "Rating": rating(own), "Record": record(p, own.Record)})
	} else {
		p.Line("community.leaderboard.unplaced")
	}
	return r.Paged(game.Standings, pages)
}
