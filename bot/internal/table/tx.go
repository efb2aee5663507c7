package table

import (
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"time"

	"liarsbot/bot/internal/game"
	"liarsbot/internal/proof"
	"liarsbot/rules/cards"
)

// Tx is a copy of a game that is being changed. It implements game.Tx.
type Tx struct {
	*Table
	// Request is what caused the change. It is zero if a timer did.
	Request Request

	manager *Manager
	now     time.Time
	// hasEmitted is true once this change has emitted an event.
	hasEmitted bool
	// beganTurn is true once this change has begun a new turn.
	beganTurn bool
	// nextEventBy and nextEventSubject become the By and Subject of the next event,
	// which the game emits without knowing who is behind it.
	nextEventBy      ID
	nextEventSubject ID
	// pauseIsOver is true if the change ends a pause, so that the game's next call to Pause returns false.
	pauseIsOver bool
	// nextRoundChange is set if the change has dealt the next round, as a new game.
	nextRoundChange *Change
	// savedRecord is true once the change has written, or tried to write, the record of the game's competition.
	savedRecord bool
	// erasesPlayer is true if the game's file must be replaced, so that none of its earlier states stays on disk.
	erasesPlayer bool
}

func (m *Manager) begin(r Request, t *Table) *Tx {
	return &Tx{Table: t.clone(), Request: r, manager: m, now: m.cfg.Now().UTC().Truncate(time.Millisecond)}
}

// asker returns the user who made the request, or 0 for a timer.
func (tx *Tx) asker() ID { return tx.Request.Player.ID }

// run applies a change, and then lets the game make whatever moves follow from it.
func (tx *Tx) run(change func(*Tx) error) error {
	if err := change(tx); err != nil {
		return err
	}
	if !tx.Dealt() {
		return nil
	}

	tx.PauseMS = 0
	if err := tx.State.Advance(tx); err != nil {
		return err
	}
	tx.tellCompetition()
	tx.dropNeedlessDMs()
	return nil
}

// dropNeedlessDMs cancels the unsent hands of players who no longer hold any cards.
func (tx *Tx) dropNeedlessDMs() {
	for seat, dm := range tx.DMs {
		if dm.Pending == 0 {
			continue
		}
		if tx.Over() || tx.isOut(seat) || tx.State.Hand(seat) == nil {
			tx.DMs[seat].Pending = 0
		}
	}
}

// Info implements game.Tx.
func (tx *Tx) Info() game.Info { return tx.Table.Info }

// Public implements game.Tx.
func (tx *Tx) Public() game.Public { return tx.manager.Public(tx.Table) }

// Now implements game.Tx.
func (tx *Tx) Now() time.Time { return tx.now }

// Shuffle implements game.Tx.
func (tx *Tx) Shuffle(deck cards.Pile, round int) cards.Pile {
	return tx.manager.cfg.Shuffle(deck, proof.Seed{Secret: tx.Secret, ID: uint64(tx.DealID), Round: round})
}

// Random implements game.Tx. The numbers come from the game's secret, so that no player can foresee
// them. They are derived apart from the shuffle, so that they give nothing away about the cards.
func (tx *Tx) Random() *rand.Rand {
	seed := sha256.Sum256(fmt.Appendf(nil, "computer:%x:%d", tx.Secret[:], tx.Serial))
	return rand.New(rand.NewChaCha8(seed))
}

// Emit implements game.Tx.
func (tx *Tx) Emit(e game.Event) {
	tx.Serial++
	e.Serial = tx.Serial
	e.Follows = tx.hasEmitted
	e.NewTurn = tx.beganTurn
	e.By = tx.nextEventBy
	e.Subject = tx.nextEventSubject
	tx.Outbox = append(tx.Outbox, e)

	tx.hasEmitted = true
	tx.nextEventBy = 0
	tx.nextEventSubject = 0
	if e.Type == game.Left || e.Type == game.Kicked || e.Type == game.TimedOut {
		tx.depart(tx.Players[e.Seat].ID)
	}
}

// SendHand implements game.Tx.
func (tx *Tx) SendHand(seat int) {
	if tx.Players[seat].ID != 0 {
		tx.Serial++
		tx.DMs[seat].Pending = tx.Serial
		tx.DMs[seat].Hands++
	}
}

// NextTurn implements game.Tx.
func (tx *Tx) NextTurn() {
	tx.Turn++
	tx.restartTurnTimer(tx.now)
	tx.Recapped = 0
	tx.beganTurn = true
	tx.dropEvents(func(e game.Event) bool { return tx.description.Is(e, game.Reminder) })
}

// Pause implements game.Tx.
func (tx *Tx) Pause(d time.Duration) bool {
	if tx.pauseIsOver || tx.manager.cfg.Hurried {
		tx.pauseIsOver = false
		return false
	}
	tx.PauseMS = int32(d.Milliseconds())
	return true
}

// End implements game.Tx.
func (tx *Tx) End(e game.Ending) {
	tx.NextTurn()
	tx.DropChoices()
	tx.Ending = e
	tx.Emit(game.Event{Type: game.Ended})
}

// endAs returns a change that ends a game in that way.
func endAs(how game.How) func(*Tx) error {
	return func(tx *Tx) error {
		tx.End(game.Ending{How: how})
		return nil
	}
}

// changeByAsker returns the Change that delivers this Tx's events.
func (tx *Tx) changeByAsker() Change {
	c := tx.change()
	c.CausedBy = tx.asker()
	return c
}
