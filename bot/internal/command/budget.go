package command

import (
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/time/rate"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/game"
)

// Budget is how much each person may ask for besides legal moves.
type Budget struct {
	Burst int
	Rate  rate.Limit // a second
}

// HumanBudget is well above what a person can use by hand.
var HumanBudget = Budget{Burst: 30, Rate: 1}

// betweenShares keeps a double tap to one post, and a channel from being flooded.
const betweenShares = 15 * time.Second

var (
	errTooFast    = game.Refuse("command.too_fast")
	errJustShared = game.Refuse("command.just_shared")
)

// Budgets is what each person has left.
type Budgets struct {
	budget Budget
	now    func() time.Time
	people *lru.Cache[chat.ID, allowance]
}

type allowance struct{ requests, shares *rate.Limiter }

// NewBudgets gives everyone a full budget. Someone not among the last 20,000 to ask has one again.
func NewBudgets(b Budget, now func() time.Time) *Budgets {
	people, _ := lru.New[chat.ID, allowance](20_000) // the size is a valid one
	return &Budgets{b, now, people}
}

func (b *Budgets) of(user chat.ID) allowance {
	left, known := b.people.Get(user)
	if !known {
		left = allowance{rate.NewLimiter(b.budget.Rate, b.budget.Burst), rate.NewLimiter(rate.Every(betweenShares), 1)}
		if earlier, raced, _ := b.people.PeekOrAdd(user, left); raced {
			left = earlier
		}
	}
	return left
}

func (b *Budgets) spend(user chat.ID) bool { return b.of(user).requests.AllowN(b.now(), 1) }

// share runs post if it is not too soon. Only one that succeeds counts.
func (b *Budgets) share(user chat.ID, post func() error) error {
	now, err := b.now(), error(errJustShared)
	turn := b.of(user).shares.ReserveN(now, 1)
	if turn.DelayFrom(now) == 0 {
		err = post()
	}
	if err != nil {
		turn.CancelAt(now)
	}
	return err
}
