package text

import (
	"fmt"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/unicode/bidi"

	"liarsbot/bot/internal/chat"
)

// markup lists the characters that can start or end markdown, a link, a mention or an emoji's name.
const markup = "\\*_~`|<>#-+[]()@:./"

// Unicode lays out whatever is between these two characters apart from the text around them.
const (
	startIsolate = "\u2068"
	endIsolate   = "\u2069"
)

// Tidy puts a user's text on one line, with single spaces. It removes control characters, including those that
// would change the direction of the surrounding text.
func Tidy(text string) string {
	text = strings.Map(dropControl, text)
	return strings.Join(strings.Fields(text), " ")
}

// dropControl is a mapping for strings.Map that removes control characters. It keeps tabs and line breaks,
// because they separate words.
func dropControl(r rune) rune {
	if unicode.IsSpace(r) {
		return r
	}
	if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
		return -1
	}
	return r
}

// Escape tidies a user's text, and keeps Discord from reading it as markdown, a link or a mention.
func Escape(text string) string {
	var escaped strings.Builder
	for _, r := range Tidy(text) {
		if strings.ContainsRune(markup, r) {
			escaped.WriteByte('\\')
		}
		escaped.WriteRune(r)
	}
	return isolate(escaped.String())
}

// isolate keeps right-to-left text, such as an Arabic name, from reordering the sentence around it.
func isolate(text string) string {
	if strings.ContainsFunc(text, isRightToLeft) {
		return startIsolate + text + endIsolate
	}
	return text
}

func isRightToLeft(r rune) bool {
	properties, _ := bidi.LookupRune(r)
	return properties.Class() == bidi.R || properties.Class() == bidi.AL
}

// Mention returns the markup that Discord shows as a user's name. It pings the user if the message allows pings.
func Mention(id chat.ID) string { return "<@" + id.String() + ">" }

// When returns the markup that Discord shows as a relative time, such as "in 5 minutes".
func When(t time.Time) string { return fmt.Sprintf("<t:%d:R>", t.Unix()) }
