package text_test

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/text"
)

func TestFitPacksLinesIntoFewMessages(t *testing.T) {
	t.Parallel()
	// Each message has room for ten characters, counting a line break after every line.
	const spare = chat.MaxContent - 10
	cases := map[string]struct{ lines, want []string }{
		"no lines":             {nil, nil},
		"an exact fit":         {[]string{"abcd", "efgh"}, []string{"abcd\nefgh"}},
		"one character over":   {[]string{"abcd", "efghi", "jkl"}, []string{"abcd", "efghi\njkl"}},
		"an accent counts one": {[]string{"éééé", "éééé"}, []string{"éééé\néééé"}},
		"an emoji counts two":  {[]string{"🍷🍷", "🍷🍷a"}, []string{"🍷🍷", "🍷🍷a"}},
		"a long line":          {[]string{"abc def ghi jkl mno"}, []string{"abc def", "ghi jkl", "mno"}},
		"a long word":          {[]string{"abcdefghijkl"}, []string{"abcdefghi", "jkl"}},
		"a list":               {[]string{"ab, cd ef gh"}, []string{"ab,", "cd ef gh"}},
		"escaped characters":   {[]string{`\*\*\*\*\*\*`}, []string{`\*\*\*\*`, `\*\*`}},
		"a run of emoji":       {[]string{"🍷🍷🍷🍷🍷"}, []string{"🍷🍷🍷🍷", "🍷"}},
	}
	for name, c := range cases {
		if got := text.Fit(c.lines, spare); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestFitKeepsEveryWordWithinDiscordsLimit(t *testing.T) {
	t.Parallel()
	line := strings.Repeat("Zoë🍷, ", 1000)
	messages := text.Fit([]string{line}, 0)

	for _, message := range messages {
		if units := len(utf16.Encode([]rune(message))); units > chat.MaxContent {
			t.Errorf("a message has %d UTF-16 units", units)
		}
	}
	if !slices.Equal(strings.Fields(strings.Join(messages, " ")), strings.Fields(line)) {
		t.Error("words were lost or cut")
	}
}

func TestShortenCutsOnlyWhatIsTooLong(t *testing.T) {
	t.Parallel()
	for long, want := range map[string]string{"abcd": "abcd", "abcde": "abc…", "🍷🍷": "🍷🍷", "🍷🍷a": "🍷…"} {
		if got := text.Shorten(long, 4); got != want {
			t.Errorf("%q became %q, want %q", long, got, want)
		}
	}
}
