package delivery_test

import (
	"testing"

	"liarsbot/bot/internal/bottest"
)

func TestAPrivateThreadThatHasTheBotIsLikeAnyChannel(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	h.Enter(bottest.AnswerOnlyVenues["private thread"](h.Discord, h.Guild))
	h.Discord.Edit(func() { h.Channel.Joined = true })
	h.Want(h.Table("", h.User("Ana"), h.User("Ben")), "Time runs out", "DM to Ana")
}
