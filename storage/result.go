package storage

import (
	"errors"
	"math"
	"slices"
)

// Outcome is how a game went for one player.
type Outcome int

// The outcomes. Played is for someone who neither won, lost nor drew.
const (
	Played Outcome = iota
	Won
	Lost
	Drew
)

var outcomeKeys = []string{Played: "played", Won: "won", Lost: "lost", Drew: "drew"}

// MarshalText implements encoding.TextMarshaler.
func (o Outcome) MarshalText() ([]byte, error) {
	if o < Played || o > Drew {
		return nil, errors.New("no such outcome")
	}
	return []byte(outcomeKeys[o]), nil
}

// UnmarshalText implements encoding.TextUnmarshaler.
func (o *Outcome) UnmarshalText(text []byte) error {
	*o = Outcome(slices.Index(outcomeKeys, string(text)))
	_, err := o.MarshalText()
	return err
}

// Result is a finished game, as the tallies need it.
type Result struct {
	Game     ID         `json:"id"`
	Kind     Kind       `json:"game"`
	Players  []Finisher `json:"players"`
	Stake    int64      `json:"stake,omitzero"` // what each loser owes the winner
	Currency string     `json:"currency,omitempty"`
}

// Finisher is one player's part in a Result.
type Finisher struct {
	User    ID         `json:"user"`
	Name    string     `json:"name"`
	Handle  string     `json:"handle,omitempty"`
	Erased  bool       `json:"erased,omitzero"` // they count as a newcomer for the others' ratings, and get no tally
	Outcome Outcome    `json:"outcome"`
	Place   int        `json:"place,omitzero"` // from 1, in a game that ranks all its players
	Role    string     `json:"role,omitempty"` // empty in a game without roles
	Nerve   BluffStats `json:"bluffs,omitzero"`
}

func (s *Standings) count(r Result) {
	ranking := s.ranking(r.Kind)
	tallies := make([]*Tally, len(r.Players)) // out of the ranking while their figures change
	for i, f := range r.Players {
		p := s.Find(r.Kind, f.User)
		switch {
		case p == nil || f.Erased:
			p = &Tally{User: f.User, Kind: r.Kind, Rating: firstRating}
			if !f.Erased {
				s.players[playerKey{r.Kind, f.User}], s.joined = p, append(s.joined, p)
			}
		case !slices.Contains(tallies, p):
			ranking.remove(p)
		}
		p.add(f)
		tallies[i] = p
	}
	// Every shift is worked out from the ratings as they were before the game.
	meetings, shifts := r.meetings(), make([]float64, len(tallies))
	for _, m := range meetings {
		a, b := tallies[m.ahead], tallies[m.behind]
		shift := ratingStep * (m.score - 1/(1+math.Pow(10, (b.Rating-a.Rating)/400))) / float64(min(len(meetings), len(tallies)-1))
		shifts[m.ahead] += shift
		shifts[m.behind] -= shift
		if r.Players[m.ahead].Erased || r.Players[m.behind].Erased {
			continue
		}
		s.meetings -= len(a.Versus) + len(b.Versus)
		ahead, behind := Won, Lost
		if m.score < 1 {
			ahead, behind = Drew, Drew
		}
		a.Versus, b.Versus = plusAt(a.Versus, b.User, ahead), plusAt(b.Versus, a.User, behind)
		s.meetings += len(a.Versus) + len(b.Versus)
		if r.Stake != 0 && r.Players[m.ahead].Outcome == Won {
			s.owe(Debt{From: b.User, To: a.User, Amount: r.Stake, Currency: r.Currency})
		}
	}
	for i, p := range tallies {
		p.Rating = math.Round((p.Rating+shifts[i])*100) / 100
	}
	for i, p := range tallies {
		if !r.Players[i].Erased && !slices.Contains(tallies[:i], p) {
			ranking.insert(p)
		}
	}
}

// Settle counts a finished game and its stakes. It can be repeated for as long
// as the game is in play, and counts it once.
func (s *Store) Settle(guild ID, r Result) error {
	return s.withJournal(guild, func(j *journal) error {
		if j.settled[r.Game] {
			return j.flush() // whoever wrote it may have failed to sync it
		}
		return j.append(line{Result: &r})
	})
}
