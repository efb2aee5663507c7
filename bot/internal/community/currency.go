package community

import (
	"slices"
	"strings"
	"unicode/utf8"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/table"
	"liarsbot/bot/internal/text"
	"liarsbot/storage"
)

// CurrencyOption is the command option that names what play debts are counted in, such as "beers".
var CurrencyOption = chat.Option{Name: "currency", Type: chat.Text, Suggests: true, Max: table.MaxCurrencyLength}

// Currency returns the value of a request's CurrencyOption, or "" if the option was left out. The default currency's
// name in any of the bot's languages is returned as game.DefaultCurrency.
func Currency(r *command.Request) (string, error) {
	typed := text.Tidy(r.In.Options[CurrencyOption.Name].Text)
	if utf8.RuneCountInString(typed) > table.MaxCurrencyLength {
		return "", game.Refuse("community.long_currency", text.Fields{"Most": table.MaxCurrencyLength})
	}
	if typed != "" && text.IsBlank(typed) {
		return "", game.Refuse("community.blank_currency")
	}

	for _, defaultName := range r.Page.InAnyLanguage("text.default_currency") {
		if strings.EqualFold(typed, defaultName) {
			return game.DefaultCurrency, nil
		}
	}
	return typed, nil
}

// currencyName translates the default currency into the page's language. Any other currency stays as it was typed.
func currencyName(p *game.Page, currency string) string {
	if currency == game.DefaultCurrency {
		return p.Say("text.default_currency")
	}
	return currency
}

// SuggestCurrencies completes CurrencyOption with the currencies that are already owed in the server. Debts cancel
// each other out only if their currencies have the same name. It offers none that the asker would be refused.
func SuggestCurrencies(r *command.Request) []chat.Choice {
	speech := r.PublicPage().Speech
	isRefused := func(currency string) bool {
		return !speech.Allowed && !speech.IsStockCurrency(game.WordsOf(currency))
	}
	return matchingCurrencies(r, slices.DeleteFunc(currenciesOwed(r), isRefused))
}

// suggestServerCurrencies is like SuggestCurrencies, but offers the default currency first, so that a manager can go
// back to the default.
func suggestServerCurrencies(r *command.Request) []chat.Choice {
	currencies := []string{game.DefaultCurrency}
	for _, owed := range currenciesOwed(r) {
		if owed != game.DefaultCurrency {
			currencies = append(currencies, owed)
		}
	}
	return matchingCurrencies(r, currencies)
}

func currenciesOwed(r *command.Request) []string {
	var owed []string

	// A list of suggestions cannot show an error. A damaged file is reported when a game is started.
	_ = r.Store.View(r.Venue.Scope, func(standings *storage.Standings) {
		owed = standings.Currencies()
	})
	return owed
}

// matchingCurrencies returns a choice for each currency that matches what the player has typed so far. The currency
// "beer" matches both "be" and "beers".
func matchingCurrencies(r *command.Request, currencies []string) []chat.Choice {
	typed := r.Choice(CurrencyOption.Name, "")

	var choices []chat.Choice
	for _, currency := range currencies {
		label := currencyName(r.Page, currency)
		lowerLabel := strings.ToLower(label)
		if strings.Contains(lowerLabel, typed) || strings.HasPrefix(typed, lowerLabel) {
			choices = append(choices, chat.Choice{Label: label, Value: currency})
		}
	}
	return choices
}
