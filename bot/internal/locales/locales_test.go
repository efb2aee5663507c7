package locales_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/picture"
	"liarsbot/bot/internal/text"
)

func TestEveryGameHasTheMessagesThatSharedCodeAsksFor(t *testing.T) {
	t.Parallel()
	catalogue, err := bottest.Catalogue()
	if err != nil {
		t.Fatal(err)
	}
	required := []text.Key{
		"title", "about", "help", "pitch", "rules", "start", "dms", "button.hand", "refusal.no_game", "refusal.busy",
	}

	for _, g := range bottest.OfflineWorld(nil).Games {
		page := game.Page{Printer: catalogue.In("en"), Public: game.Public{Info: game.Info{Kind: g.Kind}}}
		for _, key := range required {
			// A missing message is shown as its key.
			if words := page.SayForGame(key); strings.HasSuffix(words, string(key)) {
				t.Errorf("there is no %s", words)
			}
		}
	}
}

// This test leaves out the lengths of commands' descriptions and choices, which the local Discord checks.
func TestEveryLanguageHasTheSameMessages(t *testing.T) {
	t.Parallel()
	english := bottest.ReadCatalogue(t, "en")
	for _, language := range bottest.Translations() {
		t.Run(string(language), func(t *testing.T) {
			t.Parallel()
			translated := bottest.ReadCatalogue(t, string(language))
			for key := range translated {
				if english[key] == nil {
					t.Errorf("English has no %s", key)
				}
			}

			for key := range english {
				wantSameShape(t, key, translated[key], english[key])
				for _, template := range translated[key] {
					wantShortEnough(t, key, template)
					wantDrawable(t, key, template)
				}
			}
		})
	}
}

// commandPattern matches a slash command that a message mentions. Commands have the same names in every language.
var commandPattern = regexp.MustCompile("`/[^`]*`")

// wantSameShape checks that a translation has the same plural forms, fields, commands and lines as the English.
func wantSameShape(t *testing.T, key string, got, english bottest.CatalogueEntry) {
	t.Helper()
	hasSingular := got["one"] != ""
	needsSingular := english["one"] != ""
	if got["other"] == "" || hasSingular != needsSingular || !slices.Equal(got.Fields(), english.Fields()) {
		t.Errorf("%s is %q, where English is %q", key, got, english)
	}

	commands := commandPattern.FindAllString(got["other"], -1)
	englishCommands := commandPattern.FindAllString(english["other"], -1)
	if !slices.Equal(commands, englishCommands) {
		t.Errorf("%s names %q, not %q", key, commands, englishCommands)
	}

	// The messages under text.clock list the ways to say a time, of which each language has its own number.
	sameLineCount := strings.Count(got["other"], "\n") == strings.Count(english["other"], "\n")
	if !sameLineCount && !strings.HasPrefix(key, "text.clock.") {
		t.Errorf("%s has another number of lines", key)
	}
}

// wantShortEnough checks a template against Discord's limit, counting each field as two characters.
func wantShortEnough(t *testing.T, key, template string) {
	t.Helper()
	// Discord allows a form's title and labels this many characters. Buttons are held to the same limit.
	const maxLabel = 45
	limit := chat.MaxContent
	if strings.Contains(key, ".button") || strings.Contains(key, ".modal.") || strings.Contains(key, ".manner.") {
		limit = maxLabel
	}

	filled := bottest.FieldPattern.ReplaceAllString(template, "00")
	if n := utf8.RuneCountInString(filled); n > limit {
		t.Errorf("%s has %d characters", key, n)
	}
}

// wantDrawable checks that the pictures' font has every letter of a template, and Spanish's opening punctuation.
func wantDrawable(t *testing.T, key, template string) {
	t.Helper()
	for _, r := range template {
		character := string(r)
		drawable := true
		switch {
		case unicode.IsLetter(r):
			drawable = picture.Legible(character) == character
		case r == '¿', r == '¡':
			// A label needs a letter to count as legible.
			drawable = picture.Legible("a"+character) != "a"
		}
		if !drawable {
			t.Errorf("pictures cannot draw %c, in %s", r, key)
		}
	}
}

// The local Discord refuses any message that is too long, and a refusal fails the test.
func TestEveryLanguageFitsAFullTableOfTheLongestNames(t *testing.T) {
	t.Parallel()
	for _, language := range bottest.Translations() {
		h := bottest.New(t)
		var users []bottest.User
		for i := range 20 {
			// A name has at most 32 characters, and escaping doubles each of these.
			name := fmt.Sprintf("%s%02d", strings.Repeat("*_", 15), i)
			users = append(users, h.Speaker(name, language))
		}
		h.PlayEverything(users...)
	}
}
