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
type draft struct {
	*game
	hall         *Hall
	now          time.Time
	said, turned bool
}

func (h *Hall) draft(g *game) *draft {
	return &draft{game: g.clone(), hall: h, now: h.cfg.Now().UTC().Truncate(time.Millisecond)}
}

// say owes the channel an event.
func (d *draft) say(e Event) {
	d.Serial++
	e.Serial, e.Follows, e.NewTurn, d.said = d.Serial, d.said, d.turned, true
	d.Owed = append(d.Owed, e)
}

// write owes a seat its cards by DM.
func (d *draft) write(seat int) {
	if s := &d.Seats[seat]; s.ID != 0 && !s.DMClosed {
		d.Serial++
		s.Letter = d.Serial
	}
}

// nextTurn puts every control posted so far out of date, and restarts the timer.
func (d *draft) nextTurn() {
	d.Turn++
	d.Since, d.Warned, d.turned = d.now, time.Time{}, true
	// A reminder that never got through is of no use now.
	d.Owed = slices.DeleteFunc(slices.Clone(d.Owed), func(e Event) bool { return e.What == Warning || e.What == Nudged })
}

func (d *draft) end(e Ending) {
	d.nextTurn()
	d.Ending = e
	if d.Card != nil {
		stopped := d.Card.Stop()
		d.Card = &stopped
	}
	for i := range d.Seats {
		d.Seats[i].Letter = 0
	}
	d.say(Event{What: Ended})
}

func (d *draft) shuffled(deck cards.Pile, round int) cards.Pile {
	return d.hall.cfg.Shuffle(deck, proof.Seed{Secret: d.Secret, ID: uint64(d.DealID), Round: round})
}

// dice is the computers' luck. It comes from the secret, so that no player can
// foresee it, but shares nothing with the shuffle.
func (d *draft) dice() *rand.Rand {
	return rand.New(rand.NewChaCha8(sha256.Sum256(fmt.Appendf(nil, "computer:%x:%d", d.Secret[:], d.Serial))))
}

// finish applies a change and all that follows from it.
func (d *draft) finish(change func(*draft) error) error {
	if err := change(d); err != nil || !d.dealt() || d.over() {
		return err
	}
	return d.rules().advance(d)
}

// act changes the game that a request means, unless its control is out of date.
func (h *Hall) act(r Request, change func(*draft) error) (Change, error) {
	g, err := h.find(r)
	if err != nil {
		return Change{}, err
	}
	return h.update(r, g.ID, func(d *draft) error {
		switch {
		case d.over():
			return ErrOver
		case r.Game != 0 && r.Turn != d.Turn:
			return ErrStale
		}
		return change(d)
	})
}

// update is the one door to a game. An error from change is a refusal.
func (h *Hall) update(r Request, id ID, change func(*draft) error) (Change, error) {
	s := h.lock(r.Guild, id)
	if s == nil {
		return Change{}, r.Refuse(ErrOver)
	}
	defer s.mu.Unlock()
	old := s.game.Load()
	d := h.draft(old)
	if err := d.finish(change); err != nil {
		return Change{}, h.refuse(r, old, err)
	}
	return h.commit(s, d)
}

// lock returns a game's slot, locked, or nil if the game is not in play.
func (h *Hall) lock(guild, id ID) *slot {
	s := h.slot(guild, id)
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

func (h *Hall) commit(s *slot, d *draft) (Change, error) {
	d.Unheard = time.Time{}
	if err := h.files.Save(d.Guild, d.ID, d.game); err != nil {
		// The move may have reached the file even so. The player is about to
		// hear that it was not made, so put the old game back. Nobody can move
		// while the disk fails, so the turn starts afresh.
		if old := s.game.Load(); old.timed() {
			h.note(s, func(g *game) { g.Since, g.Warned = d.now, time.Time{} })
		}
		h.save(s)
		return Change{}, err
	}
	s.flush, s.retry, s.tries = time.Time{}, d.now.Add(firstRetry), 0
	h.publish(s, d.game)
	return d.change(), nil
}

// save writes a locked slot's game as it stands, or arranges to try again.
func (h *Hall) save(s *slot) bool {
	g := s.game.Load()
	err := h.files.Save(g.Guild, g.ID, g)
	if s.flush = (time.Time{}); err != nil {
		h.cfg.Log.Error("cannot save a game; will try again", "error", err)
		s.flush = h.cfg.Now().Add(flushDelay)
	}
	h.publish(s, g)
	return err == nil
}

// note does bookkeeping on a locked slot's game, leaving the save for later.
func (h *Hall) note(s *slot, change func(*game)) {
	g := s.game.Load().clone()
	change(g)
	if s.flush.IsZero() {
		s.flush = h.cfg.Now().Add(flushDelay)
	}
	h.publish(s, g)
}

// jot is note for a caller that does not hold the game's lock.
func (h *Hall) jot(guild, id ID, change func(*game)) {
	if s := h.lock(guild, id); s != nil {
		defer s.mu.Unlock()
		h.note(s, change)
	}
}

// open starts a game with the asker seated. The caller holds the seating lock.
func (h *Hall) open(r Request, opts Options, setUp func(*draft) error) (Change, error) {
	switch {
	case r.Muted:
		return Change{}, r.Refuse(ErrMuted)
	case h.slot(r.Guild, r.ID) != nil:
		return Change{}, r.Refuse(ErrSeated) // Discord has sent the interaction twice
	}
	d := h.draft(&game{ID: r.ID, Guild: r.Guild, Channel: r.Channel, Kind: r.Kind, Options: opts, Host: r.Player.ID, Secret: h.cfg.Secret()})
	d.Opened, d.Since = d.now, d.now
	if err := d.admit(r.Player.ID); err != nil {
		return Change{}, r.Refuse(err)
	}
	if err := d.finish(setUp); err != nil {
		return Change{}, h.refuse(r, d.game, err)
	}
	// Better to say so now than after a game whose result cannot be counted.
	if _, err := h.cfg.Store.Tallies(r.Guild); err != nil {
		return Change{}, err
	}
	if err := h.files.Save(d.Guild, d.ID, d.game); err != nil {
		_ = h.files.Delete(d.Guild, storage.InPlay, d.ID) // if it stays, the game opens after all at the next start
		return Change{}, err
	}
	h.add(d.game, d.now.Add(firstRetry))
	return d.change(), nil
}

// seating makes the taking of seats in a server go one at a time.
func (h *Hall) seating(guild ID) (unlock func()) {
	srv := h.server(guild)
	srv.seating.Lock()
	return srv.seating.Unlock
}

// admit says why a user cannot take a seat. The caller holds the seating lock.
func (d *draft) admit(user ID) error {
	others := d.hall.matching(d.Guild, func(g *game) bool { return g.ID != d.ID && !g.over() })
	if err := d.rules().admit(d.game, user, others); err != nil {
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
	case len(d.Seats) == 0 && len(others) >= MaxGamesPerServer:
		return ErrServerFull
	}
	return nil
}
