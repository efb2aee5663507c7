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

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/picture"
)

func translations() []chat.Locale {
	catalogue, _ := testCatalogue()
	return slices.DeleteFunc(slices.Clone(catalogue.Languages()), func(l chat.Locale) bool { return l == "en" })
}

func (h *harness) speaker(name string, locale chat.Locale) user {
	u := h.user(name)
	h.discord.Edit(func() { u.Locale = string(locale) })
	return u
}

var commandPattern = regexp.MustCompile("`/[^`]*`")

// The local Discord checks the lengths of commands' descriptions and choices.
func TestEveryLanguageHasTheSameMessages(t *testing.T) {
	english := readCatalogue(t, "en")
	for _, language := range translations() {
		entries := readCatalogue(t, string(language))
		for key := range entries {
			if english[key] == nil {
				t.Errorf("%s has %s, which English lacks", language, key)
			}
		}
		for key, want := range english {
			got := entries[key]
			if got["other"] == "" || (want["one"] == "") != (got["one"] == "") || !slices.Equal(got.fields(), want.fields()) {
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
				if n := utf8.RuneCountInString(fieldPattern.ReplaceAllString(form, "00")); n > most {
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

// playEverything goes through both games by command, and presses buttons by what they do.
func (h *harness) playEverything(users ...user) {
	ana, ben := users[0], users[1]
	press := func(u user, action string) {
		h.t.Helper()
		var label string
		m, _, _ := h.discord.Newest(h.channel, func(m message) bool {
			for _, c := range m.Controls() {
				if strings.Contains(c.ID, "/"+action) && (m.Only == "" || m.Only == u.ID) {
					label = c.Label
					return true
				}
			}
			return false
		})
		h.pressOn(u, m, label)
	}
	h.run(ana, "/liarsbot help")
	h.run(ana, "/liarscard rules")
	h.run(ana, "/liarscard start stake:1000000")
	for _, u := range users[1:] {
		press(u, "join")
	}
	press(ana, "deal")
	press(ana, "rules")
	h.run(ana, "/liarscard call")
	h.run(ben, "/liarscard bid 2 mid")
	h.run(ben, "/liarscard bid 2 low")
	press(ana, "hand")
	h.pass(4 * time.Minute)
	h.run(ana, "/liarsbot games")
	press(users[2%len(users)], "call")
	press(ben, "review")
	for _, command := range []string{"stats", "leaderboard", "debts", "daily"} {
		h.run(ben, "/liarscard "+command)
	}
	press(ben, "daily/1 Low")

	h.run(ana, "/shuffle rules")
	h.run(ana, "/shuffle draw cards:3")
	h.run(ana, "/shuffle ritual 9 zone:Sao Paulo")
	for card := range 3 {
		if card > 0 {
			h.pass(24 * time.Hour)
			press(ana, "draw")
			press(ben, "convince")
		}
		press(ana, "case/")
		press(ben, "guess/red")
	}
	h.run(ben, "/shuffle stats")
	h.run(ben, "/liarsbot forget")
}

// notWords is what no language translates: commands, links, file names, titles, and the transcript's own notes.
var notWords = regexp.MustCompile("(?m)`[^`]*`|<http[^>]*>|\\w+\\.png|\\(link\\)|Liar's (Card|Shuffle)|Shuffle|in -?\\d\\S*s\\b|^ {0,2}\\S.*$")

func wordsOf(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) })
}

func TestBothGamesInEachLanguage(t *testing.T) {
	for _, language := range translations() {
		t.Run(string(language), func(t *testing.T) {
			h := newHarness(t, stacked("2♥ 3♠ 4♦"))
			h.playEverything(h.speaker("Ana", language), h.speaker("Ben", language))
			h.golden(string(language))
			var own []string
			for _, entry := range readCatalogue(t, string(language)) {
				own = append(own, wordsOf(fieldPattern.ReplaceAllString(entry["one"]+" "+entry["other"], ""))...)
			}
			for _, word := range wordsOf(notWords.ReplaceAllString(h.transcript.String(), "")) {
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
	for _, language := range translations() {
		h := newHarness(t)
		var users []user
		for i := range 20 {
			users = append(users, h.speaker(fmt.Sprintf("%s%02d", strings.Repeat("*_", 15), i), language))
		}
		h.playEverything(users...)
	}
}

func TestATableKeepsItsOpenersLanguageAndRepliesFollowEachPlayers(t *testing.T) {
	h := newHarness(t)
	ana, ben, cleo := h.speaker("Ana", "pt-BR"), h.speaker("Ben", "es-419"), h.speaker("Cleo", "ja")
	h.run(ana, "/liarscard start")
	h.press(ben, "Entrar")
	h.press(cleo, "Entrar")
	h.want(h.press(ana, "Dar as cartas"), "Ana deu 5 cartas", "Sua mão", "Tu mano", "Your hand")
	h.crash()
	h.want(h.press(cleo, "1 Baixa"), "It's not your turn")
	h.want(h.press(ben, "1 Baixa"), "Ben diz **1 Baixa**")
	h.want(h.press(ben, "Minha mão"), "Apuestas: Ben **1 Baja**")
	h.want(h.pass(4*time.Minute), "só mais 1 minuto")
	h.want(fmt.Sprint(h.discord.Commands("")), "es-419:Abrir una mesa", "es-ES:Abrir una mesa", "pt-BR:espanhol")
}
