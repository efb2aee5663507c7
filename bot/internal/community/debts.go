package community

import (
	"errors"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/text"
	"liarsbot/storage"
)

const (
	actionDebtsPage game.Action = "debts"

	debtsPerPage = 5 // as many as fit with the longest names
)

// The routes to the debts, for a game that has stakes.
var (
	Debts   = command.Route{Command: "debts", DescriptionKey: "community.command.debts", Action: actionDebtsPage, AllowsBanned: true, Run: debts}
	Forgive = command.Route{Command: "forgive", DescriptionKey: "community.command.forgive", Run: forgive, Options: []chat.Option{{Name: "player", Type: chat.Member, Required: true}}}
)

func debts(r *command.Request) (err error) {
	unreadable := r.Store.View(r.Venue.Scope, func(s *storage.Standings) { err = ledger(r, s) })
	return errors.Join(unreadable, err)
}

// ledger lists who owes whom, the asker's own debts first.
func ledger(r *command.Request, tallies *storage.Standings) error {
	total, debts := tallies.Debts(r.Player.ID)
	p, pages := r.Page, max(1, (total+debtsPerPage-1)/debtsPerPage)
	if total == 0 {
		p.Line("community.debts.none", text.Fields{"Start": p.SayForGame("start")})
	} else {
		p.Line("community.debts.title")
	}
	var shown []storage.Debt
	var people roster
	skip := r.PageNumber(pages) * debtsPerPage
	for d := range debts {
		if skip--; skip < -debtsPerPage {
			break
		} else if skip < 0 {
			shown, people = append(shown, d), append(people, newRoster(r, tallies, r.Kind, d.From, d.To)...)
		}
	}
	for _, d := range shown {
		p.Line("community.debts.line", text.Fields{"Debtor": people.name(d.From), "Creditor": people.name(d.To), "Amount": p.Amount(d.Amount, d.Currency)})
	}
	return r.Paged(actionDebtsPage, pages)
}

func forgive(r *command.Request) error {
	const shown = 10
	p, debtor := r.Page, r.In.Options["player"].User
	people := roster{r.Player.Person(), command.Player(debtor).Person()}
	debts, err := r.Store.Forgive(r.Venue.Scope, r.Player.ID, debtor.ID)
	if err != nil {
		return err
	}
	if len(debts) == 0 {
		p.Line("community.debts.nothing_owed", text.Fields{"Player": people.name(debtor.ID), "Command": r.Kind})
		return nil
	}
	p = r.Publish()
	var amounts []string
	for _, d := range debts[:min(shown, len(debts))] {
		amounts = append(amounts, p.Amount(d.Amount, d.Currency))
	}
	if len(debts) > shown {
		amounts = append(amounts, p.Count("community.debts.more", len(debts)-shown))
	}
	p.Line("community.debts.forgiven", text.Fields{"Creditor": people.name(r.Player.ID), "Debtor": people.name(debtor.ID), "Amounts": p.And(amounts)})
	return nil
}
