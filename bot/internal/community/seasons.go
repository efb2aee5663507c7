package community

import (
	"log/slog"
	"slices"
	"strconv"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/text"
	"liarsbot/storage"
)

// The season is the argument of both.
const (
	actionEndSeason      game.Action = "end_season"
	actionShareChampions game.Action = "share_champions"
)

const podiumPlaces, podiumPeople = 3, 5

func confirmSeason(r *command.Request) error {
	var season, players int
	err := r.Store.View(r.Venue.Scope, func(now *storage.Standings) {
		season = now.Season()
		for _, rules := range r.Games {
			players += len(now.Ranking(rules.Kind))
		}
	})
	p := r.Page
	switch {
	case err != nil:
		return err
	case players == 0:
		p.Line("liarsadmin.season.empty", text.Fields{"Season": season})
		return offerChampions(r, season-1)
	}
	p.Line("liarsadmin.season.confirm", text.Fields{"Season": season})
	p.Row(p.Button("liarsadmin.button.end_season", chat.Danger, actionEndSeason, strconv.Itoa(season)), p.Button("liarsadmin.button.cancel", chat.Secondary, actionCancel, ""))
	return nil
}

// turnSeason's button names its season, so that no second press can end the next.
func handleEndSeason(r *command.Request) error {
	season, _ := strconv.Atoi(r.Arg)
	ended, err := r.Tables.EndSeason(r.Venue.Scope, season)
	if r.Mode = command.InPlace; !ended && err == nil {
		r.Page.Line("liarsadmin.season.not_open", text.Fields{"Season": season})
		return offerChampions(r, season)
	}
	if logChange(r, "season ended", err, slog.Int("season", season)); err != nil {
		return err
	}
	r.Page.Line("liarsadmin.season.done", text.Fields{"Season": season + 1})
	r.Announcement = r.PublicPage()
	_, err = showChampions(r, r.Announcement, season)
	return err
}

// offerChampions is the way to post them if the bot was stopped before it could.
func offerChampions(r *command.Request, season int) error {
	isOver, err := showChampions(r, r.Page, season)
	if isOver {
		r.Page.Row(r.Page.Button("table.button.share", chat.Secondary, actionShareChampions, strconv.Itoa(season)))
	}
	return err
}

func postChampions(r *command.Request) error {
	season, _ := strconv.Atoi(r.Arg)
	isOver, err := showChampions(r, r.Publish(), season)
	if err == nil && !isOver {
		return command.ErrUnknown
	}
	return err
}

func showChampions(r *command.Request, p *game.Page, season int) (isOver bool, err error) {
	err = r.Store.ViewSeason(r.Venue.Scope, season, func(then, now *storage.Standings) {
		if isOver = then != nil && then != now; !isOver {
			return
		}
		p.Line("community.season.over", text.Fields{"Season": season})
		for _, rules := range r.Games {
			if places := podium(standingsRequest{Request: r, season: then, current: now}, p, rules.Kind); len(places) > 0 {
				p.Line("community.season.podium", text.Fields{"Game": p.Say(text.Key(rules.Kind) + ".title"), "Places": p.Podium(places)})
			}
		}
		p.Line("community.season.next", text.Fields{"Season": season})
	})
	return isOver, err
}

// podium lists the names in the first places. Past a handful, equals are only counted.
func podium(q standingsRequest, p *game.Page, kind game.Kind) map[int][]string {
	ranking, places := q.season.Ranking(kind), map[int][]string{}
	if end := slices.IndexFunc(ranking, func(t *storage.Tally) bool { return q.season.Place(t) > podiumPlaces }); end >= 0 {
		ranking = ranking[:end]
	}
	named := ranking[:min(len(ranking), podiumPeople)]
	people := newRoster(q.Request, q.current, kind, usersOf(named)...)
	for _, t := range named {
		places[q.season.Place(t)] = append(places[q.season.Place(t)], people.name(t.User))
	}
	if rest := ranking[len(named):]; len(rest) > 0 {
		places[q.season.Place(rest[0])] = append(places[q.season.Place(rest[0])], p.Count("table.others", len(rest)))
	}
	return places
}
