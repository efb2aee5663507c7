package series

import (
	"slices"

	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/table"
	"liarsbot/storage"
)

// A record is the state of one series. It implements table.Record.
type record struct {
	// Round is the latest round that the record has heard of, or 0 if it has heard of none.
	Round int `json:"round"`
	// Scored is true once that round's result is in the scores.
	Scored bool `json:"scored,omitzero"`
	// Scores has everyone who has played or joined, in the order in which they came.
	Scores []score `json:"scores"`
	// Doubters adds up the doubts of the rounds that have been scored.
	Doubters game.Doubters `json:"doubters,omitempty"`
}

// A score is one player's part in a series.
type score struct {
	Player game.Player `json:"player"`
	Points int         `json:"points"`
	// SitsOut is true if the player will have no seat in the next round.
	SitsOut bool `json:"sits_out,omitzero"`
	// Newcomer is true if the player has joined the series, and has not yet been dealt a round.
	Newcomer bool `json:"newcomer,omitzero"`
	// Absent is true if the player has been dealt a round, but was not dealt the latest.
	Absent bool `json:"absent,omitzero"`
	// SeatChanged is true if the player was dealt only one of the latest two rounds.
	SeatChanged bool `json:"seat_changed,omitzero"`
}

// points is what each outcome of a round adds to a player's score.
var points = map[storage.Outcome]int{storage.Won: 1, storage.Lost: -1}

func (r record) clone() record {
	r.Scores = slices.Clone(r.Scores)
	return r
}

// find returns a player's score, or nil if they have none.
func (r record) find(p game.Player) *score {
	i := slices.IndexFunc(r.Scores, func(s score) bool { return s.Player.Is(p) })
	if i < 0 {
		return nil
	}
	return &r.Scores[i]
}

// Names implements table.Record.
func (r record) Names(user table.ID) bool { return r.find(game.Player{ID: user}) != nil }

// Mentions implements table.Record.
func (r record) Mentions(user table.ID) bool { return r.Names(user) || r.Doubters.Has(user) }

// Players implements table.Record.
func (r record) Players() []game.Player {
	var players []game.Player
	for _, s := range r.Scores {
		if !s.Newcomer {
			players = append(players, s.Player)
		}
	}
	return players
}

// Expects implements table.Record.
func (r record) Expects(user table.ID) bool {
	s := r.find(game.Player{ID: user})
	return s != nil && !s.SitsOut
}

// Without implements table.Record.
func (r record) Without(user table.ID) table.Record { return r.without(user) }

func (r record) without(user table.ID) record {
	r = r.clone()
	r.Scores = slices.DeleteFunc(r.Scores, func(s score) bool { return s.Player.ID == user })
	r.Doubters = r.Doubters.Without(user)
	return r
}

// with returns the record with a player due a seat in the next round.
func (r record) with(p game.Player) record {
	r = r.clone()
	if s := r.find(p); s != nil {
		s.SitsOut = false
	} else {
		r.Scores = append(r.Scores, score{Player: p, Newcomer: true})
	}
	return r
}

// Hear implements table.Record.
func (r record) Hear(t *table.Table) table.Record { return r.hear(t) }

func (r record) hear(t *table.Table) record {
	if t.Competition.Round < r.Round {
		return r
	}

	r = r.clone()
	if t.Competition.Round > r.Round {
		r.beginRound(t)
	}
	for _, user := range t.Departed {
		if s := r.find(game.Player{ID: user}); s != nil {
			s.SitsOut = true
		}
	}
	if t.Over() && !r.Scored {
		r.scoreRound(t)
	}
	return r
}

// beginRound moves the record on to a new round. Whoever was dealt that round is expected in the next.
func (r *record) beginRound(t *table.Table) {
	r.Round = t.Competition.Round
	r.Scored = false
	for _, p := range t.Players {
		if !p.IsErased() && r.find(p) == nil {
			r.Scores = append(r.Scores, score{Player: p, Newcomer: true})
		}
	}

	for i := range r.Scores {
		s := &r.Scores[i]
		wasDealtIn := !s.Newcomer && !s.Absent
		isDealtIn := slices.ContainsFunc(t.Players, s.Player.Is)

		s.SeatChanged = wasDealtIn != isDealtIn
		s.SitsOut = !isDealtIn
		s.Newcomer = s.Newcomer && !isDealtIn
		s.Absent = !s.Newcomer && !isDealtIn
	}
}

func (r *record) scoreRound(t *table.Table) {
	r.Scored = true
	if !t.Ending.HasResult() || t.Void {
		return
	}
	r.Doubters = r.Doubters.Plus(t.Doubters())
	for seat, p := range t.Players {
		if s := r.find(p); s != nil {
			// The player's name may have changed during the round.
			s.Player = p
			s.Points += points[t.State.Outcome(seat, t.Ending).Outcome]
		}
	}
}

// HasRoundAfter implements table.Record.
func (record) HasRoundAfter(t *table.Table) bool { return t.Competition.Round < t.Terms.Rounds }

// Continue implements table.Record. A series ends early unless it still has two players, one of them a person.
func (r record) Continue(tx *table.Tx) error {
	players := r.nextPlayers(tx.Table)
	hasPerson := slices.ContainsFunc(players, func(p game.Player) bool { return !p.IsComputer() })
	if len(players) < 2 || !hasPerson {
		tx.EndCompetition()
		return nil
	}
	return tx.DealNextRound(players)
}

// nextPlayers seats the next round. This round's players move on by one seat, and anyone else sits after them.
func (r record) nextPlayers(t *table.Table) []game.Player {
	var players []game.Player
	for _, p := range game.PassDeal(t.Players) {
		if s := r.find(p); s != nil && !s.SitsOut {
			players = append(players, s.Player)
		}
	}
	for _, s := range r.Scores {
		if !s.SitsOut && !slices.ContainsFunc(players, s.Player.Is) {
			players = append(players, s.Player)
		}
	}
	return players
}
