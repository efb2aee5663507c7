package storage

import (
	"cmp"
	"maps"
	"slices"
)

// Career holds the figures that outlast a season, for one player in one kind of game.
type Career struct {
	User ID   `json:"user"`
	Kind Kind `json:"game"`
	// Name is the name that the player had in their latest game.
	Name   string `json:"name"`
	Handle string `json:"handle,omitempty"`
	Record
	// Titles lists the numbers of the seasons that the player won.
	Titles []int `json:"titles,omitempty"`
}

// Career returns a player's totals over the ended seasons and the current season together.
func (s *Standings) Career(kind Kind, user ID) Career {
	earlier := s.careers[playerKey{kind, user}]
	current := s.Find(kind, user)
	if current == nil {
		return earlier
	}

	return Career{
		User:   user,
		Kind:   kind,
		Name:   current.Name,
		Handle: current.Handle,
		Record: Record{
			Played: earlier.Played + current.Played,
			Wins:   earlier.Wins + current.Wins,
			Losses: earlier.Losses + current.Losses,
			Draws:  earlier.Draws + current.Draws,
		},
		Titles: earlier.Titles,
	}
}

// savedCareers lists the careers over the ended seasons, in the order in which they are saved: by kind, then by user.
func (s *Standings) savedCareers() []Career {
	return slices.SortedFunc(maps.Values(s.careers), func(a, b Career) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.User, b.User))
	})
}

// allTime returns the tallies with each Record counted over every season. A player who has not played in the current
// season is included, with a newcomer's rating.
func (s *Standings) allTime() Tallies {
	all := s.tallies()
	for i, tally := range all.Players {
		all.Players[i].Record = s.Career(tally.Kind, tally.User).Record
	}

	for _, career := range s.savedCareers() {
		if s.Find(career.Kind, career.User) != nil {
			continue
		}
		all.Players = append(all.Players, Tally{
			User:   career.User,
			Kind:   career.Kind,
			Name:   career.Name,
			Handle: career.Handle,
			Record: career.Record,
			Rating: firstRating,
		})
	}
	return all
}
