package table

import (
	"maps"
	"slices"
	"time"

	"liarsbot/bot/internal/game"
	"liarsbot/storage"
)

// closingTime is how long a stop spends on games' own files. The checkpoint has the rest.
const closingTime = time.Second

// A mark is a game's bookkeeping. A shard's marks are saved together, so that
// knowing what has been sent costs one write a second, not one for each move.
type mark struct {
	Scope           ID           `json:"scope"`
	Game            ID           `json:"game"`
	Serial          int          `json:"serial"`          // which save of the game it follows
	Unsent          int          `json:"unsent,omitzero"` // events at the end of the outbox
	SentDMs         []int        `json:"sent_dms,omitempty"`
	ControlsMessage ID           `json:"controls_message,omitzero"`
	Since           game.Instant `json:"since"`
	Warned          game.Instant `json:"warned,omitzero"`
	Reminded        game.Instant `json:"reminded,omitzero"`
	BlockedSince    game.Instant `json:"blocked_since,omitzero"`
}

func (t *Table) mark() mark {
	k := mark{t.Venue.Scope, t.ID, t.Serial, len(t.Outbox), nil, t.ControlsMessage, t.Since, t.Warned, t.Reminded, t.BlockedSince}
	for seat, dm := range t.DMs {
		if dm.Pending == 0 {
			k.SentDMs = append(k.SentDMs, seat)
		}
	}
	return k
}

func (k mark) restore(t *Table) {
	t.Outbox = t.Outbox[len(t.Outbox)-k.Unsent:]
	t.ControlsMessage, t.Since, t.Warned, t.Reminded, t.BlockedSince = k.ControlsMessage, k.Since, k.Warned, k.Reminded, k.BlockedSince
	for seat := range t.DMs {
		if slices.Contains(k.SentDMs, seat) {
			t.DMs[seat].Pending = 0
		}
	}
}

func (m *Manager) checkpoint() storage.File[[]mark] {
	return storage.ShardFile[[]mark](m.cfg.Store, m.shard, "sent")
}

// Checkpoint saves the bookkeeping of every game, if any is new. A crash
// repeats what has been sent since. Calls must take turns.
func (m *Manager) Checkpoint() {
	m.mu.Lock()
	due, tables := m.checkpointDue, slices.Collect(maps.Values(m.unsaved))
	m.checkpointDue = false
	m.mu.Unlock()
	if !due {
		return
	}
	marks := make([]mark, len(tables))
	for i, t := range tables {
		marks[i] = t.mark()
	}
	if err := m.checkpoint().Write(marks); err != nil {
		m.cfg.Log.Warn("cannot record what has been sent", "error", err)
	}
}

func (m *Manager) restoreCheckpoint() {
	marks, err := m.checkpoint().Read()
	if err != nil {
		m.cfg.Log.Warn("some messages may be sent again", "error", err)
	}
	for _, k := range marks {
		m.with(k.Scope, k.Game, func(e *entry, t *Table) {
			if k.Serial == t.Serial && k.Unsent >= 0 && k.Unsent <= len(t.Outbox) {
				e.saveLazily(k.restore)
			}
		})
	}
}

// Close saves all bookkeeping. Nothing else may be using the Manager.
func (m *Manager) Close() {
	m.Clock.Disconnected(0)
	m.Checkpoint()
	// A checkpoint belongs to one SHARD_COUNT, so the games' own files are the safer place.
	began := time.Now()
	for e := range maps.Clone(m.unsaved) {
		if time.Since(began) < closingTime {
			e.save()
		}
	}
}
