package table

import (
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"liarsbot/internal/proof"
	"liarsbot/rules/cards"
	"liarsbot/storage"
)

// flushDelay is how long bookkeeping, such as how far the channel has been
// told, may wait for the next move's save. A crash in that time repeats a
// message; it loses nothing.
const flushDelay = 30 * time.Second

// A draft is a copy of a game being changed. Nobody else sees it until it is saved.
type Tx struct {
	*Table
	manager      *Manager
	now          time.Time
	said, turned bool
}

func (m *Manager) begin(g *Table) *Tx {
	return &Tx{Table: g.clone(), manager: m, now: m.cfg.Now().UTC().Truncate(time.Millisecond)}
}

// Emit owes the channel an event.
func (tx *Tx) Emit(e Event) {
	tx.Serial++
	e.Serial, e.Follows, e.NewTurn, tx.said = tx.Serial, tx.said, tx.turned, true
	tx.Outbox = append(tx.Outbox, e)
}

// SendHand owes a seat its cards by DM.
func (tx *Tx) SendHand(seat int) {
	if s := &tx.Seats[seat]; s.ID != 0 && !s.DMClosed {
		tx.Serial++
		s.PendingDM = tx.Serial
	}
}

// nextTurn puts every control posted so far out of date, and restarts the timer.
func (tx *Tx) nextTurn() {
	tx.Turn++
	tx.Since, tx.Warned, tx.turned = tx.now, time.Time{}, true
	// A reminder that never got through is of no use now.
	tx.Outbox = slices.DeleteFunc(slices.Clone(tx.Outbox), func(e Event) bool { return e.Type == Warning || e.Type == Nudged })
}

func (tx *Tx) end(e Ending) {
	tx.nextTurn()
	tx.Ending = e
	if tx.Card != nil {
		stopped := tx.Card.Stop()
		tx.Card = &stopped
	}
	for i := range tx.Seats {
		tx.Seats[i].PendingDM = 0
	}
	tx.Emit(Event{Type: Ended})
}

func (tx *Tx) shuffled(deck cards.Pile, round int) cards.Pile {
	return tx.manager.cfg.Shuffle(deck, proof.Seed{Secret: tx.Secret, ID: uint64(tx.DealID), Round: round})
}

// dice is the computers' luck. It comes from the secret, so that no player can
// foresee it, but shares nothing with the shuffle.
func (tx *Tx) dice() *rand.Rand {
	return rand.New(rand.NewChaCha8(sha256.Sum256(fmt.Appendf(nil, "computer:%x:%d", tx.Secret[:], tx.Serial))))
}

// finish applies a change and all that follows from it.
func (tx *Tx) finish(change func(*Tx) error) error {
	if err := change(tx); err != nil || !tx.dealt() || tx.over() {
		return err
	}
	return tx.rules().advance(tx)
}

// act changes the game that a request means, unless its control is out of date.
func (m *Manager) act(r Request, change func(*Tx) error) (Change, error) {
	g, err := m.find(r)
	if err != nil {
		return Change{}, err
	}
	return m.update(r, g.ID, func(tx *Tx) error {
		switch {
		case tx.over():
			return ErrOver
		case r.Game != 0 && r.Turn != tx.Turn:
			return ErrStale
		}
		return change(tx)
	})
}

// update is the one door to a game. An error from change is a refusal.
func (m *Manager) update(r Request, id ID, change func(*Tx) error) (Change, error) {
	s := m.lock(r.Guild, id)
	if s == nil {
		return Change{}, r.Refuse(ErrOver)
	}
	defer s.mu.Unlock()
	old := s.table.Load()
	tx := m.begin(old)
	if err := tx.finish(change); err != nil {
		return Change{}, m.refuse(r, old, err)
	}
	return m.commit(s, tx)
}

// lock returns a game's slot, locked, or nil if the game is not in play.
func (m *Manager) lock(guild, id ID) *entry {
	s := m.entry(guild, id)
	if s == nil {
		return nil
	}
	s.mu.Lock()
	if s.retired {
		s.mu.Unlock()
		return nil
	}
	return s
}

func (m *Manager) commit(s *entry, tx *Tx) (Change, error) {
	tx.BlockedSince = time.Time{}
	if err := m.files.Save(tx.Guild, tx.ID, tx.Table); err != nil {
		// The move may have reached the file even so. The player is about to
		// hear that it was not made, so put the old game back. Nobody can move
		// while the disk fails, so the turn starts afresh.
		if old := s.table.Load(); old.timed() {
			m.saveLazilyLocked(s, func(g *Table) { g.Since, g.Warned = tx.now, time.Time{} })
		}
		m.save(s)
		return Change{}, err
	}
	s.flush, s.retry, s.tries = time.Time{}, tx.now.Add(firstRetry), 0
	m.publish(s, tx.Table)
	return tx.change(), nil
}

// save writes a locked slot's game as it stands, or arranges to try again.
func (m *Manager) save(s *entry) bool {
	g := s.table.Load()
	err := m.files.Save(g.Guild, g.ID, g)
	if s.flush = (time.Time{}); err != nil {
		m.cfg.Log.Error("cannot save a game; will try again", "error", err)
		s.flush = m.cfg.Now().Add(flushDelay)
	}
	m.publish(s, g)
	return err == nil
}

// saveLazilyLocked does bookkeeping on a locked slot's game, leaving the save for later.
func (m *Manager) saveLazilyLocked(s *entry, change func(*Table)) {
	g := s.table.Load().clone()
	change(g)
	if s.flush.IsZero() {
		s.flush = m.cfg.Now().Add(flushDelay)
	}
	m.publish(s, g)
}

// saveLazily is note for a caller that does not hold the game's lock.
func (m *Manager) saveLazily(guild, id ID, change func(*Table)) {
	if s := m.lock(guild, id); s != nil {
		defer s.mu.Unlock()
		m.saveLazilyLocked(s, change)
	}
}

// open starts a game with the asker seated. The caller holds the seating lock.
func (m *Manager) open(r Request, opts Options, setUp func(*Tx) error) (Change, error) {
	switch {
	case r.CannotPost:
		return Change{}, r.Refuse(ErrCannotPost)
	case m.entry(r.Guild, r.ID) != nil:
		return Change{}, r.Refuse(ErrSeated) // Discord has sent the interaction twice
	}
	tx := m.begin(&Table{ID: r.ID, Guild: r.Guild, Channel: r.Channel, Kind: r.Kind, Options: opts, Host: r.Player.ID, Secret: m.cfg.Secret()})
	tx.Opened, tx.Since = tx.now, tx.now
	if err := tx.admit(r.Player.ID); err != nil {
		return Change{}, r.Refuse(err)
	}
	if err := tx.finish(setUp); err != nil {
		return Change{}, m.refuse(r, tx.Table, err)
	}
	// Better to say so now than after a game whose result cannot be counted.
	if _, err := m.cfg.Store.Tallies(r.Guild); err != nil {
		return Change{}, err
	}
	if err := m.files.Save(tx.Guild, tx.ID, tx.Table); err != nil {
		_ = m.files.Delete(tx.Guild, storage.InPlay, tx.ID) // if it stays, the game opens after all at the next start
		return Change{}, err
	}
	m.add(tx.Table, tx.now.Add(firstRetry))
	return tx.change(), nil
}

// seating makes the taking of seats in a server go one at a time.
func (m *Manager) seating(guild ID) (unlock func()) {
	srv := m.server(guild)
	srv.seating.Lock()
	return srv.seating.Unlock
}

// admit says why a user cannot take a seat. The caller holds the seating lock.
func (tx *Tx) admit(user ID) error {
	others := tx.manager.matching(tx.Guild, func(g *Table) bool { return g.ID != tx.ID && !g.over() })
	if err := tx.rules().admit(tx.Table, user, others); err != nil {
		return err
	}
	theirs := 0
	for _, g := range others {
		if g.playing(user) {
			theirs++
		}
	}
	switch {
	case theirs >= MaxGamesPerPlayer:
		return ErrTooManyGames
	case len(tx.Seats) == 0 && len(others) >= MaxGamesPerServer:
		return ErrServerFull
	}
	return nil
}
