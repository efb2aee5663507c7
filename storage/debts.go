package storage

import (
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

func (t *Tallies) owe(d Debt) {
	i := slices.IndexFunc(t.Debts, func(old Debt) bool {
		return (old.From == d.From && old.To == d.To || old.From == d.To && old.To == d.From) &&
			strings.EqualFold(old.Currency, d.Currency)
	})
	if i >= 0 {
		old := t.Debts[i]
		if old.From != d.From {
			old.Amount = -old.Amount
		}
		d.Amount, d.Currency = d.Amount+old.Amount, old.Currency
		t.Debts = slices.Delete(t.Debts, i, i+1)
	}
	if d.Amount < 0 {
		d.From, d.To, d.Amount = d.To, d.From, -d.Amount
	}
	if d.Amount > 0 {
		t.Debts = append(t.Debts, d)
	}
}

// Forgive cancels all that a debtor owes a creditor, and returns what it was.
func (s *Store) Forgive(guild, creditor, debtor ID) ([]Debt, error) {
	var forgiven []Debt
	err := s.edit(guild, func(file *talliesFile) {
		file.Debts = slices.DeleteFunc(file.Debts, func(d Debt) bool {
			if d.From != debtor || d.To != creditor {
				return false
			}
			forgiven = append(forgiven, d)
			return true
		})
	})
	return forgiven, err
}
