package liarscard_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
)

func TestOneDailyGivesNoLevelTrendOrWeakness(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana := h.User("Ana")
	cost := bottest.Numbers(`cost (\d+) · streak`, h.FinishDaily(ana))[0]
	h.Want(h.Press(ana, "Progress"), "only Ana", "!edited", "too early to say", "too few dailies", "none stands out",
		fmt.Sprintf("oldest first: %d\n", cost), "progress.png")
}

func TestProgressComparesTheLastWeekWithTheOneBefore(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana := h.User("Ana")
	var costs []string
	endDay := func() {
		cost := bottest.Numbers(`cost (\d+) · streak`, h.PrivateScreen(ana).Content)[0]
		costs = append(costs, fmt.Sprint(cost))
		h.Pass(24 * time.Hour)
	}

	for range 7 {
		blunderThroughDaily(h, ana)
		endDay()
	}
	h.Want(h.Press(ana, "Progress"), "Stowaway", "random 347, easy 56, normal 20, hard 0",
		"too few dailies", "choosing the wrong bid")

	for range 6 {
		h.FinishDaily(ana)
		endDay()
	}
	progress := h.Press(ana, "Progress")
	h.Want(progress, "your last 13 dailies", "better!", "oldest first: "+strings.Join(costs, " "))
	figures := bottest.Numbers(`(\d+) per 10 moves, down from (\d+)`, progress)

	// Each daily of the first week was five moves, so ten moves cost twice the mean of those dailies.
	total := 0
	for _, cost := range bottest.Numbers(`(\d+)`, strings.Join(costs[:7], " ")) {
		total += cost
	}
	if want := (4*total + 7) / 14; figures[1] != want || figures[0] >= want {
		t.Errorf("ten moves of the first week cost %d:\n%s", want, progress)
	}

	// A week later, the first week's blunders are in neither of the weeks that are compared.
	for range 7 {
		h.FinishDaily(ana)
		h.Pass(24 * time.Hour)
	}
	h.Want(h.Press(ana, "Progress"), "no clear change")
}

func TestProgressIsOnTheNextDailysFirstScreen(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana := h.User("Ana")
	h.Want(h.Run(ana, "/liarscard daily"), "![Progress]")
	h.FinishDaily(ana)
	h.Pass(24 * time.Hour)
	h.Want(h.Run(ana, "/liarscard daily"), "[Rules] [Progress]")
	h.Want(h.Press(ana, "1 Low"), "![Progress]")
}
