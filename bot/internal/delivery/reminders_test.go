package delivery_test

import (
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/fakediscord"
)

// startRitualInGroupDM starts a game whose first nudge for Ana is due in an hour, where the bot can only answer.
func startRitualInGroupDM(h *bottest.Harness) (ana bottest.User) {
	h.Enter(h.Discord.AddPrivateChannel(fakediscord.GroupDM, "group"))
	ana = h.Installer()
	h.Run(ana, "/shuffle solo decider")
	h.Run(ana, "/shuffle ritual 13:00")
	return ana
}

func TestANudgeGoesByDMWhereTheBotCanOnlyAnswer(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	startRitualInGroupDM(h)
	h.Want(h.Pass(time.Hour), "DM to Ana", "today's card")
}

func TestANudgeIsDroppedForAPlayerWhoHasTurnedDMsOff(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana := startRitualInGroupDM(h)

	h.Run(ana, "/liarsbot dms false")
	h.Want(h.Pass(time.Hour), "!DM to", "!today's card")

	// The dropped nudge does not come late, and the next day's nudge comes as usual.
	h.Want(h.Run(ana, "/liarsbot dms true"), "!today's card")
	h.Want(h.Pass(24*time.Hour), "DM to Ana", "today's card")
}

func TestANudgeByDMSaysThatTheOtherPlayerCannotBeReached(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	h.Enter(h.Discord.AddPrivateChannel(fakediscord.FriendsDM, "friends"))
	ana, ben := h.Installer(), h.User("Ben")
	h.Run(ana, "/shuffle draw")
	h.Press(ben, "Red")
	h.Press(ana, "Draw")
	h.Run(ana, "/shuffle ritual 13:00")

	h.Want(h.Pass(25*time.Hour), "DM to Ana", "waiting for Ben, whom I can't reach", "!Time for", "!DM to Ben")
	h.Press(ben, "Red")
	h.Want(h.Pass(time.Hour), "DM to Ana", "Time for today's card")
}

func TestNoNudgeIsTriedOnceDiscordHasRefusedOne(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	h.ExpectedRefusals = []int{codeCannotDM}
	ana := startRitualInGroupDM(h)
	h.Discord.Edit(func() { ana.ClosedDMs = true })
	h.Pass(time.Hour)

	h.Restart(0)
	h.Discord.TakeCalls()
	h.Pass(24 * time.Hour)
	if h.GlobalCalls() != 0 {
		t.Error("a second nudge was tried")
	}
	h.Want(h.Run(ana, "/shuffle ritual 13:00"), "only Ana", "Discord refused", "!next nudge")

	h.Discord.Edit(func() { ana.ClosedDMs = false })
	h.Run(ana, "/liarsbot dms true")
	h.Want(h.Pass(24*time.Hour), "DM to Ana", "Time for today's card")
}
