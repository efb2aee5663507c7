package table

import (
	"time"

	"liarsbot/storage"
)

// afterRemoval is how long a server's data waits for the bot to be invited back.
const afterRemoval = 30 * 24 * time.Hour

type membership struct {
	Removed time.Time `json:"removed,omitzero"`
}

func (m *Manager) membership(scope ID) storage.File[membership] {
	return storage.GuildFile[membership](m.cfg.Store, scope, "membership")
}

func (m *Manager) loadRemoval(id ID) {
	saved, err := m.membership(id).Read()
	if err != nil {
		m.cfg.Log.Error("cannot tell whether the bot was removed from a server", "error", err)
	}
	m.scope(id).removed = saved.Removed
}

// SetMembers compares the servers that have data with those that have the bot.
func (m *Manager) SetMembers(guilds map[ID]bool) {
	for _, id := range m.openScopes() {
		m.SetMember(id, guilds[id])
	}
}

// SetMember records whether a server has the bot. While it does not, its games stand still.
func (m *Manager) SetMember(id ID, member bool) {
	var saved membership
	if !member {
		saved.Removed = m.cfg.Now().UTC()
	}
	m.mu.Lock()
	s := m.scopes[id]
	changed := s != nil && s.removed.IsZero() != member
	if changed {
		s.removed = saved.Removed
	}
	m.mu.Unlock()
	if !changed {
		return
	}
	m.cfg.Log.Info("a server has added or removed the bot", "guild", id, "member", member)
	if err := m.membership(id).Write(saved); err != nil {
		m.cfg.Log.Error("cannot record that", "error", err)
	}
	if member {
		m.restartTimers(id, func(*Table) bool { return true })
	}
}

// eraseIfRemoved reports whether the server's data was due to go.
func (m *Manager) eraseIfRemoved(id ID) (bool, error) {
	defer m.lockSeating(id)()
	s := m.scope(id)
	m.mu.RLock()
	due := !s.removed.IsZero() && m.cfg.Now().Sub(s.removed) >= afterRemoval
	m.mu.RUnlock()
	if !due {
		return false, nil
	}
	for _, t := range m.matching(id, func(*Table) bool { return true }) {
		m.with(id, t.ID, func(e *entry, _ *Table) { e.leavePlay() })
	}
	m.cfg.Log.Info("erasing a server that removed the bot", "guild", id)
	return true, m.cfg.Store.EraseGuild(id)
}
