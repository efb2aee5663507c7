package locales_test

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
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

func stringLiteral(n ast.Node) string {
	if lit, ok := n.(*ast.BasicLit); ok && lit.Kind == token.STRING {
		s, _ := strconv.Unquote(lit.Value)
		return s
	}
	return ""
}

// walkSource visits every node of the bot's own source.
func walkSource(t *testing.T, visit func(file string, n ast.Node)) {
	t.Helper()
	err := fs.WalkDir(os.DirFS(".."), ".", func(name string, _ fs.DirEntry, err error) error {
		if name == "bottest" {
			return fs.SkipDir
		}
		if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join("..", name), nil, 0)
		if err == nil {
			ast.Inspect(file, func(n ast.Node) bool { visit(name, n); return true })
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

// A key that is put together as the bot runs is checked by the harness, which
// fails any test that logs a fault in a catalogue.
func TestTheCodeAndTheCatalogueAgree(t *testing.T) {
	entries, named := bottest.ReadCatalogue(t, "en"), map[string]bool{}
	isUnder := func(prefix string) bool {
		return slices.ContainsFunc(slices.Collect(maps.Keys(entries)), func(key string) bool { return strings.HasPrefix(key+".", strings.TrimSuffix(prefix, ".")+".") })
	}
	walkSource(t, func(file string, n ast.Node) {
		key := stringLiteral(n)
		if part, rest, _ := strings.Cut(key, "."); rest != "" && part != "" && isUnder(part) && !isUnder(key) {
			t.Errorf("%s: there is no %s", file, key)
		}
		named[strings.TrimSuffix(key, ".")] = true
		call, ok := n.(*ast.CallExpr)
		for i := 0; ok && i < len(call.Args); i++ {
			if entry := entries[stringLiteral(call.Args[i])]; entry != nil {
				given, known := fieldsGiven(call, i)
				if missing := slices.DeleteFunc(entry.Fields(), func(f string) bool { return slices.Contains(given, f) }); known && len(missing) > 0 {
					t.Errorf("%s: %s is not given %v", file, stringLiteral(call.Args[i]), missing)
				}
			}
		}
	})
	for key := range entries {
		// A game's own messages are asked for without its name, and a command's by where they stand.
		_, own, _ := strings.Cut(key, ".")
		if !named[key] && !named[own] && !named[key[:strings.LastIndex(key, ".")]] && !named[strings.Split(own, ".")[0]] && !strings.HasPrefix(own, "command.") && own != "about" {
			t.Errorf("nothing uses %s", key)
		}
	}
}

// fieldsGiven lists the fields that a call passes along with the key in that argument.
func fieldsGiven(call *ast.CallExpr, keyAt int) (given []string, known bool) {
	switch name := types.ExprString(call.Fun); {
	case strings.HasSuffix(name, ".Count"):
		return []string{"Count"}, true
	case name == "text.Key", strings.HasSuffix(name, ".list"), strings.HasSuffix(name, ".ShowDeadline"):
		return nil, false
	}
	for _, arg := range call.Args[keyAt+1:] {
		if _, isVariable := arg.(*ast.Ident); isVariable {
			return nil, false
		}
		ast.Inspect(arg, func(n ast.Node) bool {
			if pair, ok := n.(*ast.KeyValueExpr); ok {
				given = append(given, stringLiteral(pair.Key))
			}
			return true
		})
	}
	return given, true
}

func TestEveryGameHasTheMessagesThatSharedCodeAsksFor(t *testing.T) {
	catalogue, _ := bottest.Catalogue()
	for _, g := range bottest.OfflineWorld(nil).Games {
		p := game.Page{Printer: catalogue.In("en"), Public: game.Public{Info: game.Info{Kind: g.Kind}}}
		for _, key := range []text.Key{"title", "about", "help", "rules", "start", "dms", "button.hand", "refusal.no_game", "refusal.busy"} {
			if words := p.SayForGame(key); strings.HasSuffix(words, string(key)) {
				t.Errorf("there is no %s", words)
			}
		}
	}
}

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

func TestNoSharedPackageNamesAGame(t *testing.T) {
	names := regexp.MustCompile(`(?i)liarscard|liarsshuffle|liar's|/shuffle|^shuffle[./]`)
	walkSource(t, func(file string, n ast.Node) {
		if word := stringLiteral(n); names.MatchString(word) && !strings.HasPrefix(file, "games/") && file != "app/games.go" {
			t.Errorf("%s has %q", file, word)
		}
	})
}
