package bot

import (
	"fmt"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/table"
	"liarsbot/storage"
)

func numbers(pattern, text string) (found []int) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		for _, group := range match[1:] {
			n, _ := strconv.Atoi(group)
			found = append(found, n)
		}
	}
	return found
}

// readReview turns every page.
func (h *harness) readReview(u user) (all string) {
	for page := h.press(u, "Review"); ; page = h.press(u, "Next") {
		all += page
		if at := numbers(`Page (\d+) of (\d+)`, page); at == nil || at[0] == at[1] {
			return all
		}
	}
}

func (h *harness) callOpening(users ...user) {
	for _, move := range []string{"bid 1 low", "call"} {
		h.run(users[slices.IndexFunc(users, func(u user) bool { return strings.Contains(h.live().Content, "<@"+u.ID+">") })], "/liarscard "+move)
	}
}

func TestReviewGradesEveryRoundAndAddsUp(t *testing.T) {
	for _, options := range []string{"format:match", "rounds:7", "format:match deck:spanish"} {
		t.Run(options, func(t *testing.T) {
			h := newHarness(t)
			ana, ben := h.user("Ana"), h.user("Ben")
			h.table(options, ana, ben)
			rounds := 0
			for ; h.openGames() > 0 && rounds < 20; rounds++ {
				h.callOpening(ana, ben)
				h.pass(8 * time.Second)
			}
			h.crash()
			review := h.readReview(ana)
			for round := range rounds {
				h.want(review, fmt.Sprintf("**Round %d**", round+1))
			}
			cost := 0
			for move := range slices.Chunk(numbers(`(\d+)%\. .* (\d+)%: .* Cost (\d+)\.`, review), 3) {
				if cost += move[2]; move[0]-move[1] != move[2] {
					t.Errorf("%d%% less %d%% is given as %d", move[0], move[1], move[2])
				}
			}
			sum := numbers(`Won (\d+), lost (\d+): (\S+) points.*\*\*(\S+)\*\* .*\*\*(\S+)\*\*`, review)
			if graded := strings.Count(review, "🟩") + strings.Count(review, "🟨") + strings.Count(review, "🟥"); rounds <= 5 || graded != rounds || cost == 0 ||
				sum[0]+sum[1] != rounds || sum[2] != 50*(sum[0]-sum[1]) || sum[3] != -cost || sum[3]+sum[4] != sum[2] {
				t.Errorf("%d rounds have %d grades that cost %d, and the sum is %v:\n%s", rounds, graded, cost, sum, review)
			}
			h.press(ana, "Previous")
			h.want(h.press(ana, "Next"), fmt.Sprintf("**%d**", -cost))
		})
	}
}

func TestAStoppedGameHasAReview(t *testing.T) {
	h := newHarness(t)
	ana, ben := h.user("Ana"), h.user("Ben")
	h.table("", ana, ben)
	h.run(ben, "/liarscard bid 9 low")
	h.run(h.moderator(), "/liarscard stop")
	h.want(h.press(ben, "Review"), "only Ben", "**9 Low** gave you 0%: a mistake.", "Won 0, lost 0")
	h.want(h.press(ana, "Review"), "no bid or call to grade")
}

func TestHintsAreForYourOwnTurnInPractice(t *testing.T) {
	h := newHarness(t)
	ana, ben := h.user("Ana"), h.user("Ben")
	h.run(ana, "/liarscard start computers:1")
	h.run(ana, "/liarscard deal")
	if got := h.press(ana, "Hint"); len(numbers(`: (\d+)%`, got)) != 3 || strings.Contains(got, "#games") {
		t.Errorf("the hint is:\n%s", got)
	}
	h.want(h.press(ben, "Hint"), "your own turn", "!%")
	h.run(ana, "/liarscard leave")

	h.want(h.table("", ana, ben), "![Hint]")
	hand, _ := labelled(h.live(), "My hand")
	h.want(h.pressOld(ben, "Hint", strings.Replace(hand.ID, "/hand/", "/hint/", 1)), "Hints are for practice", "!%")
}

// BenchmarkReview times the first page of a 20-seat match's Review, and another
// table's moves while ten people ask for it, against the same moves at rest.
func BenchmarkReview(b *testing.B) {
	w := testWorld(storage.Open(b.TempDir()))
	w.Hurried = true
	o := newOffline(b, w)
	o.do(1, typed("liarscard start", "format", "match", "timer", "off"))
	for user := range chat.ID(19) {
		o.do(user+2, typed("liarscard join"))
	}
	o.do(1, typed("liarscard deal"))
	here := table.Request{Kind: "liarscard", Venue: chat.Venue{Scope: offlineGuild, Channel: offlineChannel}}
	id := o.Tables.InChannel(here)[0].ID
	for move := 0; o.Tables.InChannel(here) != nil; move++ {
		t := o.Tables.InChannel(here)[0]
		in := typed("liarscard call")
		if bids := 1 + move%8; bids < 8 {
			in = typed("liarscard bid", "count", strconv.Itoa(bids), "category", "low")
		}
		if _, posts := o.do(t.Players[t.State.Status().Waiting[0]].ID, in); posts == nil {
			o.do(t.Players[t.State.Status().Waiting[0]].ID, typed("liarscard call"))
		}
	}
	review := func() {
		in := chat.Interaction{Venue: here.Venue, User: chat.User{ID: 2}, Control: game.Control{Kind: "liarscard", Game: id, Action: "review"}.String()}
		if page := o.Router.Handle(&in).Page.Finish().Content; !strings.Contains(page, "Page 1 of") {
			b.Error(page)
		}
	}
	rounds := func() time.Duration {
		start := time.Now()
		for range 20 {
			o.do(1, typed("liarscard start", "computers", "1", "level", "easy"))
			o.do(1, typed("liarscard deal"))
			o.do(1, typed("liarscard call"))
		}
		return time.Since(start)
	}
	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	for b.Loop() {
		review()
	}
	runtime.GC()
	runtime.ReadMemStats(&after)
	rest := rounds()
	var readers sync.WaitGroup
	var done atomic.Bool
	for range 10 {
		readers.Go(func() {
			for !done.Load() {
				review()
			}
		})
	}
	busy := rounds()
	done.Store(true)
	readers.Wait()
	b.ReportMetric(float64(busy)/float64(rest), "other-games-x")
	b.ReportMetric((float64(after.HeapAlloc)-float64(before.HeapAlloc))/1e6, "MB-kept")
}

func TestReviewGoesByTheRealOutcome(t *testing.T) {
	h := newHarness(t, stacked(exampleDeck))
	bob, gabriel, alice := h.trio()
	h.table("", bob, gabriel, alice)
	h.press(gabriel, "1 Low")
	h.run(gabriel, "/liarscard leave")
	h.press(alice, "Liar!")
	h.want(h.press(gabriel, "Review"), "lost with", "Won 0, lost 1")
	h.want(h.press(h.user("Watcher"), "Review"), "Alice's seat", "Calling")
}
