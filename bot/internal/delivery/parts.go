package delivery

import (
	"slices"

	"liarsbot/bot/internal/posts"
)

// A long post is sent in parts, and its events leave the outbox only with the last part. An interaction may run out of
// messages before then, and its messages take no nonce. So the Sender remembers the earlier parts, and the next
// interaction goes on from there instead of repeating them.

// A sentPart is an early part of a long post, which the channel has been shown.
type sentPart struct {
	serial  int
	part    int
	content string
}

func partOf(post posts.Post) sentPart {
	return sentPart{serial: post.Serial, part: post.Part, content: post.Content}
}

// wasSent reports whether an earlier batch has sent this part of a long post, in the same words.
func (b *batch) wasSent(post posts.Post) bool {
	sent, _ := b.partsByGame.Get(b.pending.Table.ID)
	return !post.IsLastPart && slices.Contains(sent, partOf(post))
}

// noteSent remembers a part until the last part of its post has been sent.
func (b *batch) noteSent(post posts.Post) {
	id := b.pending.Table.ID
	if post.IsLastPart {
		b.partsByGame.Remove(id)
		return
	}
	sent, _ := b.partsByGame.Get(id)
	b.partsByGame.Add(id, append(sent, partOf(post)))
}
