package community

import (
	"cmp"
	"maps"
	"slices"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/text"
	"liarsbot/storage"
)

// actionShareStats posts a player's stats in the channel. Its argument is written by addShareButton.
const actionShareStats game.Action = "share_stats"

const (
	rivalsShown = 3
	// shortestStreak is the fewest wins or losses in a row that are mentioned as a player's current streak.
	shortestStreak = 2
)

// statsRoute privately shows one player's record in one game.
var statsRoute = command.Route{
	Command:        "stats",
	DescriptionKey: "community.command.stats",
	AllowsBanned:   true,
	Run:            withStandings(showStats),
	Options:        []chat.Option{{Name: "player", Type: chat.Member}, seasonOption},
}

// shareStatsRoute serves the Share button under a player's stats.
var shareStatsRoute = command.Route{
	Action: actionShareStats,
	Shares: true,
	Run:    inPublic(withStandings(showStats)),
}

func showStats(r standingsRequest) error {
	// The tally is nil if the subject finished no game in the requested season.
	tally := r.requested.Find(r.Kind, r.subject)
	rivals := rivalsToShow(tally, r.Player.ID)
	people := newRoster(r.Request, r.current, r.Kind, append(rivals, r.subject)...)
	name := people.name(r.subject)

	career := r.current.Career(r.Kind, r.subject)
	if career.Played == 0 {
		return game.RefuseWith(func(p *game.Page) string {
			return p.Say("community.stats.none", text.Fields{"Player": name, "Game": p.SayForGame("title")})
		})
	}

	p := r.Page
	r.showTitle(p.SayForGame("title"), name)
	if tally == nil {
		p.Line("community.stats.none_in_season")
	} else {
		showTally(r, tally)
	}
	for _, rival := range rivals {
		record := describeRecord(p, tally.Versus[rival])
		p.Line("community.stats.rival", text.Fields{"Player": people.name(rival), "Record": record})
	}
	showCareer(r, career)
	showNightsWon(r)

	if !r.isShared() {
		r.addShareButton(actionShareStats, 0)
	}
	return nil
}

// rivalsToShow lists the opponents whom a tally's player has met most often. The asker is added at the end if the two
// have met but the asker is not among those opponents. A nil tally has no rivals.
func rivalsToShow(tally *storage.Tally, asker chat.ID) []chat.ID {
	if tally == nil {
		return nil
	}

	// Ties are broken by id, so that the order is the same every time.
	mostMetFirst := slices.SortedFunc(maps.Keys(tally.Versus), func(a, b chat.ID) int {
		return cmp.Or(tally.Versus[b].Played-tally.Versus[a].Played, cmp.Compare(a, b))
	})
	rivals := mostMetFirst[:min(len(mostMetFirst), rivalsShown)]

	_, hasMetAsker := tally.Versus[asker]
	if hasMetAsker && !slices.Contains(rivals, asker) {
		rivals = append(rivals, asker)
	}
	return rivals
}

// showTally writes a player's figures for the requested season.
func showTally(r standingsRequest, tally *storage.Tally) {
	p := r.Page
	p.Line("community.stats.played", text.Fields{"Played": tally.Played, "Record": describeRecord(p, tally.Record)})
	p.Line("community.stats.rating", text.Fields{
		"Rating":  describeRating(tally),
		"Place":   r.requested.Place(tally),
		"Players": r.requested.PlayersRanked(r.Kind),
	})

	// A negative streak counts losses.
	if tally.Streak >= shortestStreak {
		p.Line("community.stats.won_last", text.Fields{"Games": tally.Streak})
	} else if tally.Streak <= -shortestStreak {
		p.Line("community.stats.lost_last", text.Fields{"Games": -tally.Streak})
	}
	p.Line("community.stats.best_streak", text.Fields{"Games": tally.BestStreak})

	showSuccessRate(p, "stats.bluffs", tally.BluffsStood, tally.Bluffs)
	showSuccessRate(p, "stats.calls", tally.CallsRight, tally.Calls)

	for _, role := range slices.Sorted(maps.Keys(tally.Roles)) {
		p.Line("community.stats.role", text.Fields{
			"Role":   p.SayForGame("role." + text.Key(role)),
			"Record": describeRecord(p, tally.Roles[role]),
		})
	}
}

// showSuccessRate adds a line such as "Lies that got through: 3 of 5", unless there were no attempts. The label is a
// key in the catalogue of the page's game.
func showSuccessRate(p *game.Page, label text.Key, successes, attempts int) {
	if attempts > 0 {
		p.Line("community.stats.share", text.Fields{"Name": p.SayForGame(label), "Part": successes, "Whole": attempts})
	}
}

// showCareer writes a player's totals over all seasons, and the seasons that the player won.
func showCareer(r standingsRequest, career storage.Career) {
	p := r.Page
	if r.hasSeveralSeasons() {
		record := describeRecord(p, career.Record)
		p.Line("community.stats.all_time", text.Fields{"Played": career.Played, "Record": record})
	}
	if len(career.Titles) > 0 {
		p.Line("community.stats.titles", text.Fields{"Count": len(career.Titles), "Season": slices.Max(career.Titles)})
	}
}

func showNightsWon(r standingsRequest) {
	// The other figures are still worth showing if the player's own file cannot be read.
	data, _ := r.Tables.PlayerFile(r.Venue.Scope, r.subject).Read()
	if won := len(data.NightsWon[r.Kind]); won > 0 {
		r.Page.Line("night.won", text.Fields{"Nights": won})
	}
}
