package shuffle

import (
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/table"
	"liarsbot/bot/internal/text"
	"liarsbot/rules/liarsshuffle"
)

const (
	// maxLineLength is the most characters that a player may type in one line.
	maxLineLength = 200
	// maxLinesPerCard is the most lines that each player may say about one card.
	maxLinesPerCard = 3
	// doubleTapTime is the longest that the two halves of a double tap take to reach the bot, one after the other.
	doubleTapTime = 2 * time.Second
)

// A line is something that a player said about a card. Everything in a line is public.
type line struct {
	// Card is the number of the card, counting from 1.
	Card   int                 `json:"card"`
	Seat   int                 `json:"seat,omitzero"`
	Manner liarsshuffle.Manner `json:"manner"`
	// Words is what the player typed. It is empty for a stock line, whose words come from the catalogue.
	Words game.Words `json:"words,omitzero"`
}

// speech is what has been said in a game.
type speech struct {
	// Lines holds all that the players have said about the cards, oldest first.
	Lines []line `json:"lines,omitempty"`
	// SpokeAt is when the newest line was said.
	SpokeAt game.Instant `json:"spoke_at,omitzero"`
}

// A speaker is a game in which players say lines about the card in play.
type speaker interface {
	// checkMaySpeak returns a refusal unless the player in a seat may say another line about the current card.
	checkMaySpeak(seat int) error
	speak(tx game.Tx, spoken line) error
}

// stockManners lists the manners for which the catalogue has ready-made lines. The Liar has a button for each manner.
var stockManners = []liarsshuffle.Manner{liarsshuffle.Swear, liarsshuffle.Shrug, liarsshuffle.Plead}

var errNothingToArgue = game.RefuseWithProgress("shuffle.refusal.nothing_to_argue")

var sayRoute = command.Route{
	Command: "say",
	Action:  actionSay,
	Run:     handleSay,
	Options: []chat.Option{{Name: "text", Type: chat.Text, Required: true, Max: maxLineLength}},
}

// handleCase posts a stock line for the Liar, in the manner of the button that was pressed.
func handleCase(r *command.Request) error {
	manner := liarsshuffle.Manner(r.Arg)
	if !slices.Contains(stockManners, manner) {
		return command.ErrUnknown
	}
	return postLine(r, line{Manner: manner})
}

// handleSay posts a player's own words, which come from the slash command or from a modal. The "In my own words"
// button also leads here, and opens that modal.
func handleSay(r *command.Request) error {
	if err := r.CheckMaySpeak("shuffle.refusal.no_speech"); err != nil {
		return err
	}
	if r.In.Kind == chat.Control {
		return openWordsModal(r)
	}

	// The slash command carries the words as an option, and the modal carries the words as a value.
	words := text.Tidy(r.In.Options["text"].Text + strings.Join(r.In.Values, ""))
	if text.IsBlank(words) {
		return game.Refuse("shuffle.refusal.no_words")
	}
	length := utf8.RuneCountInString(words)
	if length > maxLineLength {
		return game.Refuse("shuffle.refusal.too_long", text.Fields{"Most": maxLineLength, "Length": length})
	}
	return postLine(r, line{Manner: liarsshuffle.OwnWords, Words: game.WordsOf(words)})
}

// openWordsModal asks for a player's own words. It first checks that the player may speak, so that nobody types a line
// only to have the line refused.
func openWordsModal(r *command.Request) error {
	t, err := r.Tables.Find(r.Request)
	if err != nil {
		return err
	}

	p := r.Page
	p.Public = r.Tables.Public(t)
	if t.Turn != r.Turn {
		return table.WithTable(table.ErrStale, p.Public)
	}
	if err := t.State.(speaker).checkMaySpeak(t.SeatOf(r.Player.ID)); err != nil {
		return err
	}

	r.Mode = command.AsModal
	r.Modal = chat.Modal{
		ID:    p.Control(actionSay, ""),
		Title: p.Say("shuffle.modal.title"),
		Label: p.Say("shuffle.modal.label"),
		Max:   maxLineLength,
	}
	return nil
}

func (s *state) checkMaySpeak(seat int) error {
	if seat < 0 {
		return table.ErrNotSeated
	}
	if !s.isCardHeld() {
		return errNothingToArgue
	}
	return s.checkLinesLeft(s.currentCard(), seat)
}

func (s *speech) checkLinesLeft(card, seat int) error {
	linesSaid := 0
	for _, spoken := range s.Lines {
		if spoken.Card == card && spoken.Seat == seat {
			linesSaid++
		}
	}
	if linesSaid >= maxLinesPerCard {
		return game.Refuse("shuffle.refusal.said_enough", text.Fields{"Most": maxLinesPerCard})
	}
	return nil
}

// postLine saves and announces a line from the player who made the request.
func postLine(r *command.Request, spoken line) error {
	err := r.Act(func(tx *table.Tx) error {
		spoken.Seat = tx.SeatOf(r.Player.ID)
		return tx.State.(speaker).speak(tx, spoken)
	})

	// AsPost leaves the Liar's private buttons in place, so that the Liar can say another line.
	r.Mode = command.AsPost
	return err
}

// speak adds a line about the current card. Between two people a line begins no new turn, so the Decider can still
// guess with the buttons of any earlier message about the card.
func (s *state) speak(tx game.Tx, spoken line) error {
	if err := s.checkMaySpeak(spoken.Seat); err != nil {
		return err
	}
	isStockLine := spoken.Manner != liarsshuffle.OwnWords
	if isStockLine && spoken.Seat != liar {
		return game.Refuse("shuffle.refusal.not_their_case")
	}

	spoken.Card = s.currentCard()
	if s.awaitsCase() {
		// The computer was waiting for this line, so its turn to guess begins now.
		tx.NextTurn()
	}
	return s.addLine(tx, spoken)
}

func (s *speech) addLine(tx game.Tx, spoken line) error {
	if s.isSecondTap(spoken, tx.Now()) {
		return game.Refuse("shuffle.refusal.just_said")
	}
	s.SpokeAt = game.InstantOf(tx.Now())
	s.Lines = append(slices.Clip(s.Lines), spoken)
	tx.Emit(game.Event{Type: eventSaid, Seat: spoken.Seat, Number: len(s.Lines)})
	return nil
}

// isSecondTap reports whether a stock line repeats the line before it so soon that one tap must have counted twice.
func (s *speech) isSecondTap(spoken line, now time.Time) bool {
	if spoken.Manner == liarsshuffle.OwnWords || len(s.Lines) == 0 {
		return false
	}
	return s.Lines[len(s.Lines)-1] == spoken && now.Sub(s.SpokeAt.Time()) < doubleTapTime
}
