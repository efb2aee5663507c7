package storage

import (
	"errors"
	"slices"
)

// Standings holds one server's tallies for a season. The tallies are indexed, so that no question takes noticeably
// longer in a large server.
type Standings struct {
	players map[playerKey]*Tally
	// joined lists every tally of the season, in the order of the players' first games.
	joined   []*Tally
	rankings map[Kind]*sorted[*Tally]
	// meetings counts the entries in the Versus maps of all the tallies, for the estimate of the standings' size.
	meetings int

	// debts lists every debt of the server, largest first.
	debts sorted[*debt]
	// debtsOf lists, for each user, the debts that the user owes or is owed.
	debtsOf map[ID][]*debt
	// debtsMade counts the debts that have been tracked, so that each new debt gets a higher number.
	debtsMade int
	// currencies counts the debts in each currency.
	currencies map[string]int

	seasonsEnded int
	// careers holds each player's totals over the ended seasons, and does not include the current season.
	careers map[playerKey]Career
}

// A playerKey names one user as a player of one kind of game.
type playerKey struct {
	kind Kind
	user ID
}

// newStandings indexes the tallies of a snapshot. The standings point into the snapshot's list of players, so the
// caller must not use the snapshot's tallies again.
func newStandings(saved snapshot) (*Standings, error) {
	s := &Standings{
		players:      map[playerKey]*Tally{},
		rankings:     map[Kind]*sorted[*Tally]{},
		debts:        sorted[*debt]{compare: byAmount},
		debtsOf:      map[ID][]*debt{},
		currencies:   map[string]int{},
		seasonsEnded: max(0, saved.SeasonsEnded),
		careers:      map[playerKey]Career{},
	}

	for _, career := range saved.Careers {
		s.careers[playerKey{career.Kind, career.User}] = career
	}

	for i := range saved.Players {
		tally := &saved.Players[i]
		if s.Find(tally.Kind, tally.User) != nil {
			return nil, errors.New("a player is in it twice")
		}
		s.join(tally)
		ranking := s.ranking(tally.Kind)
		ranking.items = append(ranking.items, tally)
	}
	for _, ranking := range s.rankings {
		slices.SortFunc(ranking.items, byRank)
	}

	for _, d := range saved.Debts {
		s.debts.items = append(s.debts.items, s.track(d))
	}
	slices.SortFunc(s.debts.items, byAmount)
	return s, nil
}

// View calls read with a server's current standings. The read function must neither change nor keep the standings.
func (s *Store) View(guild ID, read func(*Standings)) error {
	return s.withJournal(guild, func(j *journal) error {
		read(j.standings)
		return nil
	})
}

// Find returns a player's tally, or nil if the player has finished no game of that kind in the season.
func (s *Standings) Find(kind Kind, user ID) *Tally { return s.players[playerKey{kind, user}] }

// join adds a new tally to the season. The caller must also add the tally to its ranking.
func (s *Standings) join(tally *Tally) {
	s.players[playerKey{tally.Kind, tally.User}] = tally
	s.joined = append(s.joined, tally)
	s.meetings += len(tally.Versus)
}

// tallies returns the standings in the form in which they are saved, with the oldest player and the oldest debt first.
func (s *Standings) tallies() Tallies {
	var saved Tallies
	for _, tally := range s.joined {
		saved.Players = append(saved.Players, *tally)
	}
	for _, d := range slices.SortedFunc(slices.Values(s.debts.items), byAge) {
		saved.Debts = append(saved.Debts, d.Debt)
	}
	return saved
}
