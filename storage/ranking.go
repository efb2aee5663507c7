package storage

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// byMerit puts the better player first: by rating, then by most wins, then by fewest losses. Ratings are compared as
// the whole numbers that players see, so that no order looks arbitrary.
func byMerit(a, b *Tally) int {
	return cmp.Or(
		cmp.Compare(math.Round(b.Rating), math.Round(a.Rating)),
		b.Wins-a.Wins,
		a.Losses-b.Losses,
	)
}

// byRank puts the better player first, and orders players of equal merit by name and then by id.
func byRank(a, b *Tally) int {
	if order := byMerit(a, b); order != 0 {
		return order
	}
	return cmp.Or(
		strings.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)),
		cmp.Compare(a.User, b.User),
	)
}

// ranking returns the sorted players of one kind of game, and starts an empty ranking for a kind that has none.
func (s *Standings) ranking(kind Kind) *sorted[*Tally] {
	if s.rankings[kind] == nil {
		s.rankings[kind] = &sorted[*Tally]{compare: byRank}
	}
	return s.rankings[kind]
}

// Ranking lists the players of one kind of game, best first.
func (s *Standings) Ranking(kind Kind) []*Tally { return s.ranking(kind).items }

// Place returns a player's place in their ranking, counting from 1. Players of equal merit share a place.
func (s *Standings) Place(t *Tally) int {
	// A tally of an ended season has its final place saved.
	if t.Place != 0 {
		return t.Place
	}
	playersAhead, _ := slices.BinarySearchFunc(s.Ranking(t.Kind), t, byMerit)
	return playersAhead + 1
}

// PlayersRanked returns how many players of one kind of game have a place. In an ended season, that still counts any
// players who have been erased since.
func (s *Standings) PlayersRanked(kind Kind) int {
	ranking := s.Ranking(kind)
	if len(ranking) == 0 {
		return 0
	}
	// A season that was saved without OutOf shows by its last place whether anyone has been erased.
	last := ranking[len(ranking)-1]
	return max(len(ranking), last.Place, last.OutOf)
}

// Ranking lists the players of one kind of game, best first: by rating, then by most wins, then by fewest losses.
func (t *Tallies) Ranking(kind Kind) []Tally {
	ranking := slices.Clone(t.Players)
	ranking = slices.DeleteFunc(ranking, func(tally Tally) bool { return tally.Kind != kind })
	slices.SortFunc(ranking, func(a, b Tally) int { return byRank(&a, &b) })
	return ranking
}
