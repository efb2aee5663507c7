package delivery_test

import (
	"fmt"
	"strings"
	"testing"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/fakediscord"
)

func TestALongPostGoesOnFromThePartThatWasReached(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	h.Enter(h.Discord.AddPrivateChannel(fakediscord.GroupDM, "group"))
	var users []bottest.User
	for i := range 20 {
		u := h.User(strings.Repeat("*", 32))
		h.Discord.Edit(func() { u.Installed, u.Handle = true, fmt.Sprint(strings.Repeat("_", 30), i) })
		users = append(users, u)
	}
	h.Table("", users...)
	h.Run(users[1], "/liarscard bid 1 low")

	// Each interaction can now send only its first answer.
	h.Discord.Fail(fakediscord.Fault{Route: "/webhooks", Times: 99, Refusal: fakediscord.BanPage})
	h.Run(users[2], "/liarscard call")
	h.Press(users[0], "Rules")
	for presses := 0; !h.Offers("Rematch"); presses++ {
		if presses == 10 {
			t.Fatal("the ending never came")
		}
		h.Press(users[0], "Continue")
	}
}
