package posts

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/table"
	"liarsbot/bot/internal/text"
)

// Post is one message of a game's events.
type Post struct {
	chat.Message
	Serial      int        // of the last event in it
	Part        int        // among the messages of that serial, from 0
	Last        bool       // of those
	Traits      game.Trait // of all its events
	NewTurn     bool       // it begins one
	EditsLobby  bool       // it only says who is in a lobby now
	HasControls bool       // for the next move
}

// FromEvents words events: one message for each move and all that it set off, as far
// as their traits allow.
func FromEvents(printer text.Printer, pending table.Pending) (posts []Post) {
	events, rules, newest := pending.Events, pending.Table.Description, -1
	for i, e := range events {
		if pending.Latest && !rules.Is(e, game.Notice) {
			newest = i
		}
	}
	p := &game.Page{Printer: printer, Public: pending.Table}
	for i, e := range events {
		word(p, e, i == newest)
		p.LastEvent, p.Traits = e, p.Traits|rules.Traits(e)
		if i+1 < len(events) && continues(rules, e, events[i+1]) {
			continue
		}
		hasControls := i == newest && !p.Over()
		if hasControls && p.Dealt() {
			p.View.Prompt(p)
			p.ShowDeadline("table.deadline")
		}
		posts = append(posts, split(p, hasControls)...)
		p = &game.Page{Printer: printer, Public: pending.Table}
	}
	return posts
}

// WithoutUsersText is for when a server's filter rejects a post.
func WithoutUsersText(printer text.Printer, pending table.Pending) table.Pending {
	t := &pending.Table
	t.NoUsersText = true
	t.Players, t.Terms.Currency = slices.Clone(t.Players), printer.Say("table.any_currency")
	for i := range t.Players {
		t.Players[i].Handle, t.Players[i].Name = "", printer.Say("table.seat", text.Fields{"Number": i + 1})
	}
	return pending
}

// Bare is a post with nothing left that a filter could mind. One with no buttons is skipped.
func Bare(p *game.Page, post Post) Post {
	post.Picture, post.Content = nil, ""
	if post.Rows != nil {
		post.Content = p.Say("table.filtered", text.Fields{"Players": p.Ping(p.Waiting...)})
	}
	return post
}

func continues(rules *game.Description, e, next game.Event) bool {
	return next.Follows && !rules.Is(e, game.Closing) && (!rules.Is(e, game.Reveal) || next.Type == game.Ended)
}

func word(p *game.Page, e game.Event, newest bool) {
	switch {
	case e.Type == game.Ended:
		ending(p, e)
	case e.Type == game.SeriesEnded:
		afterSeries(p, e)
	case e.Type == game.Removed:
		showRemoval(p, e)
	case e.Type == game.DMClosed:
		p.Line("table.dm.closed", text.Fields{"Player": p.Ping(e.Seat), "Button": p.SayForGame("button.hand")})
	case e.Type == game.Warning:
		if len(p.Waiting) > 0 {
			warn(p, time.Duration(e.Number)*time.Second)
		}
	case e.Type != game.Lobby && p.Dealt():
		p.View.Event(p, e)
	case newest && !p.Over() && !p.Dealt(): // an older lobby has nothing to add
		lobby(p, e)
	case e.Serial == 1 && p.Dealt(): // the lobby was never seen
		p.ShowFingerprint()
	}
}

// warn gives no countdown, since nothing would take it off again.
func warn(p *game.Page, left time.Duration) {
	left = cmp.Or(left, p.Deadline.Sub(p.Now))
	span := p.Span(left)
	if left < time.Minute {
		span = p.Count("text.seconds", int(left.Seconds()))
	}
	p.Line("table.warning", text.Fields{"Players": p.Ping(p.Waiting...), "Time": span, "Game": p.SayForGame("title")})
}

// split cuts a page that is too long. The last part has the picture and the controls.
func split(p *game.Page, hasControls bool) []Post {
	parts := text.Fit(p.Lines, 0)
	if parts == nil {
		parts = []string{""} // nothing to send, but the events count as sent
	}
	posts := make([]Post, len(parts))
	for i, content := range parts {
		post := Post{Serial: p.LastEvent.Serial, Part: i, Last: i == len(parts)-1, Traits: p.Traits, NewTurn: p.LastEvent.NewTurn}
		post.EditsLobby = hasControls && len(parts) == 1 && p.LastEvent.Type == game.Lobby && !p.Dealt() && !p.LastEvent.NewTurn
		if post.Last {
			post.Message, post.HasControls = p.Message, hasControls
		}
		post.Content = content
		post.Ping = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(p.Message.Ping))), func(id chat.ID) bool {
			return !strings.Contains(content, text.Mention(id))
		})
		posts[i] = post
	}
	return posts
}
