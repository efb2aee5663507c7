package storage

import (
	"errors"
	"slices"
)

// Outcome is how a game went for one player.
type Outcome int

// These are the outcomes that a game can have for a player. Played is for someone who neither won, lost nor drew.
const (
	Played Outcome = iota
	Won
	Lost
	Drew
)

// outcomeKeys are the words by which outcomes are saved.
var outcomeKeys = []string{Played: "played", Won: "won", Lost: "lost", Drew: "drew"}

var errNoSuchOutcome = errors.New("no such outcome")

func (o Outcome) valid() bool { return o >= Played && o <= Drew }

// MarshalText implements encoding.TextMarshaler.
func (o Outcome) MarshalText() ([]byte, error) {
	if !o.valid() {
		return nil, errNoSuchOutcome
	}
	return []byte(outcomeKeys[o]), nil
}

// UnmarshalText implements encoding.TextUnmarshaler.
func (o *Outcome) UnmarshalText(text []byte) error {
	*o = Outcome(slices.Index(outcomeKeys, string(text)))
	if !o.valid() {
		return errNoSuchOutcome
	}
	return nil
}

// Result is what the tallies need to know about a finished game.
type Result struct {
	Game    ID         `json:"id"`
	Kind    Kind       `json:"game"`
	Players []Finisher `json:"players"`
	// Stake is the amount that each loser owes to the winner, or 0 if the game had no stake.
	Stake    int64  `json:"stake,omitzero"`
	Currency string `json:"currency,omitempty"`
}

// Finisher is one player's part in a Result.
type Finisher struct {
	User   ID     `json:"user"`
	Name   string `json:"name"`
	Handle string `json:"handle,omitempty"`
	// Erased is true for a player whose data has been erased. Such a player gets no tally, and counts as a newcomer
	// when the other players' ratings are worked out.
	Erased  bool    `json:"erased,omitzero"`
	Outcome Outcome `json:"outcome"`
	// Place counts from 1 in a game that ranks all its players, and is 0 in any other game.
	Place int `json:"place,omitzero"`
	// Unearned is true if the game ended before any real play. The player can then lose rating, but not gain any.
	Unearned bool `json:"unearned,omitzero"`
	// Role is the part that the player took, and is empty in a game without roles.
	Role  string     `json:"role,omitempty"`
	Nerve BluffStats `json:"bluffs,omitzero"`
}

// Settle counts a finished game and its stakes. The call can be repeated for as long as the game is in play, and the
// game is still counted only once.
func (s *Store) Settle(guild ID, r Result) error {
	if err := s.compactIfQuick(guild); err != nil {
		return err
	}
	return s.withJournal(guild, func(j *journal) error {
		if j.settled[r.Game] {
			// The call that first wrote this game's result may have failed before it synced the log.
			return j.flush()
		}
		return j.append(line{Result: &r})
	})
}

// count adds a finished game to the standings in memory.
func (s *Standings) count(r Result) {
	// The ranking is sorted by figures that are about to change, so the players leave the ranking until the end.
	tallies := s.takeOutOfRanking(r)
	for i, finisher := range r.Players {
		tallies[i].add(finisher)
	}

	meetings := r.meetings()
	r.rate(tallies, meetings)
	s.countVersus(r, tallies, meetings)
	s.payStakes(r, meetings)

	s.putBackInRanking(r, tallies)
}

// takeOutOfRanking returns a tally for each of a result's players, in the result's order, and leaves none of those
// tallies in the ranking. A newcomer gets a new tally. An erased player gets a new tally that the standings never keep.
func (s *Standings) takeOutOfRanking(r Result) []*Tally {
	tallies := make([]*Tally, len(r.Players))
	for i, finisher := range r.Players {
		tally := s.Find(r.Kind, finisher.User)
		switch {
		case finisher.Erased:
			tally = newTally(r.Kind, finisher.User)
		case tally == nil:
			tally = newTally(r.Kind, finisher.User)
			s.join(tally)
		case !slices.Contains(tallies, tally):
			s.ranking(r.Kind).remove(tally)
		}
		tallies[i] = tally
	}
	return tallies
}

// putBackInRanking ranks the tallies that takeOutOfRanking returned. A user who had two seats is ranked only once.
func (s *Standings) putBackInRanking(r Result, tallies []*Tally) {
	ranking := s.ranking(r.Kind)
	for i, tally := range tallies {
		alreadyRanked := slices.Contains(tallies[:i], tally)
		if !r.Players[i].Erased && !alreadyRanked {
			ranking.insert(tally)
		}
	}
}

// countVersus adds each meeting of a game to the head-to-head records of the meeting's two players.
func (s *Standings) countVersus(r Result, tallies []*Tally, meetings []meeting) {
	for _, m := range meetings {
		if r.involvesErased(m) {
			continue
		}
		ahead := tallies[m.ahead]
		behind := tallies[m.behind]
		aheadOutcome, behindOutcome := m.outcomes()

		entriesBefore := len(ahead.Versus) + len(behind.Versus)
		aheadVersus := plusAt(ahead.Versus, behind.User, aheadOutcome)
		behindVersus := plusAt(behind.Versus, ahead.User, behindOutcome)
		ahead.Versus = aheadVersus
		behind.Versus = behindVersus
		s.meetings += len(ahead.Versus) + len(behind.Versus) - entriesBefore
	}
}

// involvesErased reports whether either player of a meeting has been erased.
func (r Result) involvesErased(m meeting) bool {
	return r.Players[m.ahead].Erased || r.Players[m.behind].Erased
}
