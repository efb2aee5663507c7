package bot_test

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/fakediscord"
	"liarsbot/bot/internal/game"
)

const (
	// largestTable is as many people as the largest table seats.
	largestTable = 20
	// longestName is the most characters that Discord allows in a name or a username.
	longestName = 32
	// crowdSteps is how many times the crowd acts in each language and place.
	crowdSteps = 200
	// stepsPerTable is how often the crowd gives up its games, so that even a slow game has several endings.
	stepsPerTable = 50
)

// worstText returns text that takes the most room in a message. Each star needs a backslash, the Hebrew letter needs
// a mark on each side of the text, and there is no space at which to split it.
func worstText(length int) string { return "א" + strings.Repeat("*", length-1) }

// A crowd is a full table of people who all have the same worst name, and who play one game at random through the
// local Discord. They know nothing of that game.
type crowd struct {
	*bottest.Harness
	game  command.Group
	rng   *rand.Rand
	users []bottest.User
	// lastActor is the user who acted last, and may have been sent private controls.
	lastActor bottest.User
	// filledLobby is the id of the Join button that everyone has pressed.
	filledLobby string
}

func newCrowd(t *testing.T, g command.Group, language chat.Locale, seed uint64) *crowd {
	h := bottest.New(t, func(h *bottest.Harness, _ *fakediscord.Options) {
		world := bottest.OfflineWorld(nil)
		h.World.Games = world.Games
		h.World.Locales = world.Locales
	})
	// A request that a fault interrupts can leave the bot unsure of a rate limit, or of whether it has answered.
	h.ExpectedRefusals = []int{bottest.AlreadyAcknowledged, bottest.UnknownInteraction, http.StatusTooManyRequests}

	c := &crowd{Harness: h, game: g, rng: rand.New(rand.NewPCG(seed, 2))}
	for i := range largestTable {
		u := h.Speaker(worstText(longestName), language)
		h.Discord.Edit(func() {
			u.Handle = fmt.Sprintf("%s%02d", strings.Repeat("_", longestName-2), i)
			u.Installed = true
		})
		c.users = append(c.users, u)
	}
	c.lastActor = c.users[0]
	return c
}

func (c *crowd) oneIn(n int) bool { return c.rng.IntN(n) == 0 }

// settle waits for the bot to deal with an interaction, and fills in any form that the bot opens. It ignores an
// interaction that a Discord client would not send.
func (c *crowd) settle(in *fakediscord.Interaction, err error) {
	if err != nil {
		return
	}
	c.Settle(in, nil)
	if in.Modal != nil {
		c.Settle(c.Discord.Submit(in, worstText(in.Modal.Labels[0].Input.MaxLength)))
	}
}

// typeCommand sends a route's command with its required options and about a third of the others.
func (c *crowd) typeCommand(u bottest.User, route command.Route) {
	line := fmt.Sprintf("/%s %s", c.game.Kind, route.Command)
	for _, option := range route.Options {
		if option.Suggests {
			c.Discord.Complete(c.T.Context(), u, c.Channel, line+" "+option.Name+":")
		}
		if option.Required || c.oneIn(3) {
			line += " " + option.Name + ":" + c.valueFor(option)
		}
	}
	c.settle(c.Discord.Run(u, c.Channel, line))
}

func (c *crowd) valueFor(option chat.Option) string {
	switch {
	case option.Choices != nil:
		return oneOf(c.rng, option.Choices)
	case option.Type == chat.Integer && c.oneIn(2):
		return fmt.Sprint(max(option.Min, option.Max))
	case option.Type == chat.Integer:
		return fmt.Sprint(option.Min + c.rng.IntN(2))
	case option.Type == chat.Boolean:
		return fmt.Sprint(c.oneIn(2))
	case option.Type == chat.Member:
		return oneOf(c.rng, c.users).ID
	default:
		return worstText(max(option.Max, 1))
	}
}

func (c *crowd) anyCommand() command.Route {
	routes := slices.DeleteFunc(slices.Clone(c.game.Routes), func(r command.Route) bool { return r.Command == "" })
	return oneOf(c.rng, routes)
}

// use presses a button, or chooses from a menu at random.
func (c *crowd) use(u bottest.User, m bottest.Message, control fakediscord.Component) {
	var values []string
	for _, i := range c.rng.Perm(len(control.Options))[:control.MaxValues] {
		values = append(values, control.Options[i].Value)
	}
	c.lastActor = u
	c.settle(c.Discord.Click(u, m, control.ID, values...))
}

func controlFor(m bottest.Message, action game.Action) (fakediscord.Component, bool) {
	for _, control := range m.Controls() {
		parsed, _ := game.ParseControl(control.ID)
		if parsed.Action == action {
			return control, true
		}
	}
	return fakediscord.Component{}, false
}

// fillLobby has everyone join a lobby that they have not joined yet, and then try to deal.
func (c *crowd) fillLobby() {
	join, isLobby := controlFor(c.Live(), game.Join)
	if !isLobby || join.ID == c.filledLobby {
		return
	}
	c.filledLobby = join.ID

	for _, action := range []game.Action{game.Join, game.Deal} {
		for _, u := range c.users {
			lobby := c.Live()
			control, isOffered := controlFor(lobby, action)
			if isOffered {
				c.use(u, lobby, control)
			}
		}
	}
}

// step has someone act. That is usually the player who was pinged, with one of the channel's newest controls.
func (c *crowd) step() {
	if c.OpenGames() == 0 {
		// A game's first command is the one that starts it.
		c.typeCommand(oneOf(c.rng, c.users), c.game.Routes[0])
		c.fillLobby()
		return
	}

	m := c.Live()
	u := oneOf(c.rng, c.users)
	if len(m.Pings) > 0 && !c.oneIn(8) {
		pinged := oneOf(c.rng, m.Pings)
		u = c.users[slices.IndexFunc(c.users, func(u bottest.User) bool { return u.ID == pinged })]
	}
	if c.oneIn(4) {
		u = c.lastActor
		m, _, _ = c.Discord.Newest(c.Channel, func(m bottest.Message) bool { return m.Ephemeral && m.Only == u.ID })
	}

	hand, offersHand := controlFor(m, game.AskHand)
	switch {
	case len(m.Components) == 0 || c.oneIn(8):
		c.typeCommand(u, c.anyCommand())
	case offersHand && c.oneIn(5):
		c.use(u, m, hand)
	case c.oneIn(3):
		c.use(u, m, oneOf(c.rng, m.Controls()))
	default:
		// The first control is usually a small move, so that rounds grow long and have much to list.
		c.use(u, m, m.Controls()[0])
	}
	c.fillLobby()
}

// stepAndFail has someone act while Discord takes nothing but first answers, and then cuts the power.
func (c *crowd) stepAndFail() {
	c.Outage(func(call fakediscord.Call) bool { return bottest.IsFollowUp(call) || bottest.IsChannelPost(call) })
	c.step()
	c.Discord.Intercept(nil)
	c.WantOpenGamesToHaveButtons()
	if c.oneIn(3) {
		c.Crash()
	}
}

// giveUp has everyone leave their games.
func (c *crowd) giveUp() {
	for _, u := range c.users {
		for _, name := range []string{"leave", "stop"} {
			if c.OpenGames() > 0 {
				c.settle(c.Discord.Run(u, c.Channel, fmt.Sprintf("/%s %s", c.game.Kind, name)))
			}
		}
	}
}

func (c *crowd) play() {
	for i := range crowdSteps {
		switch {
		case i%stepsPerTable == stepsPerTable-1:
			c.giveUp()
		case c.oneIn(25):
			c.stepAndFail()
		case c.oneIn(30):
			// Every interaction's token has run out by then, and so may a turn's time.
			c.Pass(16 * time.Minute)
		default:
			c.step()
		}
		c.WantOpenGamesToHaveButtons()
	}

	cleared := c.WantAlwaysAWayOn()
	if cleared < 10 {
		c.T.Errorf("only %d moves were made", cleared)
	}
	c.Want(c.Log.String(), "!an interaction failed")
}

// The local Discord refuses any request that breaks one of Discord's limits, and a refusal fails the test.
func TestEveryMessageFitsAndEveryGameHasAWayOn(t *testing.T) {
	t.Parallel()
	forEveryGame(t, func(t *testing.T, g command.Group) {
		for i, language := range append(bottest.Translations(), "en-GB") {
			t.Run(string(language), func(t *testing.T) {
				t.Parallel()
				c := newCrowd(t, g, language, uint64(i))
				// The languages take turns between a place where the bot can only answer and a server.
				if i%2 == 0 {
					c.Enter(c.Discord.AddPrivateChannel(fakediscord.GroupDM, "group"))
				}
				c.play()
			})
		}
	})
}
