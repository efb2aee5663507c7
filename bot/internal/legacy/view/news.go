package view

import (
	"fmt"
	"slices"
	"strings"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/legacy/table"
)

// A game is what each kind of game supplies to be seen.
type game struct {
	title string
	// tell adds an event to a message.
	tell func(*Page, table.Event)
	// prompt says whose move it is, and adds the controls.
	prompt func(*Page)
	// ending adds the result of a game that has one.
	ending func(*Page)
	hand   func(p table.Private, byDM bool) chat.Message
	// handButton is the label that shows a player's cards.
	handButton string
	// bluffs and calls are this game's words for a player's nerve.
	bluffs, calls string
}

func gameOf(kind table.Kind) game {
	if kind == table.Shuffle {
		return game{
			title: "Liar's Shuffle", tell: (*Page).tellShuffle, prompt: (*Page).promptShuffle, ending: (*Page).endShuffle,
			hand: heldCard, handButton: "My card", bluffs: "Lies that got through", calls: "Doubts that were right",
		}
	}
	return game{
		title: "Liar's Card", tell: (*Page).tellCard, prompt: (*Page).promptCard, ending: (*Page).endCard,
		hand: hand, handButton: "My hand", bluffs: "Bluffs that stood", calls: "Calls that were right",
	}
}

// Post is one message of a game's news.
type Post struct {
	chat.Message
	Serial          int  // of the last event that it tells
	Part            int  // among the messages of that serial, from 0
	Last            bool // of those
	Notice          bool // it leaves the controls where they are
	ControlsMessage bool // it has the controls for the next move
}

// A draft is a message being written.
type Page struct {
	table.Public
	lines   []string
	message chat.Message
	last    table.Event // the newest event told in it
	quip    int         // the line that has a computer's patter, from 1
}

func (d *Page) line(format string, args ...any) {
	d.lines = append(d.lines, fmt.Sprintf(format, args...))
}

func (d *Page) name(seat int) string { return name(d.Players[seat]) }

// ping mentions seats so that their phones buzz.
func (d *Page) ping(seats ...int) string {
	var names []string
	for _, seat := range seats {
		if id := d.Players[seat].ID; id == 0 {
			names = append(names, d.name(seat))
		} else {
			names, d.message.Ping = append(names, mention(id)), append(d.message.Ping, id)
		}
	}
	return list(names)
}

// Pending turns events into messages: one for each move and all that it set off,
// except that a reveal stands apart from the play that goes on after it.
func Pending(n table.Pending) []Post {
	newest := -1
	for i, e := range n.Events {
		if n.Latest && !e.Type.Notice() {
			newest = i
		}
	}
	var posts []Post
	d := &Page{Public: n.Table}
	for i, e := range n.Events {
		d.tell(e, i == newest)
		if i+1 < len(n.Events) && continues(e, n.Events[i+1]) {
			continue
		}
		live := i == newest && !d.Over()
		if live && d.Dealt() {
			gameOf(d.Kind).prompt(d)
		}
		posts = append(posts, d.posts(live)...)
		d = &Page{Public: n.Table}
	}
	return posts
}

// Nameless returns the news without any text of the users', for when a server's
// filter rejects it.
func Nameless(n table.Pending) table.Pending {
	n.Table.Players, n.Table.Options.Currency = slices.Clone(n.Table.Players), "stakes"
	for i := range n.Table.Players {
		n.Table.Players[i].Name = fmt.Sprintf("Seat %d", i+1)
	}
	return n
}

func continues(e, next table.Event) bool {
	isReveal := e.Type == table.Called || e.Type == table.Guessed
	return next.Follows && (!isReveal || next.Type == table.Ended && e.Type == table.Called)
}

func (d *Page) tell(e table.Event, newest bool) {
	switch {
	case e.Type == table.Ended:
		d.end()
	case e.Type == table.DMClosed:
		d.line("%s, I can't DM you. Press **%s** to see your cards.", d.ping(e.Seat), gameOf(d.Kind).handButton)
	case e.Type != table.Lobby && d.Dealt():
		gameOf(d.Kind).tell(d, e)
	case newest && !d.Over() && !d.Dealt(): // an older lobby has nothing to add
		d.lobby()
	case e.Serial == 1 && d.Dealt(): // the lobby was never seen
		d.fingerprint()
	}
	d.last = e
}

// posts splits a draft that is too long. The last part has the picture and the controls.
func (d *Page) posts(live bool) []Post {
	pages := fit(d.lines, 0)
	if pages == nil {
		pages = []string{""} // nothing to send, but the events are told
	}
	posts := make([]Post, len(pages))
	for i, text := range pages {
		p := Post{Serial: d.last.Serial, Part: i, Last: i == len(pages)-1, Notice: d.last.Type.Notice()}
		if p.Last {
			p.Message, p.ControlsMessage = d.message, live
		}
		p.Content = text
		p.Ping = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(d.message.Ping))), func(id chat.ID) bool {
			return !strings.Contains(text, mention(id))
		})
		posts[i] = p
	}
	return posts
}

func (d *Page) end() {
	switch d.Ending.How {
	case table.Finished, table.Conceded:
		gameOf(d.Kind).ending(d)
	case table.Expired:
		d.line("Nobody dealt in %s, so the %s lobby is closed.", span(table.LobbyLife), gameOf(d.Kind).title)
	case table.Abandoned:
		if d.Dealt() {
			d.line("Only computers are left, so the game is over.")
		} else {
			d.line("Everyone has left, so the lobby is closed.")
		}
	default:
		d.line("This game of %s is stopped, with no result.", gameOf(d.Kind).title)
	}
	if !d.Dealt() {
		return
	}
	buttons := []chat.Button{button(d.Public, "Rematch", chat.Primary, Rematch, "")}
	if d.Card != nil {
		buttons = append(buttons, button(d.Public, "Review", chat.Secondary, Review, ""))
	}
	d.message.Rows = []chat.Row{row(buttons...)}
	d.line("-# Check the deal: `liarsbot verify %s`", d.Proof)
}

func (d *Page) fingerprint() { d.line("-# Deal fingerprint: `%s`", d.Fingerprint) }

// Cards shows a player their cards, in a private reply.
func Cards(p table.Private) chat.Message { return gameOf(p.Table.Kind).hand(p, false) }

// PendingDM shows a player their cards, by DM. It names its game and links back.
func PendingDM(p table.Private) chat.Message {
	m := gameOf(p.Table.Kind).hand(p, true)
	m.Content = fmt.Sprintf("**%s** in <#%s>\n%s", gameOf(p.Table.Kind).title, p.Table.Channel, m.Content)
	m.Rows = []chat.Row{row(chat.Button{Label: "Back to the table", Style: chat.Link, URL: link(p.Table)})}
	return m
}
