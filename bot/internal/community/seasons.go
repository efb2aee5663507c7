package community

import (
	"log/slog"
	"strconv"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/text"
	"liarsbot/storage"
)

// The argument of each of these actions is a season's number.
const (
	actionEndSeason      game.Action = "end_season"
	actionShareChampions game.Action = "share_champions"
)

const (
	podiumPlaces = 3
	// maxPodiumNames limits the length of a podium on which many players are tied.
	maxPodiumNames = 5
)

// askToConfirmEndSeason offers a manager the button that ends the current season. A season with no ranked games cannot
// be ended, so the asker is then shown the previous season's champions instead.
func askToConfirmEndSeason(r *command.Request) error {
	settings, err := r.Tables.Settings(r.Venue.Scope)
	if err != nil {
		return err
	}

	p := r.Page
	var season, playersRanked int
	err = r.Store.View(r.Venue.Scope, func(current *storage.Standings) {
		season = current.Season()
		for _, description := range r.Games {
			playersRanked += len(current.Ranking(description.Kind))
		}
		if playersRanked == 0 {
			return
		}

		p.Line("liarsadmin.season.confirm", text.Fields{"Season": season})
		standings := standingsRequest{Request: r, requested: current, current: current}
		showPodiums(standings, p, func(tally *storage.Tally) bool { return tally.MayTakeMedal(settings.Banned) })
	})
	if err != nil {
		return err
	}

	if playersRanked == 0 {
		p.Line("liarsadmin.season.empty", text.Fields{"Season": season})
		return offerChampions(r, season-1)
	}
	p.Row(
		p.Button("liarsadmin.button.end_season", chat.Danger, actionEndSeason, strconv.Itoa(season)),
		p.Button("liarsadmin.button.cancel", chat.Secondary, actionCancel, ""),
	)
	return nil
}

// handleEndSeason ends a season and announces its champions. The button names the season to end, so that a second
// press cannot end the next season as well.
func handleEndSeason(r *command.Request) error {
	// A malformed argument gives season 0, which is never the season that can be ended.
	season, _ := strconv.Atoi(r.Arg)
	r.Mode = command.InPlace

	ended, err := r.Tables.EndSeason(r.Venue.Scope, season)
	if err == nil && !ended {
		r.Page.Line("liarsadmin.season.not_open", text.Fields{"Season": season})
		return offerChampions(r, season)
	}
	logChange(r, "season ended", err, slog.Int("season", season))
	if err != nil {
		return err
	}

	r.Page.Line("liarsadmin.season.done", text.Fields{"Season": season + 1})
	r.Announcement = r.PublicPage()
	_, err = showChampions(r, r.Announcement, season)
	return err
}

// offerChampions privately shows an ended season's champions, with a Share button. This lets a manager announce the
// champions if the bot was stopped after ending the season and before posting the announcement.
func offerChampions(r *command.Request, season int) error {
	p := r.Page
	hasEnded, err := showChampions(r, p, season)
	if err != nil {
		return err
	}

	if hasEnded {
		p.Row(p.Button("table.button.share", chat.Secondary, actionShareChampions, strconv.Itoa(season)))
	}
	return nil
}

func handleShareChampions(r *command.Request) error {
	// A malformed argument gives season 0, which stands for the current season and so is refused below.
	season, _ := strconv.Atoi(r.Arg)

	hasEnded, err := showChampions(r, r.Publish(), season)
	if err != nil {
		return err
	}
	if !hasEnded {
		return command.ErrUnknown
	}
	return nil
}

// showChampions writes a season's podium for each game, and reports whether the season has ended. Nothing is written
// for a season that has not ended.
func showChampions(r *command.Request, p *game.Page, season int) (hasEnded bool, err error) {
	err = r.Store.ViewSeason(r.Venue.Scope, season, func(requested, current *storage.Standings) {
		hasEnded = requested != nil && requested != current
		if !hasEnded {
			return
		}

		p.Line("community.season.over", text.Fields{"Season": season})
		standings := standingsRequest{Request: r, requested: requested, current: current}
		showPodiums(standings, p, func(tally *storage.Tally) bool { return !tally.NoMedal })
		p.Line("community.season.next", text.Fields{"Season": season})
	})
	return hasEnded, err
}

// showPodiums names the medallists of each game, or says that there are none. A medal takes a high place, and a tally
// that passes mayTakeMedal.
func showPodiums(r standingsRequest, p *game.Page, mayTakeMedal func(*storage.Tally) bool) {
	hasMedallists := false
	for _, description := range r.Games {
		var medallists []*storage.Tally
		for _, tally := range r.requested.Ranking(description.Kind) {
			if r.requested.Place(tally) > podiumPlaces {
				break
			}
			if mayTakeMedal(tally) {
				medallists = append(medallists, tally)
			}
		}
		if len(medallists) > 0 {
			hasMedallists = true
			showPodium(r, p, description.Kind, medallists)
		}
	}
	if !hasMedallists {
		p.Line("liarsadmin.season.no_medals")
	}
}

// showPodium names one game's medallists. Players beyond maxPodiumNames are counted and not named.
func showPodium(r standingsRequest, p *game.Page, kind game.Kind, medallists []*storage.Tally) {
	named := medallists[:min(len(medallists), maxPodiumNames)]
	unnamed := medallists[len(named):]
	people := newRoster(r.Request, r.current, kind, usersOf(named)...)

	var placings []game.Placing
	for _, tally := range named {
		placings = append(placings, game.Placing{Place: r.requested.Place(tally), Label: people.name(tally.User)})
	}
	if len(unnamed) > 0 {
		others := p.Count("table.others", len(unnamed))
		placings = append(placings, game.Placing{Place: r.requested.Place(unnamed[0]), Label: others})
	}

	title := p.Say(text.Key(kind) + ".title")
	p.Line("community.season.podium", text.Fields{"Game": title, "Places": p.Podium(placings)})
}
