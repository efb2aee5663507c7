package bot_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"liarsbot/bot/internal/app"
	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/community"
	"liarsbot/bot/internal/game"
	"liarsbot/internal/disk"
	"liarsbot/internal/disk/disktest"
	"liarsbot/storage"
)

// managerID is the id of a manager who never plays.
const managerID = suiteUsers + 1

// A moderatedPlayer is a randomPlayer who types words of their own, in a server whose manager keeps interfering.
type moderatedPlayer struct {
	*randomPlayer
	disk *disktest.Disk
	// hasTyped is true once the game has let the player type words of their own.
	hasTyped bool
}

func newModeratedPlayer(t *testing.T, g command.Group, seed uint64) *moderatedPlayer {
	d := disktest.New()
	p := &moderatedPlayer{disk: d}
	p.randomPlayer = newRandomPlayer(t, g, seed, func(w *app.World) { w.Store = storage.On(d) })
	p.reword = func(user chat.ID, in chat.Interaction) {
		for name, value := range in.Options {
			if isFreeText(g, in.Command, name) && p.rng.IntN(4) > 0 {
				value.Text = typedBy(user, name)
				in.Options[name] = value
				p.hasTyped = true
			}
		}
	}
	return p
}

// isFreeText reports whether a player may type anything for a command's option.
func isFreeText(g command.Group, typed, name string) bool {
	return slices.ContainsFunc(g.Routes, func(route command.Route) bool {
		isThatOption := func(o chat.Option) bool { return o.Name == name && o.Type == chat.Text && o.Choices == nil }
		return string(g.Kind)+" "+route.Command == typed && slices.ContainsFunc(route.Options, isThatOption)
	})
}

// typedBy returns what a user types for an option. With no option, it returns how all of that user's words begin.
func typedBy(user chat.ID, option string) string { return fmt.Sprintf("zebra%d%s", user, option) }

// play makes that many steps. By chance alone most steps would find no game, so one is opened when there is none.
func (p *moderatedPlayer) play(steps int) {
	for range steps {
		if len(p.Tables.InScope(bottest.OfflineGuild)) == 0 {
			p.openGame()
		}
		p.step()
	}
}

// openGame sends the game's first command until a game opens. The first tries are only those with words in them.
func (p *moderatedPlayer) openGame() {
	const triesWithWords, tries = 500, 1000
	opener := string(p.game.Kind) + " " + p.game.Routes[0].Command
	for try := 0; try < tries && len(p.Tables.InScope(bottest.OfflineGuild)) == 0; try++ {
		user, in := p.anyUser(), p.command()
		if in.Command != opener {
			continue
		}
		p.reword(user, in)
		if try >= triesWithWords || strings.Contains(fmt.Sprint(in.Options), "zebra") {
			p.manage(user, in)
		}
	}
}

// manage sends an interaction with a manager's and a moderator's permissions, and returns the answer.
func (p *moderatedPlayer) manage(user chat.ID, in chat.Interaction) string {
	in.UserMay = chat.ManageServer | chat.ManageMessages
	reply, sent := p.Do(user, in)
	for _, post := range sent {
		p.record(post)
	}
	return reply.Content
}

func (p *moderatedPlayer) setBan(user chat.ID, isBanned bool) {
	in := bottest.Typed("liarsadmin unban")
	if isBanned {
		in = bottest.Typed("liarsadmin ban")
	}
	in.Options["player"] = chat.Value{User: chat.User{ID: user}}
	p.manage(managerID, in)
}

func (p *moderatedPlayer) endSeason(t *testing.T) {
	var season int
	if err := p.Store.View(bottest.OfflineGuild, func(s *storage.Standings) { season = s.Season() }); err != nil {
		t.Fatal(err)
	}
	p.manage(managerID, pressed(game.Control{Kind: "liarsadmin", Action: "end_season", Arg: fmt.Sprint(season)}))
}

// filesHolding lists the files under a path that hold any of the texts.
func filesHolding(d disk.FS, path string, texts ...string) []string {
	var found []string
	content, _ := d.ReadFile(path)
	if slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(string(content), text) }) {
		found = append(found, path)
	}
	entries, _ := d.List(path)
	for _, entry := range entries {
		found = append(found, filesHolding(d, path+"/"+entry, texts...)...)
	}
	return found
}

// tracesOf returns a user's id, name and words. A currency is left out, because it stays in other players' debts.
func tracesOf(g command.Group, user chat.ID) []string {
	traces := []string{fmt.Sprintf(`"%d"`, user), fmt.Sprintf(`"Long John %d"`, user)}
	for _, route := range g.Routes {
		for _, option := range route.Options {
			if option.Name != community.CurrencyOption.Name {
				traces = append(traces, typedBy(user, option.Name))
			}
		}
	}
	return traces
}

func TestEveryGameErasesAPlayerFromEveryFile(t *testing.T) {
	t.Parallel()
	forEveryGame(t, func(t *testing.T, g command.Group) {
		p := newModeratedPlayer(t, g, 1)
		hadTraces := 0
		for round := range 60 {
			p.play(1 + p.rng.IntN(50))
			switch p.rng.IntN(4) {
			case 0:
				p.endSeason(t)
			case 1:
				p.manage(p.anyUser(), bottest.Typed(string(g.Kind)+" stop"))
			}

			user := p.anyUser()
			traces := tracesOf(g, user)
			if filesHolding(p.disk, "guilds", traces...) != nil {
				hadTraces++
			}
			var answer string
			if round%2 == 0 {
				answer = p.manage(user, pressed(game.Control{Kind: game.General, Action: "forget"}))
			} else {
				erase := game.Control{Kind: "liarsadmin", Action: "erase", Arg: user.String()}
				answer = p.manage(managerID, pressed(erase))
			}

			left := filesHolding(p.disk, "guilds", traces...)
			left = append(left, filesHolding(p.disk.Crash(), "guilds", traces...)...)
			if !strings.Contains(answer, "erased") || left != nil {
				t.Fatalf("erasure %d said %q, and left user %d in %v", round, answer, user, left)
			}
		}
		if hadTraces < 30 {
			t.Errorf("only %d of the players had anything to erase", hadTraces)
		}
	})
}

func TestNoGamePostsWordsThatAreForbidden(t *testing.T) {
	t.Parallel()
	forEveryGame(t, func(t *testing.T, g command.Group) {
		p := newModeratedPlayer(t, g, 1)
		hasPosted := func(since int, words string) bool {
			return strings.Contains(strings.Join(p.public[since:], "\n"), words)
		}

		for round := range 150 {
			p.play(12)

			since := len(p.public)
			// Whoever opened a game is the most likely to have words in it.
			user := p.anyUser()
			if open := p.Tables.InScope(bottest.OfflineGuild); len(open) > 0 {
				user = cmp.Or(open[0].Host, user)
			}
			forbidden := typedBy(user, "")
			if round%2 == 0 {
				forbidden = "zebra"
				p.manage(managerID, bottest.Typed("liarsadmin settings", "speech", "false"))
			} else {
				p.setBan(user, true)
			}
			p.play(12)
			if hasPosted(since, forbidden) {
				t.Fatalf("round %d posted %s:\n%s", round, forbidden, strings.Join(p.public[since:], "\n"))
			}

			p.manage(managerID, bottest.Typed("liarsadmin settings", "speech", "true"))
			p.setBan(user, false)
		}
		if p.hasTyped && !hasPosted(0, "zebra") {
			t.Error("no words were posted even while they were allowed")
		}
	})
}
