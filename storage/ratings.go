package storage

import "math"

// Ratings follow Elo's system. A game of more than two players is rated as a set of two-player meetings.
const (
	// firstRating is the rating with which every player starts a season.
	firstRating = 1000
	// ratingStep is Elo's K factor: one game moves a player's rating by less than this many points.
	ratingStep = 32
	// ratingScale is the lead in points at which a player is expected to score ten times as much as their rival.
	ratingScale = 400
)

// These are the scores that Elo's formula gives to a player for a win and for a draw.
const (
	winScore  = 1.0
	drawScore = 0.5
)

// A meeting is a pair of players in one game, of whom the first either beat the second or drew with the second.
type meeting struct {
	// ahead and behind are the two players' indexes in Result.Players.
	ahead, behind int
	// score is winScore if the player ahead won the meeting, and drawScore if the two players drew.
	score float64
}

// outcomes returns how the meeting went for each of its two players.
func (m meeting) outcomes() (ahead, behind Outcome) {
	if m.score == drawScore {
		return Drew, Drew
	}
	return Won, Lost
}

// meetings lists every pair of a result's players in which one player beat the other, or the two players drew.
func (r Result) meetings() []meeting {
	var all []meeting
	for i := range r.Players {
		for j := range r.Players {
			player := &r.Players[i]
			rival := &r.Players[j]
			switch {
			case player.beat(rival):
				all = append(all, meeting{ahead: i, behind: j, score: winScore})
			case i < j && player.drewWith(rival):
				all = append(all, meeting{ahead: i, behind: j, score: drawScore})
			}
		}
	}
	return all
}

// beat reports whether a player finished ahead of a rival. Places decide if both players have a place, and outcomes
// decide otherwise.
func (f *Finisher) beat(rival *Finisher) bool {
	if f.Place != 0 && rival.Place != 0 {
		return f.Place < rival.Place
	}
	return f.Outcome == Won && rival.Outcome == Lost
}

func (f *Finisher) drewWith(rival *Finisher) bool {
	sharedPlace := f.Place != 0 && f.Place == rival.Place
	bothDrew := f.Outcome == Drew && rival.Outcome == Drew
	return sharedPlace || bothDrew
}

// rate moves the ratings of one game's players, whose tallies are in the order of Result.Players.
func (r Result) rate(tallies []*Tally, meetings []meeting) {
	// Each shift is divided by the most meetings that one player can have had, so that a large game moves a rating no
	// further than a two-player game can.
	mostMeetings := float64(min(len(meetings), len(tallies)-1))

	// Every shift is worked out from the ratings as they were before the game.
	shifts := make([]float64, len(tallies))
	for _, m := range meetings {
		expected := expectedScore(tallies[m.ahead].Rating, tallies[m.behind].Rating)
		shift := ratingStep * (m.score - expected) / mostMeetings
		shifts[m.behind] -= shift
		if !r.Players[m.ahead].Unearned {
			shifts[m.ahead] += shift
		}
	}

	for i, tally := range tallies {
		tally.Rating = roundToHundredths(tally.Rating + shifts[i])
	}
}

// expectedScore returns the score, from 0 to 1, that Elo's formula expects a player to make against a rival.
func expectedScore(rating, rivalRating float64) float64 {
	return 1 / (1 + math.Pow(10, (rivalRating-rating)/ratingScale))
}

func roundToHundredths(x float64) float64 { return math.Round(x*100) / 100 }
