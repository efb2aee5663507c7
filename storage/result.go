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
	Outcome Outcome    `json:"outcome"`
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
	moving := map[*Tally]bool{} // out of the ranking while their figures change
	var meetings [][2]Finisher  // winner and loser, or two who drew
	for i, a := range r.Players {
		p := s.Find(r.Kind, a.User)
		if p == nil {
			p = &Tally{User: a.User, Kind: r.Kind, Rating: firstRating}
			s.players[playerKey{r.Kind, a.User}], s.joined = p, append(s.joined, p)
		} else if !moving[p] {
			ranking.remove(p)
			s.meetings -= len(p.Versus)
		}
		moving[p] = true
		p.add(a)
		for j, b := range r.Players {
			if a.Outcome == Won && b.Outcome == Lost || a.Outcome == Drew && b.Outcome == Drew && i < j {
				meetings = append(meetings, [2]Finisher{a, b})
			}
		}
	}
	// Every shift is worked out from the ratings as they were before the game.
	shifts := map[*Tally]float64{}
	for _, m := range meetings {
		a, b := s.Find(r.Kind, m[0].User), s.Find(r.Kind, m[1].User)
		a.Versus, b.Versus = plusAt(a.Versus, b.User, m[0].Outcome), plusAt(b.Versus, a.User, m[1].Outcome)
		score := 0.5
		if m[0].Outcome == Won {
			score = 1
			if r.Stake != 0 {
				s.owe(Debt{From: b.User, To: a.User, Amount: r.Stake, Currency: r.Currency})
			}
		}
		expected := 1 / (1 + math.Pow(10, (b.Rating-a.Rating)/400))
		shift := ratingStep * (score - expected) / float64(len(meetings))
		shifts[a] += shift
		shifts[b] -= shift
	}
	for p, shift := range shifts {
		p.Rating = math.Round((p.Rating+shift)*100) / 100
	}
	for p := range moving {
		ranking.insert(p)
		s.meetings += len(p.Versus)
	}
}

func (p *Tally) add(f Finisher) {
	p.Name, p.Record = f.Name, p.plus(f.Outcome)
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

// Ranking lists the players of one kind of game, best first: by rating, then wins.
func (t *Tallies) Ranking(kind Kind) []Tally {
	ranking := slices.DeleteFunc(slices.Clone(t.Players), func(p Tally) bool { return p.Kind != kind })
	slices.SortFunc(ranking, func(a, b Tally) int { return byRank(&a, &b) })
	return ranking
}
