package storage

import (
	"cmp"
	"maps"
	"slices"
)

// Career is what outlasts a season, for one player in one kind of game.
type Career struct {
	User   ID     `json:"user"`
	Kind   Kind   `json:"game"`
	Name   string `json:"name"` // as of their last game
	Handle string `json:"handle,omitempty"`
	Record
	Titles []int `json:"titles,omitempty"` // the seasons that they won
}

// Career adds a player's tally to those of their earlier seasons.
func (s *Standings) Career(kind Kind, user ID) Career {
	c := s.careers[playerKey{kind, user}]
	if t := s.Find(kind, user); t != nil {
		c = Career{user, kind, t.Name, t.Handle, Record{c.Played + t.Played, c.Wins + t.Wins, c.Losses + t.Losses, c.Draws + t.Draws}, c.Titles}
	}
	return c
}

func (s *Standings) savedCareers() []Career {
	return slices.SortedFunc(maps.Values(s.careers), func(a, b Career) int { return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.User, b.User)) })
}

// allTime is the tallies with each Record counted over every season.
func (s *Standings) allTime() Tallies {
	t := s.tallies()
	for i, p := range t.Players {
		t.Players[i].Record = s.Career(p.Kind, p.User).Record
	}
	for _, c := range s.savedCareers() {
		if s.Find(c.Kind, c.User) == nil {
			t.Players = append(t.Players, Tally{User: c.User, Kind: c.Kind, Name: c.Name, Handle: c.Handle, Record: c.Record, Rating: firstRating})
		}
	}
	return t
}
