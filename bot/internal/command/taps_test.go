package command_test

import (
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/fakediscord"
)

func TestTheSecondHalfOfADoubleTapDoesNothing(t *testing.T) {
	t.Parallel()
	h := bottest.New(t, func(h *bottest.Harness, _ *fakediscord.Options) { h.World.DoubleTap = command.HumanDoubleTap })
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Table("", ana, ben)
	h.Advance(time.Second)

	h.Want(h.Press(ben, "My hand"), "Your hand")
	h.Advance(400 * time.Millisecond)
	if shown := h.Press(ben, "Turn DMs off"); shown != "" {
		t.Errorf("the second tap showed:\n%s", shown)
	}
	h.Want(h.Press(ana, "My hand"), "Your hand")
	h.Want(h.Run(ben, "/liarscard hand"), "[Turn DMs off]")

	// A tap that was ignored does not put off the next.
	h.Advance(200 * time.Millisecond)
	h.Want(h.Press(ben, "1 Low"), "Ben bids **1 Low**")
}

func TestADoubleTapCountsOnceWhenItsHalvesArriveOutOfOrder(t *testing.T) {
	t.Parallel()
	h := bottest.New(t, func(h *bottest.Harness, _ *fakediscord.Options) { h.World.DoubleTap = command.HumanDoubleTap })
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Table("", ana, ben)
	h.Advance(time.Second)
	h.Want(h.Press(ben, "My hand"), "Your hand")

	// Turning the clock back makes a tap that Discord received before the one that the bot has just answered.
	h.Advance(-150 * time.Millisecond)
	if shown := h.Press(ben, "My hand"); shown != "" {
		t.Errorf("the other tap showed:\n%s", shown)
	}
}
