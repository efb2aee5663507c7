package text_test

import (
	"testing"

	"liarsbot/bot/internal/text"
)

func TestIsBlank(t *testing.T) {
	t.Parallel()
	for _, blank := range []string{"", " \t", "\u200b", "\u0301", "\u115f\u1160\u2800\u3164\uffa0"} {
		if !text.IsBlank(blank) {
			t.Errorf("%q is not blank", blank)
		}
	}
	for _, visible := range []string{"a", "7", ".", "🍷", "\u3164x"} {
		if text.IsBlank(visible) {
			t.Errorf("%q is blank", visible)
		}
	}
}

func TestABlankNameIsReplacedByTheUsername(t *testing.T) {
	t.Parallel()
	wantText(t, text.Person{Name: "*Ana*", Handle: "ana"}.Label(), "*Ana*")
	wantText(t, text.Person{Name: "\u3164", Handle: "ana"}.Label(), "ana")
}

func TestAmongTellsPeopleApart(t *testing.T) {
	t.Parallel()
	other := text.Person{ID: 2, Name: "Ben", Handle: "ben2"}
	cases := map[string]struct{ name, handle, want string }{
		"a name of their own":             {"*Ana*", "ana", `\*Ana\*`},
		"a shared name":                   {"Ben", "ben_1", `Ben (ben\_1)`},
		"a shared name in other capitals": {"BEN", "ben1", "BEN (ben1)"},
		"a shared name and no username":   {"Ben", "", "<@1>"},
		"a username that is a name":       {"\u3164", "ben", "ben"},
		"no name at all":                  {"", "", "<@1>"},
	}
	for name, c := range cases {
		person := text.Person{ID: 1, Name: c.name, Handle: c.handle}
		if got := person.Among([]text.Person{person, other}); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
