package storage

import (
	"errors"
	"math"
	"slices"
)

// Elo ratings start here, and a game moves a player's by less than ratingStep.
const (
	firstRating = 1000
	ratingStep  = 32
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

func (r Record) plus(o Outcome) Record {
	r.Played++
	switch o {
	case Won:
		r.Wins++
	case Lost:
		r.Losses++
	case Drew:
		r.Draws++
	case Played:
	}
	return r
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

func (p *Tally) add(f Finisher) {
	p.Name, p.Handle, p.Record = f.Name, f.Handle, p.plus(f.Outcome)
	p.Bluffs += f.Nerve.Bluffs
	p.BluffsStood += f.Nerve.BluffsStood
	p.Calls += f.Nerve.Calls
	p.CallsRight += f.Nerve.CallsRight
	if f.Role != "" {
		p.Roles = plusAt(p.Roles, f.Role, f.Outcome)
	}
	switch f.Outcome {
	case Won:
		p.Streak = max(p.Streak, 0) + 1
	case Lost:
		p.Streak = min(p.Streak, 0) - 1
	case Drew:
		p.Streak = 0
	case Played:
	}
	p.BestStreak = max(p.BestStreak, p.Streak)
}

func plusAt[K comparable](records map[K]Record, key K, o Outcome) map[K]Record {
	if records == nil {
		records = map[K]Record{}
	}
	records[key] = records[key].plus(o)
	return records
}

// Ranking lists the players of one kind of game, best first: by rating, then
// wins, then fewest losses.
func (t *Tallies) Ranking(kind Kind) []Tally {
	ranking := slices.DeleteFunc(slices.Clone(t.Players), func(p Tally) bool { return p.Kind != kind })
	slices.SortFunc(ranking, func(a, b Tally) int { return byRank(&a, &b) })
	return ranking
}
