package chaos_test

import (
	"slices"
	"strings"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/fakediscord"
	"liarsbot/bot/internal/game"
)

// A savedCrowd is what the audits read of a Shuffle for a whole channel.
type savedCrowd struct {
	Game struct {
		Deck  string
		Right []bool
	}
	Turns []struct{ Liar, Right, Wrong int }
}

// A say is a doubt or a vote that the bot has acknowledged.
type say struct {
	user    string
	control game.Control
}

// noteSay records a press that the bot has answered, if that answer acknowledges a doubt or a vote.
func (c *chaosTable) noteSay(u bottest.User, pressed bottest.Message, button fakediscord.Component) {
	answer := c.newest(func(m bottest.Message) bool { return m.Only == u.ID && m.RepliesTo == pressed.ID })
	control, _ := game.ParseControl(button.ID)
	isDoubt := control.Action == "call" && strings.HasPrefix(answer.Content, "You doubt")
	isVote := control.Action == "guess" && strings.HasPrefix(answer.Content, "You vote")

	control.Arg = ""
	noted := say{user: u.ID, control: control}
	if (isDoubt || isVote) && !slices.Contains(c.says, noted) {
		c.says = append(c.says, noted)
	}
}

// drewForCrowd reports whether a user was the Liar of that card in any crowd's game.
func drewForCrowd(games []savedGame, user, card string) bool {
	for _, g := range games {
		deck := strings.Fields(g.State.Crowd.Game.Deck)
		for i, turn := range g.State.Crowd.Turns {
			if deck[i] == card && g.Audience[turn.Liar].ID == user {
				return true
			}
		}
	}
	return false
}

// auditSays checks that each acknowledged doubt or vote was counted if its reveal came, and that none counted twice.
func auditSays(h *bottest.Harness, games []savedGame, tables []*chaosTable) {
	var doubts, votes int
	for _, table := range tables {
		// A moderated table's doubts and votes may have been erased, or made by someone who was then thrown out.
		if table.moderation != nil {
			continue
		}
		for _, g := range games {
			isElsewhere := func(s say) bool { return s.control.Game.String() != g.ID }
			says := slices.DeleteFunc(slices.Clone(table.says), isElsewhere)
			if table.plays == crowdShuffle && len(says) > 0 {
				votes += auditVotes(h, g, says, len(table.users))
			} else {
				doubts += auditDoubts(h, g, says)
			}
		}
	}

	h.T.Logf("%d doubts and %d votes were checked", doubts, votes)
	if doubts == 0 || votes == 0 {
		h.T.Error("too few people had a say")
	}
}

func auditVotes(h *bottest.Harness, g savedGame, says []say, people int) (checked int) {
	for card, turn := range g.State.Crowd.Turns[:len(g.State.Crowd.Game.Right)] {
		acknowledged := 0
		for _, s := range says {
			// The deal is the first turn, and each card then has a draw and a reveal.
			if s.control.Turn == 2*(card+1) {
				acknowledged++
			}
		}
		if counted := turn.Right + turn.Wrong; counted < acknowledged || counted >= people {
			h.T.Errorf("card %d of %s counted %d votes, not %d", card+1, g.ID, counted, acknowledged)
		}
		checked += acknowledged
	}
	return checked
}

// auditDoubts checks a game of one round that ended with a call. In any other game, a doubt may rightly have lapsed.
func auditDoubts(h *bottest.Harness, g savedGame, says []say) (checked int) {
	if g.State.Liarscard.Round != 1 || g.State.Liarscard.Caller < 0 {
		return 0
	}
	for _, s := range says {
		member := slices.IndexFunc(g.Audience, func(m struct{ ID string }) bool { return m.ID == s.user })
		if member < 0 || g.State.Doubts[member]*g.State.Doubts[member] != 1 {
			h.T.Errorf("game %s has %v for its doubts, with %s's at %d", g.ID, g.State.Doubts, h.Names[s.user], member)
		}
	}
	return len(says)
}
