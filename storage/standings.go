package storage

import (
	"errors"
	"slices"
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

// Find returns a player's tally, or nil if they have finished no such game.
func (s *Standings) Find(kind Kind, user ID) *Tally { return s.players[playerKey{kind, user}] }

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

// View lets read look at a server's standings, which it must neither change nor keep.
func (s *Store) View(guild ID, read func(*Standings)) error {
	return s.withJournal(guild, func(j *journal) error {
		read(j.standings)
		return nil
	})
}
