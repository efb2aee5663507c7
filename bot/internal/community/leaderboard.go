package community

import (
	"fmt"
	"strconv"

	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/text"
)

const placesPerPage = 10

func leaderboard(q standingsRequest) error {
	p, ranking := q.Page, q.season.Ranking(q.Kind)
	if season, seasons := q.season.Season(), q.current.Season(); len(ranking) == 0 {
		return game.RefuseWith(func(p *game.Page) string {
			if seasons == 1 {
				return p.Say("community.leaderboard.none", text.Fields{"Game": p.SayForGame("title")})
			}
			return p.Say("community.leaderboard.none_in_season", text.Fields{"Game": p.SayForGame("title"), "Season": season})
		})
	}
	pages := (len(ranking) + placesPerPage - 1) / placesPerPage
	page := q.PageNumber(pages)
	shown := ranking[page*placesPerPage : min((page+1)*placesPerPage, len(ranking))]
	people := newRoster(q.Request, q.current, q.Kind, usersOf(shown)...)
	q.showTitle(p.Say("community.leaderboard.title", text.Fields{"Game": p.SayForGame("title")}), p.Say("community.leaderboard.order"))
	for _, t := range shown {
		p.Add(fmt.Sprintf("**%d.** %s · %s · %s", q.season.Place(t), people.name(t.User), describeRating(t), describeRecord(p, t.Record)))
	}
	switch own := q.season.Find(q.Kind, q.Player.ID); {
	case q.isShared():
		return nil
	case own != nil:
		p.Line("community.leaderboard.own", text.Fields{"Place": q.season.Place(own), "Players": q.players(), "Rating": describeRating(own), "Record": describeRecord(p, own.Record)})
	case q.season == q.current:
		p.Line("community.leaderboard.unplaced")
	}
	err := q.PagedWith(game.Standings, pages, strconv.Itoa(q.season.Season()))
	q.offerShare(actionShareLeaderboard, page)
	return err
}
