package localtime

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// letters lose the strokes that normalising leaves on them.
var letters = strings.NewReplacer("_", " ", "’", "'", "‘", "'", "−", "-", "ł", "l", "ø", "o", "đ", "d", "ß", "ss", "ı", "i")

// fold drops letter case, accents and spare spaces.
func fold(text string) string {
	text = strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(text))
	return strings.Join(strings.Fields(letters.Replace(text)), " ")
}

var punctuation = strings.NewReplacer("-", " ", ".", "", "'", "")

// PlaceKey is a place's name as the table has it.
func PlaceKey(name string) string { return fold(punctuation.Replace(fold(name))) }
