package text_test

import (
	"testing"
	"time"

	"liarsbot/bot/internal/text"
)

func TestTidyLeavesOneLineWithoutControlCharacters(t *testing.T) {
	t.Parallel()
	cases := map[string]string{
		"\t Long \t John\r\nSilver\t": "Long John Silver",
		"be\all\x00":                  "bell",
		"Ana\u202eneB\u2069":          "AnaneB",
		"\n":                          "",
		// The zero-width joiner holds this emoji together, so it must stay.
		"🏴\u200d☠️": "🏴\u200d☠️",
	}
	for typed, want := range cases {
		wantText(t, text.Tidy(typed), want)
	}
}

func TestEscapeDisarmsMarkup(t *testing.T) {
	t.Parallel()
	cases := map[string]string{
		"José, 2nd!":       "José, 2nd!",
		"**a** _b_ ~~c~~":  `\*\*a\*\* \_b\_ \~\~c\~\~`,
		"||a|| `b`":        "\\|\\|a\\|\\| \\`b\\`",
		"@everyone <@1>":   `\@everyone \<\@1\>`,
		"[a](https://b.c)": `\[a\]\(https\:\/\/b\.c\)`,
		"a\n# b\n- c\n+ d": `a \# b \- c \+ d`,
		`\*`:               `\\\*`,
	}
	for typed, want := range cases {
		wantText(t, text.Escape(typed), want)
	}
}

func TestEscapeIsolatesRightToLeftText(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"שרה", "علي"} {
		wantText(t, text.Escape(name), "\u2068"+name+"\u2069")
		// A user cannot end the isolation early by typing the closing character.
		wantText(t, text.Escape("\u2069"+name), "\u2068"+name+"\u2069")
	}
}

func TestMentionsAndTimesUseDiscordsMarkup(t *testing.T) {
	t.Parallel()
	wantText(t, text.Mention(42), "<@42>")
	wantText(t, text.When(time.Unix(1800000000, 999)), "<t:1800000000:R>")
}
