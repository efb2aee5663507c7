package game

import (
	"slices"

	"liarsbot/bot/internal/text"
)

// Doubted is a State whose audience scores points by doubting the players.
type Doubted interface {
	// DoubtPoints is indexed by Member.
	DoubtPoints() []int
}

// A Doubter is one person's score for their doubts, in one game or in several.
type Doubter struct {
	Player Player `json:"player"`
	Points int    `json:"points"`
}

// Doubters lists scores for doubts. Its methods return copies, and leave the list as it is.
type Doubters []Doubter

// DoubtersOf pairs each member of an audience with their points.
func DoubtersOf(audience []Player, points []int) Doubters {
	var doubters Doubters
	for member, score := range points {
		doubters = append(doubters, Doubter{Player: audience[member], Points: score})
	}
	return doubters.Without(0)
}

func (ds Doubters) index(user ID) int {
	return slices.IndexFunc(ds, func(d Doubter) bool { return d.Player.ID == user })
}

// Has reports whether a user is in the list.
func (ds Doubters) Has(user ID) bool { return ds.index(user) >= 0 }

// PointsOf returns a user's points, which are 0 if they have made no doubt.
func (ds Doubters) PointsOf(user ID) int {
	if i := ds.index(user); i >= 0 {
		return ds[i].Points
	}
	return 0
}

// Plus adds the scores of a later game.
func (ds Doubters) Plus(later Doubters) Doubters {
	sum := slices.Clone(ds)
	for _, d := range later {
		i := sum.index(d.Player.ID)
		if i < 0 {
			sum = append(sum, d)
			continue
		}
		sum[i] = Doubter{Player: d.Player, Points: sum[i].Points + d.Points}
	}
	return sum
}

// Without leaves a user out.
func (ds Doubters) Without(user ID) Doubters {
	return slices.DeleteFunc(slices.Clone(ds), func(d Doubter) bool { return d.Player.ID == user })
}

// sharpestEyesNamed is how many people are named if they share the best score for doubts.
const sharpestEyesNamed = 3

// ShowSharpestEye names whoever has the best score for doubts, if anyone has been right more often than wrong.
func (p *Page) ShowSharpestEye(doubters Doubters) {
	var sharpest []Player
	best := 1
	for _, d := range doubters {
		if !p.MayHonour(d.Player) || d.Points < best {
			continue
		}
		if d.Points > best {
			best = d.Points
			sharpest = nil
		}
		sharpest = append(sharpest, d.Player)
	}
	if len(sharpest) == 0 || p.Void {
		return
	}

	var names []string
	for _, person := range sharpest[:min(len(sharpest), sharpestEyesNamed)] {
		names = append(names, p.NameAmong(person, sharpest))
	}
	p.Line("table.sharpest_eye", text.Fields{"Players": p.AndMore(names, len(sharpest)-len(names)), "Points": best})
}
