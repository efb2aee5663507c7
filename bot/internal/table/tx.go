package table

import (
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"liarsbot/bot/internal/game"
	"liarsbot/internal/proof"
	"liarsbot/rules/cards"
)

// Tx is a copy of a table being changed. It implements game.Tx.
type Tx struct {
	*Table
	Request Request // zero for a timer

	manager         *Manager
	now             time.Time
	emitted, turned bool
	by, subject     ID      // for the next event to name
	resumed         bool    // its pause is over
	next            *Change // the round that it has dealt
	erases          bool    // no earlier state may stay on the disk
}

func (m *Manager) begin(r Request, t *Table) *Tx {
	return &Tx{Table: t.clone(), Request: r, manager: m, now: m.cfg.Now().UTC().Truncate(time.Millisecond)}
}

// run applies a change and all that follows from it.
func (tx *Tx) run(change func(*Tx) error) error {
	if err := change(tx); err != nil || !tx.Dealt() {
		return err
	}
	tx.PauseMS = 0
	if err := tx.State.Advance(tx); err != nil {
		return err
	}
	tx.scoreRound()
	for seat, dm := range tx.DMs {
		if dm.Pending != 0 && (tx.Over() || tx.isOut(seat) || tx.State.Hand(seat) == nil) {
			tx.DMs[seat].Pending = 0
		}
	}
	return nil
}

// Info implements game.Tx.
func (tx *Tx) Info() game.Info { return tx.Table.Info }

// Now implements game.Tx.
func (tx *Tx) Now() time.Time { return tx.now }

// Shuffle implements game.Tx.
func (tx *Tx) Shuffle(deck cards.Pile, round int) cards.Pile {
	return tx.manager.cfg.Shuffle(deck, proof.Seed{Secret: tx.Secret, ID: uint64(tx.DealID), Round: round})
}

// Random comes from the secret, so that no player can foresee it, but shares nothing with the shuffle.
func (tx *Tx) Random() *rand.Rand {
	return rand.New(rand.NewChaCha8(sha256.Sum256(fmt.Appendf(nil, "computer:%x:%d", tx.Secret[:], tx.Serial))))
}

// Emit implements game.Tx.
func (tx *Tx) Emit(e game.Event) {
	tx.Serial++
	e.Serial, e.Follows, e.NewTurn, tx.emitted = tx.Serial, tx.emitted, tx.turned, true
	if e.Type == game.Left || e.Type == game.Kicked || e.Type == game.TimedOut {
		tx.sitOut(tx.Players[e.Seat])
	}
	e.By, e.Subject, tx.by, tx.subject = tx.by, tx.subject, 0, 0
	tx.Outbox = append(tx.Outbox, e)
}

// SendHand implements game.Tx.
func (tx *Tx) SendHand(seat int) {
	if tx.Players[seat].ID != 0 {
		tx.Serial++
		tx.DMs[seat].Pending = tx.Serial
	}
}

// NextTurn implements game.Tx.
func (tx *Tx) NextTurn() {
	tx.Turn++
	tx.Since, tx.Warned, tx.Recapped, tx.turned = game.InstantOf(tx.now), 0, 0, true
	tx.Outbox = slices.DeleteFunc(slices.Clone(tx.Outbox), func(e game.Event) bool { return tx.description.Is(e, game.Reminder) })
}

// Pause implements game.Tx.
func (tx *Tx) Pause(d time.Duration) bool {
	if tx.resumed || tx.manager.cfg.Hurried {
		tx.resumed = false
		return false
	}
	tx.PauseMS = int32(d.Milliseconds())
	return true
}

// End implements game.Tx.
func (tx *Tx) End(e game.Ending) {
	tx.NextTurn()
	tx.Ending = e
	tx.Emit(game.Event{Type: game.Ended})
}

// Public implements game.Tx.
func (tx *Tx) Public() game.Public { return tx.manager.Public(tx.Table) }

func ending(how game.How) func(*Tx) error {
	return func(tx *Tx) error {
		tx.End(game.Ending{How: how})
		return nil
	}
}

func (tx *Tx) changed() Change {
	c := tx.change()
	c.CausedBy = tx.Request.Player.ID
	return c
}
