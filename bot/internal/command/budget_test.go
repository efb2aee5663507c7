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
	h := bottest.New(t, withHumanBudget)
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

func withHumanBudget(h *bottest.Harness, _ *fakediscord.Options) {
	h.World.Budget = command.HumanBudget
}

func TestOpeningAGameByAMoveIsNotFree(t *testing.T) {
	t.Parallel()
	h := bottest.New(t, withHumanBudget)
	ana := h.Installer()
	for range command.HumanBudget.Burst + 5 {
		h.Enter(bottest.AnswerOnlyVenues["group DM"](h.Discord, h.Guild))
		h.Run(ana, "/shuffle draw")
	}
	if opened := h.OpenGames(); opened != command.HumanBudget.Burst {
		t.Errorf("%d games were opened", opened)
	}
}

func TestSuggestionsComeOutOfTheBudget(t *testing.T) {
	t.Parallel()
	h := bottest.New(t, withHumanBudget)
	ana := h.User("Ana")
	answered := 0
	for range 200 {
		if len(h.Discord.Complete(t.Context(), ana, h.Channel, "/shuffle ritual time:9 zone:Madr")) > 0 {
			answered++
		}
	}
	if answered != 150 {
		t.Errorf("%d keys were answered", answered)
	}
	h.Want(h.Run(ana, "/liarscard stats"), "too much at once")
}
