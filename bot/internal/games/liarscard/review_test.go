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
			h.Want(h.Press(ana, "Next"), fmt.Sprintf("**%d**", -cost))
		})
	}
}

// addUpCosts returns the total cost of a review's moves. It checks that each cost is the difference between the winning
// chances of the best move and of the move that was made.
func addUpCosts(t *testing.T, review string) int {
	t.Helper()
	total := 0
	for move := range slices.Chunk(bottest.Numbers(`(\d+)%\. .* (\d+)%: .* Cost (\d+)\.`, review), 3) {
		bestChance, ownChance, cost := move[0], move[1], move[2]
		if bestChance-ownChance != cost {
			t.Errorf("%d%% less %d%% is given as %d", bestChance, ownChance, cost)
		}
		total += cost
	}

	if total == 0 {
		t.Errorf("no move cost anything, so the sum is not tested:\n%s", review)
	}
	return total
}

// checkSummary checks the end of a review, which splits the player's points into points from play and from luck.
func checkSummary(t *testing.T, review string, rounds, cost int) {
	t.Helper()
	numbers := bottest.Numbers(`Won (\d+), lost (\d+): (\S+) points.*\*\*(\S+)\*\* .*\*\*(\S+)\*\*`, review)
	if numbers == nil {
		t.Fatalf("the review has no summary:\n%s", review)
	}
	won, lost, points, fromPlay, fromLuck := numbers[0], numbers[1], numbers[2], numbers[3], numbers[4]

	const pointsPerRound = 50
	if won+lost != rounds {
		t.Errorf("%d won and %d lost do not make %d rounds", won, lost, rounds)
	}
	if points != pointsPerRound*(won-lost) {
		t.Errorf("%d won and %d lost are given as %d points", won, lost, points)
	}
	if fromPlay != -cost {
		t.Errorf("moves that cost %d are given as %d points from play", cost, fromPlay)
	}
	if fromPlay+fromLuck != points {
		t.Errorf("%d from play and %d from luck do not make %d points", fromPlay, fromLuck, points)
	}
}

func TestAStoppedGameHasAReview(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Table("", ana, ben)
	h.Run(ben, "/liarscard bid 9 low")
	h.Run(h.Moderator(), "/liarscard stop")

	h.Want(h.Press(ben, "Review"), "only Ben", "**9 Low** gave you 0%: a mistake.", "Won 0, lost 0")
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
	h.Want(h.Press(h.User("Watcher"), "Review"), "Alice's seat", "Calling")
}
