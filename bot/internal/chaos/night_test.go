package chaos_test

import (
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/fakediscord"
	"liarsbot/bot/internal/game"
	"liarsbot/storage"
)

var championPattern = regexp.MustCompile(`(` + namePattern.String() + `) is the champion of the night`)

// A chaosNight is enough people for two tables, who hold one game night after another.
type chaosNight struct {
	// The table's channel is whichever of the night's channels its people are looking at.
	*chaosTable
	hall *fakediscord.Channel
	// restarting is held while the harness's bot is being replaced.
	restarting *sync.Mutex
	// backup is taken during the first final, so that at least one backup holds a night's scores.
	backup []byte
}

// newNight sets up game nights in the server whose seasons keep ending. Its people are named as table number i's.
func (c *chaos) newNight(i int) *chaosNight {
	table := c.seatTable(i)
	for seat := len(table.users); seat < 7; seat++ {
		table.users = append(table.users, c.User(fmt.Sprintf("T%dP%d", i, seat)))
	}
	return &chaosNight{chaosTable: table, hall: c.AddChannel("nights"), restarting: &c.restarting}
}

// play holds nights until the run has had enough moves and a night has had a champion.
func (c *chaosNight) play(ctx context.Context) {
	for ctx.Err() == nil && (c.moves.Load() < int64(*chaosMoves) || len(c.champions()) == 0) {
		if !c.holdOne(ctx) {
			return
		}
	}
}

func isBoard(m bottest.Message) bool {
	openings := []string{"**Liar's Card night**", "**Heat ", "**The final.**"}
	opens := func(words string) bool { return strings.HasPrefix(m.Content, words) }
	return m.Only == "" && slices.ContainsFunc(openings, opens)
}

func isLastOfNight(m bottest.Message) bool {
	return m.Only == "" && strings.Contains(m.Content, "champion") && !isBoard(m) &&
		!strings.Contains(m.Content, "The champions")
}

// holdOne plays one night from its sign-up to its last message. It returns false if the night got stuck.
func (c *chaosNight) holdOne(ctx context.Context) bool {
	c.channel = c.hall
	before := c.newest(isLastOfNight).Order
	latest, changedAt := 0, time.Now()

	for ; ctx.Err() == nil && c.newest(isLastOfNight).Order == before; time.Sleep(idlePause) {
		if board := c.newest(isBoard); board.Order <= before {
			c.run(c.users[0], "/liarscard night minutes:3")
		} else {
			c.useBoard(board)
		}

		for _, c.channel = range append(c.Discord.Threads(c.hall), c.hall) {
			m := c.newest(isGameMessage)
			if m.Order > latest {
				latest, changedAt = m.Order, time.Now()
			}
			if m.Order > before && !isBoard(m) {
				c.moveAt(m)
			}
		}
		if time.Since(changedAt) > bottest.Patience {
			c.T.Errorf("a night is stuck at %s", c.newest(isBoard).Content)
			return false
		}
	}
	return true
}

// useBoard has someone join, which brings back those who have run out of time. Now and then someone leaves instead.
func (c *chaosNight) useBoard(board bottest.Message) {
	if c.backup == nil && strings.HasPrefix(board.Content, "**The final.**") {
		c.restarting.Lock()
		c.backup = backUp(c.Harness)
		c.restarting.Unlock()
	}

	u, label := c.users[c.rng.IntN(len(c.users))], "Join"
	switch {
	case strings.Contains(board.Content, fmt.Sprintf("Signed up (%d)", len(c.users))):
		u, label = c.users[0], "Start"
	case c.oneIn(40):
		label = "Leave"
	}
	if button, ok := bottest.Labelled(board, label); ok {
		c.await(c.Discord.Click(u, board, button.ID))
	}
}

// moveAt has the player whom a message pings bid or call.
func (c *chaosNight) moveAt(m bottest.Message) {
	if len(m.Pings) != 1 || len(m.Controls()) == 0 {
		return
	}
	control, canCall := bottest.Labelled(m, "Liar!")
	if !canCall || c.oneIn(2) {
		control = m.Controls()[0]
	}
	c.use(c.users[slices.IndexFunc(c.users, func(u bottest.User) bool { return u.ID == m.Pings[0] })], m, control)
}

// champions lists the names of the champions who have been announced.
func (c *chaosNight) champions() []string {
	var names []string
	seen, _ := c.Discord.Seen(nil)
	for _, m := range seen {
		if match := championPattern.FindStringSubmatch(m.Content); match != nil {
			names = append(names, match[1])
		}
	}
	return names
}

// auditChampions checks that each night's champion was announced once, and has that win in their file.
func (c *chaosNight) auditChampions() {
	var recorded []string
	for _, u := range c.users {
		var file struct {
			Data struct {
				NightsWon map[game.Kind][]string `json:"nights_won"`
			}
		}
		if content, ok := savedFiles(c.Harness)["guilds/"+c.Guild+"/players/"+u.ID+".json"]; ok {
			c.Must(json.Unmarshal([]byte(content), &file))
		}
		for range file.Data.NightsWon["liarscard"] {
			recorded = append(recorded, u.Name)
		}
	}

	announced := slices.Sorted(slices.Values(c.champions()))
	c.T.Logf("%d nights had a champion", len(announced))
	if len(announced) == 0 || !slices.Equal(announced, recorded) {
		c.T.Errorf("the champions were %v, and the files have %v", announced, recorded)
	}
}

// A savedNight holds the parts of a night's file that the audits read.
type savedNight struct {
	Entrants []struct{ Wins int }
	Tables   []struct{ Played int }
}

// auditNightsInBackup checks that each night has counted the rounds that its games say were won, apart from at most
// one at each table, which it has yet to hear of. It returns how many it has counted.
func auditNightsInBackup(h *bottest.Harness, bot *bottest.Offline, scope storage.ID) (rounds int) {
	folder := storage.GuildFolder[savedNight](bot.Store, scope, "nights")
	nights, err := folder.List()
	h.Must(err)

	for _, id := range nights {
		night, err := folder.File(id).Read()
		h.Must(err)
		counted := 0
		for _, e := range night.Entrants {
			counted += e.Wins
		}

		won := 0
		for _, gameID := range gameIDs(h, bot.Store, scope) {
			round, _, err := bot.Tables.FindFixture(scope, gameID)
			h.Must(err)
			if round.IsHeat() && round.Fixture.Of == id {
				won += rankedWins(bot, scope, gameID)
			}
		}
		if counted > won || counted < won-len(night.Tables) {
			h.T.Errorf("a backup of night %s has counted %d rounds, of %d that were won", id, counted, won)
		}
		rounds += counted
	}
	return rounds
}
