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
	"liarsbot/bot/internal/community"
	"liarsbot/bot/internal/fakediscord"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/posts"
	"liarsbot/bot/internal/table"
	"liarsbot/internal/disk/disktest"
	"liarsbot/internal/proof"
	"liarsbot/rules/cards"
	"liarsbot/storage"
)

// suiteUsers is how many people take part in a random game. Their ids count from 1.
const suiteUsers = 3

// A randomPlayer knows nothing of any game. It types any of a game's commands
// with any options, and uses whatever controls it was last shown.
type randomPlayer struct {
	*bottest.Offline
	game  command.Group
	rng   *rand.Rand
	clock time.Time
	// reword may change a command's options before a user sends it.
	reword func(user chat.ID, in chat.Interaction)

	// channelControls is the newest set of controls that was posted in the channel.
	channelControls []chat.Row
	// privateControls is the newest set of controls that came in a private reply.
	privateControls []chat.Row
	// public records everything that was posted in the channel, one message to an entry.
	public []string
	// ended counts the games that were played to their end.
	ended int
}

func newRandomPlayer(t *testing.T, g command.Group, seed uint64, adjust func(*app.World)) *randomPlayer {
	p := &randomPlayer{game: g, rng: rand.New(rand.NewPCG(seed, 1)), clock: bottest.Epoch}
	world := bottest.OfflineWorld(storage.On(disktest.New()))
	world.Now = func() time.Time { return p.clock }
	adjust(&world)
	p.Offline = bottest.NewOffline(t, world)
	return p
}

func unchanged(*app.World) {}

func oneOf[T any](rng *rand.Rand, items []T) T { return items[rng.IntN(len(items))] }

func (p *randomPlayer) anyUser() chat.ID { return chat.ID(1 + p.rng.IntN(suiteUsers)) }

// command returns one of the game's commands, with its required options and about a third of the others.
func (p *randomPlayer) command() chat.Interaction {
	commands := slices.DeleteFunc(slices.Clone(p.game.Routes), func(r command.Route) bool { return r.Command == "" })
	route := oneOf(p.rng, commands)
	in := bottest.Typed(string(p.game.Kind) + " " + route.Command)
	for _, option := range route.Options {
		if !option.Required && p.rng.IntN(3) != 0 {
			continue
		}
		value := chat.Value{
			Integer: option.Min + p.rng.IntN(3),
			Boolean: p.rng.IntN(2) == 0,
			Text:    "9",
			User:    chat.User{ID: p.anyUser()},
		}
		if option.Choices != nil {
			value.Text = oneOf(p.rng, option.Choices)
		}
		in.Options[option.Name] = value
	}
	return in
}

// click returns a press of one of the row's buttons, or a choice from its menu.
func (p *randomPlayer) click(row chat.Row) chat.Interaction {
	if row.Menu == nil {
		return chat.Interaction{Kind: chat.Control, Control: oneOf(p.rng, row.Buttons).ID}
	}

	// The choices are sorted by value, because the order of a private menu may depend on the cards.
	choices := slices.Clone(row.Menu.Choices)
	slices.SortFunc(choices, func(a, b chat.Choice) int { return cmp.Compare(a.Value, b.Value) })

	in := chat.Interaction{Kind: chat.Control, Control: row.Menu.ID}
	for _, i := range p.rng.Perm(len(choices))[:row.Menu.Picks] {
		in.Values = append(in.Values, choices[i].Value)
	}
	return in
}

// withinTheGame returns the rows without their links, and without the button that leads to the other games.
func withinTheGame(rows []chat.Row) []chat.Row {
	leadsAway := func(b chat.Button) bool {
		control, _ := game.ParseControl(b.ID)
		return b.Style == chat.Link || control.Action == game.Help
	}
	var kept []chat.Row
	for _, row := range rows {
		row.Buttons = slices.DeleteFunc(slices.Clone(row.Buttons), leadsAway)
		if row.Menu != nil || len(row.Buttons) > 0 {
			kept = append(kept, row)
		}
	}
	return kept
}

// choose returns the next interaction. It is usually a click, and most clicks are on the channel's controls.
func (p *randomPlayer) choose() chat.Interaction {
	typed := p.command()
	rows := p.channelControls
	if p.rng.IntN(4) == 3 {
		rows = p.privateControls
	}
	if rows == nil || p.rng.IntN(8) == 0 {
		return typed
	}
	return p.click(oneOf(p.rng, rows))
}

// step makes one interaction, lets a second pass, and returns what was posted in the channel.
func (p *randomPlayer) step() []posts.Post {
	in := p.choose()
	user := p.anyUser()
	if p.reword != nil {
		p.reword(user, in)
	}
	reply, sent := p.Do(user, in)
	if reply.Rows != nil {
		p.privateControls = withinTheGame(reply.Rows)
	}

	p.clock = p.clock.Add(time.Second)
	due := p.Tables.Due()
	slices.SortFunc(due, func(a, b table.Change) int { return cmp.Compare(a.Game, b.Game) })
	for _, alarm := range due {
		if change, hasMessages := p.Tables.Wake(alarm); hasMessages {
			sent = append(sent, p.Drain(change)...)
		}
	}

	for _, post := range sent {
		p.record(post)
	}
	return sent
}

func (p *randomPlayer) record(post posts.Post) {
	if post.Rows != nil {
		p.channelControls = post.Rows
	}
	for _, row := range post.Rows {
		if slices.Contains(actionsOf(row), game.AskProof) {
			p.ended++
		}
	}

	line, _ := json.Marshal([]any{post.Content, post.Ping, post.Rows})
	if post.Picture != nil {
		line = append(line, post.Picture.Alt...)
	}
	p.public = append(p.public, string(line))
}

// hasDealtGame reports whether the channel has a game in which the cards have been dealt.
func (p *randomPlayer) hasDealtGame() bool {
	venue := chat.Venue{Scope: bottest.OfflineGuild, Channel: bottest.OfflineChannel}
	games := p.Tables.InChannel(table.Request{Venue: venue, Kind: p.game.Kind})
	return slices.ContainsFunc(games, (*table.Table).Dealt)
}

// wantSamePosts stops the test unless the two players' channels have received exactly the same messages.
func wantSamePosts(t *testing.T, seed uint64, a, b *randomPlayer) {
	t.Helper()
	if !slices.Equal(a.public, b.public) {
		t.Fatalf("seed %d:\n%s", seed, diff.Diff(a.public, b.public))
	}
}

func forEveryGame(t *testing.T, test func(*testing.T, command.Group)) {
	for _, g := range bottest.OfflineWorld(nil).Games {
		t.Run(string(g.Kind), func(t *testing.T) {
			t.Parallel()
			test(t, community.WithSharedRoutes(g))
		})
	}
}

// Any error that is not a refusal is logged, and an offline bot fails its test when it logs an error.
func TestEveryGamePlaysTheSameWhenReloadedAfterEveryMove(t *testing.T) {
	t.Parallel()
	forEveryGame(t, func(t *testing.T, g command.Group) {
		ended := 0
		for seed := range uint64(6) {
			kept := newRandomPlayer(t, g, seed, unchanged)
			reloaded := newRandomPlayer(t, g, seed, unchanged)
			for range 600 {
				kept.step()
				if sent := reloaded.step(); sent != nil {
					reloaded.Reload()
				}
			}
			wantSamePosts(t, seed, kept, reloaded)
			ended += kept.ended
		}
		if ended < 10 {
			t.Errorf("only %d games were played to their end", ended)
		}
	})
}

// actionsOf returns the action of each control in a row.
func actionsOf(row chat.Row) []game.Action {
	ids := []string{}
	if row.Menu != nil {
		ids = append(ids, row.Menu.ID)
	}
	for _, button := range row.Buttons {
		ids = append(ids, button.ID)
	}

	var actions []game.Action
	for _, id := range ids {
		control, _ := game.ParseControl(id)
		actions = append(actions, control.Action)
	}
	return actions
}

// pressNew uses each of the rows' controls whose action has not been used before, and any that the answers bring.
func (p *randomPlayer) pressNew(t *testing.T, rows []chat.Row, used map[game.Action]bool) {
	for _, row := range rows {
		for i, action := range actionsOf(row) {
			if used[action] {
				continue
			}
			used[action] = true

			in := p.click(row)
			if row.Menu == nil {
				in.Control = row.Buttons[i].ID
			}
			reply, posts := p.Do(p.anyUser(), in)
			if reply.Content == p.Catalogue.In("").Say("command.unknown") {
				t.Errorf("the control %s does not work", in.Control)
			}
			p.pressNew(t, withinTheGame(reply.Rows), used)
			for _, post := range posts {
				p.record(post)
				p.pressNew(t, post.Rows, used)
			}
		}
	}
}

func TestEveryButtonThatAGamePostsWorks(t *testing.T) {
	t.Parallel()
	forEveryGame(t, func(t *testing.T, g command.Group) {
		p := newRandomPlayer(t, g, 1, unchanged)
		used := map[game.Action]bool{}
		for range 1500 {
			for _, post := range p.step() {
				p.pressNew(t, post.Rows, used)
			}
			p.pressNew(t, p.privateControls, used)
		}

		// Random play seldom finishes a game that counts, and only a player who has done so has stats to share.
		win := storage.Result{Game: 1, Kind: g.Kind, Players: []storage.Finisher{{User: 1, Outcome: storage.Won}}}
		if err := p.Store.Settle(bottest.OfflineGuild, win); err != nil {
			t.Fatal(err)
		}
		stats, _ := p.Do(1, bottest.Typed(string(g.Kind)+" stats"))
		p.pressNew(t, stats.Rows, used)

		for _, action := range []game.Action{game.AskRules, game.AskHand, game.Rematch, game.AskProof, "share_stats"} {
			if !used[action] {
				t.Errorf("no control for %s was posted; these were: %v", action, used)
			}
		}
	})
}

// redealt shuffles as usual and then changes every card's rank and suit. It keeps only the part of the
// suit that a claim in Liar's Shuffle makes public.
func redealt(deck cards.Pile, seed proof.Seed) cards.Pile {
	order := slices.Compact(slices.Sorted(slices.Values(deck)))
	shuffled := proof.Shuffle(deck, seed)
	for i, card := range shuffled {
		other := order[(slices.Index(order, card)+12)%len(order)]
		shuffled[i] = cards.New(other.Rank(), card.Suit()^1)
	}
	return shuffled
}

// mayDependOnCards reports whether a post is a reveal or a computer's move, which rightly depend on hidden cards.
func mayDependOnCards(post posts.Post) bool {
	return post.Traits&game.Reveal != 0 || strings.Contains(post.Content, "🤖")
}

func TestNoGameShowsASecretBeforeItsReveal(t *testing.T) {
	t.Parallel()
	forEveryGame(t, func(t *testing.T, g command.Group) {
		compared := 0
		for seed := range uint64(200) {
			a := newRandomPlayer(t, g, seed, unchanged)
			b := newRandomPlayer(t, g, seed, func(w *app.World) { w.Shuffle = redealt })
			for range 150 {
				sent := append(a.step(), b.step()...)
				if slices.ContainsFunc(sent, mayDependOnCards) {
					break
				}
				wantSamePosts(t, seed, a, b)
				if sent != nil && a.hasDealtGame() {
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
	t.Parallel()
	h := bottest.New(t, bottest.Stacked("2♥ 9♣ K♦ 3♠"), func(h *bottest.Harness, _ *fakediscord.Options) {
		world := bottest.OfflineWorld(nil)
		h.World.Games = world.Games
		h.World.Locales = world.Locales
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
	h.Want(h.Press(ana, "Share"), "#games", "**High Card** · Ana")
	h.Want(h.Run(ana, "/liarsbot help"), "`/highcard start`")
}
