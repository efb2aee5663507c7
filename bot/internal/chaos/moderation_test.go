package chaos_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"
	"time"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/table"
	"liarsbot/storage"
)

// playersWords is what the players of a moderated table type, as a currency and as speech.
const playersWords = "zebra"

// A moderation interferes with one table, which has a server to itself. The table's last user both plays and manages.
// It records what it did, for the audits in promises_test.go.
type moderation struct {
	*chaosTable
	// restarting is held while the harness's bot is being replaced.
	restarting *sync.Mutex
	// spares are the users who have yet to take an erased player's place.
	spares []bottest.User

	erased []bottest.User
	// silences lists the stretches of the channel during which speech was off. The last may still be open.
	silences []silence
	// bannedAtSeasonEnds has, for each season that ended during a ban, the season's champions and the banned user.
	bannedAtSeasonEnds []bannedAtSeasonEnd
}

// A silence runs between two messages, which are given by their Order. Its end is 0 while speech is still off.
type silence struct{ after, until int }

type bannedAtSeasonEnd struct {
	user    bottest.User
	podiums string
}

func (c *moderation) manager() bottest.User { return c.users[len(c.users)-1] }

// interfere is called when the table sees a new message with buttons.
func (c *moderation) interfere(newest bottest.Message) {
	// Left to chance, the manager would seldom share a game with a player whom they then remove.
	if strings.Contains(newest.Content, "Aboard:") && c.oneIn(2) {
		c.run(c.users[1+c.rng.IntN(len(c.users)-1)], "/liarscard join")
		c.run(c.manager(), "/liarscard join")
		return
	}

	// The first user opens every game, and the last manages, so one of the two between them is picked on.
	seat := 1 + c.rng.IntN(2)
	// A request that got no answer could still be carried out, and would then seem to undo a switch or an erasure.
	isSettled := time.Since(c.lastUnanswered) > time.Second

	switch roll := c.rng.IntN(14); {
	case roll < 2 && isSettled:
		c.switchSpeech()
	case roll < 4 && isSettled:
		c.erase(seat)
	case roll == 4:
		c.banForASeasonsEnd(c.users[seat])
	case roll == 5 || roll == 7:
		c.run(c.manager(), "/liarscard kick "+c.users[seat].Name)
	case roll == 6:
		c.run(c.users[c.rng.IntN(len(c.users))], "/liarscard forgive "+c.users[seat].Name)
	case roll < 10:
		c.speak()
	}
}

// hasDoneEnough reports whether the audits have something to check, however short the run is.
func (c *moderation) hasDoneEnough() bool { return len(c.erased) > 0 && len(c.silences) > 0 }

func (c *moderation) speak() {
	if c.plays == liarsCard {
		c.run(c.users[0], "/liarscard table")
	} else {
		c.run(c.users[0], "/shuffle say "+playersWords)
	}
}

func (c *moderation) newestOrder() int {
	return c.newest(func(bottest.Message) bool { return true }).Order
}

func (c *moderation) switchSpeech() {
	last := len(c.silences) - 1
	if last >= 0 && c.silences[last].until == 0 {
		c.silences[last].until = c.newestOrder()
		c.insist(c.manager(), "/liarsadmin settings speech:true", "", "Saved")
		return
	}
	c.insist(c.manager(), "/liarsadmin settings speech:false", "", "Saved")
	// A post that was already on its way cannot be called back, so the silence starts after it.
	for began := time.Now(); c.hasUnsentEvents() && time.Since(began) < bottest.Patience; {
		time.Sleep(idlePause)
	}
	c.silences = append(c.silences, silence{after: c.newestOrder()})
}

// hasUnsentEvents reports whether any game of the table's server, open or ended, has something still to post.
func (c *moderation) hasUnsentEvents() bool {
	c.restarting.Lock()
	defer c.restarting.Unlock()

	scope := bottest.ID(c.channel.Guild)
	games, err := storage.GuildFolder[struct{}](c.Bot.Store, scope, "games").List()
	if err != nil {
		c.T.Error(err)
	}
	for _, shard := range c.Bot.Shards() {
		for _, id := range games {
			everything := table.Change{Scope: scope, Game: id, Serial: math.MaxInt}
			if len(shard.Tables.Outbox().Pending(everything).Events) > 0 {
				return true
			}
		}
	}
	return false
}

func (c *moderation) banForASeasonsEnd(u bottest.User) {
	c.insist(c.manager(), "/liarsadmin ban "+u.Name, "", "is banned")
	question := c.insist(c.manager(), "/liarsadmin season", "", "End season", "no ranked games")
	if confirm, ok := bottest.Labelled(question, "End the season"); ok {
		c.await(c.Discord.Click(c.manager(), question, confirm.ID))
		champions := c.newest(func(m bottest.Message) bool {
			return m.Order > question.Order && strings.Contains(m.Content, "The champions")
		})
		c.bannedAtSeasonEnds = append(c.bannedAtSeasonEnds, bannedAtSeasonEnd{u, question.Content + champions.Content})
	}
	c.insist(c.manager(), "/liarsadmin unban "+u.Name, "", "may play here again", "isn't banned")
}

// erase has a player erased, by themselves or by the manager, and gives their place to a newcomer.
func (c *moderation) erase(seat int) {
	if len(c.spares) == 0 {
		return
	}
	u := c.users[seat]
	if c.oneIn(2) {
		c.insist(u, "/liarsbot forget", "Erase my records", "are erased")
	} else {
		c.insist(c.manager(), "/liarsadmin erase "+u.Name, "Erase them", "are erased")
	}
	c.erased = append(c.erased, u)
	c.users[seat] = c.spares[0]
	c.spares = c.spares[1:]
}

// insist repeats a command, and then a press of the button if one is named, until the private answer has one of the
// wanted texts. It returns that answer.
func (c *moderation) insist(u bottest.User, command, button string, wanted ...string) bottest.Message {
	var answer bottest.Message
	for began := time.Now(); time.Since(began) < bottest.Patience; time.Sleep(idlePause) {
		before := c.newestOrder()
		isAnswer := func(m bottest.Message) bool {
			return m.Only == u.ID && m.Order > before && !bottest.CardPattern.MatchString(m.Content)
		}

		c.run(u, command)
		if question := c.newest(isAnswer); button != "" {
			confirm, ok := bottest.Labelled(question, button)
			if !ok {
				continue
			}
			c.await(c.Discord.Click(u, question, confirm.ID))
		}

		answer = c.newest(isAnswer)
		if slices.ContainsFunc(wanted, func(text string) bool { return strings.Contains(answer.Content, text) }) {
			return answer
		}
	}
	c.T.Errorf("%s never got through. The last answer was %q", command, answer.Content)
	return answer
}

// newModeratedTable adds table number i in a server of its own.
func (c *chaos) newModeratedTable(i int, plays chaosGame) *chaosTable {
	table := c.seatTable(i)
	table.plays = plays
	table.channel = c.Discord.AddChannel(c.Discord.AddGuild(), "games")
	table.moderation = &moderation{chaosTable: table, restarting: &c.restarting}

	manager := table.moderation.manager()
	c.Discord.Edit(func() {
		manager.Moderator = true
		manager.Manager = true
	})
	// The spares are made now, because the harness cannot add a user while the tables play.
	for n := range 1 + *chaosMoves/200 {
		table.moderation.spares = append(table.moderation.spares, c.User(fmt.Sprintf("T%dS%dP1", i, n)))
	}
	return table
}
