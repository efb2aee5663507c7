package community

import (
	"fmt"
	"strconv"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/text"
)

// actionShareLeaderboard posts a page of the leaderboard in the channel. Its argument is written by addShareButton.
const actionShareLeaderboard game.Action = "share_leaderboard"

const placesPerPage = 10

// leaderboardRoute privately shows the server's players of one game, best first.
var leaderboardRoute = command.Route{
	Command:        "leaderboard",
	DescriptionKey: "community.command.leaderboard",
	Action:         game.Standings,
	AllowsBanned:   true,
	Run:            withStandings(showLeaderboard),
	Options:        []chat.Option{seasonOption},
}

// shareLeaderboardRoute serves the Share button under a leaderboard.
var shareLeaderboardRoute = command.Route{
	Action: actionShareLeaderboard,
	Shares: true,
	Run:    inPublic(withStandings(showLeaderboard)),
}

func showLeaderboard(r standingsRequest) error {
	ranking := r.requested.Ranking(r.Kind)
	if len(ranking) == 0 {
		return refuseEmptyLeaderboard(r)
	}

	pages := pageCount(len(ranking), placesPerPage)
	page := r.PageNumber(pages)
	first := page * placesPerPage
	tallies := ranking[first:min(first+placesPerPage, len(ranking))]
	people := newRoster(r.Request, r.current, r.Kind, usersOf(tallies)...)

	p := r.Page
	title := p.Say("community.leaderboard.title", text.Fields{"Game": p.SayForGame("title")})
	r.showTitle(title, p.Say("community.leaderboard.order"))
	for _, tally := range tallies {
		place := r.requested.Place(tally)
		record := describeRecord(p, tally.Record)
		p.Add(fmt.Sprintf("**%d.** %s · %s · %s", place, people.name(tally.User), describeRating(tally), record))
	}
	if r.isShared() {
		return nil
	}

	showOwnPlace(r)
	if err := r.PagedWith(game.Standings, pages, strconv.Itoa(r.requested.Season())); err != nil {
		return err
	}
	r.addShareButton(actionShareLeaderboard, page)
	return nil
}

func refuseEmptyLeaderboard(r standingsRequest) error {
	// The refusal is worded later, when the standings may no longer be read, so the numbers are copied now.
	season := r.requested.Season()
	namesSeason := r.hasSeveralSeasons()

	return game.RefuseWith(func(p *game.Page) string {
		title := p.SayForGame("title")
		if namesSeason {
			return p.Say("community.leaderboard.none_in_season", text.Fields{"Game": title, "Season": season})
		}
		return p.Say("community.leaderboard.none", text.Fields{"Game": title})
	})
}

// showOwnPlace tells the player who asked where they stand, since they may not be on the page that is shown.
func showOwnPlace(r standingsRequest) {
	p := r.Page
	own := r.requested.Find(r.Kind, r.Player.ID)
	if own == nil {
		// It is too late to earn a place in a season that has ended.
		if r.requested == r.current {
			p.Line("community.leaderboard.unplaced")
		}
		return
	}

	p.Line("community.leaderboard.own", text.Fields{
		"Place":   r.requested.Place(own),
		"Players": r.requested.PlayersRanked(r.Kind),
		"Rating":  describeRating(own),
		"Record":  describeRecord(p, own.Record),
	})
}
