package command_test

import (
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/fakediscord"
)

func TestABudgetStopsAllButLegalMoves(t *testing.T) {
	t.Parallel()
	h := bottest.New(t, func(h *bottest.Harness, _ *fakediscord.Options) { h.World.Budget = command.HumanBudget })
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Table("", ana, ben)
	// A user's budget is 30 interactions, and Ben has spent one on joining.
	for range 29 {
		h.Want(h.Run(ben, "/liarscard stats"), "!too much")
	}

	reads, _ := h.Disk.Traffic()
	h.Want(h.Run(ben, "/liarscard leaderboard"), "only Ben", "too much at once")
	h.Want(h.Run(ben, "/liarscard call"), "too much at once")
	if now, _ := h.Disk.Traffic(); now != reads {
		t.Error("a refusal read the disk")
	}

	h.Want(h.Press(ben, "1 Low"), "Ben bids")
	h.Want(h.Run(ana, "/liarscard stats"), "!too much")
	h.Pass(time.Second)
	h.Want(h.Press(ben, "My hand"), "Your hand")
	h.Want(h.Press(ben, "My hand"), "too much at once")
}
