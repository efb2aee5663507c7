package table

import (
	"maps"
	"slices"
	"time"

	"liarsbot/storage"
)

// keptAfterRemoval is how long a server's data is kept after the server removes the bot, in case it is invited back.
const keptAfterRemoval = 30 * 24 * time.Hour

// membership records why a server that has data does not have the bot. It is zero for a server that has the bot.
type membership struct {
	// Removed is when the server removed the bot.
	Removed time.Time `json:"removed,omitzero"`
	// Guest is true if people play in the server through their own installs of the bot.
	Guest bool `json:"guest,omitzero"`
}

func (ms membership) isRemoved() bool { return !ms.Removed.IsZero() }

func (m *Manager) membershipFile(scope ID) storage.File[membership] {
	return storage.GuildFile[membership](m.cfg.Store, scope, "membership")
}

func (m *Manager) loadMembership(id ID) {
	saved, err := m.membershipFile(id).Read()
	if err != nil {
		m.cfg.Log.Error("cannot tell whether the bot was removed from a server", "error", err)
	}
	m.scope(id).membership = saved
}

// SetMembers records the full list of servers that have the bot. Any other server that has data has removed it.
func (m *Manager) SetMembers(guilds map[ID]bool) {
	m.mu.Lock()
	m.members = maps.Clone(guilds)
	m.mu.Unlock()

	for _, id := range m.guildsWithData() {
		m.SetMember(id, guilds[id])
	}
}

// guildsWithData lists the shard's servers that have a folder. A server can have one without ever having opened a game.
func (m *Manager) guildsWithData() []ID {
	guilds, err := m.cfg.Store.Guilds()
	if err != nil {
		m.cfg.Log.Error("cannot tell which servers have data", "error", err)
	}
	return slices.DeleteFunc(guilds, func(id ID) bool { return !m.shard.Owns(id) })
}

// IsMember reports whether a server has the bot.
func (m *Manager) IsMember(id ID) bool {
	m.mu.RLock()
	defer m.mu.RUnlock()
	return m.members[id]
}

// SetMember records whether a server has the bot. The games of a server that has removed the bot stand still.
func (m *Manager) SetMember(id ID, isMember bool) {
	m.mu.Lock()
	m.members[id] = isMember
	m.mu.Unlock()

	m.changeMembership(id, func(before membership) membership {
		switch {
		case isMember:
			return membership{}
		case before.Guest || before.isRemoved():
			return before
		}
		return membership{Removed: m.cfg.Now().UTC()}
	})
}

// SetGuest records that people play in a server that does not have the bot, so that its data is not erased.
func (m *Manager) SetGuest(id ID) {
	m.changeMembership(id, func(membership) membership { return membership{Guest: true} })
}

func (m *Manager) membershipOf(id ID) membership {
	m.mu.RLock()
	defer m.mu.RUnlock()
	if s := m.scopes[id]; s != nil {
		return s.membership
	}
	return membership{}
}

// changeMembership records nothing for a server that has no data, since there is nothing to keep or to erase.
func (m *Manager) changeMembership(id ID, change func(membership) membership) {
	current := m.membershipOf(id)
	if change(current) == current || !slices.Contains(m.guildsWithData(), id) {
		return
	}

	s := m.scope(id)
	m.mu.Lock()
	before := s.membership
	after := change(before)
	s.membership = after
	m.mu.Unlock()

	m.cfg.Log.Info("a server has added or removed the bot", "guild", id, "member", after == membership{})
	if err := m.membershipFile(id).Write(after); err != nil {
		m.cfg.Log.Error("cannot record that", "error", err)
	}
	if before.isRemoved() {
		m.restartTimers(id, anyGame)
	}
}

// eraseIfRemoved erases a server's data if the server removed the bot long enough ago, and reports whether it had.
func (m *Manager) eraseIfRemoved(id ID) (bool, error) {
	defer m.lockSeating(id)()
	current := m.membershipOf(id)
	if !current.isRemoved() || m.cfg.Now().Sub(current.Removed) < keptAfterRemoval {
		return false, nil
	}

	for _, t := range m.matching(id, anyGame) {
		m.withGame(id, t.ID, func(e *entry, _ *Table) { e.leavePlay() })
	}
	m.cfg.Log.Info("erasing a server that removed the bot", "guild", id)
	if err := m.cfg.Store.EraseGuild(id); err != nil {
		return true, err
	}

	s := m.scope(id)
	m.mu.Lock()
	defer m.mu.Unlock()
	s.membership = membership{}
	s.settings = Settings{}
	s.settingsDamaged = false
	return true, nil
}
