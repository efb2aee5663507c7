package command

import (
	"strconv"
	"strings"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/text"
)

// pageLineRoom is how many characters of a message are kept free for the line that numbers its page.
const pageLineRoom = 50

// PageNumber returns which of that many pages the asker wants, counted from 0.
func (r *Request) PageNumber(pages int) int {
	number, _, _ := strings.Cut(r.Arg, " ")
	// A command has no argument, and so gets the first page.
	page, _ := strconv.Atoi(number)
	return min(max(page, 0), pages-1)
}

// PageMemo returns the memo that PagedWith stored in the button that was pressed.
func (r *Request) PageMemo() string {
	_, memo, _ := strings.Cut(r.Arg, " ")
	return memo
}

// Paged ends an answer that is one of several pages with buttons that turn to the previous page and the next.
func (r *Request) Paged(action game.Action, pages int) error { return r.PagedWith(action, pages, "") }

// PagedWith is like Paged, and also stores a memo in the buttons, such as the options that the command was given.
func (r *Request) PagedWith(action game.Action, pages int, memo string) error {
	wasTurnedTo := r.Arg != ""
	if wasTurnedTo {
		r.Mode = InPlace
	}
	if pages <= 1 {
		return nil
	}

	p := r.Page
	turnTo := func(label text.Key, page int) chat.Button {
		arg := strings.TrimSpace(strconv.Itoa(page) + " " + memo)
		button := p.Button(label, chat.Secondary, action, arg)
		button.Disabled = page < 0 || page >= pages
		return button
	}
	page := r.PageNumber(pages)
	p.Line("command.page", text.Fields{"Page": page + 1, "Pages": pages})
	p.Row(turnTo("command.previous", page-1), turnTo("command.next", page+1))
	return nil
}

// List adds lines below what is on the page already. If they do not fit in one message, it splits them into pages.
func (r *Request) List(action game.Action, lines []string) error {
	heading := r.Page.Finish().Content
	pages := text.Fit(lines, len(heading)+pageLineRoom)
	if len(pages) > 0 {
		r.Page.Add(pages[r.PageNumber(len(pages))])
	}
	return r.Paged(action, len(pages))
}
