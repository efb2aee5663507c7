package shuffle

import (
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/table"
	"liarsbot/bot/internal/text"
	"liarsbot/rules/liarsshuffle"
)

const (
	maxLineLength = 200 // characters
	linesPerCard  = 3   // from each player
	quotedLines   = 3
)

// A line is something said about a card. All of it is public.
type line struct {
	Card   int                 `json:"card"` // from 1
	Seat   int                 `json:"seat,omitzero"`
	Manner liarsshuffle.Manner `json:"manner"`
	Words  string              `json:"words,omitempty"` // if they are the player's own
}

var stockManners = []liarsshuffle.Manner{liarsshuffle.Swear, liarsshuffle.Shrug, liarsshuffle.Plead}

var (
	errNothingToArgue = game.RefuseWithProgress("shuffle.refusal.nothing_to_argue")
	errNotTheirCase   = game.Refuse("shuffle.refusal.not_their_case")
)

// makeCase posts a stock line. It leaves the Liar's private buttons for another.
func handleCase(r *command.Request) error {
	if !slices.Contains(stockManners, liarsshuffle.Manner(r.Arg)) {
		return command.ErrUnknown
	}
	return speak(r, line{Manner: liarsshuffle.Manner(r.Arg)})
}

// say takes words from the command or the modal. The button opens that modal.
func handleSay(r *command.Request) error {
	words := text.Tidy(r.In.Options["text"].Text + strings.Join(r.In.Values, ""))
	switch settings, err := r.Tables.Settings(r.Venue.Scope); {
	case err != nil:
		return err
	case settings.NoSpeech:
		return game.Refuse("shuffle.refusal.no_speech")
	case !r.In.UserMaySend:
		return game.Refuse("shuffle.refusal.may_not_send")
	case r.In.Kind == chat.Control:
		return askForWords(r)
	case text.IsBlank(words):
		return game.Refuse("shuffle.refusal.no_words")
	case utf8.RuneCountInString(words) > maxLineLength:
		return game.Refuse("shuffle.refusal.too_long", text.Fields{"Most": maxLineLength, "Length": utf8.RuneCountInString(words)})
	}
	return speak(r, line{Manner: liarsshuffle.OwnWords, Words: words})
}

func askForWords(r *command.Request) error {
	t, err := r.Tables.Find(r.Request)
	if err != nil {
		return err
	}
	p := r.Page
	if p.Public = r.Tables.Public(t); t.Turn != r.Turn {
		return table.WithTable(table.ErrStale, p.Public)
	}
	r.Mode, r.Modal = command.AsModal, chat.Modal{ID: p.Control(actionSay, ""), Title: p.Say("shuffle.modal.title"), Label: p.Say("shuffle.modal.label"), Max: maxLineLength}
	return t.State.(*state).maySpeak(t.SeatOf(r.Player.ID))
}

func (s *state) maySpeak(seat int) error {
	if seat < 0 {
		return table.ErrNotSeated
	}
	if s.Game == nil || !s.Game.Drawn {
		return errNothingToArgue
	}
	spoken := 0
	for _, l := range s.Lines {
		if l.Card == len(s.Game.Right)+1 && l.Seat == seat {
			spoken++
		}
	}
	if spoken >= linesPerCard {
		return game.Refuse("shuffle.refusal.said_enough", text.Fields{"Most": linesPerCard})
	}
	return nil
}

// speak begins no turn, so a guess on any message about the card still counts.
func speak(r *command.Request, l line) error {
	err := r.Act(func(tx *table.Tx) error {
		s := tx.State.(*state)
		l.Seat = tx.SeatOf(r.Player.ID)
		if err := s.maySpeak(l.Seat); err != nil {
			return err
		}
		if l.Seat != liar && l.Words == "" {
			return errNotTheirCase
		}
		if s.awaitsCase() {
			tx.NextTurn() // the computer's
		}
		l.Card = len(s.Game.Right) + 1
		s.Lines = append(slices.Clip(s.Lines), l)
		tx.Emit(game.Event{Type: eventSaid, Seat: l.Seat, Number: len(s.Lines)})
		return nil
	})
	r.Mode = command.AsPost
	return err
}

// convince is open to whoever could guess, since the first guess is what takes the seat.
func convince(tx *table.Tx) error {
	s, user := tx.State.(*state), tx.Request.Player.ID
	switch {
	case tx.SeatOf(user) != decider && tx.SeatOffered(user) != decider:
		return game.Refuse("shuffle.refusal.not_theirs_to_ask")
	case s.Game == nil || !s.Game.Drawn:
		return errNothingToArgue
	case s.AskedAboutCard == len(s.Game.Right)+1:
		return game.Refuse("shuffle.refusal.asked")
	}
	s.AskedAboutCard = len(s.Game.Right) + 1
	tx.Emit(game.Event{Type: eventAsked})
	return nil
}

func (s *state) checkLines(unsent []game.Event) error {
	held := len(s.Game.Right)
	if s.Game.Drawn {
		held++
	}
	if slices.ContainsFunc(s.Lines, func(l line) bool {
		return l.Card < 1 || l.Card > held || l.Seat != liar && l.Seat != decider || l.Manner != liarsshuffle.OwnWords && !slices.Contains(stockManners, l.Manner)
	}) || slices.ContainsFunc(unsent, func(e game.Event) bool { return e.Type == eventSaid && (e.Number < 1 || e.Number > len(s.Lines)) }) {
		return errors.New("a line that cannot have been said")
	}
	return nil
}

// words is the nth line, from 1. A stock line follows from the game and n, and never from the card.
func (v view) words(p *game.Page, n int) string {
	switch l := v.lines[n-1]; {
	case l.Manner != liarsshuffle.OwnWords:
		return p.Pick("shuffle.case."+text.Key(l.Manner), uint64(p.ID>>22)+uint64(p.ID&0xfff)+uint64(n)*5)
	case l.Words == "" || p.NoUsersText || p.NoSpeech:
		return "…"
	default:
		return text.Escape(l.Words)
	}
}

func (v view) showLine(p *game.Page, n int) {
	l := v.lines[n-1]
	if l.Seat == decider {
		p.Line("shuffle.event.retort", text.Fields{"Player": p.Name(decider), "Words": v.words(p, n)})
		return
	}
	p.Line("shuffle.event.case", text.Fields{"Player": p.Name(liar), "Colour": claimLabel(p, v.claimOf(l.Card)), "Words": v.words(p, n)})
}

// quoteBest quotes the last word on cards that fooled the Decider: lies before
// truths, and a player's own words before stock lines.
func (v view) quoteBest(p *game.Page) {
	var best []int
	for i, l := range v.lines {
		isLastWord := !slices.ContainsFunc(v.lines[i+1:], func(next line) bool { return next.Card == l.Card && next.Seat == liar })
		if l.Seat == liar && isLastWord && l.Card <= len(v.game.Shown) && !v.game.Shown[l.Card-1].Right && v.words(p, i+1) != "…" {
			best = append(best, i)
		}
	}
	merit := func(i int) (n int) {
		if liarsshuffle.IsLie(v.game.Shown[v.lines[i].Card-1].Card) {
			n += 2
		}
		return n + min(len(v.lines[i].Words), 1)
	}
	slices.SortStableFunc(best, func(a, b int) int { return merit(b) - merit(a) })
	if best != nil {
		p.Line("shuffle.ending.best", text.Fields{"Player": p.Name(decider)})
	}
	for _, i := range best[:min(len(best), quotedLines)] {
		p.Line("shuffle.ending.quote", text.Fields{"Words": v.words(p, i+1), "Card": v.game.Shown[v.lines[i].Card-1].Card})
	}
}
