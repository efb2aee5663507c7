package locales_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"liarsbot/bot/internal/bottest"
)

// stringLiteral returns the value of a node that is a string literal, and "" for any other node.
func stringLiteral(n ast.Node) string {
	literal, ok := n.(*ast.BasicLit)
	if !ok || literal.Kind != token.STRING {
		return ""
	}
	value, _ := strconv.Unquote(literal.Value)
	return value
}

// walkSource visits every syntax node under bot/internal, except in the tests and their harness.
func walkSource(t *testing.T, visit func(file string, n ast.Node)) {
	t.Helper()
	err := fs.WalkDir(os.DirFS(".."), ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if name == "bottest" {
			return fs.SkipDir
		}
		if !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			return nil
		}

		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join("..", name), nil, 0)
		if err != nil {
			return err
		}
		for n := range ast.Preorder(file) {
			visit(name, n)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

// This test cannot see a key that the bot puts together as it runs. The harness covers such keys, by failing any
// test in which the bot asks for a missing message.
func TestEveryKeyInTheCodeIsInTheCatalogue(t *testing.T) {
	t.Parallel()
	// The code may name a whole key or only its beginning, so for a.b.c this set has a, a.b and a.b.c.
	known := map[string]bool{}
	for key := range bottest.ReadCatalogue(t, "en") {
		parts := strings.Split(key, ".")
		for i := range parts {
			known[strings.Join(parts[:i+1], ".")] = true
		}
	}

	walkSource(t, func(file string, n ast.Node) {
		literal := stringLiteral(n)
		firstPart, rest, _ := strings.Cut(literal, ".")
		looksLikeAKey := known[firstPart] && rest != ""
		if looksLikeAKey && !known[strings.TrimSuffix(literal, ".")] {
			t.Errorf("%s: there is no %s", file, literal)
		}
	})
}

func TestEveryMessageIsGivenItsFields(t *testing.T) {
	t.Parallel()
	entries := bottest.ReadCatalogue(t, "en")
	walkSource(t, func(file string, n ast.Node) {
		call, ok := n.(*ast.CallExpr)
		if !ok {
			return
		}
		for i, arg := range call.Args {
			key := stringLiteral(arg)
			if entries[key] == nil {
				continue
			}
			given, known := fieldsGiven(call, i)
			for _, field := range entries[key].Fields() {
				if known && !slices.Contains(given, field) {
					t.Errorf("%s: %s is not given %s", file, key, field)
				}
			}
		}
	})
}

// fieldsGiven lists the fields that a call passes along with the key in argument number keyAt.
// The result known is false if the call's own text does not show the fields.
func fieldsGiven(call *ast.CallExpr, keyAt int) (given []string, known bool) {
	function := types.ExprString(call.Fun)
	if strings.HasSuffix(function, ".Count") {
		return []string{"Count"}, true
	}
	// A conversion passes no fields, and these two methods add the fields themselves.
	if function == "text.Key" || strings.HasSuffix(function, ".list") || strings.HasSuffix(function, ".ShowDeadline") {
		return nil, false
	}

	for _, arg := range call.Args[keyAt+1:] {
		if _, isVariable := arg.(*ast.Ident); isVariable {
			return nil, false
		}
		for n := range ast.Preorder(arg) {
			if pair, ok := n.(*ast.KeyValueExpr); ok {
				given = append(given, stringLiteral(pair.Key))
			}
		}
	}
	return given, true
}

func TestEveryMessageIsUsed(t *testing.T) {
	t.Parallel()
	inCode := map[string]bool{}
	walkSource(t, func(_ string, n ast.Node) {
		inCode[strings.TrimSuffix(stringLiteral(n), ".")] = true
	})

	for key := range bottest.ReadCatalogue(t, "en") {
		// Shared code asks for a game's message without the game's name, which is the key's first part.
		_, withoutGame, _ := strings.Cut(key, ".")
		// The keys that describe commands are made from the commands' names.
		if withoutGame == "about" || strings.HasPrefix(withoutGame, "command.") {
			continue
		}

		// Code may also name a group of messages, and add the last part of the key as it runs.
		group := key[:strings.LastIndex(key, ".")]
		groupWithoutGame, _, _ := strings.Cut(withoutGame, ".")
		if !inCode[key] && !inCode[withoutGame] && !inCode[group] && !inCode[groupWithoutGame] {
			t.Errorf("nothing uses %s", key)
		}
	}
}

func TestNoSharedPackageNamesAGame(t *testing.T) {
	t.Parallel()
	gameName := regexp.MustCompile(`(?i)liarscard|liarsshuffle|liar's|/shuffle|^shuffle[./]`)
	walkSource(t, func(file string, n ast.Node) {
		if strings.HasPrefix(file, "games/") || file == "app/games.go" {
			return
		}
		if literal := stringLiteral(n); gameName.MatchString(literal) {
			t.Errorf("%s has %q", file, literal)
		}
	})
}
