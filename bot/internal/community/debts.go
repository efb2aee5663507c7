package community

import (
	"errors"
	"iter"
	"slices"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/text"
	"liarsbot/storage"
)

// actionForgive forgives the player whose id is the menu's value.
const actionForgive game.Action = "forgive"

const (
	// debtsPerPage is as many debts as fit in one message when every name and currency is as long as it can be.
	debtsPerPage = 5
	// maxAmountsShown is the most currencies that are named when a player's debts are forgiven.
	maxAmountsShown = 10
)

// debtsRoute lists the server's play debts.
var debtsRoute = command.Route{
	Command:        "debts",
	DescriptionKey: "community.command.debts",
	Action:         game.Debts,
	AllowsBanned:   true,
	Run:            handleDebts,
}

// forgiveRoute cancels all that another player owes to the player who asks.
var forgiveRoute = command.Route{
	Command:        "forgive",
	DescriptionKey: "community.command.forgive",
	Action:         actionForgive,
	Run:            handleForgive,
	Options:        []chat.Option{requiredPlayerOption},
}

func handleDebts(r *command.Request) error {
	var showErr error
	readErr := r.Store.View(r.Venue.Scope, func(standings *storage.Standings) {
		showErr = showDebts(r, standings)
	})
	return errors.Join(readErr, showErr)
}

// showDebts writes one page of who owes whom. The debts that involve the player who asked come first.
func showDebts(r *command.Request, standings *storage.Standings) error {
	total, allDebts := standings.Debts(r.Player.ID)
	pages := pageCount(total, debtsPerPage)
	debts := debtsOnPage(allDebts, r.PageNumber(pages))

	var users []chat.ID
	for _, debt := range debts {
		users = append(users, debt.From, debt.To)
	}
	people := newRoster(r, standings, r.Kind, users...)

	p := r.Page
	// The ledger is private, and is the only place where a player can see what a debt is counted in.
	p.Speech.Allowed = true
	if total == 0 {
		p.Line("community.debts.none", text.Fields{"Start": p.SayForGame("start")})
	} else {
		p.Line("community.debts.title")
	}
	for _, debt := range debts {
		p.Line("community.debts.line", text.Fields{
			"Debtor":   people.name(debt.From),
			"Creditor": people.name(debt.To),
			"Amount":   describeDebt(p, debt),
		})
	}
	if r.Venue.AnswerOnly {
		offerToForgive(r, debts, people)
	}
	return r.Paged(game.Debts, pages)
}

// offerToForgive adds a menu of the players on this page who owe the asker. It is for
// venues where the asker may not have installed the bot, and so may not have its commands.
func offerToForgive(r *command.Request, debts []storage.Debt, people roster) {
	p := r.Page
	menu := &chat.Menu{ID: p.Control(actionForgive, ""), Placeholder: p.Say("community.debts.button.forgive"), Picks: 1}
	for _, debt := range debts {
		if debt.To != r.Player.ID {
			continue
		}
		choice := chat.Choice{Label: people.plainName(debt.From), Value: debt.From.String()}
		if !slices.Contains(menu.Choices, choice) {
			menu.Choices = append(menu.Choices, choice)
		}
	}
	if len(menu.Choices) > 0 {
		p.Message.Rows = append(p.Message.Rows, chat.Row{Menu: menu})
	}
}

// requestedDebtor returns the player who was named in the forgive command, or chosen from the menu.
func requestedDebtor(r *command.Request) (chat.User, error) {
	if r.In.Kind == chat.Slash {
		return r.In.Options["player"].User, nil
	}

	var debtor chat.User
	if len(r.In.Values) != 1 {
		return debtor, command.ErrUnknown
	}
	if err := debtor.ID.UnmarshalText([]byte(r.In.Values[0])); err != nil {
		return debtor, command.ErrUnknown
	}
	err := r.Store.View(r.Venue.Scope, func(standings *storage.Standings) {
		career := standings.Career(r.Kind, debtor.ID)
		debtor.Name = career.Name
		debtor.Handle = career.Handle
	})
	return debtor, err
}

// debtsOnPage returns the debts on a page, counting pages from 0. A large server has very many debts, so the sequence
// is read no further than the end of that page.
func debtsOnPage(all iter.Seq[storage.Debt], page int) []storage.Debt {
	toSkip := page * debtsPerPage

	var debts []storage.Debt
	for debt := range all {
		if toSkip > 0 {
			toSkip--
			continue
		}
		debts = append(debts, debt)
		if len(debts) == debtsPerPage {
			break
		}
	}
	return debts
}

// handleForgive cancels the debts, and announces that in the channel. If nothing was owed, the answer is private.
func handleForgive(r *command.Request) error {
	debtor, err := requestedDebtor(r)
	if err != nil {
		return err
	}
	people := roster{r.Player.Person(), command.Player(debtor).Person()}

	forgiven, err := r.Store.Forgive(r.Venue.Scope, r.Player.ID, debtor.ID)
	if err != nil {
		return err
	}
	if len(forgiven) == 0 {
		r.Page.Line("community.debts.nothing_owed", text.Fields{"Player": people.name(debtor.ID), "Command": r.Kind})
		return nil
	}

	p := r.Publish()
	p.Line("community.debts.forgiven", text.Fields{
		"Creditor": people.name(r.Player.ID),
		"Debtor":   people.name(debtor.ID),
		"Amounts":  describeAmounts(p, forgiven),
	})
	return nil
}

func describeAmounts(p *game.Page, debts []storage.Debt) string {
	var amounts []string
	for _, debt := range debts[:min(len(debts), maxAmountsShown)] {
		// This is posted in public, and a third player who is now banned may have named the currency.
		amounts = append(amounts, describeDebt(p, debt, p.Banned...))
	}
	if len(debts) > maxAmountsShown {
		amounts = append(amounts, p.Count("community.debts.more", len(debts)-maxAmountsShown))
	}
	return p.And(amounts)
}

// describeDebt writes a debt's amount. A debt does not record who named its currency, so the currency
// is treated as the words of both of the debt's players, and of any others who are given.
func describeDebt(p *game.Page, debt storage.Debt, others ...chat.ID) string {
	authors := append([]chat.ID{debt.From, debt.To}, others...)
	return p.Amount(debt.Amount, game.WordsOf(debt.Currency), authors...)
}
