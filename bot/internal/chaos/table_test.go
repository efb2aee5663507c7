package chaos_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/fakediscord"
)

// A chaosGame is the game that a table plays. Each table keeps to one game, so that its channel never has two
// games open and the newest message is always the one to act on.
type chaosGame int

const (
	liarsCard chaosGame = iota
	shuffleForTwo
	// soloShuffle is played by typed command. A command names no turn, so only the bot's record of the
	// interactions that it has seen can tell a repeated delivery from a new guess.
	soloShuffle
	crowdShuffle
)

// idlePause is how long a table waits when it has nothing to press.
const idlePause = 5 * time.Millisecond

// A chaosTable is some users who play at random in one channel.
type chaosTable struct {
	*bottest.Harness
	channel *fakediscord.Channel
	users   []bottest.User
	plays   chaosGame
	rng     *rand.Rand

	// moves counts the moves of every table in the run.
	moves *atomic.Int64
	// guesses counts the guesses that a soloShuffle table has sent.
	guesses int
	// lastCounted is the id of the last message whose move was added to moves.
	lastCounted string
	// lastUnanswered is when the table last gave up waiting for an answer.
	lastUnanswered time.Time
	// says lists the doubts and votes that the bot has acknowledged.
	says []say
	// moderation is nil unless a manager interferes with the table.
	moderation *moderation
}

// oneIn returns true once in n calls, on average.
func (c *chaosTable) oneIn(n int) bool { return c.rng.IntN(n) == 0 }

func (c *chaosTable) newest(matches func(bottest.Message) bool) bottest.Message {
	m, _, _ := c.Discord.Newest(c.channel, matches)
	return m
}

// isGameMessage reports whether a message shows a game's state, and is not a private reply, a timer's warning, a note
// about DMs or news of the server.
func isGameMessage(m bottest.Message) bool {
	notices := []string{"⏳", "can't DM", "The champions", " forgives "}
	isNotice := slices.ContainsFunc(notices, func(words string) bool { return strings.Contains(m.Content, words) })
	return !m.Ephemeral && !isNotice
}

func isEnding(m bottest.Message) bool {
	_, hasRematch := bottest.Labelled(m, "Rematch")
	return hasRematch
}

func awaitsAMove(m bottest.Message) bool {
	return !m.Ephemeral && len(m.Components) > 0 && !isEnding(m)
}

// play starts game after game until the run has had enough moves, and then finishes the last game. It never uses
// the command that posts a game's controls again, so a game that loses its controls gets stuck and fails the test.
func (c *chaosTable) play(ctx context.Context) {
	var lastSeen string
	changedAt := time.Now()
	for ctx.Err() == nil {
		m := c.newest(isGameMessage)
		betweenGames := m.ID == "" || isEnding(m) || strings.Contains(m.Content, "is closed")
		enoughMoves := c.moves.Load() >= int64(*chaosMoves) && (c.moderation == nil || c.moderation.hasDoneEnough())
		if betweenGames && enoughMoves && !c.hasOpenGame() {
			return
		}

		if m.ID+m.Content != lastSeen {
			lastSeen = m.ID + m.Content
			changedAt = time.Now()
			if c.moderation != nil && !enoughMoves && len(m.Controls()) > 0 {
				c.moderation.interfere(m)
				continue
			}
		}
		stillFor := time.Since(changedAt)
		if stillFor > bottest.Patience {
			c.T.Errorf("a table is stuck at %s", m.Content)
			return
		}
		if stillFor > 2*time.Second {
			// After a crash, the previous game's ending can be repeated below the present game's controls.
			above := c.newest(awaitsAMove)
			if above.ID != "" && c.oneIn(2) {
				c.act(above)
			}
		}

		switch {
		case betweenGames && !enoughMoves:
			c.startAfter(m)
		case !betweenGames && len(m.Controls()) > 0:
			c.act(m)
		default:
			time.Sleep(idlePause)
		}
	}
}

// endSeasons keeps ending the server's season until ctx ends. It presses each confirming button twice.
func (c *chaosTable) endSeasons(ctx context.Context) {
	manager := c.users[0]
	for ; ctx.Err() == nil; time.Sleep(300 * time.Millisecond) {
		c.run(manager, "/liarsadmin season")
		question := c.newest(func(m bottest.Message) bool { return m.Ephemeral })
		if confirm, ok := bottest.Labelled(question, "End the season"); ok {
			c.await(c.Discord.Click(manager, question, confirm.ID))
			c.await(c.Discord.Click(manager, question, confirm.ID))
		}
	}
}

// hasOpenGame asks the bot whether any of the table's users is in a game, since a game can be open before its first
// message has arrived. If the bot does not answer, hasOpenGame assumes that a game is open.
func (c *chaosTable) hasOpenGame() bool {
	askers := c.users
	if c.users[0].Installed {
		// Outside the bot's servers, only the user who installed the application has its commands.
		askers = c.users[:1]
	}

	for _, u := range askers {
		if !c.run(u, "/liarsbot games") {
			return true
		}
		answer := c.newest(func(m bottest.Message) bool { return m.Only == u.ID && m.Ephemeral })
		crowdsLine := "<#" + c.channel.ID + "> · Liar's Shuffle"
		if !strings.Contains(answer.Content, "no open games") || strings.Contains(answer.Content, crowdsLine) {
			return true
		}
	}
	return false
}

// startAfter opens the table's next game. A moderated table sometimes asks for a rematch, which keeps its currency.
func (c *chaosTable) startAfter(ending bottest.Message) {
	rematch, isOffered := bottest.Labelled(ending, "Rematch")
	if isOffered && c.moderation != nil && c.plays == liarsCard && c.oneIn(2) {
		c.await(c.Discord.Click(c.users[0], ending, rematch.ID))
		return
	}
	c.run(c.users[0], c.startCommand())
}

// startCommand returns the command that starts the table's next game. Liar's Card gets random options.
func (c *chaosTable) startCommand() string {
	if c.plays == soloShuffle {
		return "/shuffle solo decider cards:9"
	}
	if c.plays == crowdShuffle {
		return "/shuffle draw crowd:true cards:3"
	}
	if c.plays == shuffleForTwo {
		return fmt.Sprintf("/shuffle draw decider:%s cards:6", c.users[1].Name)
	}

	if c.moderation != nil {
		// With no timer and no computer, nothing is posted that the table has not asked for.
		formats := []string{"", "rounds:2", "rounds:3", "format:match lives:1"}
		currencies := []string{"", "currency:" + playersWords, "currency:" + playersWords}
		return fmt.Sprintf("/liarscard start timer:off stake:3 %s %s",
			formats[c.rng.IntN(len(formats))], currencies[c.rng.IntN(len(currencies))])
	}

	var options string
	for _, option := range []string{"deck:spanish", "pick:true", "format:match", "decks:4", "computers:1", "rounds:2"} {
		if c.oneIn(5) {
			options += " " + option
		}
	}
	if strings.Contains(options, "format:match") {
		// A match cannot also be a series.
		options = strings.Replace(options, "rounds:2", "lives:2", 1)
	}
	timers := []string{"off", "1m", "1h"}
	return "/liarscard start timer:" + timers[c.rng.IntN(len(timers))] + " stake:3" + options
}

// act has one of the users respond to a message, usually by using one of its controls.
func (c *chaosTable) act(m bottest.Message) {
	if c.plays == soloShuffle {
		c.guesses++
		c.moves.Add(1)
		c.run(c.users[0], "/shuffle guess red")
		return
	}

	if strings.Contains(m.Content, "Time runs out") && c.oneIn(40) {
		// This is long enough to run out a one-minute timer.
		time.Sleep(2 * time.Minute / clockSpeed)
	}
	if call, isOffered := bottest.Labelled(m, "Liar!"); isOffered && c.oneIn(3) {
		// This is a doubt, unless it happens to be that user's turn.
		c.use(c.users[c.rng.IntN(len(c.users))], m, call)
	}

	u, control := c.choose(m)
	if control.Label == "Add computer" {
		return
	}
	if control.Label == "Leave" && !c.oneIn(4) {
		return
	}
	if c.oneIn(200) {
		c.quit(u)
		return
	}

	c.use(u, m, control)
	if c.oneIn(20) {
		// The user has double-clicked.
		c.use(u, m, control)
	}
	if control.Label == "My hand" {
		hand := c.newest(func(m bottest.Message) bool { return m.Only == u.ID })
		if menu, ok := bottest.Labelled(hand, "Choose 2 to discard"); ok {
			c.use(u, hand, menu)
		}
	}
	if control.Label == "My card" {
		card := c.newest(func(m bottest.Message) bool { return m.Only == u.ID })
		if reveal, ok := bottest.Labelled(card, "Reveal"); ok {
			c.use(u, card, reveal)
		}
	}
}

// choose picks one of a message's controls, and a user to use it. The user is usually the one whose turn it is.
func (c *chaosTable) choose(m bottest.Message) (bottest.User, fakediscord.Component) {
	u := c.users[c.rng.IntN(len(c.users))]
	if len(m.Pings) == 1 && !c.oneIn(10) {
		pinged := slices.IndexFunc(c.users, func(u bottest.User) bool { return u.ID == m.Pings[0] })
		// The pinged user may have been erased, and replaced by another.
		u = c.users[max(pinged, 0)]
	}
	controls := m.Controls()
	control := controls[c.rng.IntN(len(controls))]

	// Two situations need one particular user or button. Pure chance would take so long to find them on a slow
	// machine that the table would count as stuck.
	deal, isLobby := bottest.Labelled(m, "Deal")
	hasTwoUsers := strings.Contains(m.Content, ", T")
	if isLobby && hasTwoUsers && c.oneIn(2) {
		control = deal
	} else if strings.Contains(m.Content, "wants convincing") {
		u = c.users[c.rng.IntN(2)]
	}
	return u, control
}

// quit has a user give up the game by command.
func (c *chaosTable) quit(u bottest.User) {
	if c.plays == liarsCard {
		c.run(u, "/liarscard leave")
	} else {
		c.run(u, "/shuffle stop")
	}
}

// use presses a button, or chooses at random among the first four options of a menu.
func (c *chaosTable) use(u bottest.User, m bottest.Message, control fakediscord.Component) {
	var values []string
	order := c.rng.Perm(min(len(control.Options), 4))
	for _, i := range order[:control.MaxValues] {
		values = append(values, control.Options[i].Value)
	}
	answered := c.await(c.Discord.Click(u, m, control.ID, values...))
	if answered {
		c.noteSay(u, m, control)
	}

	// A public message that pings someone leads to exactly one move in the end, so it is counted once.
	asksForAMove := m.Only == "" && len(m.Pings) > 0
	if answered && asksForAMove && c.lastCounted != m.ID {
		c.lastCounted = m.ID
		c.moves.Add(1)
	}
}

func (c *chaosTable) run(u bottest.User, command string) (answered bool) {
	return c.await(c.Discord.Run(u, c.channel, command))
}

// await waits up to a second for the bot to answer an interaction. Discord delivers one interaction in eight twice.
func (c *chaosTable) await(in *fakediscord.Interaction, err error) (answered bool) {
	if err != nil {
		time.Sleep(idlePause)
		return false
	}
	if c.oneIn(8) {
		c.Discord.Redeliver(in)
	}

	select {
	case <-in.Answered:
		return true
	case <-time.After(time.Second):
		c.lastUnanswered = time.Now()
		return false
	}
}
