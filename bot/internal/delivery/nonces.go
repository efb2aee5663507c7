package delivery

import (
	"fmt"
	"strconv"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/posts"
)

// postNonce returns the nonce of a post in a game's channel. Discord creates no second message
// with a nonce that it has lately seen, so a post that is retried still appears only once.
func postNonce(game chat.ID, post posts.Post) string {
	return fmt.Sprintf("%s.%d.%d", shortID(game), post.Serial, post.Part)
}

// repostNonce returns the nonce of a post that is deliberately sent a second time, below that message.
func repostNonce(below chat.ID) string { return shortID(below) }

// dmNonce returns the nonce of the DM that carries a game's hand or reminder with that serial.
func dmNonce(game chat.ID, serial int) string {
	return fmt.Sprintf("%s.%d", shortID(game), serial)
}

// shortID writes an id in base 36, because Discord allows a nonce only 25 characters.
func shortID(id chat.ID) string { return strconv.FormatUint(uint64(id), 36) }
