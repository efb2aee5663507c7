package bottest

import (
	"strings"
	"testing"

	"liarsbot/bot/internal/fakediscord"
)

func TestFindSecret(t *testing.T) {
	t.Parallel()
	secret := strings.Repeat("0f", 32)
	cases := map[string]string{
		"msg=interaction id=1152921504665567232": "",
		"almost=" + secret[1:] + " next=1":       "",
		"secret=" + secret + " next=1":           secret,
		"hand=10♠":                               "♠",
		"hand=Rey🪵":                              "🪵",
		"url=/webhooks/1/interaction-secret-7":   "interaction-secret",
		"header=Bot " + fakediscord.Token:        fakediscord.Token,
	}
	for log, want := range cases {
		if got := findSecret(log); got != want {
			t.Errorf("found %q in %q, want %q", got, log, want)
		}
	}
}
