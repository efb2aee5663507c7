package localtime

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// plainForms replaces the characters that Unicode normalisation does not make plain.
var plainForms = strings.NewReplacer(
	"_", " ",
	"’", "'",
	"‘", "'",
	"−", "-",
	"ł", "l",
	"ø", "o",
	"đ", "d",
	"ß", "ss",
	"ı", "i",
)

// fold puts text in lower case, without accents or spare spaces, so that different
// ways of typing a name compare as equal.
func fold(text string) string {
	// Normalising splits each accent off its letter, as a mark that can then be dropped.
	text = norm.NFKD.String(text)
	text = strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, text)
	return tidySpaces(plainForms.Replace(text))
}

// tidySpaces trims text, and leaves a single space between its words.
func tidySpaces(text string) string { return strings.Join(strings.Fields(text), " ") }

var dropPunctuation = strings.NewReplacer(
	"-", " ", ",", " ", "/", " ", "(", " ", ")", " ", "|", " ",
	".", "", "'", "", "`", "", `"`, "",
)

// PlaceKey returns a name in the form that the table of places is searched by: in
// lower case, without accents or punctuation, and with "st" for "saint".
func PlaceKey(name string) string {
	words := strings.Fields(dropPunctuation.Replace(fold(name)))
	for i, word := range words {
		if word == "saint" {
			words[i] = "st"
		}
	}
	return strings.Join(words, " ")
}
