package shuffle_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"liarsbot/bot"
	"liarsbot/bot/internal/bottest"
)

// An april is a server that plays a card a day. It keeps its own count of every score, from the cards that the Liars
// are shown and the votes that it makes.
type april struct {
	*bottest.Harness
	rng    *rand.Rand
	zone   *time.Location
	people []bottest.User

	// drawn lists the cards so far, and liar holds the latest. liar is nil between cards.
	drawn []string
	liar  bottest.User
	// votes holds the votes on the card in play, oldest first.
	votes []aprilVote

	rightVotes map[bottest.User]int
	fooled     map[bottest.User]int
	successes  int
	revealed   int
}

type aprilVote struct {
	voter   bottest.User
	isRight bool
}

func (a *april) draw(liar bottest.User, command string) {
	a.liar = liar
	a.drawn = append(a.drawn, bottest.CardPattern.FindString(a.Run(liar, command)))
	a.Press(liar, "Swear")
}

// voteByDozen has twelve people vote, and checks the score that each is told.
func (a *april) voteByDozen() {
	isRed := strings.ContainsAny(a.drawn[len(a.drawn)-1], "♥♦")
	for _, i := range a.rng.Perm(len(a.people)) {
		voter := a.people[i]
		if voter == a.liar || len(a.votes) == 12 {
			continue
		}
		colour := []string{"Red", "Black"}[a.rng.IntN(2)]
		answer := a.Press(voter, colour)
		if a.rightVotes[voter] > 0 {
			a.Want(answer, fmt.Sprintf("so far: %d.", a.rightVotes[voter]))
		} else {
			a.Want(answer, "!so far")
		}
		a.votes = append(a.votes, aprilVote{voter: voter, isRight: isRed == (colour == "Red")})
	}
}

// wantReveal counts the votes, and checks that the day's post agrees.
func (a *april) wantReveal(post string) {
	a.T.Helper()
	right := 0
	for _, v := range a.votes {
		if v.isRight {
			right++
			a.rightVotes[v.voter]++
		} else {
			a.fooled[a.liar]++
		}
	}
	wrong := len(a.votes) - right
	if right > wrong || right == wrong && a.votes[0].isRight {
		a.successes++
	}
	a.revealed++

	a.Want(post, "It was "+a.drawn[len(a.drawn)-1], fmt.Sprintf("%d to %d", max(right, wrong), min(right, wrong)),
		fmt.Sprintf("Success %d · Failure %d", a.successes, a.revealed-a.successes))
	a.votes = nil
	a.liar = nil
}

// awaitRitual lets the time pass until ten on the next morning. It checks that the only post came at nine.
func (a *april) awaitRitual() string {
	a.T.Helper()
	now := a.World.Now().In(a.zone)
	ten := time.Date(now.Year(), now.Month(), now.Day()+1, 10, 0, 0, 0, a.zone)
	times, post := a.Nudges(a.zone, ten.Sub(now))
	if want := ten.Format("Jan 2") + " 09:00"; !slices.Equal(times, []string{want}) {
		a.T.Fatalf("the posts came at %q, not %s:\n%s", times, want, post)
	}
	return post
}

// best returns one of the people with the highest score, and that score.
func (a *april) best(scores map[bottest.User]int) (string, int) {
	best := slices.MaxFunc(a.people, func(x, y bottest.User) int { return scores[x] - scores[y] })
	return best.Name, scores[best]
}

func TestAWholeServersApril(t *testing.T) {
	t.Parallel()
	a := &april{
		Harness: bottest.New(t),
		rng:     rand.New(rand.NewPCG(4, 1)),
		// Sydney's clocks go back on April 4, 2027.
		zone:       bottest.Zone(t, "Australia/Sydney"),
		rightVotes: map[bottest.User]int{},
		fooled:     map[bottest.User]int{},
	}
	for i := range 40 {
		a.people = append(a.people, a.User(fmt.Sprintf("Sailor%02d", i)))
	}
	a.GoTo(time.Date(2027, time.April, 1, 10, 0, 0, 0, a.zone))
	a.draw(a.people[0], "/shuffle draw crowd:true cards:30")
	a.Run(a.people[0], "/shuffle ritual 9am zone:Sydney")
	a.Want(a.Press(a.people[0], "Reveal"), "The ritual reveals the card")

	var post string
	for day := 1; a.revealed < 30; day++ {
		if day == 7 {
			a.Want(a.awaitRitual(), "Nobody drew a card", "[Draw]")
		}
		if a.liar == nil {
			a.draw(a.people[day%9], "/shuffle draw")
		}
		if day == 10 {
			a.Want(a.awaitRitual(), "Nobody has voted", "[Red]")
		}
		a.voteByDozen()

		if day == 13 {
			a.Want(a.Run(a.Manager(), "/liarsadmin ban "+a.liar.Name), "removed the Liar", "![Reveal]")
			a.people = slices.DeleteFunc(a.people, func(u bottest.User) bool { return u == a.liar })
		}
		if day == 20 {
			post = a.Restart(48 * time.Hour)
		} else {
			post = a.awaitRitual()
		}
		a.wantReveal(post)
	}

	bestDecider, right := a.best(a.rightVotes)
	bestLiar, fooled := a.best(a.fooled)
	a.Want(post, "Best Deciders", bestDecider, fmt.Sprintf("(%d)", right))
	a.Want(post, "Best Liar: "+bestLiar, fmt.Sprintf("%d voters", fooled))
	a.Want(post, fmt.Sprintf("%d to %d.", max(a.successes, 30-a.successes), min(a.successes, 30-a.successes)))
	a.Want(a.Transcript.String(), "!pings")

	fingerprint := bottest.FingerprintPattern.FindStringSubmatch(a.Transcript.String())[1]
	rebuilt, err := bot.Verify(a.Proofs(a.people[0])[0] + " fingerprint=" + fingerprint)
	a.Must(err)
	a.Want(rebuilt, strings.Join(a.drawn, " "))
}

func TestACrowdsRitualGivesOneCardADayAndThenKeepsQuiet(t *testing.T) {
	t.Parallel()
	h, ana, ben, _ := startCrowd(t)
	h.Run(ana, "/shuffle ritual 13:00")
	h.Press(ben, "Red")
	h.Want(h.Pass(time.Hour), "It was 7♦")

	h.Want(h.Press(ben, "Draw"), "![Reveal]")
	h.Press(ana, "Red")
	h.Run(h.Moderator(), "/shuffle ritual 14:00")
	times, _ := h.Nudges(time.UTC, 12*24*time.Hour)
	if len(times) != 8 || times[0] != "Mar 2 14:00" {
		t.Errorf("a reveal and seven reminders came at %q", times)
	}

	h.Press(ana, "Draw")
	h.Want(h.Run(ana, "/shuffle ritual off"), "The ritual has ended")
	h.Press(ben, "Red")
	h.Press(ana, "My card")
	h.Want(h.Press(ana, "Reveal"), "It was 3♣")
}
