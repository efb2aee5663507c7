package liarscard_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
)

func TestAnAttemptSurvivesACrashASecondTapAndMidnight(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana := h.User("Ana")
	h.Run(ana, "/liarscard daily")
	opening := h.DailyScreen(ana)
	h.StepDaily(ana)
	afterMove := h.DailyScreen(ana).Content
	if afterMove == opening.Content {
		t.Errorf("the first move changed nothing:\n%s", afterMove)
	}

	h.PressOn(ana, opening, "1 Low")
	h.Crash()
	h.Pass(24 * time.Hour)
	wantDailyScreen(h, ana, afterMove)

	// Ana finishes yesterday's puzzle and then today's, which makes a streak of two days.
	yesterday := bottest.Epoch.Format(time.DateOnly)
	today := bottest.Epoch.AddDate(0, 0, 1).Format(time.DateOnly)
	h.Want(h.FinishDaily(ana), "Daily "+yesterday, "streak 1", "Today's is ready")
	h.Want(h.FinishDaily(ana), "Daily "+today, "streak 2", "New deals")

	// A missed day ends the streak.
	h.Pass(48 * time.Hour)
	h.Want(h.FinishDaily(ana), "streak 1")
}

// wantDailyScreen opens the daily puzzle again, and stops the test unless the puzzle shows exactly the wanted text.
func wantDailyScreen(h *bottest.Harness, u bottest.User, want string) {
	h.T.Helper()
	h.Run(u, "/liarscard daily")
	got := h.DailyScreen(u).Content
	if got != want {
		h.T.Fatalf("the puzzle went from\n%s\nto\n%s", want, got)
	}
}

// The old button is pressed at a moment when its move would be legal, so that only the button's age can stop the move.
func TestADailyButtonFromAnEarlierStepMakesNoMove(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana := h.User("Ana")
	playToShowdown := func() bottest.Message {
		const mostMoves = 10
		for range mostMoves {
			messages, _ := h.StepDaily(ana)
			if strings.Contains(messages, "[Next round]") {
				return h.DailyScreen(ana)
			}
		}
		t.Fatal("the round does not end")
		return bottest.Message{}
	}
	h.Run(ana, "/liarscard daily")
	firstShowdown := playToShowdown()
	secondShowdown := playToShowdown()

	h.Want(h.PressOn(ana, firstShowdown, "Next round"), "!round 3 of 5")
	wantDailyScreen(h, ana, secondShowdown.Content)
}

// Both days' buttons are from the attempt's first step, so only the day tells the buttons apart.
func TestADailyButtonFromAnEarlierDayMakesNoMove(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana := h.User("Ana")
	h.Run(ana, "/liarscard daily")
	yesterdaysOpening := h.DailyScreen(ana)

	h.Pass(24 * time.Hour)
	h.Run(ana, "/liarscard daily")
	todaysOpening := h.DailyScreen(ana)

	h.PressOn(ana, yesterdaysOpening, "1 Low")
	wantDailyScreen(h, ana, todaysOpening.Content)
}

func TestTheDailysStoreDoesNotGrow(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana := h.User("Ana")

	var sizes []int
	for day := range 12 {
		h.Want(h.FinishDaily(ana), fmt.Sprint("streak ", day+1))
		sizes = append(sizes, len(fmt.Sprint(h.Files("guilds"))))
		h.Pass(24 * time.Hour)
	}

	// From the second day on, two days' scores are kept. The size still varies with the bids of the last round.
	const allowance = 300
	if sizes[11] > sizes[1]+allowance {
		t.Errorf("the size of the server's files went %v", sizes)
	}
}

// This test is not parallel, because it must look at the screen within half a second of real time.
func TestASecondTapInTheDailyFindsTheOldButtons(t *testing.T) {
	h := bottest.New(t, bottest.Paced)
	ana := h.User("Ana")
	h.Run(ana, "/liarscard daily")
	first := h.DailyScreen(ana)
	button, _ := bottest.Labelled(first, "1 Low")

	in, err := h.Discord.Click(ana, first, button.ID)
	time.Sleep(100 * time.Millisecond)
	now := h.DailyScreen(ana).Content
	if now != first.Content {
		t.Errorf("the screen is already:\n%s", now)
	}

	h.Settle(in, err)
	h.Want(h.DailyScreen(ana).Content, "!You open")
}
