package posts

import (
	"slices"
	"strconv"
	"strings"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/text"
)

// maxScoresShown is the size of the largest table. More people than that can pass
// through a series, and those with the fewest points are then left out.
const maxScoresShown = 20

// showEndOfRound words the ending of a game that is a round of a series.
func showEndOfRound(p *game.Page) {
	if p.BetweenRounds() {
		series := p.Series.ID.String()
		p.Row(
			p.Button("table.button.join", chat.Success, game.SitIn, series),
			p.Button("table.button.leave", chat.Secondary, game.SitOut, series),
		)
	}
	showResult(p)

	if p.Series.Next == game.NoNext {
		showPodium(p)
		offerRematch(p)
		return
	}

	// Someone who joins between rounds may not have seen the lobby, and must know what is at stake.
	if p.Terms.Stake > 0 {
		p.Aside("-# " + strings.Join(p.View.Terms(p), " · "))
	}
	showScores(p)
}

// showSeriesEndedEarly words the end of a series that stopped between two of its rounds.
func showSeriesEndedEarly(p *game.Page, e game.Event) {
	if e.By != 0 {
		p.Line("table.series.stopped_by", text.Fields{"By": p.NameOf(e.By)})
	}
	showPodium(p)
	p.LastRow(p.Button("table.button.standings", chat.Secondary, game.Standings, ""))
	offerRematch(p)
}

// showScores adds the scores of a series that has rounds still to play.
func showScores(p *game.Page) {
	var labels []string
	for _, score := range rankScores(p) {
		labels = append(labels, score.label)
	}
	p.Line("table.series.score", text.Fields{
		"Round":  p.Series.Round,
		"Rounds": p.Terms.Rounds,
		"Scores": strings.Join(labels, " · "),
	})
}

// showPodium adds the final places of a series. Players with equal points share a place.
func showPodium(p *game.Page) {
	scores := rankScores(p)
	places := map[int][]string{}
	for _, score := range scores {
		playersAhead := slices.IndexFunc(scores, func(other shownScore) bool { return other.points == score.points })
		place := playersAhead + 1
		places[place] = append(places[place], score.label)
	}
	p.Line("table.series.over", text.Fields{"Places": p.Podium(places)})
}

// shownScore is one player's score in a series, ready to be shown.
type shownScore struct {
	// label is the player's name and points, such as "Ana +3".
	label  string
	points int
}

// rankScores lists the scores of everyone who has played a round of the series, best first.
func rankScores(p *game.Page) []shownScore {
	scores := slices.DeleteFunc(slices.Clone(p.Series.Scores), func(s game.Score) bool { return s.Newcomer })

	// A page can name only the players at its table, and some of the series' players
	// may have left. So the names come from a second page that seats them all.
	everyone := game.Page{Printer: p.Printer, Public: p.Public}
	everyone.Players = make([]game.Player, len(scores))
	for seat, score := range scores {
		player := score.Player
		if p.NoUsersText {
			player.Name = text.Tidy(seatName(p.Printer, seat))
			player.Handle = ""
		}
		everyone.Players[seat] = player
	}

	ranked := make([]shownScore, len(scores))
	for seat, score := range scores {
		ranked[seat] = shownScore{label: everyone.Name(seat) + " " + signed(score.Points), points: score.Points}
	}
	slices.SortStableFunc(ranked, func(a, b shownScore) int { return b.points - a.points })
	return ranked[:min(len(ranked), maxScoresShown)]
}

// signed writes points as "+3", "0" or "−3", with a true minus sign.
func signed(points int) string {
	switch {
	case points > 0:
		return "+" + strconv.Itoa(points)
	case points < 0:
		return "−" + strconv.Itoa(-points)
	}
	return "0"
}
