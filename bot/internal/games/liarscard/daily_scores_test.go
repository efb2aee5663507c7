package liarscard_test

import (
	"fmt"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
)

func TestTheDaysBestAreListedLowestCostFirst(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana, ben, cleo := h.User("Ana"), h.User("Ben"), h.User("Cleo")
	const costPattern = `cost (\d+) · streak`

	// Ana finishes first, but throws her first round away by claiming that all ten cards are Low.
	h.Run(ana, "/liarscard daily")
	h.Press(ana, "Another bid", "10 Low")
	highCost := bottest.Numbers(costPattern, h.FinishDaily(ana))[0]

	lowCost := bottest.Numbers(costPattern, h.FinishDaily(ben))[0]
	if lowCost >= highCost {
		t.Fatalf("Ben's cost of %d must be below Ana's cost of %d, or the order is not tested", lowCost, highCost)
	}

	// Cleo makes the same moves as Ben, and is listed after Ben because she finishes later.
	want := fmt.Sprintf("best here: Ben **%d** · Cleo **%d** · Ana **%d**", lowCost, lowCost, highCost)
	h.Want(h.FinishDaily(cleo), want)
}

func TestAServerKeepsOnlyTwoDaysScores(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana := h.User("Ana")
	for range 4 {
		h.FinishDaily(ana)
		h.Pass(24 * time.Hour)
	}
	scores := h.Files("guilds")["guilds/"+h.Guild+"/daily.json"]
	h.Want(scores, "!2027-03-01", "!2027-03-02", "2027-03-03", "2027-03-04")
}
