package table

import (
	"cmp"
	"time"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/game"
	"liarsbot/internal/proof"
	"liarsbot/storage"
)

// Public is what anyone may know of a table.
func (m *Manager) Public(t *Table) game.Public {
	settings, _ := m.knownSettings(t.Venue.Scope)
	p := game.Public{
		Info: t.Info, Description: t.description, View: t.State.Public(), Now: m.cfg.Now(), Deadline: m.Clock.deadline(t),
		ControlsMessage: t.ControlsMessage, Paused: t.PauseMS > 0, Fingerprint: t.Secret.Fingerprint(), NoSpeech: settings.NoSpeech,
	}
	if t.Dealt() && t.Over() {
		p.Proof = proof.Line(p.View.ProofTerms(), uint64(t.DealID), t.Secret)
	} else if t.Dealt() {
		p.Waiting = t.State.Status().Waiting
	}
	return p
}

// InChannel lists the open games of the request's kind in its channel.
func (m *Manager) InChannel(r Request) []*Table {
	return m.matching(r.Venue.Scope, func(t *Table) bool { return t.Venue.Channel == r.Venue.Channel && t.Kind == r.Kind && t.IsOpen() })
}

// InScope lists a scope's open games, oldest first.
func (m *Manager) InScope(scope ID) []*Table { return m.matching(scope, (*Table).IsOpen) }

// Find returns the open game that a request means: the one its control names,
// or else the channel's table or the duel that the player is in or invited to.
func (m *Manager) Find(r Request) (*Table, error) {
	if r.Game == 0 {
		var found *Table
		for _, t := range m.InChannel(r) {
			if t.description.Seating == game.Hosted || t.IsSeated(r.Player.ID) || found == nil && t.SeatOf(r.Player.ID) >= 0 {
				found = t
			}
		}
		if found == nil {
			return nil, ErrNoGame
		}
		return found, nil
	}
	if e := m.entry(r.Venue.Scope, r.Game); e != nil {
		if t := e.table.Load(); t.Kind == r.Kind && t.IsOpen() {
			return t, nil
		}
	} else if _, err := m.read(r.Venue.Scope, storage.InPlay, r.Game); err != nil {
		return nil, err
	}
	return nil, ErrOver
}

// ShowHand words the asker's cards. It works from a control of any age.
func (m *Manager) ShowHand(r Request, p *game.Page) error {
	t, err := m.Find(r)
	if err != nil {
		return err
	}
	p.Public = m.Public(t)
	seat, err := t.seatToPlay(r.Player.ID)
	if err != nil || t.State.Hand(seat) == nil {
		return &TableError{cmp.Or[error](err, ErrNoCard), p.Public}
	}
	p.TakesDMs = !t.Venue.HandsInPlace() && !t.DMs[seat].Closed && p.TakesDMs
	t.State.Hand(seat)(p, false)
	return nil
}

// GamesOf lists the asker's open games in the scope, those waiting on them first.
func (m *Manager) GamesOf(r Request) []game.Public {
	var mine, others []game.Public
	for _, t := range m.matching(r.Venue.Scope, func(t *Table) bool { return t.awaits(r.Player.ID) }) {
		if p := m.Public(t); p.WaitsOn(r.Player.ID) {
			mine = append(mine, p)
		} else {
			others = append(others, p)
		}
	}
	return append(mine, others...)
}

// Idle lists the venues of a user's games that have stood still for an hour.
func (m *Manager) Idle(scope, user ID) []chat.Venue {
	return m.idle(scope, time.Hour, func(t *Table) bool { return t.IsSeated(user) })
}

// Dormant lists the venues of all the games that have stood still for two days.
func (m *Manager) Dormant() (venues []chat.Venue) {
	for _, scope := range m.openScopes() {
		venues = append(venues, m.idle(scope, 48*time.Hour, func(*Table) bool { return m.scopes[scope].removed.IsZero() })...)
	}
	return venues
}

func (m *Manager) idle(scope ID, still time.Duration, test func(*Table) bool) (venues []chat.Venue) {
	now := m.cfg.Now()
	for _, t := range m.matching(scope, func(t *Table) bool { return !t.Venue.AnswerOnly && now.Sub(t.Since.Time()) > still && test(t) }) {
		venues = append(venues, t.Venue)
	}
	return venues
}
