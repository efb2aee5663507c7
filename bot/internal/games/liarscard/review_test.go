package liarscard_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
)

// readReview presses Review, turns to the last page, and returns the text of all the pages.
func readReview(h *bottest.Harness, u bottest.User) string {
	page := h.Press(u, "Review")
	all := page
	for strings.Contains(page, "[Next]") {
		page = h.Press(u, "Next")
		all += page
	}
	return all
}

// callOpeningBid plays the shortest possible round: one player bids 1 Low, and the next player calls.
func callOpeningBid(h *bottest.Harness, users ...bottest.User) {
	for _, move := range []string{"bid 1 low", "call"} {
		prompt := h.Live().Content
		mover := slices.IndexFunc(users, func(u bottest.User) bool { return strings.Contains(prompt, "<@"+u.ID+">") })
		h.Run(users[mover], "/liarscard "+move)
	}
}

func TestReviewGradesEveryRoundAndAddsUp(t *testing.T) {
	t.Parallel()
	for _, options := range []string{"format:match", "rounds:7", "format:match deck:spanish"} {
		t.Run(options, func(t *testing.T) {
			t.Parallel()
			h := bottest.New(t)
			ana, ben := h.User("Ana"), h.User("Ben")
			h.Table(options, ana, ben)

			rounds := 0
			for h.OpenGames() > 0 && rounds < 20 {
				callOpeningBid(h, ana, ben)
				h.Pass(8 * time.Second)
				rounds++
			}
			if rounds <= 5 {
				t.Errorf("the game had only %d rounds", rounds)
			}

			h.Crash()
			review := readReview(h, ana)
			for round := range rounds {
				h.Want(review, fmt.Sprintf("**Round %d**", round+1))
			}

			// Ana made one move in each round, and each graded move has a coloured square.
			grades := strings.Count(review, "🟩") + strings.Count(review, "🟨") + strings.Count(review, "🟥")
			if grades != rounds {
				t.Errorf("%d rounds have %d grades:\n%s", rounds, grades, review)
			}
			cost := addUpCosts(t, review)
			checkSummary(t, review, rounds, cost)

			// Turning back and forth does not change the total.
			h.Press(ana, "Previous")
			h.Want(h.Press(ana, "Next"), fmt.Sprintf("**%d**", cost))
		})
	}
}

// addUpCosts returns the total cost of a review's moves. It checks that each move's square and words are those for the
// difference between the two chances that are shown.
func addUpCosts(t *testing.T, review string) int {
	t.Helper()
	total := 0
	for line := range strings.Lines(review) {
		chances := bottest.Numbers(`\((\d+)%\)`, line)
		if len(chances) == 0 {
			continue
		}
		cost := chances[len(chances)-1] - chances[0]
		total += cost

		square, words := "🟥", "Much better:"
		switch {
		case cost == 0:
			square, words = "🟩", "Nothing was better."
		case cost < 2:
			square, words = "🟩", "Barely better:"
		case cost <= 10:
			square, words = "🟨", "Better:"
		}
		if cost < 0 || !strings.Contains(line, square+" You ") || !strings.Contains(line, words) {
			t.Errorf("a cost of %d is worded as: %s", cost, line)
		}
	}

	if total == 0 {
		t.Errorf("no move cost anything, so the sum is not tested:\n%s", review)
	}
	return total
}

// checkSummary checks the end of a review, which gives the rounds won and lost, and the cost of all the moves.
func checkSummary(t *testing.T, review string, rounds, cost int) {
	t.Helper()
	numbers := bottest.Numbers(`Won (\d+), lost (\d+)\. Your moves gave away \*\*(\d+)\*\*`, review)
	if numbers == nil {
		t.Fatalf("the review has no summary:\n%s", review)
	}
	won, lost, givenAway := numbers[0], numbers[1], numbers[2]
	if won+lost != rounds {
		t.Errorf("%d won and %d lost do not make %d rounds", won, lost, rounds)
	}
	if givenAway != cost {
		t.Errorf("moves that cost %d are said to have given away %d", cost, givenAway)
	}
}

func TestAStoppedGameHasAReview(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Table("", ana, ben)
	h.Run(ben, "/liarscard bid 9 low")
	h.Run(h.Moderator(), "/liarscard stop")

	h.Want(h.Press(ben, "Review"), "only Ben", "🟥 You bid **9 Low**", "Won 0, lost 0")
	h.Want(h.Press(ana, "Review"), "no bid or call to grade")
}

func TestReviewGoesByTheRealOutcome(t *testing.T) {
	t.Parallel()
	h := bottest.New(t, bottest.Stacked(bottest.ExampleDeck))
	bob, gabriel, alice := h.Trio()
	h.Table("", bob, gabriel, alice)
	h.Press(gabriel, "1 Low")
	h.Run(gabriel, "/liarscard leave")
	h.Press(alice, "Liar!")

	h.Want(h.Press(gabriel, "Review"), "lost with", "Won 0, lost 1")
	h.Want(h.Press(h.User("Watcher"), "Review"), "Alice's seat", "Alice called **Liar!** on **1 Low** (0%)", "!You")
}

func TestAGradeStartsWithTheMoveAndEndsWithTheCardsThatExplainIt(t *testing.T) {
	t.Parallel()
	h := bottest.New(t, bottest.Stacked("2♣ 2♥ 5♣ 3♥ 8♣ 4♥ J♣ 9♥ Q♣ K♥"))
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Table("", ana, ben)
	h.Bid(ben, "2 Low")
	h.Press(ana, "Liar!")

	review := h.Press(ana, "Review")
	h.Want(review, "🟥 You called **Liar!** on **2 Low** (0%). Much better: **3 Low** (", "%). You held 3 Low.")
}

func TestABetterBidWithNoCardsBehindItIsCalledABluff(t *testing.T) {
	t.Parallel()
	h := bottest.New(t, bottest.Stacked("8♥ 2♣ 9♥ 5♣ J♥ 8♣ Q♥ J♣ K♥ Q♣"))
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Table("", ben, ana)
	h.Bid(ana, "10 Low")
	h.Press(ben, "Liar!")
	h.Want(h.Press(ana, "Review"), " Low** as a bluff (", "You held 0 Low.")
}

func TestTheFootnoteSaysWhatTheChancesAre(t *testing.T) {
	t.Parallel()
	for options, want := range map[string]string{
		"computers:1 level:hard":              "the exact chance of winning the round",
		"computers:1 level:hard deck:spanish": "an estimated chance of winning the round",
		"computers:1":                         "an estimated chance of winning the round",
		"computers:2 level:hard":              "counts as half a win",
		"computers:2 format:match":            "an estimated chance of not losing the round",
	} {
		t.Run(options, func(t *testing.T) {
			t.Parallel()
			h := bottest.New(t)
			ana := h.User("Ana")
			h.Run(ana, "/liarscard start "+options)
			h.Run(ana, "/liarscard deal")
			h.Want(h.Press(ana, "Hint"), want)
			h.Run(ana, "/liarscard call")
			h.Run(ana, "/liarscard leave")
			h.Want(h.Press(ana, "Review"), want)
		})
	}
}

func TestAChanceAgainstAPersonIsNeverCalledExact(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Table("level:hard", ana, ben)
	h.PlayRound(ana, ben)
	h.Want(h.Press(ben, "Review"), "an estimated chance", "!exact")
}
