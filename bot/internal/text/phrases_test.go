package text_test

import (
	"log/slog"
	"testing"
	"time"

	"liarsbot/bot/internal/locales"
	"liarsbot/bot/internal/text"
	"liarsbot/rules/cards"
)

// englishPrinter prints from the bot's real catalogue.
func englishPrinter(t *testing.T) text.Printer {
	t.Helper()
	catalogue, err := text.Load(slog.New(slog.DiscardHandler), locales.Files)
	if err != nil {
		t.Fatal(err)
	}
	return catalogue.In("")
}

func TestLists(t *testing.T) {
	t.Parallel()
	p := englishPrinter(t)
	wantText(t, p.And(nil), "")
	wantText(t, p.And([]string{"a"}), "a")
	wantText(t, p.And([]string{"a", "b"}), "a and b")
	wantText(t, p.And([]string{"a", "b", "c"}), "a, b and c")
	wantText(t, p.Or([]string{"a", "b", "c"}), "a, b or c")
}

func TestSpanRoundsDownInTheLargestUnit(t *testing.T) {
	t.Parallel()
	p := englishPrinter(t)
	cases := map[time.Duration]string{
		59 * time.Second:           "under a minute",
		time.Minute:                "1 minute",
		time.Hour - time.Second:    "59 minutes",
		time.Hour:                  "1 hour",
		24*time.Hour - time.Second: "23 hours",
		24 * time.Hour:             "1 day",
		71 * time.Hour:             "2 days",
	}
	for d, want := range cases {
		wantText(t, p.Span(d), want)
	}
}

func TestCardsAreCountedAndSpelled(t *testing.T) {
	t.Parallel()
	p := englishPrinter(t)
	wantText(t, p.Cards(1), "1 card")
	wantText(t, p.Cards(2), "2 cards")
	wantText(t, p.Spell(cards.New(10, cards.Spades), cards.New(cards.Rey, cards.Oros)), "ten of spades, rey of oros")
}
