package command

import (
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/time/rate"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/game"
)

// Budget is how many requests each person may make, apart from legal moves.
type Budget struct {
	// Burst is how many requests may come at once.
	Burst int
	// Rate is how many requests a second may follow the burst.
	Rate rate.Limit
}

// HumanBudget is well above what a person can use by hand.
var HumanBudget = Budget{Burst: 30, Rate: 1}

const (
	// requestCost is what one request takes from a person's credit.
	requestCost = 5
	// suggestionsCost is lower, because Discord may ask for a list of suggestions after every key that is typed.
	suggestionsCost = 1
	// betweenShares is the least time between two of one person's Share posts. It
	// makes a double tap post once, and stops anyone from flooding a channel.
	betweenShares = 15 * time.Second
	// peopleRemembered is how many people's spending is kept. Anyone who asked longer ago has a full budget again.
	peopleRemembered = 20_000
)

var (
	errTooFast    = game.Refuse("command.too_fast")
	errJustShared = game.Refuse("command.just_shared")
)

// Budgets tracks how much of their Budget each person has left.
type Budgets struct {
	budget Budget
	now    func() time.Time
	people *lru.Cache[chat.ID, allowance]
}

// An allowance is what one person has left.
type allowance struct {
	// credit pays for both requests and suggestions.
	credit *rate.Limiter
	shares *rate.Limiter
}

// NewBudgets gives everyone a full budget.
func NewBudgets(b Budget, now func() time.Time) *Budgets {
	// New fails only for a size below 1.
	people, _ := lru.New[chat.ID, allowance](peopleRemembered)
	return &Budgets{budget: b, now: now, people: people}
}

func (b *Budgets) of(user chat.ID) allowance {
	if left, known := b.people.Get(user); known {
		return left
	}

	full := allowance{
		credit: rate.NewLimiter(min(b.budget.Rate*requestCost, rate.Inf), b.budget.Burst*requestCost),
		shares: rate.NewLimiter(rate.Every(betweenShares), 1),
	}
	// Another request by the same person may have added their allowance in the meantime.
	if earlier, known, _ := b.people.PeekOrAdd(user, full); known {
		return earlier
	}
	return full
}

// spend charges a user for one request, and reports whether they could afford it.
func (b *Budgets) spend(user chat.ID) bool { return b.of(user).credit.AllowN(b.now(), requestCost) }

// spendOnSuggestions charges a user for one list of suggestions, and reports whether they could afford it.
func (b *Budgets) spendOnSuggestions(user chat.ID) bool {
	return b.of(user).credit.AllowN(b.now(), suggestionsCost)
}

// share calls post, unless the user has shared something too recently. A post that fails does not count as a share.
func (b *Budgets) share(user chat.ID, post func() error) error {
	now := b.now()
	reservation := b.of(user).shares.ReserveN(now, 1)
	if reservation.DelayFrom(now) > 0 {
		reservation.CancelAt(now)
		return errJustShared
	}

	err := post()
	if err != nil {
		reservation.CancelAt(now)
	}
	return err
}
