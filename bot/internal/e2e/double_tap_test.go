package e2e_test

import (
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"liarsbot/bot/internal/app"
	"liarsbot/bot/internal/community"
)

// roundTrip is how long a phone is taken to wait for the answer to a tap. A second tap that comes sooner lands on the
// same control again, and a later one lands on whatever the answer has moved under the finger.
const roundTrip = 250 * time.Millisecond

// A pass double-taps every control once.
type pass struct {
	// language names a catalogue, and locale is one of Discord's locales for that language.
	language, locale string
	// gap is the time between the two taps.
	gap time.Duration
}

// Where the second tap lands depends on the language only once the answer has come, so the shorter gap needs one pass.
var passes = []pass{
	{"en", "en-GB", 150 * time.Millisecond},
	{"en", "en-GB", 400 * time.Millisecond},
	{"es", "es-ES", 400 * time.Millisecond},
	{"pt-BR", "pt-BR", 400 * time.Millisecond},
}

// neverPosted lists the routes that a game has by default, but for which it posts no control.
var neverPosted = []string{
	// A channel has only one table, so there is never a menu of tables.
	"liarscard/table",
	// Only a hand of Liar's Card has a Leave button that asks first.
	"shuffle/ask_leave",
}

// The controls are found on the page, so a new one is covered as soon as some scene leads to it.
func TestADoubleTapOnAPhoneDoesNoMoreThanOneTap(t *testing.T) {
	t.Parallel()
	for _, pass := range passes {
		t.Run(fmt.Sprint(pass.language, " ", pass.gap), func(t *testing.T) {
			t.Parallel()
			verdict := verdictPattern(t, pass.language)
			var tapped tally
			t.Cleanup(func() { tapped.wantEveryRoute(t) })

			for kind, scenes := range scenesByGame {
				t.Run(kind, func(t *testing.T) {
					t.Parallel()
					e := explorer{pass: pass, kind: kind, verdict: verdict, phone: newPhone(t, pass.locale)}
					tapped.addGame(e.explore(t, scenes))
				})
			}
		})
	}
}

// A tally records the routes that have been double-tapped in one pass.
type tally struct {
	mu     sync.Mutex
	routes []string
	// gamesDone counts the games whose scenes have been explored.
	gamesDone int
}

func (y *tally) addGame(routes []string) {
	y.mu.Lock()
	defer y.mu.Unlock()
	y.gamesDone++
	y.routes = append(y.routes, routes...)
}

// wantEveryRoute checks that a control was tapped for each route of each game, unless -run left a game out.
func (y *tally) wantEveryRoute(t *testing.T) {
	t.Helper()
	if y.gamesDone < len(scenesByGame) {
		return
	}
	for _, g := range app.Games {
		for _, route := range community.WithSharedRoutes(g).Routes {
			if route.Action == "" {
				continue
			}
			name := string(g.Kind) + "/" + string(route.Action)
			wasTapped := slices.Contains(y.routes, name)
			isExcused := slices.Contains(neverPosted, name)
			if !wasTapped && !isExcused {
				t.Errorf("no control for %s was tapped; add a scene that leads to one", name)
			}
			if wasTapped && isExcused {
				t.Errorf("a control for %s was tapped, so it does not belong in neverPosted", name)
			}
		}
	}
}
