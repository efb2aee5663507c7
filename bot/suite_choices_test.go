package bot_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/table"
)

// watcherID is the id of someone who takes no seat.
const watcherID = 99

// moveButtons lists the buttons in the channel that make moves.
func (p *randomPlayer) moveButtons() []chat.Button {
	var buttons []chat.Button
	for _, row := range p.channelControls {
		for _, button := range row.Buttons {
			control, _ := game.ParseControl(button.ID)
			isItsMove := func(r command.Route) bool { return r.Action == control.Action && r.IsMove }
			if slices.ContainsFunc(p.game.Routes, isItsMove) {
				buttons = append(buttons, button)
			}
		}
	}
	return buttons
}

func (p *randomPlayer) holdsWatchersChoice() bool {
	hasChoice := func(t *table.Table) bool { return t.ChoiceOf(watcherID) != "" }
	return slices.ContainsFunc(p.Tables.InScope(bottest.OfflineGuild), hasChoice)
}

// Two bots play the same game, but at one of them a watcher keeps pressing the buttons for moves.
func TestNoGameShowsAChoiceBeforeItsReveal(t *testing.T) {
	t.Parallel()
	forEveryGame(t, func(t *testing.T, g command.Group) {
		compared := 0
		for seed := range uint64(120) {
			compared += compareWithWatcher(t, g, seed)
		}

		_, takesDoubts := g.Empty().(game.Doubted)
		if takesChoices := takesDoubts || g.EmptyCrowd != nil; takesChoices && compared < 20 {
			t.Errorf("only %d messages were posted while a choice was secret", compared)
		}
	})
}

// compareWithWatcher plays until a reveal, or until the watcher makes a real move.
// It returns how many of the messages that it compared came while the watcher had a secret choice.
func compareWithWatcher(t *testing.T, g command.Group, seed uint64) (compared int) {
	quiet := newRandomPlayer(t, g, seed, unchanged)
	watched := newRandomPlayer(t, g, seed, unchanged)
	rng := rand.New(rand.NewPCG(seed, 3))

	for range 400 {
		if buttons := watched.moveButtons(); len(buttons) > 0 && rng.IntN(4) == 0 {
			// Each bot gets one interaction, so that their games go on getting the same ids.
			quiet.Do(watcherID, bottest.Typed("liarsbot help"))
			_, sent := watched.Do(watcherID, chat.Interaction{Kind: chat.Control, Control: oneOf(rng, buttons).ID})
			if sent != nil && !watched.holdsWatchersChoice() {
				return compared
			}
			for _, post := range sent {
				watched.record(post)
			}
		}

		sent := append(quiet.step(), watched.step()...)
		for _, post := range sent {
			if post.Traits&game.Reveal != 0 {
				return compared
			}
		}
		wantSamePosts(t, seed, quiet, watched)
		if sent != nil && watched.holdsWatchersChoice() {
			compared++
		}
	}
	return compared
}
