package bottest

import (
	"io/fs"
	"log/slog"
	"regexp"
	"slices"
	"sync"
	"testing"

	"github.com/pelletier/go-toml/v2"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/locales"
	"liarsbot/bot/internal/text"
)

// Catalogue returns the messages of every game in OfflineWorld. Using a faulty message causes a panic.
var Catalogue = sync.OnceValues(func() (*text.Catalogue, error) {
	return text.Load(slog.New(slog.NewTextHandler(panicWriter{}, nil)), OfflineWorld(nil).Locales...)
})

// releasedCatalogue returns the messages that the real bot has. Every harness shares them, because reading the
// files takes longer than most tests do.
var releasedCatalogue = sync.OnceValues(func() (*text.Catalogue, error) {
	return text.Load(slog.New(slog.DiscardHandler), locales.Files)
})

// panicWriter panics with any line that is written to it.
type panicWriter struct{}

func (panicWriter) Write(line []byte) (int, error) { panic(string(line)) }

// Translations lists every language but English.
func Translations() []chat.Locale {
	catalogue, err := Catalogue()
	if err != nil {
		panic(err)
	}
	languages := slices.Clone(catalogue.Languages())
	return slices.DeleteFunc(languages, func(language chat.Locale) bool { return language == "en" })
}

// A CatalogueEntry holds a message's templates by plural form, such as "one" and "other".
// A message with no plural forms has only "other".
type CatalogueEntry map[string]string

// FieldPattern captures the name of a field in a message's template.
var FieldPattern = regexp.MustCompile(`\{\{\.(\w+)\}\}`)

// Fields lists, in alphabetical order, the fields that any of the message's forms uses.
func (e CatalogueEntry) Fields() []string {
	var names []string
	for _, template := range e {
		for _, match := range FieldPattern.FindAllStringSubmatch(template, -1) {
			names = append(names, match[1])
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// ReadCatalogue returns one language's messages by key, as its files have them.
func ReadCatalogue(t *testing.T, language string) map[string]CatalogueEntry {
	t.Helper()
	names, err := fs.Glob(locales.Files, language+"/*.toml")
	if err != nil {
		t.Fatal(err)
	}

	entries := map[string]CatalogueEntry{}
	for _, name := range names {
		content, err := locales.Files.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		var file map[string]any
		if err := toml.Unmarshal(content, &file); err != nil {
			t.Fatal(name, err)
		}
		for key, value := range file {
			addEntries(entries, key, value)
		}
	}
	return entries
}

// addEntries adds the messages in one TOML value. The value is a template, a table of plural forms, or a table
// of further values.
func addEntries(entries map[string]CatalogueEntry, key string, value any) {
	if template, ok := value.(string); ok {
		entries[key] = CatalogueEntry{"other": template}
		return
	}

	table := value.(map[string]any)
	_, hasPluralForms := table["other"]
	if hasPluralForms {
		entries[key] = CatalogueEntry{}
	}
	for name, inner := range table {
		template, isTemplate := inner.(string)
		if hasPluralForms && isTemplate {
			entries[key][name] = template
		} else {
			addEntries(entries, key+"."+name, inner)
		}
	}
}
