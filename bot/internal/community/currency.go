package community

import (
	"slices"
	"strings"
	"unicode/utf8"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/text"
	"liarsbot/storage"
)

const maxCurrencyLength = 40 // characters

// CurrencyOption names what play debts are in.
var CurrencyOption = chat.Option{Name: "currency", Type: chat.Text, Suggests: true, Max: maxCurrencyLength}

// Currency reads that option, which may have been left out. The default is known in any language.
func Currency(r *command.Request) (string, error) {
	typed := text.Tidy(r.In.Options[CurrencyOption.Name].Text)
	switch {
	case utf8.RuneCountInString(typed) > maxCurrencyLength:
		return "", game.Refuse("community.long_currency", text.Fields{"Most": maxCurrencyLength})
	case typed != "" && text.IsBlank(typed):
		return "", game.Refuse("community.blank_currency")
	case slices.ContainsFunc(r.Page.InAnyLanguage("text.default_currency"), func(name string) bool { return strings.EqualFold(name, typed) }):
		return game.DefaultCurrency, nil
	}
	return typed, nil
}

func currencyName(p *game.Page, currency string) string {
	if currency == game.DefaultCurrency {
		return p.Say("text.default_currency")
	}
	return currency
}

// SuggestCurrencies offers those that are owed here, so that debts in them can be netted.
func SuggestCurrencies(r *command.Request) []chat.Choice { return suggest(r) }

// suggestServerCurrencies also offers the way back to the default.
func suggestServerCurrencies(r *command.Request) []chat.Choice {
	return suggest(r, game.DefaultCurrency)
}

func suggest(r *command.Request, first ...string) (offers []chat.Choice) {
	var owed []string
	_ = r.Store.View(r.Venue.Scope, func(s *storage.Standings) { owed = s.Currencies() }) // damage is reported when a game starts
	typed := r.Choice(CurrencyOption.Name, "")
	for _, c := range append(first, slices.DeleteFunc(owed, func(c string) bool { return slices.Contains(first, c) })...) {
		label := currencyName(r.Page, c)
		if lower := strings.ToLower(label); strings.Contains(lower, typed) || strings.HasPrefix(typed, lower) {
			offers = append(offers, chat.Choice{Label: label, Value: c})
		}
	}
	return offers
}
