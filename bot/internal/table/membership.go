package table

import (
	"cmp"
	"maps"
	"time"

	"liarsbot/storage"
)

// afterRemoval is how long a server's data waits for the bot to be invited back.
const afterRemoval = 30 * 24 * time.Hour

type membership struct {
	Removed time.Time `json:"removed,omitzero"`
	Guest   bool      `json:"guest,omitzero"`
}

func (m *Manager) membership(scope ID) storage.File[membership] {
	return storage.GuildFile[membership](m.cfg.Store, scope, "membership")
}

func (m *Manager) loadRemoval(id ID) {
	saved, err := m.membership(id).Read()
	if err != nil {
		m.cfg.Log.Error("cannot tell whether the bot was removed from a server", "error", err)
	}
	m.scope(id).removed, m.scope(id).guest = saved.Removed, saved.Guest
}

// SetMembers compares the servers that have data with those that have the bot.
func (m *Manager) SetMembers(guilds map[ID]bool) {
	m.mu.Lock()
	m.members = maps.Clone(guilds)
	m.mu.Unlock()
	for _, id := range m.openScopes() {
		if _, isDM := id.DM(); !isDM {
			m.SetMember(id, guilds[id])
		}
	}
}

// IsMember reports whether a server has the bot.
func (m *Manager) IsMember(id ID) bool {
	m.mu.RLock()
	defer m.mu.RUnlock()
	return m.members[id]
}

// SetMember records whether a server has the bot. Once it is removed, its games stand still.
func (m *Manager) SetMember(id ID, member bool) {
	m.mu.Lock()
	m.members[id] = member
	m.mu.Unlock()
	m.changeMembership(id, func(was membership) membership {
		switch {
		case member:
			return membership{}
		case was.Guest || !was.Removed.IsZero():
			return was
		}
		return membership{Removed: m.cfg.Now().UTC()}
	})
}

// SetGuest records that people play in a server without the bot, so that its data stays.
func (m *Manager) SetGuest(id ID) {
	m.changeMembership(id, func(membership) membership { return membership{Guest: true} })
}

func (m *Manager) changeMembership(id ID, change func(membership) membership) {
	var was, now membership
	m.mu.Lock()
	if s := m.scopes[id]; s != nil {
		was = membership{s.removed, s.guest}
		now = change(was)
		s.removed, s.guest = now.Removed, now.Guest
	}
	m.mu.Unlock()
	if now == was {
		return
	}
	m.cfg.Log.Info("a server has added or removed the bot", "guild", id, "member", now == membership{})
	if err := m.membership(id).Write(now); err != nil {
		m.cfg.Log.Error("cannot record that", "error", err)
	}
	if !was.Removed.IsZero() {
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
	err := m.cfg.Store.EraseGuild(id)
	_, unreadable := m.loadSettings(id)
	return true, cmp.Or(err, unreadable)
}
