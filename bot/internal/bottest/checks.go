package bottest

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	diff "github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"liarsbot/bot/internal/fakediscord"
	"liarsbot/internal/proof"
	"liarsbot/rules/cards"
	"liarsbot/storage"
)

func (h *Harness) Must(err error) {
	h.T.Helper()
	if err != nil {
		h.T.Fatalf("%v\n%s\n%s", err, Tail(h.Transcript.String()), Tail(h.Log.String()))
	}
}

func Tail(text string) string { return text[max(0, len(text)-1200):] }

func (h *Harness) Await(what string, done func() bool) {
	h.T.Helper()
	for deadline := time.Now().Add(Patience); !done(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			h.Must(fmt.Errorf("gave up waiting for %s", what))
		}
	}
}

func (h *Harness) OpenGames() (n int) {
	for _, s := range h.Bot.Shards() {
		n += s.Tables.Count()
	}
	return n
}

func (h *Harness) Tallies() storage.Tallies {
	h.T.Helper()
	tallies, err := h.Bot.Store.Tallies(ID(h.Guild))
	h.Must(err)
	return tallies
}

// WantRecords compares every tally, written as name played/wins/losses/draws.
func (h *Harness) WantRecords(want string) {
	h.T.Helper()
	var got []string
	for _, p := range h.Tallies().Players {
		got = append(got, fmt.Sprintf("%s %d/%d/%d/%d", p.Name, p.Played, p.Wins, p.Losses, p.Draws))
	}
	if slices.Sort(got); strings.Join(got, ", ") != want {
		h.Must(fmt.Errorf("the tallies are %q, want %q", strings.Join(got, ", "), want))
	}
}

// Want checks that text holds each part, or lacks it if it starts with !.
func (h *Harness) Want(text string, parts ...string) {
	h.T.Helper()
	for _, part := range parts {
		if part, lacks := strings.CutPrefix(part, "!"); strings.Contains(text, part) == lacks {
			h.T.Errorf("holding %q should be %v of:\n%s", part, !lacks, text)
		}
	}
}

func (h *Harness) WantOneLiveMessage() {
	h.T.Helper()
	seen, _ := h.Discord.Seen(nil)
	if live := slices.DeleteFunc(seen, func(m Message) bool { return !IsLive(m) }); len(live) != 1 {
		h.T.Errorf("%d messages have controls: %+v", len(live), live)
	}
}

func (h *Harness) GlobalCalls() (n int) {
	for _, c := range h.Discord.TakeCalls() {
		if c.Global {
			n++
		}
	}
	return n
}

// WantSamePublicOutput plays twice, the second time with the deck altered, and
// compares every byte that a watcher gets: text, control ids, files and pictures.
func WantSamePublicOutput(t *testing.T, alter func(deck cards.Pile, round int), play func(*Harness)) {
	t.Helper()
	var watched, private [2][]Message
	for twin := range 2 {
		h := New(t, func(h *Harness, _ *fakediscord.Options) {
			h.World.Shuffle = func(deck cards.Pile, seed proof.Seed) cards.Pile {
				if deck = proof.Shuffle(deck, seed); twin == 1 {
					alter(deck, seed.Round)
				}
				return deck
			}
		})
		watcher := h.User("Watcher")
		play(h)
		h.Run(watcher, "/liarscard hand")
		h.Run(watcher, "/shuffle table")
		watched[twin], _ = h.Discord.Seen(watcher)
		private[twin], _ = h.Discord.Seen(nil)
		slices.SortFunc(private[twin], func(a, b Message) int { return strings.Compare(a.ID, b.ID) })
	}
	fields := diff.Options{diff.Comparer(bytes.Equal), cmpopts.IgnoreUnexported(Message{}, fakediscord.File{}), cmpopts.IgnoreFields(Message{}, "Order")}
	if diff := diff.Diff(watched[0], watched[1], fields); diff != "" {
		t.Errorf("public output depends on hidden cards:\n%s", diff)
	}
	if diff.Equal(private[0], private[1], fields) && !strings.Contains(t.Name(), "solo") {
		t.Error("the players saw no difference either, so nothing was tested")
	}
}

var (
	FingerprintPattern = regexp.MustCompile("fingerprint: `(\\w+)`")
	ProofPattern       = regexp.MustCompile("`liarsbot verify (.*)`")
	CardPattern        = regexp.MustCompile(`\w+[♣♦♥♠🪙🍷🗡🪵]`)
)

func Numbers(pattern, text string) (found []int) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		for _, group := range match[1:] {
			n, _ := strconv.Atoi(group)
			found = append(found, n)
		}
	}
	return found
}
