// Package text turns keys into a language's words, and keeps users' text from
// being read as anything else.
package text

import (
	"fmt"
	"io/fs"
	"log/slog"
	"path"
	"slices"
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
	bundle    *i18n.Bundle
	log       *slog.Logger
	languages []chat.Locale // the folders
}

// Load reads the files named LANGUAGE/PART.toml.
func Load(log *slog.Logger, folders ...fs.FS) (*Catalogue, error) {
	bundle := i18n.NewBundle(language.English)
	bundle.RegisterUnmarshalFunc("toml", toml.Unmarshal)
	var languages []chat.Locale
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
			languages = append(languages, chat.Locale(path.Dir(name)))
		}
	}
	return &Catalogue{bundle, log, slices.Compact(slices.Sorted(slices.Values(languages)))}, nil
}

// Languages lists the catalogue's languages.
func (c *Catalogue) Languages() []chat.Locale { return c.languages }

// Language returns the one that serves a locale. English is the empty one.
func (c *Catalogue) Language(locale chat.Locale) chat.Locale {
	base, _, _ := strings.Cut(string(locale), "-")
	for _, l := range []chat.Locale{locale, chat.Locale(base)} {
		if l != "en" && slices.Contains(c.languages, l) {
			return c.languages[slices.Index(c.languages, l)]
		}
	}
	return ""
}

// Words returns a message in every locale that Discord has a name for.
func (c *Catalogue) Words(key Key) chat.Words {
	w := chat.Words{English: c.In("").Say(key), Others: map[chat.Locale]string{}}
	for _, locale := range chat.Locales {
		if words := c.In(locale).Say(key); words != w.English {
			w.Others[locale] = words
		}
	}
	return w
}

// Printer writes in one language.
type Printer struct {
	localizer *i18n.Localizer
	catalogue *Catalogue
}

// In returns the printer for the nearest language that there is, or English.
func (c *Catalogue) In(locale chat.Locale) Printer {
	return Printer{i18n.NewLocalizer(c.bundle, string(c.Language(locale))), c}
}

var strict = &template.TextParser{Option: "missingkey=error"}

// Say returns a message. A fault in the catalogue is logged, and stops no game.
func (p Printer) Say(key Key, fields ...Fields) string {
	cfg := &i18n.LocalizeConfig{MessageID: string(key), TemplateParser: strict}
	if len(fields) > 0 {
		cfg.TemplateData, cfg.PluralCount = fields[0], fields[0]["Count"]
	}
	message, err := p.localizer.Localize(cfg)
	if message == "" { // otherwise it has fallen back on English, or on the usual plural
		p.catalogue.log.Error("a catalogue is faulty", "key", key, "error", err)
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

// InAnyLanguage lists a message's lines in all the languages, for reading what a player types.
func (p Printer) InAnyLanguage(key Key) (lines []string) {
	for _, l := range p.catalogue.languages {
		lines = append(lines, strings.Split(p.catalogue.In(l).Say(key), "\n")...)
	}
	return lines
}
