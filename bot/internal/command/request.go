package command

import (
	"cmp"
	"log/slog"
	"strconv"
	"strings"
	"time"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/table"
	"liarsbot/bot/internal/text"
	"liarsbot/storage"
)

// Request is an interaction, with what a handler needs to act on it.
type Request struct {
	table.Request
	In     *chat.Interaction
	Arg    string // of a control
	Tables *table.Manager
	Store  *storage.Store
	Games  []*game.Description
	Log    *slog.Logger

	// The answer is a page, in the asker's language, or the games that changed, or both.
	Page         *game.Page
	Mode         ReplyMode
	Changes      []table.Change
	Modal        chat.Modal
	Announcement *game.Page    // for the channel, after a private answer
	Hold         time.Duration // before it is sent, so that a second tap finds the old buttons
	WantsHands   bool          // from now on, the asker gets each new hand here unasked

	catalogue *text.Catalogue
}

// Handler does what was asked, and fills in the answer. It sends nothing itself.
type Handler func(*Request) error

// ReplyMode is how an interaction is answered.
type ReplyMode int

// The modes.
const (
	Privately ReplyMode = iota
	Publicly
	InPlace // of the private message whose control was used
	AsModal
	AsMove // the game's events are the answer, and the control that was used is spent
	AsPost // the game's events are the answer
)

// ErrUnknown refuses what no command or button of ours could have sent.
var ErrUnknown = game.Refuse("command.unknown")

var (
	errNotManager  = game.Refuse("command.not_manager")
	errMayNotShare = game.Refuse("command.may_not_share")
)

// PublicPage returns a page in the server's language, or else the asker's.
func (r *Request) PublicPage() *game.Page {
	settings, _ := r.Tables.Settings(r.Venue.Scope) // a language is not worth a refusal
	return r.pageIn(cmp.Or(settings.Language, r.In.Locale))
}

func (r *Request) pageIn(locale chat.Locale) *game.Page {
	return &game.Page{Printer: r.catalogue.In(locale), Public: game.Public{Info: game.Info{Kind: r.Kind}}}
}

// Publish makes the answer public, and returns its empty page.
func (r *Request) Publish() *game.Page {
	r.Page, r.Mode = r.PublicPage(), Publicly
	return r.Page
}

// AnswerWithMove answers with what a move set off.
func (r *Request) AnswerWithMove(c table.Change, err error) error {
	r.Mode, r.Changes = AsMove, []table.Change{c}
	return err
}

// Act makes a change to the game that the request means, and answers with it.
func (r *Request) Act(change func(*table.Tx) error) error {
	return r.AnswerWithMove(r.Tables.Act(r.Request, change))
}

// Act makes a handler of a change that takes no options.
func Act(change func(*table.Tx) error) Handler {
	return func(r *Request) error { return r.Act(change) }
}

// Move makes a change of a move by the asker's seat, in a game whose state is S.
func Move[S game.State](move func(s S, tx game.Tx, seat int) error) func(*table.Tx) error {
	return func(tx *table.Tx) error {
		seat, err := tx.AskersSeat()
		if err != nil {
			return err
		}
		return move(tx.State.(S), tx, seat)
	}
}

// Choice is a text option in lower case, or fallback if it was left out.
func (r *Request) Choice(name, fallback string) string {
	return cmp.Or(strings.ToLower(strings.TrimSpace(r.In.Options[name].Text)), fallback)
}

// Player is a user as a table knows them.
func Player(u chat.User) game.Player {
	return game.Player{ID: u.ID, Name: text.Tidy(u.Name), Handle: u.Handle}
}

// PageNumber is the page asked for, of so many, from 0.
func (r *Request) PageNumber(pages int) int {
	number, _, _ := strings.Cut(r.Arg, " ")
	page, _ := strconv.Atoi(number)
	return min(max(page, 0), pages-1)
}

// PageMemo is what PagedWith left in the button that was pressed.
func (r *Request) PageMemo() string {
	_, memo, _ := strings.Cut(r.Arg, " ")
	return memo
}

// Paged answers with one of several pages, in place of the last if it was turned to.
func (r *Request) Paged(action game.Action, pages int) error { return r.PagedWith(action, pages, "") }

// PagedWith is Paged with a memo for whichever page is turned to next.
func (r *Request) PagedWith(action game.Action, pages int, memo string) error {
	if p, page := r.Page, r.PageNumber(pages); pages > 1 {
		to := func(label text.Key, page int) chat.Button {
			b := p.Button(label, chat.Secondary, action, strings.TrimSpace(strconv.Itoa(page)+" "+memo))
			b.Disabled = page < 0 || page >= pages
			return b
		}
		p.Line("command.page", text.Fields{"Page": page + 1, "Pages": pages})
		p.Row(to("command.previous", page-1), to("command.next", page+1))
	}
	if r.Arg != "" {
		r.Mode = InPlace
	}
	return nil
}

// List is Paged for lines that follow what is on the page already.
func (r *Request) List(action game.Action, lines []string) error {
	pages := text.Fit(lines, len(r.Page.Finish().Content)+50)
	if pages != nil {
		r.Page.Add(pages[r.PageNumber(len(pages))])
	}
	return r.Paged(action, len(pages))
}
