package posts

import (
	"slices"

	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/table"
	"liarsbot/bot/internal/text"
)

// WithoutUsersText words the same events as FromEvents, but leaves out all that
// users wrote: names, the currency and speech. It is the first thing to try when
// a server's filter rejects a post.
func WithoutUsersText(printer text.Printer, pending table.Pending) []Post {
	t := &pending.Table
	t.NoUsersText = true

	t.Players = slices.Clone(t.Players)
	for seat := range t.Players {
		t.Players[seat].Name = SeatName(printer, seat)
		t.Players[seat].Handle = ""
	}
	return FromEvents(printer, pending)
}

// SeatName returns a name such as "Seat 2", to stand in for a player's own.
func SeatName(printer text.Printer, seat int) string {
	return printer.Say("table.seat", text.Fields{"Number": seat + 1})
}

// ButtonsOnly replaces a post's text and picture with a stock line that names
// the players who must act. It is the last thing to try when a server's filter
// rejects a post. A post with no buttons comes back with no Content, to be skipped.
func ButtonsOnly(printer text.Printer, t game.Public, post Post) Post {
	post.Picture = nil
	post.Content = ""
	if post.Rows != nil {
		p := &game.Page{Printer: printer, Public: t}
		post.Content = p.Say("table.filtered", text.Fields{"Players": p.Ping(p.Waiting...)})
	}
	return post
}
