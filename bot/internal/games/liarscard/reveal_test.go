package liarscard_test

import (
	"strings"
	"testing"

	"liarsbot/bot/internal/bottest"
)

func TestTheLoserIsNamedWholeInTheText(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana, long := h.User("Ana"), h.User(strings.Repeat("W", 32))
	h.Table("", ana, long)
	h.Run(long, "/liarscard bid 10 low")
	h.Want(h.Press(ana, "Liar!"), long.Name+" loses.", "Ana wins.")
}
