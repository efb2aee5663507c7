// Package text produces the words that players read. It looks up messages in each language, and it escapes
// what users have typed, so that Discord cannot read their text as markdown, a link or a mention.
package text

import (
	"fmt"
	"io/fs"
	"log/slog"
	"path"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/nicksnyder/go-i18n/v2/i18n"
	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/language"

	"liarsbot/bot/internal/chat"
)

// Key names a message, such as "text.days". The part before the first dot names the file that holds the message.
type Key string

// Catalogue holds every language's messages.
type Catalogue struct {
	log *slog.Logger
	// languages lists the names of the folders that were read, in alphabetical order.
	languages []chat.Locale
	// localizers has an entry for each value that Language can return.
	localizers map[chat.Locale]*i18n.Localizer
	// commandIDs is nil until the commands have been registered with Discord.
	commandIDs atomic.Pointer[map[string]chat.ID]
}

// Load reads the files named LANGUAGE/PART.toml in each folder. Faults that show only when a message is used,
// such as a missing field, are reported to log at that time.
func Load(log *slog.Logger, folders ...fs.FS) (*Catalogue, error) {
	bundle := i18n.NewBundle(language.English)
	bundle.RegisterUnmarshalFunc("toml", toml.Unmarshal)

	var languages []chat.Locale
	for _, folder := range folders {
		// Glob fails only if its pattern is malformed.
		names, _ := fs.Glob(folder, "*/*.toml")
		for _, name := range names {
			if err := addFile(bundle, folder, name); err != nil {
				return nil, fmt.Errorf("catalogue %s: %w", name, err)
			}
			languages = append(languages, chat.Locale(path.Dir(name)))
		}
	}
	slices.Sort(languages)

	c := &Catalogue{
		log:        log,
		languages:  slices.Compact(languages),
		localizers: map[chat.Locale]*i18n.Localizer{"": i18n.NewLocalizer(bundle)},
	}
	for _, name := range c.languages {
		c.localizers[c.Language(name)] = i18n.NewLocalizer(bundle, string(name))
	}
	return c, nil
}

// addFile adds the messages in one file to the bundle.
func addFile(bundle *i18n.Bundle, folder fs.FS, name string) error {
	content, err := fs.ReadFile(folder, name)
	if err != nil {
		return err
	}
	// go-i18n takes the language from the file's name, whereas our files have the language as their folder.
	_, err = bundle.ParseMessageFileBytes(content, path.Dir(name)+".toml")
	return err
}

// WithLog returns a catalogue that shares these messages, and reports their faults to another log.
func (c *Catalogue) WithLog(log *slog.Logger) *Catalogue {
	return &Catalogue{log: log, languages: c.languages, localizers: c.localizers}
}

// Languages lists the catalogue's languages in alphabetical order. English is among them, as "en".
func (c *Catalogue) Languages() []chat.Locale { return c.languages }

// Language returns the catalogue's language for one of Discord's locales: "es" for "es-ES", for example.
// It returns "" for English, and for any locale that has no translation.
func (c *Catalogue) Language(locale chat.Locale) chat.Locale {
	withoutRegion, _, _ := strings.Cut(string(locale), "-")
	for _, candidate := range []chat.Locale{locale, chat.Locale(withoutRegion)} {
		i := slices.Index(c.languages, candidate)
		if i >= 0 && candidate != "en" {
			// Games keep the result, so they share the catalogue's string instead of each holding a copy.
			return c.languages[i]
		}
	}
	return ""
}

// In returns a printer for the locale's language, or for English if the locale has no translation.
func (c *Catalogue) In(locale chat.Locale) Printer {
	return Printer{localizer: c.localizers[c.Language(locale)], catalogue: c}
}

// Words returns a message in English, and in each of Discord's locales where the message differs from the English.
// Discord takes the descriptions of commands in this form.
func (c *Catalogue) Words(key Key) chat.Words {
	words := chat.Words{English: c.In("").Say(key), Others: map[chat.Locale]string{}}
	for _, locale := range chat.Locales {
		if c.Language(locale) == "" {
			continue
		}
		translation := c.In(locale).Say(key)
		if translation != words.English {
			words.Others[locale] = translation
		}
	}
	return words
}
