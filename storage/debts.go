package storage

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"strings"
)

// Debt is a play debt, net of whatever is owed the other way in the same currency.
type Debt struct {
	From     ID     `json:"from"`
	To       ID     `json:"to"`
	Amount   int64  `json:"amount"`
	Currency string `json:"currency"`
}

// A debt is a Debt that the standings hold, with the debt's place in time.
type debt struct {
	Debt
	// made is higher for a newer debt, and so gives an order to debts of the same amount.
	made int
}

// A forgiveness is a creditor's cancelling of everything that one debtor owes to that creditor.
type forgiveness struct {
	Creditor ID `json:"creditor"`
	Debtor   ID `json:"debtor"`
}

// byAmount puts the largest debt first, and the older debt first if two amounts are equal.
func byAmount(a, b *debt) int { return cmp.Or(cmp.Compare(b.Amount, a.Amount), byAge(a, b)) }

// byAge puts the oldest debt first.
func byAge(a, b *debt) int { return a.made - b.made }

// Debts returns how many debts the server has, and lists them all. The debts that the user owes or is owed come before
// the other debts, and each of the two groups has its largest debt first.
func (s *Standings) Debts(user ID) (int, iter.Seq[Debt]) {
	all := func(yield func(Debt) bool) {
		own := slices.SortedFunc(slices.Values(s.debtsOf[user]), byAmount)
		for _, d := range own {
			if !yield(d.Debt) {
				return
			}
		}

		for _, d := range s.debts.items {
			if d.From == user || d.To == user {
				continue
			}
			if !yield(d.Debt) {
				return
			}
		}
	}
	return len(s.debts.items), all
}

// Currencies lists the currencies in which anything is owed. The currency with the most debts comes first.
func (s *Standings) Currencies() []string {
	byUse := func(a, b string) int {
		return cmp.Or(s.currencies[b]-s.currencies[a], strings.Compare(a, b))
	}
	return slices.SortedFunc(maps.Keys(s.currencies), byUse)
}

// Forgive cancels everything that a debtor owes to a creditor, and returns the debts that it cancelled.
func (s *Store) Forgive(guild, creditor, debtor ID) (forgiven []Debt, err error) {
	// A line that was appended during an erasure could name the user who is being erased.
	unlock := s.lock(rewritingLock(guild))
	defer unlock()

	f := forgiveness{Creditor: creditor, Debtor: debtor}
	err = s.withJournal(guild, func(j *journal) error {
		for _, d := range j.standings.covered(f) {
			forgiven = append(forgiven, d.Debt)
		}
		if len(forgiven) == 0 {
			return s.confirm(logName(guild))
		}
		return j.append(line{Forgiven: &f})
	})
	return forgiven, err
}

// covered returns the debts that a forgiveness would cancel.
func (s *Standings) covered(f forgiveness) []*debt {
	var debts []*debt
	for _, d := range s.debtsOf[f.Debtor] {
		if d.From == f.Debtor && d.To == f.Creditor {
			debts = append(debts, d)
		}
	}
	return debts
}

func (s *Standings) forgive(f forgiveness) {
	for _, d := range s.covered(f) {
		s.cancel(d)
	}
}

// payStakes makes each player who finished behind a game's winner owe the game's stake to the winner.
func (s *Standings) payStakes(r Result, meetings []meeting) {
	if r.Stake == 0 {
		return
	}
	for _, m := range meetings {
		ahead := &r.Players[m.ahead]
		behind := &r.Players[m.behind]
		if ahead.Outcome == Won && !r.involvesErased(m) {
			s.owe(Debt{From: behind.User, To: ahead.User, Amount: r.Stake, Currency: r.Currency})
		}
	}
}

// owe adds a new debt, and nets the new debt against any debt between the same two users in the same currency. The
// currency keeps the spelling that the older debt had.
func (s *Standings) owe(d Debt) {
	if old := s.debtBetween(d.From, d.To, d.Currency); old != nil {
		d.Currency = old.Currency
		if old.From == d.From {
			d.Amount += old.Amount
		} else {
			d.Amount -= old.Amount
		}
		s.cancel(old)
	}

	if d.Amount < 0 {
		d.From, d.To = d.To, d.From
		d.Amount = -d.Amount
	}
	if d.Amount > 0 {
		s.debts.insert(s.track(d))
	}
}

// debtBetween returns the debt that either user owes to the other in a currency, or nil if there is no such debt.
// Letter case does not matter in a currency's name.
func (s *Standings) debtBetween(user, other ID, currency string) *debt {
	for _, d := range s.debtsOf[user] {
		withOther := d.From == other || d.To == other
		if withOther && strings.EqualFold(d.Currency, currency) {
			return d
		}
	}
	return nil
}

// track records a debt under both of its users and under its currency. The caller must add the returned debt to the
// sorted list of all debts.
func (s *Standings) track(d Debt) *debt {
	s.debtsMade++
	tracked := &debt{Debt: d, made: s.debtsMade}

	s.currencies[d.Currency]++
	s.debtsOf[d.From] = append(s.debtsOf[d.From], tracked)
	if d.To != d.From {
		s.debtsOf[d.To] = append(s.debtsOf[d.To], tracked)
	}
	return tracked
}

// cancel removes every trace of a debt from the standings.
func (s *Standings) cancel(d *debt) {
	s.debts.remove(d)

	s.currencies[d.Currency]--
	if s.currencies[d.Currency] == 0 {
		delete(s.currencies, d.Currency)
	}

	for _, user := range []ID{d.From, d.To} {
		s.debtsOf[user] = slices.DeleteFunc(s.debtsOf[user], func(other *debt) bool { return other == d })
	}
}
