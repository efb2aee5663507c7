package discord

import (
	"testing"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/fakediscord"
)

func TestABanPausesOnlyItsOwnKindOfCall(t *testing.T) {
	t.Parallel()
	refusals := map[string]fakediscord.Refusal{"page": fakediscord.BanPage, "JSON": fakediscord.BanJSON}
	for name, ban := range refusals {
		for _, banned := range []callKind{firstAnswers, webhookCalls, ownCalls} {
			t.Run(name+" for "+string(banned), func(t *testing.T) {
				t.Parallel()
				r := newRig(t, fakediscord.Options{}, nil)
				r.connect()
				aye := chat.Message{Content: "aye"}
				answered := r.newReply()
				if err := answered.Close(t.Context(), aye); err != nil {
					t.Fatal(err)
				}
				unanswered := []*Reply{r.newReply(), r.newReply()}
				calls := map[callKind]func() error{
					ownCalls:     func() error { return r.post("n") },
					webhookCalls: func() error { return answered.SendPrivate(t.Context(), aye) },
					firstAnswers: func() error {
						reply := unanswered[0]
						unanswered = unanswered[1:]
						return reply.Close(t.Context(), aye)
					},
				}

				r.discord.Fail(fakediscord.Fault{Times: 1, Refusal: ban})
				_ = calls[banned]()
				r.discord.TakeCalls()
				for kind, call := range calls {
					err := call()
					if (err != nil) != (kind == banned) {
						t.Errorf("%s gave %v", kind, err)
					}
				}
				if made := r.discord.TakeCalls(); len(made) != 2 {
					t.Errorf("the calls were %v, want the two that are not banned", made)
				}
				if r.AreAnswersBanned() != (banned == firstAnswers) {
					t.Errorf("AreAnswersBanned is %v", r.AreAnswersBanned())
				}
				for _, reply := range unanswered {
					_ = reply.Close(t.Context(), aye)
				}
			})
		}
	}
}
