package storage

// Elo ratings start here, and a game moves a player's by less than ratingStep.
const (
	firstRating = 1000
	ratingStep  = 32
)

// A meeting is two of a result's players, and the first one's score against the second.
type meeting struct {
	ahead, behind int
	score         float64
}

func (r Result) meetings() (all []meeting) {
	for i, a := range r.Players {
		for j, b := range r.Players {
			switch placed := a.Place != 0 && b.Place != 0; {
			case placed && a.Place < b.Place, !placed && a.Outcome == Won && b.Outcome == Lost:
				all = append(all, meeting{i, j, 1})
			case i < j && (placed && a.Place == b.Place || a.Outcome == Drew && b.Outcome == Drew):
				all = append(all, meeting{i, j, 0.5})
			}
		}
	}
	return all
}
