package community

import (
	"cmp"
	"slices"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/text"
	"liarsbot/storage"
)

const turnDebts game.Action = "debts"

// The routes to the debts, for a game that has stakes.
var (
	Debts   = command.Route{Command: "debts", Words: "community.command.debts", Action: turnDebts, Run: withTallies(ledger)}
	Forgive = command.Route{Command: "forgive", Words: "community.command.forgive", Run: forgive, Options: []chat.Option{{Name: "player", Type: chat.Member, Required: true}}}
)

// ledger lists who owes whom, the asker's own debts first.
func ledger(r *command.Request, tallies storage.Tallies) error {
	p, names := r.Page, map[chat.ID]string{}
	for _, t := range tallies.Ranking(r.Kind) {
		names[t.User] = text.Escape(t.Name)
	}
	var own, others []string
	for _, d := range slices.SortedStableFunc(slices.Values(tallies.Debts), func(a, b storage.Debt) int { return cmp.Compare(b.Amount, a.Amount) }) {
		line := p.Say("community.debts.line", text.Fields{"Debtor": names[d.From], "Creditor": names[d.To], "Amount": p.Amount(d.Amount, d.Currency)})
		if d.From == r.Player.ID || d.To == r.Player.ID {
			own = append(own, line)
		} else {
			others = append(others, line)
		}
	}
	if len(tallies.Debts) == 0 {
		p.Line("community.debts.none", text.Fields{"Start": p.Own("start")})
	} else {
		p.Line("community.debts.title")
	}
	return r.List(turnDebts, append(own, others...))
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
