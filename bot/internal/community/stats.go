package community

import (
	"cmp"
	"maps"
	"slices"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/text"
	"liarsbot/storage"
)

const rivalsShown = 3

func stats(q standingsRequest) error {
	p, t, career := q.Page, q.season.Find(q.Kind, q.who), q.current.Career(q.Kind, q.who)
	rivals := rivalsOf(t, q.Player.ID)
	people := newRoster(q.Request, q.current, q.Kind, append(rivals, q.who)...)
	if career.Played == 0 {
		return game.RefuseWith(func(p *game.Page) string {
			return p.Say("community.stats.none", text.Fields{"Player": people.name(q.who), "Game": p.SayForGame("title")})
		})
	}
	if q.showTitle(p.SayForGame("title"), people.name(q.who)); t == nil {
		p.Line("community.stats.none_in_season")
	} else {
		showTally(q, t)
	}
	for _, rival := range rivals {
		p.Line("community.stats.rival", text.Fields{"Player": people.name(rival), "Record": describeRecord(p, t.Versus[rival])})
	}
	if q.current.Season() > 1 {
		p.Line("community.stats.all_time", text.Fields{"Played": career.Played, "Record": describeRecord(p, career.Record)})
	}
	if titles := career.Titles; titles != nil {
		p.Line("community.stats.titles", text.Fields{"Count": len(titles), "Season": slices.Max(titles)})
	}
	if !q.isShared() {
		q.offerShare(actionShareStats, 0)
	}
	return nil
}

// rivalsOf lists those whom a player has met most, and the asker.
func rivalsOf(t *storage.Tally, asker chat.ID) []chat.ID {
	if t == nil {
		return nil
	}
	rivals := slices.SortedFunc(maps.Keys(t.Versus), func(a, b chat.ID) int {
		return cmp.Or(t.Versus[b].Played-t.Versus[a].Played, cmp.Compare(a, b))
	})
	if slices.Index(rivals, asker) >= rivalsShown {
		return append(rivals[:rivalsShown], asker)
	}
	return rivals[:min(len(rivals), rivalsShown)]
}

func showTally(q standingsRequest, t *storage.Tally) {
	p := q.Page
	p.Line("community.stats.played", text.Fields{"Played": t.Played, "Record": describeRecord(p, t.Record)})
	p.Line("community.stats.rating", text.Fields{"Rating": describeRating(t), "Place": q.season.Place(t), "Players": q.players()})
	if t.Streak > 1 {
		p.Line("community.stats.won_last", text.Fields{"Games": t.Streak})
	} else if t.Streak < -1 {
		p.Line("community.stats.lost_last", text.Fields{"Games": -t.Streak})
	}
	p.Line("community.stats.best_streak", text.Fields{"Games": t.BestStreak})
	if t.Bluffs > 0 {
		p.Line("community.stats.share", text.Fields{"Name": p.SayForGame("stats.bluffs"), "Part": t.BluffsStood, "Whole": t.Bluffs})
	}
	if t.Calls > 0 {
		p.Line("community.stats.share", text.Fields{"Name": p.SayForGame("stats.calls"), "Part": t.CallsRight, "Whole": t.Calls})
	}
	for _, role := range slices.Sorted(maps.Keys(t.Roles)) {
		p.Line("community.stats.role", text.Fields{"Role": p.SayForGame("role." + text.Key(role)), "Record": describeRecord(p, t.Roles[role])})
	}
}
