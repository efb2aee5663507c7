package text

import (
	"strconv"
	"strings"
	"time"

	"liarsbot/rules/cards"
)

// And writes a list as "a, b and c".
func (p Printer) And(items []string) string { return p.list("text.and", items) }

// Or writes a list as "a, b or c".
func (p Printer) Or(items []string) string { return p.list("text.or", items) }

// list separates the items with commas, and joins on the last item with the message that key names.
func (p Printer) list(key Key, items []string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	last := len(items) - 1
	return p.Say(key, Fields{"Rest": strings.Join(items[:last], ", "), "Last": items[last]})
}

// Span writes a length of time in the largest unit that fits, rounded down: 90 minutes is "1 hour".
func (p Printer) Span(d time.Duration) string {
	const day = 24 * time.Hour
	switch {
	case d >= day:
		return p.Count("text.days", int(d/day))
	case d >= time.Hour:
		return p.Count("text.hours", int(d/time.Hour))
	case d >= time.Minute:
		return p.Count("text.minutes", int(d/time.Minute))
	default:
		return p.Say("text.moment")
	}
}

// Tenths writes a number with one decimal place, such as "2.5".
func (p Printer) Tenths(n float64) string {
	return strings.Replace(strconv.FormatFloat(n, 'f', 1, 64), ".", p.Say("text.decimal_mark"), 1)
}

// Cards writes a number of cards, such as "1 card" or "2 cards".
func (p Printer) Cards(n int) string { return p.Count("text.cards", n) }

// Spell names cards in words, such as "ten of spades, ace of hearts".
func (p Printer) Spell(pile ...cards.Card) string {
	names := make([]string, len(pile))
	for i, card := range pile {
		rank := p.Say("text.rank." + Key(card.Rank().String()))
		suit := p.Say("text.suit." + Key(card.Suit().String()))
		names[i] = p.Say("text.card", Fields{"Rank": rank, "Suit": suit})
	}
	return strings.Join(names, ", ")
}

// Signed writes points as "+3", "0" or "−3", with a true minus sign.
func Signed(points int) string {
	switch {
	case points > 0:
		return "+" + strconv.Itoa(points)
	case points < 0:
		return "−" + strconv.Itoa(-points)
	}
	return "0"
}
