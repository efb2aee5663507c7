package liarscard_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
)

// readReview turns every page.
func readReview(h *bottest.Harness, u bottest.User) (all string) {
	for page := h.Press(u, "Review"); ; page = h.Press(u, "Next") {
		all += page
		if at := bottest.Numbers(`Page (\d+) of (\d+)`, page); at == nil || at[0] == at[1] {
			return all
		}
	}
}

func callOpening(h *bottest.Harness, users ...bottest.User) {
	for _, move := range []string{"bid 1 low", "call"} {
		h.Run(users[slices.IndexFunc(users, func(u bottest.User) bool { return strings.Contains(h.Live().Content, "<@"+u.ID+">") })], "/liarscard "+move)
	}
}

func TestReviewGradesEveryRoundAndAddsUp(t *testing.T) {
	for _, options := range []string{"format:match", "rounds:7", "format:match deck:spanish"} {
		t.Run(options, func(t *testing.T) {
			h := bottest.New(t)
			ana, ben := h.User("Ana"), h.User("Ben")
			h.Table(options, ana, ben)
			rounds := 0
			for ; h.OpenGames() > 0 && rounds < 20; rounds++ {
				callOpening(h, ana, ben)
				h.Pass(8 * time.Second)
			}
			h.Crash()
			review := readReview(h, ana)
			for round := range rounds {
				h.Want(review, fmt.Sprintf("**Round %d**", round+1))
			}
			cost := 0
			for move := range slices.Chunk(bottest.Numbers(`(\d+)%\. .* (\d+)%: .* Cost (\d+)\.`, review), 3) {
				if cost += move[2]; move[0]-move[1] != move[2] {
					t.Errorf("%d%% less %d%% is given as %d", move[0], move[1], move[2])
				}
			}
			sum := bottest.Numbers(`Won (\d+), lost (\d+): (\S+) points.*\*\*(\S+)\*\* .*\*\*(\S+)\*\*`, review)
			if graded := strings.Count(review, "🟩") + strings.Count(review, "🟨") + strings.Count(review, "🟥"); rounds <= 5 || graded != rounds || cost == 0 ||
				sum[0]+sum[1] != rounds || sum[2] != 50*(sum[0]-sum[1]) || sum[3] != -cost || sum[3]+sum[4] != sum[2] {
				t.Errorf("%d rounds have %d grades that cost %d, and the sum is %v:\n%s", rounds, graded, cost, sum, review)
			}
			h.Press(ana, "Previous")
			h.Want(h.Press(ana, "Next"), fmt.Sprintf("**%d**", -cost))
		})
	}
}

func TestAStoppedGameHasAReview(t *testing.T) {
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Table("", ana, ben)
	h.Run(ben, "/liarscard bid 9 low")
	h.Run(h.Moderator(), "/liarscard stop")
	h.Want(h.Press(ben, "Review"), "only Ben", "**9 Low** gave you 0%: a mistake.", "Won 0, lost 0")
	h.Want(h.Press(ana, "Review"), "no bid or call to grade")
}

func TestReviewGoesByTheRealOutcome(t *testing.T) {
	h := bottest.New(t, bottest.Stacked(bottest.ExampleDeck))
	bob, gabriel, alice := h.Trio()
	h.Table("", bob, gabriel, alice)
	h.Press(gabriel, "1 Low")
	h.Run(gabriel, "/liarscard leave")
	h.Press(alice, "Liar!")
	h.Want(h.Press(gabriel, "Review"), "lost with", "Won 0, lost 1")
	h.Want(h.Press(h.User("Watcher"), "Review"), "Alice's seat", "Calling")
}
