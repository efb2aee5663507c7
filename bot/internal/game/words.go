package game

import (
	"strings"

	"liarsbot/bot/internal/text"
)

// Words is something that a player typed, such as a line of speech or the name of a currency.
// Printing it shows nothing of what was typed, so it reaches a message only through Page.Quote or Page.Amount.
type Words struct{ typed string }

// WordsOf wraps text that a player typed.
func WordsOf(typed string) Words { return Words{typed} }

// IsZero reports whether nothing was typed, or what was typed has been erased.
func (w Words) IsZero() bool { return w.typed == "" }

// String returns what stands in a message for words that may not be posted.
func (Words) String() string { return "…" }

// MarshalText implements encoding.TextMarshaler.
func (w Words) MarshalText() ([]byte, error) { return []byte(w.typed), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (w *Words) UnmarshalText(typed []byte) error {
	w.typed = string(typed)
	return nil
}

// Speech is what a server lets the bot post of its players' own words. The zero value allows nothing.
type Speech struct {
	Allowed bool
	// ServerCurrency is the currency that the server's managers chose, which is not a player's own words.
	ServerCurrency string
}

// IsStockCurrency reports whether a currency is the bot's default or the server's, which can always be named.
func (s Speech) IsStockCurrency(currency Words) bool {
	return strings.EqualFold(currency.typed, DefaultCurrency) || strings.EqualFold(currency.typed, s.ServerCurrency)
}

// Quote returns a player's words, escaped for a message, and reports whether they may be posted. That takes a server
// that allows speech now, and authors who may still speak. If the author is in doubt, pass everyone who it could be.
func (p *Page) Quote(w Words, authors ...ID) (string, bool) {
	if w.IsZero() || !p.Speech.Allowed || p.NoUsersText {
		return w.String(), false
	}
	for _, author := range authors {
		if !p.maySpeak(author) {
			return w.String(), false
		}
	}
	return text.Escape(w.typed), true
}

// maySpeak reports whether a user's words may be posted. Someone who has been erased has the id 0.
func (p *Page) maySpeak(user ID) bool {
	if user == 0 || p.IsThrownOut(user) {
		return false
	}
	if seat := p.SeatOf(user); seat >= 0 {
		return !p.Players[seat].Muted
	}
	member := p.MemberOf(user)
	return member < 0 || !p.Audience[member].Muted
}

// Stake writes what each loser of the page's game owes to its winner.
func (p *Page) Stake() string {
	return p.Amount(p.Terms.Stake, p.Terms.Currency, p.Terms.CurrencyBy)
}

// Amount writes a stake or a debt. A currency that may not be quoted is replaced by a neutral word.
func (p *Page) Amount(n int64, currency Words, authors ...ID) string {
	if strings.EqualFold(currency.typed, DefaultCurrency) {
		return p.Count("text.servitude", int(n))
	}
	return p.Say("text.amount", text.Fields{"Count": n, "Currency": p.currencyName(currency, authors)})
}

func (p *Page) currencyName(currency Words, authors []ID) string {
	if p.Speech.IsStockCurrency(currency) && !p.NoUsersText {
		return text.Escape(currency.typed)
	}
	if name, mayPost := p.Quote(currency, authors...); mayPost {
		return name
	}
	return p.Say("table.any_currency")
}
