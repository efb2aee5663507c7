package command_test

import (
	"testing"

	"liarsbot/bot/internal/bottest"
)

func TestNothingPublicRepliesToAPrivateMessage(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Run(ana, "/liarsbot help")
	h.Want(h.Press(ana, "Start a Shuffle"), "#games")
	h.Want(h.Press(ana, "Swear"), "#games")
	h.Want(h.Submit(ana, h.OpenModal(ana, "In my own words"), "Trust me"), "#games")
	h.Want(h.Press(ana, "Open a table"), "#games")
	h.Press(ben, "Join")
	h.Press(ana, "Deal")
	h.Press(ben, "My hand")
	h.Press(ben, "Leave")
	h.Want(h.Press(ben, "Yes, leave"), "#games")
	h.Run(ana, "/liarscard stats")
	h.Want(h.Press(ana, "Share"), "#games")

	seen, _ := h.Discord.Seen(nil)
	isPrivate := map[string]bool{}
	for _, m := range seen {
		isPrivate[m.ID] = m.Only != ""
		if m.Only == "" && isPrivate[m.RepliesTo] {
			t.Errorf("this replies to a private message:\n%s", m.Content)
		}
	}
}
