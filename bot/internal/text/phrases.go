package text

import (
	"strings"
	"time"

	"liarsbot/rules/cards"
)

// And writes "a, b and c".
func (p Printer) And(items []string) string { return p.list("text.and", items) }

// Or writes "a, b or c".
func (p Printer) Or(items []string) string { return p.list("text.or", items) }

func (p Printer) list(key Key, items []string) string {
	if last := len(items) - 1; last > 0 {
		return p.Say(key, Fields{"Rest": strings.Join(items[:last], ", "), "Last": items[last]})
	}
	return strings.Join(items, "")
}

// Span writes a length of time in its largest fitting unit.
func (p Printer) Span(d time.Duration) string {
	switch {
	case d >= 24*time.Hour:
		return p.Count("text.days", int(d/(24*time.Hour)))
	case d >= time.Hour:
		return p.Count("text.hours", int(d/time.Hour))
	case d >= time.Minute:
		return p.Count("text.minutes", int(d/time.Minute))
	}
	return p.Say("text.moment")
}

// Cards writes "1 card" or "2 cards".
func (p Printer) Cards(n int) string { return p.Count("text.cards", n) }

// Spell names cards in words: "ten of spades, ace of hearts".
func (p Printer) Spell(pile ...cards.Card) string {
	names := make([]string, len(pile))
	for i, c := range pile {
		names[i] = p.Say("text.card", Fields{"Rank": p.Say("text.rank." + Key(c.Rank().String())), "Suit": p.Say("text.suit." + Key(c.Suit().String()))})
	}
	return strings.Join(names, ", ")
}
