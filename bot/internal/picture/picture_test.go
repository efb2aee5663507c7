package picture

import (
	"bytes"
	"flag"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"liarsbot/internal/disk"
	"liarsbot/rules/cards"
)

var gallery = flag.String("gallery", "", "write sample pictures into this folder, to be looked at")

func pile(t testing.TB, text string) cards.Pile {
	t.Helper()
	var p cards.Pile
	if err := p.UnmarshalText([]byte(text)); err != nil {
		t.Fatal(err)
	}
	return p
}

func standardHand(t testing.TB) []Group {
	t.Helper()
	return []Group{
		{Label: "Low", Cards: pile(t, "2♥")},
		{Label: "Mid", Cards: pile(t, "5♦")},
		{Label: "High", Cards: pile(t, "9♠")},
		{Label: "Figure", Cards: pile(t, "Q♣ Q♦")},
	}
}

func spanishHand(t testing.TB) []Group {
	t.Helper()
	return []Group{
		{Label: "Low", Cards: pile(t, "3🪙 3🪙")},
		{Label: "Mid", Cards: pile(t, "5🍷")},
		{Label: "High", Cards: pile(t, "7🗡")},
		{Label: "Figure", Cards: pile(t, "Sota🪵 Caballo🗡")},
		{Label: "Crown", Cards: pile(t, "As🪵 Rey🪙")},
	}
}

// twentyHands returns the hands of a full table, whose players have names that are hard to draw.
func twentyHands() []Group {
	names := []string{
		"Gabriel",
		strings.Repeat("W", 32),
		"Ζωή Наташа",
		Legible("山田太郎", "@yamada"),
		Legible("🦜 𝓟𝓸𝓵𝓵𝔂 🦜"),
	}
	deck := cards.Standard.Cards(2)

	var hands []Group
	for i := range 20 {
		hand := cards.Pile{deck[i], deck[i+20], deck[i+40], deck[i+52], deck[i+80]}
		slices.Sort(hand)
		hands = append(hands, Group{Label: names[i%len(names)], Cards: hand, Won: i == 0})
	}
	return hands
}

func isFigure(c cards.Card) bool { return c.Rank() >= cards.Jack }

func decode(t *testing.T, data []byte) *image.Paletted {
	t.Helper()
	img, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	return img.(*image.Paletted)
}

func TestPicturesSuitAPhone(t *testing.T) {
	t.Parallel()
	const (
		mostWidth = 1200
		mostBytes = 250_000
	)

	hands := twentyHands()
	deck := cards.Standard.Cards(1)
	standardPiles := []Group{{Label: "Success: 30", Cards: deck[:30]}, {Label: "Failure: 22", Cards: deck[30:]}}
	spanishPiles := []Group{{Label: "Spanish", Cards: cards.Spanish.Cards(1)}, {Label: "Empty"}}
	pictures := map[string][]byte{
		"hand":         Hand(standardHand(t)),
		"hand-spanish": Hand(spanishHand(t)),
		"card":         Card(cards.New(cards.King, cards.Spades), "King of spades"),
		"reveal-3":     Reveal("7 Figure? There are 4.", hands[9:12], isFigure),
		"reveal-20":    Reveal("30 Figure? There are 28.", hands, isFigure),
		"deck":         Piles(standardPiles),
		"deck-spanish": Piles(spanishPiles),
		"chart-1":      Chart("Cost of each daily (lower is better)", dailyBars(1)),
		"chart-30":     Chart("Cost of each daily (lower is better)", dailyBars(30)),
	}

	for name, data := range pictures {
		size := decode(t, data).Rect.Size()
		if size.X > mostWidth || size.Y > 2*size.X {
			t.Errorf("%s is too wide or too tall, at %v", name, size)
		}
		if len(data) > mostBytes {
			t.Errorf("%s takes %d bytes", name, len(data))
		}

		if *gallery == "" {
			continue
		}
		if err := os.WriteFile(filepath.Join(*gallery, name+".png"), data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func TestRevealDimsOnlyWhatDoesNotCount(t *testing.T) {
	t.Parallel()
	for hand, want := range map[string]bool{"J♣ Q♦": false, "J♣ 2♦": true} {
		img := decode(t, Reveal("title", []Group{{Label: "Ana", Cards: pile(t, hand)}}, isFigure))
		dimmed := slices.Max(img.Pix) >= dimOffset
		if dimmed != want {
			t.Errorf("%s: dimmed = %v, want %v", hand, dimmed, want)
		}
	}
}

// BenchmarkHand compares the time to draw a hand with the time to save 1 KB durably.
func BenchmarkHand(b *testing.B) {
	hand := standardHand(b)
	dir := disk.Dir(b.TempDir())
	game := make([]byte, 1024)

	// The first picture fills the caches, and is not timed.
	Hand(hand)

	var drawing, saving time.Duration
	for b.Loop() {
		start := time.Now()
		Hand(hand)
		drawing += time.Since(start)

		start = time.Now()
		if err := disk.Replace(dir, "game.json", game); err != nil {
			b.Fatal(err)
		}
		saving += time.Since(start)
	}

	b.ReportMetric(float64(drawing.Microseconds())/float64(b.N), "µs/hand")
	b.ReportMetric(float64(saving.Microseconds())/float64(b.N), "µs/save")
	b.ReportMetric(float64(drawing)/float64(saving), "saves/hand")
}
