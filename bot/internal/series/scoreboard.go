package series

import (
	"slices"
	"strings"

	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/posts"
	"liarsbot/bot/internal/text"
)

// maxScoresShown is the size of the largest table. More people than that can pass
// through a series, and those with the fewest points are then left out.
const maxScoresShown = 20

// ShowSeatChanges implements game.Scoreboard.
func (r record) ShowSeatChanges(p *game.Page) {
	var came, went []string
	for _, s := range r.ranked(p) {
		if s.SeatChanged && s.Absent {
			went = append(went, s.name)
		} else if s.SeatChanged {
			came = append(came, s.name)
		}
	}

	if len(came) > 0 {
		p.Line("table.series.came", text.Fields{"Players": p.And(came), "Count": len(came)})
	}
	if len(went) > 0 {
		p.Line("table.series.went", text.Fields{"Players": p.And(went), "Count": len(went)})
	}
}

// ShowScores implements game.Scoreboard.
func (r record) ShowScores(p *game.Page) {
	var labels []string
	for _, s := range r.ranked(p) {
		label := s.label()
		if s.SitsOut {
			label = p.Say("table.series.sitting_out", text.Fields{"Score": label})
		}
		labels = append(labels, label)
	}
	p.Line("table.series.score", text.Fields{
		"Round":  p.Competition.Round,
		"Rounds": p.Terms.Rounds,
		"Scores": strings.Join(labels, " · "),
	})
}

// ShowPlaces implements game.Scoreboard. Players with equal points share a place.
func (r record) ShowPlaces(p *game.Page) {
	scores := r.ranked(p)
	var placings []game.Placing
	for _, s := range scores {
		playersAhead := slices.IndexFunc(scores, func(other shownScore) bool { return other.Points == s.Points })
		placings = append(placings, game.Placing{Place: playersAhead + 1, Label: s.label()})
	}
	p.Line("table.series.over", text.Fields{"Places": p.Podium(placings)})
	p.ShowSharpestEye(r.Doubters)
}

// shownScore is one player's score, ready to be shown.
type shownScore struct {
	score
	name string
}

// label returns the player's name and points, such as "Ana +3".
func (s shownScore) label() string { return s.name + " " + text.Signed(s.Points) }

// ranked lists the scores of everyone who has played a round of the series and has not been thrown out, best first.
func (r record) ranked(p *game.Page) []shownScore {
	scores := slices.DeleteFunc(slices.Clone(r.Scores), func(s score) bool {
		return s.Newcomer || p.IsThrownOut(s.Player.ID)
	})

	// A page can name only the players at its table, and some of the series' players
	// may have left. So the names come from a second page that seats them all.
	everyone := game.Page{Printer: p.Printer, Public: p.Public}
	everyone.Players = make([]game.Player, len(scores))
	for seat, s := range scores {
		player := s.Player
		if p.NoUsersText {
			player.Name = text.Tidy(posts.SeatName(p.Printer, seat))
			player.Handle = ""
		}
		everyone.Players[seat] = player
	}

	ranked := make([]shownScore, len(scores))
	for seat, s := range scores {
		ranked[seat] = shownScore{score: s, name: everyone.Name(seat)}
	}
	slices.SortStableFunc(ranked, func(a, b shownScore) int { return b.Points - a.Points })
	return ranked[:min(len(ranked), maxScoresShown)]
}
