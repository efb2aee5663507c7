package liarscard

import (
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"time"

	"liarsbot/internal/proof"
	"liarsbot/rules/cards"
	engine "liarsbot/rules/liarscard"
	"liarsbot/rules/liarscard/computer"
)

const (
	dailyRounds = 5
	oneDay      = 24 * time.Hour
)

// dailyAttempt is one player's go at a day's deals.
type dailyAttempt struct {
	Day   time.Time   `json:"day"`   // midnight, UTC
	Step  int         `json:"step"`  // tells the newest buttons from older ones
	Costs []int       `json:"costs"` // of each round so far
	Game  engine.Game `json:"round"`
}

func newDailyAttempt(day time.Time) (*dailyAttempt, error) {
	t := &dailyAttempt{Day: day}
	return t, t.deal()
}

// seat is the player's. Seat 1 opens, so they open the odd rounds.
func (t *dailyAttempt) seat() int { return len(t.Costs) % 2 }

func (t *dailyAttempt) isOver() bool {
	return t.Game.Phase == engine.Over && len(t.Costs) == dailyRounds
}

func (t *dailyAttempt) deal() (err error) {
	t.Costs = append(t.Costs, 0)
	if t.Game, err = engine.New(engine.Variant{Deck: cards.Standard}, 2); err != nil {
		return err
	}
	seed := proof.Seed{Secret: sha256.Sum256([]byte("daily:" + t.Day.Format(time.DateOnly))), Round: len(t.Costs)}
	if t.Game, err = t.Game.Deal(proof.Shuffle(cards.Standard.Cards(1), seed)); err != nil {
		return err
	}
	return t.reply()
}

// move makes the player's bid, or their call for the zero Bid.
func (t *dailyAttempt) move(b engine.Bid) error {
	d := computer.Decision{View: t.Game.SeatView(t.seat()), Move: b}
	if err := t.apply(t.seat(), b); err != nil {
		return err
	}
	t.Costs[len(t.Costs)-1] += costInPoints(grade(d))
	return t.reply()
}

// reply takes the computer's luck from the day and the bids, so the same moves get the same replies.
func (t *dailyAttempt) reply() error {
	if t.Game.Phase == engine.Over || t.Game.Turn == t.seat() {
		return nil
	}
	dice := rand.NewChaCha8(sha256.Sum256(fmt.Append(nil, t.Day.Unix(), len(t.Costs), t.Game.Bids)))
	return t.apply(t.Game.Turn, computer.Hard.Move(t.Game.SeatView(t.Game.Turn), rand.New(dice)))
}

func (t *dailyAttempt) apply(seat int, b engine.Bid) (err error) {
	if b.Count == 0 {
		t.Game, err = t.Game.Call(seat)
	} else {
		t.Game, err = t.Game.Bid(seat, b)
	}
	return err
}
