package storage

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"strings"
)

// Debt is a play debt, net of whatever is owed the other way in that currency.
type Debt struct {
	From     ID     `json:"from"`
	To       ID     `json:"to"`
	Amount   int64  `json:"amount"`
	Currency string `json:"currency"`
}

type debt struct {
	Debt
	made int // orders debts of one amount
}

func byAmount(a, b *debt) int { return cmp.Or(cmp.Compare(b.Amount, a.Amount), a.made-b.made) }

func (s *Standings) track(d Debt) *debt {
	s.debtsMade++
	s.currencies[d.Currency]++
	tracked := &debt{d, s.debtsMade}
	s.debtsOf[d.From], s.debtsOf[d.To] = append(s.debtsOf[d.From], tracked), append(s.debtsOf[d.To], tracked)
	return tracked
}

func (s *Standings) cancel(d *debt) {
	s.debts.remove(d)
	if s.currencies[d.Currency]--; s.currencies[d.Currency] == 0 {
		delete(s.currencies, d.Currency)
	}
	for _, user := range []ID{d.From, d.To} {
		s.debtsOf[user] = slices.DeleteFunc(s.debtsOf[user], func(other *debt) bool { return other == d })
	}
}

func (s *Standings) owe(d Debt) {
	for _, old := range s.debtsOf[d.From] {
		if (old.From == d.To || old.To == d.To) && strings.EqualFold(old.Currency, d.Currency) {
			if d.Currency = old.Currency; old.From == d.From {
				d.Amount += old.Amount
			} else {
				d.Amount -= old.Amount
			}
			s.cancel(old)
			break
		}
	}
	if d.Amount < 0 {
		d.From, d.To, d.Amount = d.To, d.From, -d.Amount
	}
	if d.Amount > 0 {
		s.debts.insert(s.track(d))
	}
}

// Debts returns how many debts there are, and lists them: the user's own first,
// and the largest first among those and among the rest.
func (s *Standings) Debts(user ID) (int, iter.Seq[Debt]) {
	return len(s.debts.items), func(yield func(Debt) bool) {
		for _, d := range slices.SortedFunc(slices.Values(s.debtsOf[user]), byAmount) {
			if !yield(d.Debt) {
				return
			}
		}
		for _, d := range s.debts.items {
			if d.From != user && d.To != user && !yield(d.Debt) {
				return
			}
		}
	}
}

// Currencies lists those that anything is owed in, the commonest first.
func (s *Standings) Currencies() []string {
	return slices.SortedFunc(maps.Keys(s.currencies), func(a, b string) int { return cmp.Or(s.currencies[b]-s.currencies[a], strings.Compare(a, b)) })
}

type forgiveness struct {
	Creditor ID `json:"creditor"`
	Debtor   ID `json:"debtor"`
}

func (s *Standings) covered(f forgiveness) []*debt {
	return slices.DeleteFunc(slices.Clone(s.debtsOf[f.Debtor]), func(d *debt) bool { return d.From != f.Debtor || d.To != f.Creditor })
}

// Forgive cancels all that a debtor owes a creditor, and returns what it was.
func (s *Store) Forgive(guild, creditor, debtor ID) (forgiven []Debt, err error) {
	f := forgiveness{creditor, debtor}
	err = s.withJournal(guild, func(j *journal) error {
		for _, d := range j.standings.covered(f) {
			forgiven = append(forgiven, d.Debt)
		}
		if forgiven == nil {
			return nil
		}
		return j.append(line{Forgiven: &f})
	})
	return forgiven, err
}
