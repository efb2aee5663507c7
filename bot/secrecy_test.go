package bot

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
)

// wantSamePublicOutput plays twice, the second time with the deck altered, and
// compares every byte that a watcher gets: text, control ids, files and pictures.
func wantSamePublicOutput(t *testing.T, alter func(deck cards.Pile, round int), play func(*harness)) {
	t.Helper()
	var watched, private [2][]message
	for twin := range 2 {
		h := newHarness(t, func(h *harness, _ *fakediscord.Options) {
			h.world.Shuffle = func(deck cards.Pile, seed proof.Seed) cards.Pile {
				if deck = proof.Shuffle(deck, seed); twin == 1 {
					alter(deck, seed.Round)
				}
				return deck
			}
		})
		watcher := h.user("Watcher")
		play(h)
		h.run(watcher, "/liarscard hand")
		h.run(watcher, "/shuffle table")
		watched[twin], _ = h.discord.Seen(watcher)
		private[twin], _ = h.discord.Seen(nil)
		slices.SortFunc(private[twin], func(a, b message) int { return strings.Compare(a.ID, b.ID) })
	}
	fields := cmp.Options{cmp.Comparer(bytes.Equal), cmpopts.IgnoreUnexported(message{}, fakediscord.File{}), cmpopts.IgnoreFields(message{}, "Order")}
	if diff := cmp.Diff(watched[0], watched[1], fields); diff != "" {
		t.Errorf("public output depends on hidden cards:\n%s", diff)
	}
	if cmp.Equal(private[0], private[1], fields) && !strings.Contains(t.Name(), "solo") {
		t.Error("the players saw no difference either, so nothing was tested")
	}
}

func TestPublicOutputIgnoresHiddenCards(t *testing.T) {
	switches := []string{"deck:spanish", "decks:3", "pick:true", "format:match", "stake:9", "timer:off"}
	for combination := range 1 << len(switches) {
		var chosen []string
		for i, option := range switches {
			if combination&(1<<i) != 0 {
				chosen = append(chosen, option)
			}
		}
		options := strings.Join(chosen, " ")
		// A match is played through its first reveal, with other discards and
		// undealt cards, and on into a round in which every hand differs.
		reveals, kept := strings.Count(options, "match"), 3*(5+strings.Count(options, "spanish"))
		t.Run(options, func(t *testing.T) {
			t.Parallel()
			wantSamePublicOutput(t, func(deck cards.Pile, round int) {
				if round <= reveals {
					deck = deck[kept:]
				}
				slices.Reverse(deck)
			}, func(h *harness) {
				users, picked := []user{h.user("Ana"), h.user("Ben"), h.user("Cleo")}, map[string]bool{}
				h.table(options, users...)
				for left := reveals; left > 0; {
					left -= strings.Count(h.step("2", picked, users...), "a liar on")
				}
				for said := ""; !strings.Contains(said, "bids **2"); {
					said = h.step("9", picked, users...)
				}
				h.run(users[0], "/liarscard leave")
				h.run(users[0], "/liarscard table")
			})
		})
	}
}

func TestAClaimSaysNothingOfTheCard(t *testing.T) {
	for _, opening := range []string{"draw", "draw decider:Ben cards:30", "solo decider", "solo decider level:hard cards:9"} {
		for _, guesses := range []int{0, 3} {
			t.Run(fmt.Sprint(opening, " ", guesses), func(t *testing.T) {
				wantSamePublicOutput(t, func(deck cards.Pile, _ int) {
					// The other suit with the same claim turns a lie into the truth, or back.
					rest := deck[guesses:]
					i := slices.IndexFunc(rest, func(c cards.Card) bool { return c.Suit() == rest[0].Suit()^1 })
					rest[0], rest[i] = rest[i], rest[0]
					slices.Reverse(rest[1:])
				}, func(h *harness) {
					ana, ben := h.user("Ana"), h.user("Ben")
					if strings.HasPrefix(opening, "solo") {
						ana = ben
					}
					h.run(ana, "/shuffle "+opening)
					for range guesses {
						if h.press(ben, "Red"); ana != ben {
							h.press(ana, "Draw")
						}
					}
					h.run(ana, "/shuffle ritual 13")
					h.pass(25 * time.Hour)
				})
			})
		}
	}
}
