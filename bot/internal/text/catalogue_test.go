package text_test

import (
	"log/slog"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/text"
)

// sampleFiles is a small catalogue. Only English has every message.
var sampleFiles = fstest.MapFS{
	"en/ship.toml": {Data: []byte(`
		[ship]
		name = "ship"
		rum = "rum"
		plank = "plank"
		hail = "Ahoy, {{.Name}}"
		cries = "Arr\nAvast\nAye"
		coins.one = "{{.Count}} coin"
		coins.other = "{{.Count}} coins"
	`)},
	"en/port.toml":    {Data: []byte(`port.name = "port"`)},
	"es/ship.toml":    {Data: []byte("[ship]\nname = 'barco'\nrum = 'rum'\ncries = 'Olé'")},
	"pt-BR/ship.toml": {Data: []byte("[ship]\nname = 'navio'\ncries = 'Oba'")},
}

// loadSample returns the catalogue of sampleFiles, and the log to which the catalogue reports faults.
func loadSample(t *testing.T) (*text.Catalogue, *strings.Builder) {
	t.Helper()
	log := new(strings.Builder)
	catalogue, err := text.Load(slog.New(slog.NewTextHandler(log, nil)), sampleFiles)
	if err != nil {
		t.Fatal(err)
	}
	return catalogue, log
}

func wantText(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestLoadMergesFoldersAndListsEachLanguageOnce(t *testing.T) {
	t.Parallel()
	extra := fstest.MapFS{"de/ship.toml": {Data: []byte(`ship.name = "Schiff"`)}}
	catalogue, err := text.Load(slog.New(slog.DiscardHandler), sampleFiles, extra)
	if err != nil {
		t.Fatal(err)
	}

	want := []chat.Locale{"de", "en", "es", "pt-BR"}
	if got := catalogue.Languages(); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	wantText(t, catalogue.In("de").Say("ship.name"), "Schiff")
	wantText(t, catalogue.In("").Say("port.name"), "port")
}

func TestLoadNamesAMalformedFile(t *testing.T) {
	t.Parallel()
	malformed := fstest.MapFS{"es/port.toml": {Data: []byte("[port")}}
	_, err := text.Load(slog.New(slog.DiscardHandler), sampleFiles, malformed)
	if err == nil || !strings.Contains(err.Error(), "es/port.toml") {
		t.Errorf("got %v", err)
	}
}

func TestALocaleIsServedByTheNearestLanguage(t *testing.T) {
	t.Parallel()
	catalogue, _ := loadSample(t)
	cases := []struct {
		locale, language chat.Locale
		ship             string
	}{
		{"pt-BR", "pt-BR", "navio"},
		{"es", "es", "barco"},
		{"es-419", "es", "barco"},
		{"en", "", "ship"},
		{"en-GB", "", "ship"},
		{"ja", "", "ship"},
		{"", "", "ship"},
	}
	for _, c := range cases {
		if got := catalogue.Language(c.locale); got != c.language {
			t.Errorf("%q is served by %q, want %q", c.locale, got, c.language)
		}
		wantText(t, catalogue.In(c.locale).Say("ship.name"), c.ship)
	}
}

func TestWordsListsOnlyTheLocalesThatDifferFromEnglish(t *testing.T) {
	t.Parallel()
	catalogue, _ := loadSample(t)
	cases := map[text.Key]chat.Words{
		"ship.name": {
			English: "ship",
			Others:  map[chat.Locale]string{"es-419": "barco", "es-ES": "barco", "pt-BR": "navio"},
		},
		"ship.rum": {English: "rum", Others: map[chat.Locale]string{}},
	}
	for key, want := range cases {
		if diff := cmp.Diff(want, catalogue.Words(key)); diff != "" {
			t.Errorf("%s differs (-want +got):\n%s", key, diff)
		}
	}
}
