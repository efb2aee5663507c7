package liarscard_test

import (
	"testing"

	"liarsbot/bot/internal/bottest"
)

func TestOptionsThatDoNotCombineAreRefused(t *testing.T) {
	h := bottest.New(t)
	ana := h.User("Ana")
	for options, reason := range map[string]string{"rounds:3 format:match": "use `lives`", "lives:2": "`format:match`", "lives:6 format:match": "1 to 5"} {
		h.Want(h.Run(ana, "/liarscard start "+options), "only Ana", reason)
	}
}
