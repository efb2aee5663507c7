package community

import (
	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/text"
	"liarsbot/storage"
)

const (
	turnDebts game.Action = "debts"

	debtsPerPage = 8 // as many as fit with the longest names
)

// The routes to the debts, for a game that has stakes.
var (
	Debts   = command.Route{Command: "debts", Words: "community.command.debts", Action: turnDebts, Run: withTallies(ledger)}
	Forgive = command.Route{Command: "forgive", Words: "community.command.forgive", Run: forgive, Options: []chat.Option{{Name: "player", Type: chat.Member, Required: true}}}
)

// ledger lists who owes whom, the asker's own debts first.
func ledger(r *command.Request, tallies *storage.Standings) error {
	total, debts := tallies.Debts(r.Player.ID)
	p, pages := r.Page, max(1, (total+debtsPerPage-1)/debtsPerPage)
	if total == 0 {
		p.Line("community.debts.none", text.Fields{"Start": p.Own("start")})
	} else {
		p.Line("community.debts.title")
	}
	skip := r.PageNumber(pages) * debtsPerPage
	for d := range debts {
		if skip--; skip < -debtsPerPage {
			break
		} else if skip < 0 {
			p.Line("community.debts.line", text.Fields{
				"Debtor": recordedName(tallies, r.Kind, d.From), "Creditor": recordedName(tallies, r.Kind, d.To), "Amount": p.Amount(d.Amount, d.Currency),
			})
		}
	}
	return r.Paged(turnDebts, pages)
}

func forgive(r *command.Request) error {
	const shown = 10
	p, debtor := r.Page, r.In.Options["player"].User
	debts, err := r.Store.Forgive(r.Venue.Scope, r.Player.ID, debtor.ID)
	if err != nil {
		return err
	}
	if len(debts) == 0 {
		p.Line("community.debts.nothing_owed", text.Fields{"Player": text.Escape(debtor.Name), "Command": r.Kind})
		return nil
	}
	var amounts []string
	for _, d := range debts[:min(shown, len(debts))] {
		amounts = append(amounts, p.Amount(d.Amount, d.Currency))
	}
	if len(debts) > shown {
		amounts = append(amounts, p.Count("community.debts.more", len(debts)-shown))
	}
	p.Line("community.debts.forgiven", text.Fields{"Creditor": text.Escape(r.Player.Name), "Debtor": text.Escape(debtor.Name), "Amounts": p.And(amounts)})
	r.Mode = command.Publicly
	return nil
}
