package storage

import (
	"cmp"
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

// Result is a finished game, as the tallies need it.
type Result struct {
	Game     ID
	Kind     Kind
	Players  []Finisher
	Stake    int64 // what each loser owes the winner
	Currency string
}

// Finisher is one player's part in a Result.
type Finisher struct {
	User    ID
	Name    string
	Outcome Outcome
	Role    string // empty in a game without roles
	Nerve   BluffStats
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

func (t *Tallies) count(r Result) {
	var meetings [][2]Finisher // winner and loser, or two who drew
	for i, a := range r.Players {
		if t.Find(r.Kind, a.User) == nil {
			t.Players = append(t.Players, Tally{User: a.User, Kind: r.Kind, Rating: firstRating})
		}
		t.Find(r.Kind, a.User).add(a)
		for j, b := range r.Players {
			if a.Outcome == Won && b.Outcome == Lost || a.Outcome == Drew && b.Outcome == Drew && i < j {
				meetings = append(meetings, [2]Finisher{a, b})
			}
		}
	}
	// Every shift is worked out from the ratings as they were before the game.
	shifts := map[*Tally]float64{}
	for _, m := range meetings {
		a, b := t.Find(r.Kind, m[0].User), t.Find(r.Kind, m[1].User)
		a.Versus, b.Versus = plusAt(a.Versus, b.User, m[0].Outcome), plusAt(b.Versus, a.User, m[1].Outcome)
		score := 0.5
		if m[0].Outcome == Won {
			score = 1
			t.owe(Debt{From: b.User, To: a.User, Amount: r.Stake, Currency: r.Currency})
		}
		expected := 1 / (1 + math.Pow(10, (b.Rating-a.Rating)/400))
		shift := ratingStep * (score - expected) / float64(len(meetings))
		shifts[a] += shift
		shifts[b] -= shift
	}
	for p, shift := range shifts {
		p.Rating = math.Round((p.Rating+shift)*100) / 100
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
	slices.SortFunc(ranking, func(a, b Tally) int {
		return cmp.Or(cmp.Compare(b.Rating, a.Rating), cmp.Compare(b.Wins, a.Wins), cmp.Compare(a.User, b.User))
	})
	return ranking
}
