package liarscard_test

import (
	"testing"

	"liarsbot/bot/internal/bottest"
)

func TestOptionsThatDoNotCombineAreRefused(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana := h.User("Ana")

	reasonByOptions := map[string]string{
		"rounds:3 format:match": "use `lives`",
		"lives:2":               "`format:match`",
		"lives:6 format:match":  "1 to 5",
	}
	for options, reason := range reasonByOptions {
		h.Want(h.Run(ana, "/liarscard start "+options), "only Ana", reason)
	}
}
