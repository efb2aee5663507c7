package command_test

import (
	"net/http"
	"testing"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/fakediscord"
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

func TestAPrivateButtonPostsAsAnAnswerIfTheChannelRefusesTheBot(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana := h.User("Ana")
	h.Run(ana, "/liarsbot help")

	h.ExpectedRefusals = []int{bottest.MissingPermissions}
	refusal := fakediscord.Refusal{Status: http.StatusForbidden, Code: bottest.MissingPermissions}
	h.Discord.Fail(fakediscord.Fault{Route: "/channels/{channel_id}/messages", Times: 1, Refusal: refusal})
	h.Want(h.Press(ana, "Open a table"), "#games", "[Join]")
}
