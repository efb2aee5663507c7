package storage

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// byMerit goes by the rating as it is shown, so that no order seems arbitrary.
func byMerit(a, b *Tally) int {
	return cmp.Or(cmp.Compare(math.Round(b.Rating), math.Round(a.Rating)), b.Wins-a.Wins, a.Losses-b.Losses)
}

func byRank(a, b *Tally) int {
	if order := byMerit(a, b); order != 0 {
		return order
	}
	return cmp.Or(strings.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)), cmp.Compare(a.User, b.User))
}

func (s *Standings) ranking(kind Kind) *sorted[*Tally] {
	if s.rankings[kind] == nil {
		s.rankings[kind] = &sorted[*Tally]{compare: byRank}
	}
	return s.rankings[kind]
}

// Ranking lists the players of one kind of game, best first.
func (s *Standings) Ranking(kind Kind) []*Tally { return s.ranking(kind).items }

// Place is where a tally stands in its ranking, from 1. Equals share a place.
func (s *Standings) Place(t *Tally) int {
	if t.Place != 0 {
		return t.Place
	}
	ahead, _ := slices.BinarySearchFunc(s.Ranking(t.Kind), t, byMerit)
	return ahead + 1
}

// Ranking lists the players of one kind of game, best first: by rating, then
// wins, then fewest losses.
func (t *Tallies) Ranking(kind Kind) []Tally {
	ranking := slices.DeleteFunc(slices.Clone(t.Players), func(p Tally) bool { return p.Kind != kind })
	slices.SortFunc(ranking, func(a, b Tally) int { return byRank(&a, &b) })
	return ranking
}
