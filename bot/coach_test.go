package bot

import (
	"fmt"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/table"
	"liarsbot/storage"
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

func TestHintsAreForYourOwnTurnInPractice(t *testing.T) {
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Run(ana, "/liarscard start computers:1")
	h.Run(ana, "/liarscard deal")
	if got := h.Press(ana, "Hint"); len(bottest.Numbers(`: (\d+)%`, got)) != 3 || strings.Contains(got, "#games") {
		t.Errorf("the hint is:\n%s", got)
	}
	h.Want(h.Press(ben, "Hint"), "your own turn", "!%")
	h.Run(ana, "/liarscard leave")

	h.Want(h.Table("", ana, ben), "![Hint]")
	hand, _ := bottest.Labelled(h.Live(), "My hand")
	h.Want(h.PressOld(ben, "Hint", strings.Replace(hand.ID, "/hand/", "/hint/", 1)), "Hints are for practice", "!%")
}

// BenchmarkReview times the first page of a 20-seat match's Review, and another
// table's moves while ten people ask for it, against the same moves at rest.
func BenchmarkReview(b *testing.B) {
	w := bottest.OfflineWorld(storage.Open(b.TempDir()))
	w.Hurried = true
	o := bottest.NewOffline(b, w)
	o.Do(1, bottest.Typed("liarscard start", "format", "match", "timer", "off"))
	for user := range chat.ID(19) {
		o.Do(user+2, bottest.Typed("liarscard join"))
	}
	o.Do(1, bottest.Typed("liarscard deal"))
	here := table.Request{Kind: "liarscard", Venue: chat.Venue{Scope: bottest.OfflineGuild, Channel: bottest.OfflineChannel}}
	id := o.Tables.InChannel(here)[0].ID
	for move := 0; o.Tables.InChannel(here) != nil; move++ {
		t := o.Tables.InChannel(here)[0]
		in := bottest.Typed("liarscard call")
		if bids := 1 + move%8; bids < 8 {
			in = bottest.Typed("liarscard bid", "count", strconv.Itoa(bids), "category", "low")
		}
		if _, posts := o.Do(t.Players[t.State.Status().Waiting[0]].ID, in); posts == nil {
			o.Do(t.Players[t.State.Status().Waiting[0]].ID, bottest.Typed("liarscard call"))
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
			o.Do(1, bottest.Typed("liarscard start", "computers", "1", "level", "easy"))
			o.Do(1, bottest.Typed("liarscard deal"))
			o.Do(1, bottest.Typed("liarscard call"))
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
	h := bottest.New(t, bottest.Stacked(bottest.ExampleDeck))
	bob, gabriel, alice := h.Trio()
	h.Table("", bob, gabriel, alice)
	h.Press(gabriel, "1 Low")
	h.Run(gabriel, "/liarscard leave")
	h.Press(alice, "Liar!")
	h.Want(h.Press(gabriel, "Review"), "lost with", "Won 0, lost 1")
	h.Want(h.Press(h.User("Watcher"), "Review"), "Alice's seat", "Calling")
}
