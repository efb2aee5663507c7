package bot

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
)

func TestTheDailyIsTheSameForEveryone(t *testing.T) {
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	story := h.FinishDaily(ana)
	h.Want(story, "round 5 of 5", "streak 1", "!#games")
	cost := 0
	for _, c := range bottest.Numbers(`Cost (\d+)`, story) {
		cost += c
	}
	shared := h.Press(ana, "Share")
	h.Want(shared, "#games", fmt.Sprintf(" cost %d · streak 1", cost), "!Low", "!%")
	h.Want(h.Press(ana, "Share"), "just shared", "!#games")
	h.Want(h.Run(ana, "/liarscard daily"), fmt.Sprintf("best here: Ana **%d**", cost), "![Liar!]")
	h.Golden("daily")

	other, _, _ := strings.Cut(h.FinishDaily(ben), "best here")
	h.Want(story, strings.ReplaceAll(other, "Ben", "Ana"))
	h.Want(h.Run(ana, "/liarscard daily"), fmt.Sprintf("Ana **%d** · Ben **%d**", cost, cost))
	h.WantRecords("")

	h.Run(ana, "/liarsbot forget")
	h.Press(ana, "Erase my records")
	h.Want(fmt.Sprint(h.Files("guilds")), "!"+ana.ID, "!Ana")
	h.Want(h.Run(ben, "/liarscard daily"), "best here: Ben", "!Ana")
}

func TestATrySurvivesACrashASecondTapAndMidnight(t *testing.T) {
	h := bottest.New(t)
	ana := h.User("Ana")
	h.Run(ana, "/liarscard daily")
	first := h.DailyScreen(ana)
	h.StepDaily(ana)
	second := h.DailyScreen(ana).Content
	h.PressOn(ana, first, "1 Low")
	h.Crash()
	h.Pass(24 * time.Hour)
	if h.Run(ana, "/liarscard daily"); h.DailyScreen(ana).Content != second || second == first.Content {
		t.Errorf("the try went from\n%s\nto\n%s", second, h.DailyScreen(ana).Content)
	}
	h.Want(h.FinishDaily(ana), "Daily "+bottest.Epoch.Format(time.DateOnly), "streak 1", "Today's is ready")
	h.Want(h.FinishDaily(ana), "Daily "+bottest.Epoch.AddDate(0, 0, 1).Format(time.DateOnly), "streak 2", "New deals")
	h.Pass(48 * time.Hour)
	h.Want(h.FinishDaily(ana), "streak 1")
}

func TestTheDailysStoreDoesNotGrow(t *testing.T) {
	h := bottest.New(t)
	ana := h.User("Ana")
	var sizes []int
	for day := range 12 {
		h.Want(h.FinishDaily(ana), fmt.Sprint("streak ", day+1))
		sizes = append(sizes, len(fmt.Sprint(h.Files("guilds"))))
		h.Pass(24 * time.Hour)
	}
	if sizes[11] > sizes[1]+300 { // the last round's bids vary
		t.Errorf("its size went %v", sizes)
	}
}

func TestASecondTapInTheDailyFindsTheOldButtons(t *testing.T) {
	h := bottest.New(t, bottest.Paced)
	ana := h.User("Ana")
	h.Run(ana, "/liarscard daily")
	first := h.DailyScreen(ana)
	button, _ := bottest.Labelled(first, "1 Low")
	in, err := h.Discord.Click(ana, first, button.ID)
	time.Sleep(100 * time.Millisecond)
	if now := h.DailyScreen(ana).Content; now != first.Content {
		t.Errorf("the screen is already:\n%s", now)
	}
	h.Settle(in, err)
	h.Want(h.DailyScreen(ana).Content, "!You open")
}
