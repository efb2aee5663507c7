package demo

import (
	"path"
	"slices"

	"liarsbot/bot/internal/fakediscord"
)

// dmToPin returns the id of the DM with the cards that the seat now holds in the game on the screen, or "" if there is
// no such DM. Wrong cards would mislead a player, so in any doubt nothing is pinned.
func dmToPin(here *fakediscord.Channel, seen []fakediscord.Message) string {
	inChannel := slices.DeleteFunc(slices.Clone(seen), func(m fakediscord.Message) bool { return m.Channel != here.ID })
	game := newestGame(inChannel)
	if game == "" || !hasHandsInPlay(game, inChannel) {
		return ""
	}

	for _, dm := range slices.Backward(seen) {
		isHand := dm.DM && len(dm.Files) > 0
		if !isHand || linkedGame(dm, inChannel) != game {
			continue
		}
		if isOutOfDate(dm, inChannel) {
			return ""
		}
		return dm.ID
	}
	return ""
}

// newestGame returns the id of the game that posted last, or "" if no game has posted.
func newestGame(inChannel []fakediscord.Message) string {
	for _, m := range slices.Backward(inChannel) {
		if gameOf(m) != "" {
			return gameOf(m)
		}
	}
	return ""
}

// hasHandsInPlay reports whether a public message of the game still has the button for showing a hand.
func hasHandsInPlay(game string, inChannel []fakediscord.Message) bool {
	return slices.ContainsFunc(inChannel, func(m fakediscord.Message) bool {
		return m.Only == "" && gameOf(m) == game && offers(m, actionHand)
	})
}

// linkedGame returns the id of the game that a DM's button links to, or "" if the link leads out of the channel.
func linkedGame(dm fakediscord.Message, inChannel []fakediscord.Message) string {
	for _, button := range dm.Controls() {
		linkedID := path.Base(button.URL)
		linked := slices.IndexFunc(inChannel, func(m fakediscord.Message) bool { return m.ID == linkedID })
		if linked >= 0 {
			return gameOf(inChannel[linked])
		}
	}
	return ""
}

// isOutOfDate reports whether, since a DM was sent, its cards have been revealed or the seat has been shown others. The
// bot does not always send a new hand by DM, so the newest DM may well be out of date.
func isOutOfDate(dm fakediscord.Message, inChannel []fakediscord.Message) bool {
	hand := dm.Files[0]
	for _, m := range inChannel {
		if len(m.Files) == 0 {
			continue
		}

		picture := m.Files[0]
		isReveal := m.Only == "" && m.Order > dm.Order
		showsOtherCards := m.Only != "" && picture.Name == hand.Name && picture.Alt != hand.Alt
		if isReveal || (showsOtherCards && m.ChangedSince(dm)) {
			return true
		}
	}
	return false
}
