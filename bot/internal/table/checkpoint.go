package table

import (
	"maps"
	"slices"
	"time"

	"liarsbot/bot/internal/game"
	"liarsbot/storage"
)

// closingTime is the longest that Close spends on rewriting games' own files.
// The bookkeeping of any games that it does not reach is safe in the checkpoint.
const closingTime = time.Second

// bookkeeping records which of a game's messages have been sent, and when. It is
// not worth a write of the game's own file after every message, so the bookkeeping
// of all a shard's games is saved together once a second, in the checkpoint.
type bookkeeping struct {
	Scope ID `json:"scope"`
	Game  ID `json:"game"`
	// Serial is the game's Serial at the time. If the game's file has another, this bookkeeping is out of date.
	Serial int `json:"serial"`
	// Unsent is how many events, at the end of the saved outbox, were still to be sent.
	Unsent int `json:"unsent,omitzero"`
	// SentDMs lists the seats that had no DM waiting.
	SentDMs         []int        `json:"sent_dms,omitempty"`
	ControlsMessage ID           `json:"controls_message,omitzero"`
	Since           game.Instant `json:"since"`
	Warned          game.Instant `json:"warned,omitzero"`
	Reminded        game.Instant `json:"reminded,omitzero"`
	BlockedSince    game.Instant `json:"blocked_since,omitzero"`
}

func (t *Table) bookkeeping() bookkeeping {
	b := bookkeeping{
		Scope:           t.Venue.Scope,
		Game:            t.ID,
		Serial:          t.Serial,
		Unsent:          len(t.Outbox),
		ControlsMessage: t.ControlsMessage,
		Since:           t.Since,
		Warned:          t.Warned,
		Reminded:        t.Reminded,
		BlockedSince:    t.BlockedSince,
	}
	for seat, dm := range t.DMs {
		if dm.Pending == 0 {
			b.SentDMs = append(b.SentDMs, seat)
		}
	}
	return b
}

// matches reports whether the bookkeeping was made for the state that the game's file holds.
func (b bookkeeping) matches(t *Table) bool {
	return b.Serial == t.Serial && b.Unsent >= 0 && b.Unsent <= len(t.Outbox)
}

func (b bookkeeping) applyTo(t *Table) {
	t.Outbox = t.Outbox[len(t.Outbox)-b.Unsent:]
	t.ControlsMessage = b.ControlsMessage
	t.Since = b.Since
	t.Warned = b.Warned
	t.Reminded = b.Reminded
	t.BlockedSince = b.BlockedSince
	for seat := range t.DMs {
		if slices.Contains(b.SentDMs, seat) {
			t.DMs[seat].Pending = 0
		}
	}
}

func (m *Manager) checkpointFile() storage.File[[]bookkeeping] {
	return storage.ShardFile[[]bookkeeping](m.cfg.Store, m.shard, "sent")
}

// Checkpoint saves which messages the games have sent, if that has changed. After
// a crash, whatever was sent since the last checkpoint is sent again. Only one
// goroutine at a time may call Checkpoint.
func (m *Manager) Checkpoint() {
	m.mu.Lock()
	isDue := m.checkpointDue
	m.checkpointDue = false
	tables := slices.Collect(maps.Values(m.unsaved))
	m.mu.Unlock()
	if !isDue {
		return
	}

	all := make([]bookkeeping, len(tables))
	for i, t := range tables {
		all[i] = t.bookkeeping()
	}
	if err := m.checkpointFile().Write(all); err != nil {
		m.cfg.Log.Warn("cannot record what has been sent; will try again", "error", err)
		m.mu.Lock()
		defer m.mu.Unlock()
		m.checkpointDue = true
	}
}

func (m *Manager) restoreCheckpoint() {
	all, err := m.checkpointFile().Read()
	if err != nil {
		m.cfg.Log.Warn("some messages may be sent again", "error", err)
	}
	for _, b := range all {
		m.withGame(b.Scope, b.Game, func(e *entry, t *Table) {
			if b.matches(t) {
				e.saveLazily(b.applyTo)
			}
		})
	}
}

// Close saves which messages the games have sent. Nothing else may be using the Manager.
func (m *Manager) Close() {
	m.Clock.Disconnected(0)
	m.Checkpoint()

	// The checkpoint is not found again if the bot restarts with another
	// SHARD_COUNT, so the games' own files are brought up to date as well.
	began := time.Now()
	for e := range maps.Clone(m.unsaved) {
		if time.Since(began) < closingTime {
			e.save()
		}
	}
}
