package bot_test

import (
	"cmp"
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	diff "github.com/google/go-cmp/cmp"

	"liarsbot/bot/internal/app"
	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/delivery"
	"liarsbot/bot/internal/fakediscord"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/table"
	"liarsbot/internal/disk/disktest"
	"liarsbot/internal/proof"
	"liarsbot/rules/cards"
	"liarsbot/storage"
)

// A randomPlayer knows nothing of any game. It types any of a game's commands
// with any options, and uses whatever controls it was last shown.
type randomPlayer struct {
	*bottest.Offline
	game     command.Group
	rng      *rand.Rand
	controls [2][]chat.Row // the channel's, and the last private reply's
	public   []string      // every byte that the channel got
	ended    int
	clock    time.Time
}

const suiteUsers = 3

func newRandomPlayer(t *testing.T, g command.Group, seed uint64, adjust func(*app.World)) *randomPlayer {
	w := bottest.OfflineWorld(storage.On(disktest.New()))
	p := &randomPlayer{game: g, rng: rand.New(rand.NewPCG(seed, 1)), clock: bottest.Epoch}
	w.Now = func() time.Time { return p.clock }
	adjust(&w)
	p.Offline = bottest.NewOffline(t, w)
	return p
}

func oneOf[T any](rng *rand.Rand, items []T) T { return items[rng.IntN(len(items))] }

func (p *randomPlayer) command() chat.Interaction {
	route := oneOf(p.rng, slices.DeleteFunc(slices.Clone(p.game.Routes), func(r command.Route) bool { return r.Command == "" }))
	in := bottest.Typed(string(p.game.Kind) + " " + route.Command)
	for _, o := range route.Options {
		if o.Required || p.rng.IntN(3) == 0 {
			v := chat.Value{Integer: o.Min + p.rng.IntN(3), Boolean: p.rng.IntN(2) == 0, Text: "9", User: chat.User{ID: chat.ID(1 + p.rng.IntN(suiteUsers))}}
			if o.Choices != nil {
				v.Text = oneOf(p.rng, o.Choices)
			}
			in.Options[o.Name] = v
		}
	}
	return in
}

func (p *randomPlayer) click(row chat.Row) chat.Interaction {
	if row.Menu == nil {
		return chat.Interaction{Kind: chat.Control, Control: oneOf(p.rng, row.Buttons).ID}
	}
	in := chat.Interaction{Kind: chat.Control, Control: row.Menu.ID}
	// By value, since a private menu's order may follow the cards.
	choices := slices.SortedFunc(slices.Values(row.Menu.Choices), func(a, b chat.Choice) int { return cmp.Compare(a.Value, b.Value) })
	for _, i := range p.rng.Perm(len(choices))[:row.Menu.Picks] {
		in.Values = append(in.Values, choices[i].Value)
	}
	return in
}

// step makes one interaction, and returns what it posted.
func (p *randomPlayer) step() []delivery.Post {
	in := p.command()
	if rows := p.controls[p.rng.IntN(4)/3]; rows != nil && p.rng.IntN(8) > 0 {
		in = p.click(oneOf(p.rng, rows))
	}
	reply, posts := p.Do(chat.ID(1+p.rng.IntN(suiteUsers)), in)
	p.clock = p.clock.Add(time.Second)
	for _, due := range slices.SortedFunc(slices.Values(p.Tables.Due()), func(a, b table.Change) int { return cmp.Compare(a.Game, b.Game) }) {
		if c, send := p.Tables.Wake(due); send {
			posts = append(posts, p.Drain(c)...)
		}
	}
	if reply.Rows != nil {
		p.controls[1] = reply.Rows
	}
	for _, post := range posts {
		if post.Rows != nil {
			p.controls[0] = post.Rows
		}
		p.ended += strings.Count(post.Content, "liarsbot verify")
		line, _ := json.Marshal(struct {
			Content string
			Ping    []chat.ID
			Rows    []chat.Row
		}{post.Content, post.Ping, post.Rows})
		if post.Picture != nil {
			line = append(line, post.Picture.Alt...)
		}
		p.public = append(p.public, string(line))
	}
	return posts
}

func forEveryGame(t *testing.T, test func(*testing.T, command.Group)) {
	for _, g := range bottest.OfflineWorld(nil).Games {
		t.Run(string(g.Kind), func(t *testing.T) {
			t.Parallel()
			test(t, g)
		})
	}
}

// Any error that is not a refusal is logged, and so fails these tests.
func TestEveryGamePlaysTheSameWhenReloadedAfterEveryMove(t *testing.T) {
	forEveryGame(t, func(t *testing.T, g command.Group) {
		ended := 0
		for seed := range uint64(4) {
			kept, reloaded := newRandomPlayer(t, g, seed, func(*app.World) {}), newRandomPlayer(t, g, seed, func(*app.World) {})
			for range 600 {
				if kept.step(); reloaded.step() != nil {
					reloaded.Reload()
				}
			}
			if d := diff.Diff(kept.public, reloaded.public); d != "" {
				t.Fatalf("seed %d:\n%s", seed, d)
			}
			ended += kept.ended
		}
		if ended < 10 {
			t.Errorf("only %d games were played to their end", ended)
		}
	})
}

// redealt changes every card, and keeps only what a Shuffle's claim makes public.
func redealt(deck cards.Pile, seed proof.Seed) cards.Pile {
	order, other := slices.Compact(slices.Sorted(slices.Values(deck))), proof.Shuffle(deck, seed)
	for i, c := range other {
		other[i] = cards.New(order[(slices.Index(order, c)+12)%len(order)].Rank(), c.Suit()^1)
	}
	return other
}

func TestNoGameShowsASecretBeforeItsReveal(t *testing.T) {
	forEveryGame(t, func(t *testing.T, g command.Group) {
		compared := 0
		for seed := range uint64(200) {
			a, b := newRandomPlayer(t, g, seed, func(*app.World) {}), newRandomPlayer(t, g, seed, func(w *app.World) { w.Shuffle = redealt })
			for range 150 {
				// A computer's moves rightly follow its cards.
				posts := append(a.step(), b.step()...)
				if slices.ContainsFunc(posts, func(p delivery.Post) bool { return p.Traits&game.Reveal != 0 || strings.Contains(p.Content, "🤖") }) {
					break
				}
				if d := diff.Diff(a.public, b.public); d != "" {
					t.Fatalf("seed %d:\n%s", seed, d)
				}
				if here := a.Tables.InChannel(table.Request{Venue: chat.Venue{Scope: bottest.OfflineGuild, Channel: bottest.OfflineChannel}, Kind: g.Kind}); posts != nil && slices.ContainsFunc(here, (*table.Table).Dealt) {
					compared++
				}
			}
		}
		if compared < 20 {
			t.Errorf("only %d messages of dealt games were compared", compared)
		}
	})
}

func TestTheWorkedExampleOfAGame(t *testing.T) {
	h := bottest.New(t, bottest.Stacked("2♥ 9♣ K♦ 3♠"), func(h *bottest.Harness, _ *fakediscord.Options) {
		h.World.Games, h.World.Locales = bottest.OfflineWorld(nil).Games, bottest.OfflineWorld(nil).Locales
	})
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Run(ana, "/highcard start")
	h.Press(ben, "Join")
	h.Want(h.Press(ana, "Deal"), "@Ben, keep or swap?", "DM to Ana", "You hold 2♥")
	h.Want(h.Press(ana, "Swap"), "It's not your turn. Waiting for Ben.")
	h.Crash()
	h.Press(ben, "Keep")
	h.Want(h.Press(ana, "Swap"), "K♦ 9♣", "[Rematch]")
	h.Want(h.Run(ana, "/highcard stats"), "**High Card** · Ana", "1 won")
	h.Want(h.Run(ana, "/liarsbot help"), "`/highcard start`")
}

func TestOptionsPastTheirLimitsAreRefused(t *testing.T) {
	o := bottest.NewOffline(t, bottest.OfflineWorld(storage.On(disktest.New())))
	for want, in := range map[string]chat.Interaction{
		"1 to 52": bottest.Typed("shuffle draw", "cards", "53"), "A Shuffle is": bottest.Typed("shuffle solo", "role", "liar", "cards", "-1"),
		"1 to 100": bottest.Typed("liarscard start", "decks", "101"), "seats 20": bottest.Typed("liarscard start", "computers", "1000000000"),
	} {
		if reply, _ := o.Do(1, in); !strings.Contains(reply.Content, want) || o.Tables.Count() > 0 {
			t.Errorf("%v: %s", in.Options, reply.Content)
		}
	}
}
