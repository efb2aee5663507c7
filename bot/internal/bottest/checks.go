package bottest

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"liarsbot/bot/internal/fakediscord"
	"liarsbot/internal/proof"
	"liarsbot/rules/cards"
	"liarsbot/storage"
)

// Must stops the test if there is an error, and shows the ends of the transcript and of the log.
func (h *Harness) Must(err error) {
	h.T.Helper()
	if err != nil {
		h.T.Fatalf("%v\n%s\n%s", err, Tail(h.Transcript.String()), Tail(h.Log.String()))
	}
}

// Tail returns as much of the end of a long text as is useful in a failure message.
func Tail(text string) string {
	const tailBytes = 1200
	return text[max(0, len(text)-tailBytes):]
}

// Await asks done repeatedly until it returns true. It stops the test if that takes longer than Patience.
func (h *Harness) Await(what string, done func() bool) {
	h.T.Helper()
	// The pauses grow, so that a long wait does not take the processor from the work that is being waited for.
	const longestPause = 32 * time.Millisecond
	pause := time.Millisecond
	deadline := time.Now().Add(Patience)
	for !done() {
		if time.Now().After(deadline) {
			h.Must(fmt.Errorf("gave up waiting for %s", what))
		}
		time.Sleep(pause)
		pause = min(2*pause, longestPause)
	}
}

// Want checks that text contains each part. A part that starts with "!" must instead be absent.
func (h *Harness) Want(text string, parts ...string) {
	h.T.Helper()
	for _, part := range parts {
		words, unwanted := strings.CutPrefix(part, "!")
		found := strings.Contains(text, words)
		switch {
		case found && unwanted:
			h.T.Errorf("%q should not be in:\n%s", words, text)
		case !found && !unwanted:
			h.T.Errorf("%q is missing from:\n%s", words, text)
		}
	}
}

// OpenGames counts the games that the bot has in memory, on all shards.
func (h *Harness) OpenGames() int {
	count := 0
	for _, shard := range h.Bot.Shards() {
		count += shard.Tables.Count()
	}
	return count
}

// Tallies returns the all-time records and the debts of the server in h.Guild.
func (h *Harness) Tallies() storage.Tallies {
	h.T.Helper()
	tallies, err := h.Bot.Store.Tallies(ID(h.Guild))
	h.Must(err)
	return tallies
}

// WantRecords stops the test unless the server's records are exactly as given. Each record is written as
// "name played/wins/losses/draws", in sorted order: for example "Ana 1/1/0/0, Ben 1/0/1/0".
func (h *Harness) WantRecords(want string) {
	h.T.Helper()
	var records []string
	for _, p := range h.Tallies().Players {
		records = append(records, fmt.Sprintf("%s %d/%d/%d/%d", p.Name, p.Played, p.Wins, p.Losses, p.Draws))
	}
	slices.Sort(records)

	if got := strings.Join(records, ", "); got != want {
		h.Must(fmt.Errorf("the tallies are %q, want %q", got, want))
	}
}

// WantOneLiveMessage checks that exactly one public message, in any channel, still has controls.
func (h *Harness) WantOneLiveMessage() {
	h.T.Helper()
	seen, _ := h.Discord.Seen(nil)
	live := slices.DeleteFunc(seen, func(m Message) bool { return !IsLive(m) })
	if len(live) != 1 {
		h.T.Errorf("%d messages have controls: %+v", len(live), live)
	}
}

// GlobalCalls counts the requests that used Discord's global rate limit, since the last call of GlobalCalls or
// of Discord.TakeCalls.
func (h *Harness) GlobalCalls() int {
	count := 0
	for _, call := range h.Discord.TakeCalls() {
		if call.Global {
			count++
		}
	}
	return count
}

// WantSamePublicOutput checks that hidden cards have no effect on anything public. It runs play twice, and lets
// alter change each shuffled deck in the second run. A watcher must get the same bytes from both runs: text,
// control ids, files and pictures.
//
// The players' private messages must differ, or alter has changed nothing that matters. A test with "solo" in
// its name is excused from that check, because the hidden cards in a solo game may all be the computer's.
func WantSamePublicOutput(t *testing.T, alter func(deck cards.Pile, round int), play func(*Harness)) {
	t.Helper()
	public, all := playWatched(t, func(cards.Pile, int) {}, play)
	alteredPublic, alteredAll := playWatched(t, alter, play)

	options := cmp.Options{
		cmp.Comparer(bytes.Equal),
		cmpopts.IgnoreUnexported(Message{}, fakediscord.File{}),
		cmpopts.IgnoreFields(Message{}, "Order", "ClearedAfter"),
	}
	if diff := cmp.Diff(public, alteredPublic, options); diff != "" {
		t.Errorf("public output depends on hidden cards:\n%s", diff)
	}
	if cmp.Equal(all, alteredAll, options) && !strings.Contains(t.Name(), "solo") {
		t.Error("the players saw no difference either, so nothing was tested")
	}
}

// playWatched runs play on a new bot. It returns the messages that a user without a seat can see afterwards,
// and the messages that anyone can see.
func playWatched(t *testing.T, alter func(cards.Pile, int), play func(*Harness)) (watched, all []Message) {
	t.Helper()
	h := New(t, func(h *Harness, _ *fakediscord.Options) {
		h.World.Shuffle = func(deck cards.Pile, seed proof.Seed) cards.Pile {
			deck = proof.Shuffle(deck, seed)
			alter(deck, seed.Round)
			return deck
		}
	})
	watcher := h.User("Watcher")
	play(h)
	h.Run(watcher, "/liarscard hand")
	h.Run(watcher, "/shuffle table")

	watched, _ = h.Discord.Seen(watcher)
	all, _ = h.Discord.Seen(nil)
	// DMs to different players arrive in no fixed order.
	slices.SortFunc(all, func(a, b Message) int { return strings.Compare(a.ID, b.ID) })
	return watched, all
}
