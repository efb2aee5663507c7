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

func pile(t testing.TB, text string) (p cards.Pile) {
	t.Helper()
	if err := p.UnmarshalText([]byte(text)); err != nil {
		t.Fatal(err)
	}
	return p
}

func sampleHand(t testing.TB) []Group {
	t.Helper()
	return []Group{{Label: "Low", Cards: pile(t, "2♥")}, {Label: "Mid", Cards: pile(t, "5♦")}, {Label: "High", Cards: pile(t, "9♠")}, {Label: "Figure", Cards: pile(t, "Q♣ Q♦")}}
}

func isFigure(c cards.Card) bool { return c.Rank() > 10 }

func decode(t *testing.T, data []byte) *image.Paletted {
	t.Helper()
	img, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	return img.(*image.Paletted)
}

func TestPicturesSuitAPhone(t *testing.T) {
	names := []string{"Gabriel", strings.Repeat("W", 32), "Ζωή Наташа", Legible("山田太郎", "@yamada"), Legible("🦜 𝓟𝓸𝓵𝓵𝔂 🦜")}
	var crowd []Group
	deck := cards.Standard.Cards(2)
	for i := range 20 {
		hand := cards.Pile{deck[i], deck[i+20], deck[i+40], deck[i+52], deck[i+80]}
		slices.Sort(hand)
		crowd = append(crowd, Group{Label: names[i%len(names)], Cards: hand, Won: i == 0})
	}
	for name, data := range map[string][]byte{
		"hand": Hand(sampleHand(t)),
		"hand-spanish": Hand([]Group{
			{Label: "Low", Cards: pile(t, "3🪙 3🪙")}, {Label: "Mid", Cards: pile(t, "5🍷")}, {Label: "High", Cards: pile(t, "7🗡")},
			{Label: "Figure", Cards: pile(t, "Sota🪵 Caballo🗡")}, {Label: "Crown", Cards: pile(t, "As🪵 Rey🪙")},
		}),
		"card":         Card(pile(t, "K♠")[0], "King of spades"),
		"reveal-3":     Reveal("7 Figure? There are 4.", crowd[9:12], isFigure),
		"reveal-20":    Reveal("30 Figure? There are 28.", crowd, isFigure),
		"deck":         Piles([]Group{{Label: "Success: 30", Cards: deck[:30]}, {Label: "Failure: 22", Cards: deck[30:52]}}),
		"deck-spanish": Piles([]Group{{Label: "Spanish", Cards: cards.Spanish.Cards(1)}, {Label: "Empty"}}),
	} {
		if size := decode(t, data).Rect.Size(); size.X > 1200 || size.Y > 2*size.X || len(data) > 250_000 {
			t.Errorf("%s is %v and %d bytes", name, size, len(data))
		}
		if *gallery != "" {
			if err := os.WriteFile(filepath.Join(*gallery, name+".png"), data, 0o600); err != nil {
				t.Fatal(err)
			}
		}
	}
}

// A fanned card shows only its left edge, and some players see no colour.
func TestEveryCardDiffersInShapeAlongItsEdge(t *testing.T) {
	for _, deck := range []cards.Deck{cards.Standard, cards.Spanish} {
		seen := map[string]cards.Card{}
		for _, c := range deck.Cards(1) {
			f, shape := face(c, small), ""
			for y := range small.height() {
				for x := range small.peek() {
					r, g, b, _ := f.At(x, y).RGBA()
					shape += map[bool]string{true: "#", false: "."}[r+g+b < 2*0xffff]
				}
			}
			if twin, ok := seen[shape]; ok {
				t.Errorf("%v looks like %v", c, twin)
			}
			seen[shape] = c
		}
	}
}

func TestRevealDimsOnlyWhatDoesNotCount(t *testing.T) {
	for hand, wantDim := range map[string]bool{"J♣ Q♦": false, "J♣ 2♦": true} {
		img := decode(t, Reveal("title", []Group{{Label: "Ana", Cards: pile(t, hand)}}, isFigure))
		if got := slices.Max(img.Pix) >= dimmed; got != wantDim {
			t.Errorf("%s: dimmed = %v", hand, got)
		}
	}
}

func TestLegibleNeverLeavesAMissingGlyph(t *testing.T) {
	for name, want := range map[string]string{
		"Zoë": "Zoë", "Zoe\u0308": "Zoë", "Наташа": "Наташа", "🦜 𝓟𝓸𝓵𝓵𝔂 🦜": "Polly", "a\u202eb": "ab",
		"山田": "@handle", "محمد": "@handle", "Ana 山田": "@handle", "🦜": "@handle", "": "@handle",
	} {
		if got := Legible(name, "@handle"); got != want {
			t.Errorf("Legible(%q) = %q, want %q", name, got, want)
		}
	}
}

// BenchmarkHand reports the cost of a hand's picture in durable 1 KB saves.
func BenchmarkHand(b *testing.B) {
	hand, dir, game := sampleHand(b), disk.Dir(b.TempDir()), make([]byte, 1024)
	Hand(hand)
	var drawing, saving time.Duration
	for b.Loop() {
		start := time.Now()
		Hand(hand)
		drawn := time.Now()
		if err := disk.Replace(dir, "game.json", game); err != nil {
			b.Fatal(err)
		}
		drawing, saving = drawing+drawn.Sub(start), saving+time.Since(drawn)
	}
	for name, d := range map[string]time.Duration{"hand": drawing, "save": saving} {
		b.ReportMetric(float64(d.Microseconds())/float64(b.N), "µs/"+name)
	}
	b.ReportMetric(float64(drawing)/float64(saving), "saves/hand")
}
