package text

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/bidi"

	"liarsbot/bot/internal/chat"
)

// Person is someone to be named.
type Person struct {
	ID           chat.ID
	Name, Handle string
}

// fillers are letters and symbols that show as nothing.
const fillers = "\u115f\u1160\u2800\u3164\uffa0"

// IsBlank reports whether text shows as nothing.
func IsBlank(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool {
		return unicode.In(r, unicode.L, unicode.N, unicode.P, unicode.S) && !strings.ContainsRune(fillers, r)
	})
}

// Label is a person's name, or their username if the name shows as nothing.
func (p Person) Label() string {
	if IsBlank(p.Name) {
		return p.Handle
	}
	return p.Name
}

// Among names a person so that nobody takes them for one of the others.
func (p Person) Among(others []Person) string {
	twin := slices.ContainsFunc(others, func(o Person) bool { return o.ID != p.ID && strings.EqualFold(o.Label(), p.Label()) })
	switch {
	case p.Label() == "", twin && p.Handle == "":
		return Mention(p.ID)
	case twin && p.Label() != p.Handle:
		return Escape(p.Name) + " (" + Escape(p.Handle) + ")"
	}
	return Escape(p.Label())
}

// isolate keeps text that runs right to left from reordering the sentence around it.
func isolate(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool {
		properties, _ := bidi.LookupRune(r)
		return properties.Class() == bidi.R || properties.Class() == bidi.AL
	}) {
		return "\u2068" + text + "\u2069"
	}
	return text
}
