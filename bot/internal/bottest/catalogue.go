package bottest

import (
	"io/fs"
	"regexp"
	"slices"
	"testing"

	toml "github.com/pelletier/go-toml/v2"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/locales"
)

func Translations() []chat.Locale {
	catalogue, _ := Catalogue()
	return slices.DeleteFunc(slices.Clone(catalogue.Languages()), func(l chat.Locale) bool { return l == "en" })
}

// A CatalogueEntry is a message's plural forms. One without plurals has only "other".
type CatalogueEntry map[string]string

var FieldPattern = regexp.MustCompile(`\{\{\.(\w+)\}\}`)

func (e CatalogueEntry) Fields() (names []string) {
	for _, form := range e {
		for _, m := range FieldPattern.FindAllStringSubmatch(form, -1) {
			names = append(names, m[1])
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

func ReadCatalogue(t *testing.T, language string) map[string]CatalogueEntry {
	t.Helper()
	entries := map[string]CatalogueEntry{}
	var flatten func(prefix string, table map[string]any)
	flatten = func(prefix string, table map[string]any) {
		for name, value := range table {
			if words, ok := value.(string); !ok {
				flatten(prefix+"."+name, value.(map[string]any))
			} else if key := prefix[1:]; table["other"] == nil {
				entries[key+"."+name] = CatalogueEntry{"other": words}
			} else if entries[key] == nil {
				entries[key] = CatalogueEntry{name: words}
			} else {
				entries[key][name] = words
			}
		}
	}
	names, _ := fs.Glob(locales.Files, language+"/*.toml")
	for _, name := range names {
		var file map[string]any
		content, _ := locales.Files.ReadFile(name)
		if err := toml.Unmarshal(content, &file); err != nil {
			t.Fatal(name, err)
		}
		flatten("", file)
	}
	return entries
}
