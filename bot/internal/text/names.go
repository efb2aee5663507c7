package text

import (
	"slices"
	"strings"
	"unicode"

	"liarsbot/bot/internal/chat"
)

// Person is a user who is to be named in a message.
type Person struct {
	ID chat.ID
	// Name is the display name, which the user chooses freely and which other users may share.
	Name string
	// Handle is the username, which is unique on Discord.
	Handle string
}

// invisibleLetters lists characters that Unicode classes as letters or symbols, but that show as empty space:
// the Hangul fillers and the blank Braille pattern.
const invisibleLetters = "\u115f\u1160\u2800\u3164\uffa0"

// IsBlank reports whether text has no visible character.
func IsBlank(text string) bool {
	return !strings.ContainsFunc(text, isVisible)
}

func isVisible(r rune) bool {
	if strings.ContainsRune(invisibleLetters, r) {
		return false
	}
	return unicode.In(r, unicode.Letter, unicode.Number, unicode.Punct, unicode.Symbol)
}

// Label returns the person's display name, or their username if the display name is blank. It is not escaped.
func (p Person) Label() string {
	if IsBlank(p.Name) {
		return p.Handle
	}
	return p.Name
}

// Among returns the person's name, escaped for a message. If one of the others has the same name, Among adds the
// username, so that readers can tell the two apart. It falls back on a mention when the names are not enough.
// The list of others may include the person.
func (p Person) Among(others []Person) string {
	label := p.Label()
	if label == "" {
		return Mention(p.ID)
	}

	shared := slices.ContainsFunc(others, func(other Person) bool {
		return other.ID != p.ID && strings.EqualFold(other.Label(), label)
	})
	switch {
	case !shared, label == p.Handle:
		return Escape(label)
	case p.Handle == "":
		return Mention(p.ID)
	default:
		return Escape(p.Name) + " (" + Escape(p.Handle) + ")"
	}
}
