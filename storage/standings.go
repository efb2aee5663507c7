package storage

import (
	"cmp"
	"errors"
	"maps"
	"math"
	"slices"
	"strings"
)

// Standings is one server's tallies for a season, indexed so that nothing asked of it takes
// noticeably longer in a large server.
type Standings struct {
	players    map[playerKey]*Tally
	joined     []*Tally // in the order of their first games
	rankings   map[Kind]*sorted[*Tally]
	debts      sorted[*debt]
	debtsOf    map[ID][]*debt // whether they owe or are owed
	debtsMade  int
	currencies map[string]int // how many debts are in each
	meetings   int            // entries of every Versus

	seasonsEnded int
	careers      map[playerKey]Career // up to the end of those
}

type playerKey struct {
	kind Kind
	user ID
}

// A sorted is a list that is kept in order. No two items may compare as equal.
type sorted[T any] struct {
	items   []T
	compare func(a, b T) int
}

func (s *sorted[T]) index(item T) int {
	i, _ := slices.BinarySearchFunc(s.items, item, s.compare)
	return i
}

func (s *sorted[T]) insert(item T) { s.items = slices.Insert(s.items, s.index(item), item) }

func (s *sorted[T]) remove(item T) {
	i := s.index(item)
	s.items = slices.Delete(s.items, i, i+1)
}

func newStandings(t snapshot) (*Standings, error) {
	s := &Standings{
		players: map[playerKey]*Tally{}, rankings: map[Kind]*sorted[*Tally]{}, debtsOf: map[ID][]*debt{}, currencies: map[string]int{},
		seasonsEnded: max(0, t.SeasonsEnded), careers: map[playerKey]Career{},
	}
	for _, c := range t.Careers {
		s.careers[playerKey{c.Kind, c.User}] = c
	}
	for i := range t.Players {
		p := &t.Players[i]
		if s.Find(p.Kind, p.User) != nil {
			return nil, errors.New("a player is in it twice")
		}
		s.players[playerKey{p.Kind, p.User}], s.joined, s.meetings = p, append(s.joined, p), s.meetings+len(p.Versus)
		s.ranking(p.Kind).items = append(s.ranking(p.Kind).items, p)
	}
	for _, ranking := range s.rankings {
		slices.SortFunc(ranking.items, byRank)
	}
	s.debts.compare = byAmount
	for _, d := range t.Debts {
		s.debts.items = append(s.debts.items, s.track(d))
	}
	slices.SortFunc(s.debts.items, byAmount)
	return s, nil
}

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

// Find returns a player's tally, or nil if they have finished no such game.
func (s *Standings) Find(kind Kind, user ID) *Tally { return s.players[playerKey{kind, user}] }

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

// size is roughly how many bytes of memory the standings take.
func (s *Standings) size() int {
	return 1000 + 500*len(s.joined) + 80*s.meetings + 150*len(s.debts.items) + 250*len(s.careers)
}

func (s *Standings) tallies() (t Tallies) {
	for _, p := range s.joined {
		t.Players = append(t.Players, *p)
	}
	for _, d := range slices.SortedFunc(slices.Values(s.debts.items), func(a, b *debt) int { return a.made - b.made }) {
		t.Debts = append(t.Debts, d.Debt)
	}
	return t
}

// erase reports whether there was anything to erase.
func (s *Standings) erase(user ID) bool {
	before := s.size()
	s.joined = slices.DeleteFunc(s.joined, func(p *Tally) bool {
		if _, met := p.Versus[user]; met {
			delete(p.Versus, user)
			s.meetings--
		}
		if p.User == user {
			s.ranking(p.Kind).remove(p)
			delete(s.players, playerKey{p.Kind, user})
			s.meetings -= len(p.Versus)
		}
		return p.User == user
	})
	maps.DeleteFunc(s.careers, func(key playerKey, _ Career) bool { return key.user == user })
	for _, d := range slices.Clone(s.debtsOf[user]) {
		s.cancel(d)
	}
	return s.size() != before
}
