// Package text turns keys into a language's words, and keeps users' text from
// being read as anything else.
package text

import (
	"fmt"
	"io/fs"
	"log/slog"
	"path"
	"strings"

	"github.com/nicksnyder/go-i18n/v2/i18n"
	"github.com/nicksnyder/go-i18n/v2/i18n/template"
	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/language"

	"liarsbot/bot/internal/chat"
)

// Key names a message. Its first part is the catalogue's file.
type Key string

// Fields fill a message's template, with strings and numbers. Count also
// chooses the plural form.
type Fields map[string]any

// Catalogue is every language's messages.
type Catalogue struct {
	bundle *i18n.Bundle
	log    *slog.Logger
}

// Load reads the files named LANGUAGE/PART.toml.
func Load(log *slog.Logger, folders ...fs.FS) (*Catalogue, error) {
	bundle := i18n.NewBundle(language.English)
	bundle.RegisterUnmarshalFunc("toml", toml.Unmarshal)
	for _, folder := range folders {
		names, _ := fs.Glob(folder, "*/*.toml") // the pattern is a valid one
		for _, name := range names {
			content, err := fs.ReadFile(folder, name)
			if err == nil {
				_, err = bundle.ParseMessageFileBytes(content, path.Dir(name)+".toml")
			}
			if err != nil {
				return nil, fmt.Errorf("catalogue %s: %w", name, err)
			}
		}
	}
	return &Catalogue{bundle, log}, nil
}

// Printer writes in one language.
type Printer struct {
	localizer *i18n.Localizer
	log       *slog.Logger
}

// In returns the printer for the nearest language that there is, or English.
func (c *Catalogue) In(locale chat.Locale) Printer {
	return Printer{i18n.NewLocalizer(c.bundle, string(locale)), c.log}
}

var strict = &template.TextParser{Option: "missingkey=error"}

// Say returns a message. A fault in the catalogue is logged, and stops no game.
func (p Printer) Say(key Key, fields ...Fields) string {
	cfg := &i18n.LocalizeConfig{MessageID: string(key), TemplateParser: strict}
	if len(fields) > 0 {
		cfg.TemplateData, cfg.PluralCount = fields[0], fields[0]["Count"]
	}
	message, err := p.localizer.Localize(cfg)
	if err != nil {
		p.log.Error("a catalogue is faulty", "key", key, "error", err)
		return string(key)
	}
	return message
}

// Count returns a message whose only field is Count.
func (p Printer) Count(key Key, n int) string { return p.Say(key, Fields{"Count": n}) }

// Pick returns one of a message's lines, taking them in turn as n rises.
func (p Printer) Pick(key Key, n uint64) string {
	lines := strings.Split(p.Say(key), "\n")
	return lines[n%uint64(len(lines))]
}
