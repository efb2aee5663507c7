package text

import (
	"strings"

	"github.com/nicksnyder/go-i18n/v2/i18n"
	"github.com/nicksnyder/go-i18n/v2/i18n/template"
)

// Fields holds the strings and numbers that fill a message's template. The field named Count also chooses
// between the message's singular and plural forms.
type Fields map[string]any

// Printer writes messages in one language. Catalogue.In makes a Printer.
type Printer struct {
	localizer *i18n.Localizer
	catalogue *Catalogue
}

// strictParser makes a missing field an error. By default a template would print "<no value>" to the player.
var strictParser = &template.TextParser{Option: "missingkey=error"}

// Say returns a message, filled in from at most one set of fields. If the message is unknown or needs a field
// that was not given, Say logs an error and returns the key, so that a faulty catalogue never stops a game.
func (p Printer) Say(key Key, fields ...Fields) string {
	request := &i18n.LocalizeConfig{MessageID: string(key), TemplateParser: strictParser}
	if len(fields) > 0 {
		request.TemplateData = fields[0]
		request.PluralCount = fields[0]["Count"]
	}

	// Localize also returns an error when it falls back on English or on the general plural form. The message
	// is usable in those cases, so only an empty message counts as a fault.
	message, err := p.localizer.Localize(request)
	if message == "" {
		p.catalogue.log.Error("a catalogue is faulty", "key", key, "error", err)
		return string(key)
	}
	return p.catalogue.mentionCommands(message)
}

// Count returns a message whose only field is Count.
func (p Printer) Count(key Key, n int) string { return p.Say(key, Fields{"Count": n}) }

// Pick returns line n of a message that lists alternatives, one on each line. Lines count from 0, and the
// count starts again after the last line.
func (p Printer) Pick(key Key, n uint64) string {
	lines := strings.Split(p.Say(key), "\n")
	return lines[n%uint64(len(lines))]
}

// InAnyLanguage returns a message's lines from every language. It is for recognising what a player types,
// which need not be in the printer's language.
func (p Printer) InAnyLanguage(key Key) []string {
	var lines []string
	for _, language := range p.catalogue.languages {
		message := p.catalogue.In(language).Say(key)
		lines = append(lines, strings.Split(message, "\n")...)
	}
	return lines
}
