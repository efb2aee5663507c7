package bot

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"
	"unicode/utf8"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/picture"
)

var commandPattern = regexp.MustCompile("`/[^`]*`")

// The local Discord checks the lengths of commands' descriptions and choices.
func TestEveryLanguageHasTheSameMessages(t *testing.T) {
	english := bottest.ReadCatalogue(t, "en")
	for _, language := range bottest.Translations() {
		entries := bottest.ReadCatalogue(t, string(language))
		for key := range entries {
			if english[key] == nil {
				t.Errorf("%s has %s, which English lacks", language, key)
			}
		}
		for key, want := range english {
			got := entries[key]
			if got["other"] == "" || (want["one"] == "") != (got["one"] == "") || !slices.Equal(got.Fields(), want.Fields()) {
				t.Errorf("%s %s is %q, where English is %q", language, key, got, want)
			}
			if a, b := commandPattern.FindAllString(got["other"], -1), commandPattern.FindAllString(want["other"], -1); !slices.Equal(a, b) {
				t.Errorf("%s %s names %q, not %q", language, key, a, b)
			}
			if strings.Count(got["other"], "\n") != strings.Count(want["other"], "\n") && !strings.HasPrefix(key, "text.clock.") {
				t.Errorf("%s %s has another number of lines", language, key)
			}
			for form := range maps.Values(got) {
				most := chat.MaxContent
				if strings.Contains(key, ".button") || strings.Contains(key, ".modal.") || strings.Contains(key, ".manner.") {
					most = 45
				}
				if n := utf8.RuneCountInString(bottest.FieldPattern.ReplaceAllString(form, "00")); n > most {
					t.Errorf("%s %s has %d characters", language, key, n)
				}
				for _, r := range form {
					if unicode.IsLetter(r) && picture.Legible(string(r)) != string(r) || strings.ContainsRune("¿¡", r) && picture.Legible("a"+string(r)) == "a" {
						t.Errorf("pictures cannot draw %c, in %s %s", r, language, key)
					}
				}
			}
		}
	}
}

// notWords is what no language translates: commands, links, file names, titles, and the transcript's own notes.
var notWords = regexp.MustCompile("(?m)`[^`]*`|<http[^>]*>|\\w+\\.png|\\(link\\)|Liar's (Card|Shuffle)|Shuffle|in -?\\d\\S*s\\b|^ {0,2}\\S.*$")

func wordsOf(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) })
}

func TestBothGamesInEachLanguage(t *testing.T) {
	for _, language := range bottest.Translations() {
		t.Run(string(language), func(t *testing.T) {
			h := bottest.New(t, bottest.Stacked("2♥ 3♠ 4♦"))
			h.PlayEverything(h.Speaker("Ana", language), h.Speaker("Ben", language))
			h.Golden(string(language))
			var own []string
			for _, entry := range bottest.ReadCatalogue(t, string(language)) {
				own = append(own, wordsOf(bottest.FieldPattern.ReplaceAllString(entry["one"]+" "+entry["other"], ""))...)
			}
			for _, word := range wordsOf(notWords.ReplaceAllString(h.Transcript.String(), "")) {
				isOwn := slices.Contains(own, word) || slices.Contains([]string{"ana", "ben", "games", "t", "f"}, word)
				if !isOwn || slices.Contains([]string{"the", "you", "your", "and", "is", "of", "to"}, word) {
					t.Errorf("%q is not %s", word, language)
				}
			}
		})
	}
}

// The local Discord refuses whatever is too long.
func TestEveryLanguageFitsAFullTableOfTheLongestNames(t *testing.T) {
	for _, language := range bottest.Translations() {
		h := bottest.New(t)
		var users []bottest.User
		for i := range 20 {
			users = append(users, h.Speaker(fmt.Sprintf("%s%02d", strings.Repeat("*_", 15), i), language))
		}
		h.PlayEverything(users...)
	}
}

func TestATableKeepsItsOpenersLanguageAndRepliesFollowEachPlayers(t *testing.T) {
	h := bottest.New(t)
	ana, ben, cleo := h.Speaker("Ana", "pt-BR"), h.Speaker("Ben", "es-419"), h.Speaker("Cleo", "ja")
	h.Run(ana, "/liarscard start")
	h.Press(ben, "Entrar")
	h.Press(cleo, "Entrar")
	h.Want(h.Press(ana, "Dar as cartas"), "Ana deu 5 cartas", "Sua mão", "Tu mano", "Your hand")
	h.Crash()
	h.Want(h.Press(cleo, "1 Baixa"), "It's not your turn")
	h.Want(h.Press(ben, "1 Baixa"), "Ben diz **1 Baixa**")
	h.Want(h.Press(ben, "Minha mão"), "Apuestas: Ben **1 Baja**")
	h.Want(h.Pass(4*time.Minute), "só mais 1 minuto")
	h.Want(fmt.Sprint(h.Discord.Commands("")), "es-419:Abrir una mesa", "es-ES:Abrir una mesa", "pt-BR:espanhol")
}
