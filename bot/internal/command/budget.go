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

var errTooFast = game.Refuse("command.too_fast")

// Budgets is what each person has left.
type Budgets struct {
	budget Budget
	now    func() time.Time
	people *lru.Cache[chat.ID, *rate.Limiter]
}

// NewBudgets gives everyone a full budget. Someone not among the last 20,000 to ask has one again.
func NewBudgets(b Budget, now func() time.Time) *Budgets {
	people, _ := lru.New[chat.ID, *rate.Limiter](20_000) // the size is a valid one
	return &Budgets{b, now, people}
}

func (b *Budgets) spend(user chat.ID) bool {
	left, known := b.people.Get(user)
	if !known {
		left = rate.NewLimiter(b.budget.Rate, b.budget.Burst)
		if earlier, raced, _ := b.people.PeekOrAdd(user, left); raced {
			left = earlier
		}
	}
	return left.AllowN(b.now(), 1)
}
