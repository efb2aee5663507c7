package liarscard_test

import (
	"fmt"
	"strings"
	"testing"

	"liarsbot/bot/internal/bottest"
)

func TestMyHandAmongNineEqualLongNamesLosesNothing(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	var users []bottest.User
	for i := range 9 {
		u := h.User(strings.Repeat("*", 32))
		h.Discord.Edit(func() { u.Handle = fmt.Sprint(strings.Repeat("_", 31), i) })
		users = append(users, u)
	}
	h.Table("", users...)
	for i := range 9 {
		h.Run(users[(i+1)%9], fmt.Sprintf("/liarscard bid %d low", i+1))
	}

	h.Want(h.Press(users[0], "My hand"), "Your hand", "**2 Low**", "**9 Low**", "hand.png", "[Leave]")
}
