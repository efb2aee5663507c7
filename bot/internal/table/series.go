package table

import (
	"slices"
	"time"

	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/text"
	"liarsbot/storage"
)

// betweenRounds is time to read a reveal, and to join or leave.
const betweenRounds = 8 * time.Second

// nextRoundID is how far each round's id is from the last one's.
const nextRoundID = 1 << 17

// FinishedRounds returns a finished game, after the earlier ones of its series that are still kept.
func (m *Manager) FinishedRounds(r Request) ([]*Table, error) {
	last, err := m.Finished(r)
	if err != nil {
		return nil, err
	}
	rounds := []*Table{last}
	for back := 1; last.Series != nil && back < last.Series.Round; back++ {
		r.Game -= nextRoundID
		if t, err := m.Finished(r); err == nil {
			rounds = slices.Insert(rounds, 0, t)
		}
	}
	return rounds, nil
}

func (tx *Tx) beginSeries() {
	if tx.Terms.Rounds > 0 && tx.Series == nil {
		tx.Series = &game.Series{ID: tx.ID, Round: 1}
		for _, p := range tx.Players {
			tx.Series.Scores = append(tx.Series.Scores, game.Score{Player: p})
		}
	}
}

func (tx *Tx) sitOut(p game.Player) {
	if tx.Series != nil && tx.Series.Find(p) != nil {
		tx.Series.Find(p).SitsOut = true
	}
}

func (tx *Tx) scoreRound() {
	s := tx.Series
	if s == nil || s.Next != "" || !tx.Over() {
		return
	}
	if s.Next = game.NoNext; !tx.Ending.HasResult() {
		return
	}
	for seat, p := range tx.Players {
		if score := s.Find(p); score != nil && !tx.Void {
			score.Player = p
			score.Points += map[storage.Outcome]int{storage.Won: 1, storage.Lost: -1}[tx.State.Outcome(seat, tx.Ending).Outcome]
		}
	}
	if s.Round < tx.Terms.Rounds {
		s.Next = game.NextIsDue
	}
}

// nextPlayers passes the deal to the right, and seats newcomers last.
func (t *Table) nextPlayers() (players []game.Player) {
	waiting := slices.DeleteFunc(slices.Clone(t.Series.Scores), func(s game.Score) bool { return s.SitsOut })
	turned := slices.Concat(t.Players[1:], t.Players[:1])
	order := func(s game.Score) int {
		if i := slices.IndexFunc(turned, func(p game.Player) bool { return p.ID == s.Player.ID && p.Computer == s.Player.Computer }); i >= 0 {
			return i
		}
		return len(turned)
	}
	slices.SortStableFunc(waiting, func(a, b game.Score) int { return order(a) - order(b) })
	for _, s := range waiting {
		players = append(players, s.Player)
	}
	return players
}

// nextRound deals the series' next game. Its id follows from this one's, so that
// a crash before this one is saved cannot deal it twice.
func (tx *Tx) nextRound() error {
	m, id, players := tx.manager, tx.ID+nextRoundID, tx.nextPlayers()
	played, err := m.read(tx.Venue.Scope, storage.Retired, id)
	switch {
	case err != nil:
		return err
	case played != nil || m.entry(tx.Venue.Scope, id) != nil:
	case len(players) < 2 || !slices.ContainsFunc(players, func(p game.Player) bool { return p.ID != 0 }):
		return tx.endSeries()
	default:
		next := m.begin(Request{ID: id}, &Table{Info: tx.Table.Info, Secret: m.cfg.Secret(), State: tx.State.Rematch(), Kicked: tx.Kicked, description: tx.description})
		next.ID, next.Opened, next.Turn, next.Ending, next.Void, next.RematchOf = id, game.InstantOf(tx.now), 0, game.Ending{}, false, 0
		next.Series.Round, next.Series.Next = tx.Series.Round+1, ""
		c, err := m.create(next, func(next *Tx) error { return next.dealAfter(tx.Table, players) })
		if err != nil {
			return err
		}
		c.Resumes, tx.nextRoundChange = true, &c
	}
	tx.Series.Next = game.NextIsDealt
	return nil
}

func (tx *Tx) dealAfter(last *Table, players []game.Player) error {
	if err := tx.DealTo(players...); err != nil {
		return err
	}
	for seat, p := range players {
		tx.Series.Find(p).Newcomer = false
		if was := last.SeatOf(p.ID); was >= 0 {
			tx.DMs[seat].Closed = last.DMs[was].Closed
		}
	}
	return nil
}

func (tx *Tx) endSeries() error {
	tx.Series.Next = game.NoNext
	tx.Emit(game.Event{Type: game.SeriesEnded})
	return nil
}

// SitIn gives the asker a seat from a series' next round on.
func (tx *Tx) SitIn() error {
	player := tx.Request.Player
	switch score := tx.Series.Find(player); {
	case tx.Series.Round == tx.Terms.Rounds:
		return ErrDealt
	case score != nil && !score.SitsOut:
		return ErrSeated
	case score == nil:
		tx.Series.Scores = append(tx.Series.Scores, game.Score{Player: player, Newcomer: true})
	default:
		score.SitsOut = false
	}
	if err := tx.admitAsker(); err != nil {
		return err
	}
	return tx.State.CheckSeats(len(tx.nextPlayers()))
}

// SitOut gives up the asker's seat from a series' next round on, at no cost.
func (tx *Tx) SitOut() error {
	switch {
	case !tx.hasScore(tx.Request.Player.ID):
		return ErrNotSeated
	case tx.Series.Round == tx.Terms.Rounds:
		return game.RefuseWith(func(p *game.Page) string { return p.Say("table.refusal.last_round", text.Fields{"Command": p.Kind}) })
	}
	tx.sitOut(tx.Request.Player)
	return nil
}
