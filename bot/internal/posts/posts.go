// Package posts decides what a table's messages say: their words, their buttons
// and whom they ping. It words lobbies, endings and the events that every game
// has, and asks the game's View for the rest. It sends nothing: how, when and
// where a message goes is up to package delivery.
package posts

import (
	"slices"
	"strings"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/table"
	"liarsbot/bot/internal/text"
)

// Post is one message for a game's channel. It tells one or more of the game's events.
type Post struct {
	chat.Message
	// Serial is the serial of the last event that the post tells.
	Serial int
	// Part numbers the posts that share a Serial, from 0. There are several if the text is too long for one message.
	Part int
	// IsLastPart is true if no later post has the same Serial.
	IsLastPart bool
	// Traits combines the traits of all the events that the post tells.
	Traits game.Trait
	// NewTurn is true if the post begins a new turn.
	NewTurn bool
	// EditsLobby is true if the post only updates who is in a lobby, and so can replace the lobby's message.
	EditsLobby bool
	// IsNewest is true if the post ends the account of the game as it stands now, so that all earlier buttons are
	// out of date. It then has the buttons for the next move, unless the game is over.
	IsNewest bool
	// HasControls is true if the post has the buttons for the next move.
	HasControls bool
}

// FromEvents words a game's unsent events. A move shares one message with all
// the events that it caused, unless their traits keep them apart. A post with no
// Content is not to be sent, but its events count as sent.
func FromEvents(printer text.Printer, pending table.Pending) []Post {
	events, description := pending.Events, pending.Table.Description
	newest := newestMove(pending)

	var posts []Post
	page := &game.Page{Printer: printer, Public: pending.Table}
	for i, e := range events {
		showEvent(page, e, i == newest)
		page.LastEvent = e
		page.Traits |= description.Traits(e)

		if i+1 < len(events) && shareMessage(description, e, events[i+1]) {
			continue
		}

		isNewest := i == newest
		if isNewest && page.InProgress() {
			page.View.Prompt(page)
			page.ShowDeadline("table.deadline")
		}
		posts = append(posts, split(page, isNewest)...)
		page = &game.Page{Printer: printer, Public: pending.Table}
	}
	return posts
}

// newestMove returns the index of the event whose message shows the game as it
// stands now, which is the last event that is not a notice. It returns -1 if all
// the events are notices, or if newer moves are waiting behind them.
func newestMove(pending table.Pending) int {
	if !pending.Latest {
		return -1
	}
	for i, e := range slices.Backward(pending.Events) {
		if !pending.Table.Description.Is(e, game.Notice) {
			return i
		}
	}
	return -1
}

// shareMessage reports whether the next event is told in the same message as e.
func shareMessage(description *game.Description, e, next game.Event) bool {
	if !next.Follows || description.Is(e, game.Closing) {
		return false
	}
	if description.Is(e, game.Reveal) {
		return next.Type == game.Ended
	}
	return true
}

// split turns a page into as many posts as its length needs. The last post has the picture and the buttons.
func split(page *game.Page, isNewest bool) []Post {
	hasControls := isNewest && !page.Over()
	parts := text.Fit(page.Lines, 0)
	if parts == nil {
		// An empty post is still needed, so that the page's events are marked as sent.
		parts = []string{""}
	}

	event := page.LastEvent
	updatesLobby := event.Type == game.Lobby && !page.Dealt() && !event.NewTurn

	posts := make([]Post, len(parts))
	for i, content := range parts {
		post := Post{
			Serial:     event.Serial,
			Part:       i,
			IsLastPart: i == len(parts)-1,
			Traits:     page.Traits,
			NewTurn:    event.NewTurn,
			EditsLobby: updatesLobby && hasControls && len(parts) == 1,
		}
		if post.IsLastPart {
			post.Message = page.Message
			post.IsNewest = isNewest
			post.HasControls = hasControls
		}
		post.Content = content
		post.Ping = mentionedIn(content, page.Message.Ping)
		posts[i] = post
	}
	return posts
}

// mentionedIn returns the users whom the content mentions, sorted and with no repeats.
func mentionedIn(content string, users []chat.ID) []chat.ID {
	distinct := slices.Compact(slices.Sorted(slices.Values(users)))
	return slices.DeleteFunc(distinct, func(user chat.ID) bool {
		return !strings.Contains(content, text.Mention(user))
	})
}
