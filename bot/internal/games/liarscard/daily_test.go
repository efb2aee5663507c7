package liarscard_test

import (
	"fmt"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
)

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
