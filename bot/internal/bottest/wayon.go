package bottest

import (
	"slices"

	"liarsbot/bot/internal/game"
	"liarsbot/storage"
)

// WantAlwaysAWayOn checks, from Discord's side alone, that no game was left without a button at any moment so far.
// A kill at such a moment would leave its players nothing to press. It returns how many messages lost their buttons.
//
// A public message may lose its buttons only after a newer one has been posted with buttons for the same game, or
// with Continue. The exception is a lobby that closes, after which the game never has buttons again.
func (h *Harness) WantAlwaysAWayOn() (cleared int) {
	h.T.Helper()
	seen, _ := h.Discord.Seen(nil)
	byChannel := map[string][]Message{}
	for _, m := range seen {
		// A night's boards are left out, because each scoreboard is deleted once the next is up.
		control, _ := game.ParseControl(m.FirstControl)
		isBoard := control.Action == game.Enter && control.Arg == control.Game.String()
		if !m.Ephemeral && m.FirstControl != "" && !isBoard {
			byChannel[m.Channel] = append(byChannel[m.Channel], m)
		}
	}

	for _, messages := range byChannel {
		for i, m := range messages {
			if m.ClearedAfter == 0 {
				continue
			}
			cleared++

			later := messages[i+1:]
			next := slices.IndexFunc(later, func(other Message) bool { return mayBeOfOneGame(m, other) })
			hadGap := next >= 0 && later[next].Order > m.ClearedAfter
			if hadGap && !isLastOfItsGame(m, later) {
				h.T.Errorf("there was no button between these:\n%s\n---\n%s", m.Content, later[next].Content)
			}
		}
	}
	return cleared
}

// gameOf returns the game that a message's first button was for. It is 0 for Continue, which serves every game.
func gameOf(m Message) game.ID {
	control, _ := game.ParseControl(m.FirstControl)
	return control.Game
}

func mayBeOfOneGame(a, b Message) bool {
	return gameOf(a) == gameOf(b) || gameOf(a) == 0 || gameOf(b) == 0
}

func isLastOfItsGame(m Message, later []Message) bool {
	isOfSameGame := func(other Message) bool { return gameOf(other) == gameOf(m) }
	return gameOf(m) != 0 && !slices.ContainsFunc(later, isOfSameGame)
}

// WantOpenGamesToHaveButtons checks that each open game of h.Channel has a public message with a button for it.
// It excuses a game that has never been shown, whose players have nothing to miss.
func (h *Harness) WantOpenGamesToHaveButtons() {
	h.T.Helper()
	scope := ID(h.Channel.Guild)
	if scope == 0 {
		scope = storage.DMScope(ID(h.Channel.ID))
	}

	for _, shard := range h.Bot.Shards() {
		for _, t := range shard.Tables.InScope(scope) {
			isOfGame := func(m Message) bool { return !m.Ephemeral && gameOf(m) == t.ID }
			shown, wasShown, _ := h.Discord.Newest(h.Channel, isOfGame)
			_, hasButton, _ := h.Discord.Newest(h.Channel, func(m Message) bool {
				isCandidate := !m.Ephemeral && m.Order >= shown.Order && mayBeOfOneGame(shown, m)
				return isCandidate && len(m.Components) > 0
			})
			if wasShown && !hasButton {
				h.T.Fatalf("an open game has no button after:\n%s", shown.Content)
			}
		}
	}
}
