package shuffle

import (
	"errors"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/table"
	"liarsbot/rules/liarsshuffle"
)

var guessRoute = command.Route{
	Command: "guess",
	Action:  actionGuess,
	IsMove:  true,
	Run:     handleGuess,
	Options: []chat.Option{{Name: "colour", Type: chat.Text, Required: true, Choices: []string{"red", "black"}}},
}

// handleGuess guesses the colour of the Liar's card. A game's first guess also takes the Decider's seat.
func handleGuess(r *command.Request) error {
	colour := liarsshuffle.Colour(r.Choice("colour", r.Arg))
	if isForCrowd(r) {
		return vote(r, colour)
	}
	guess := moveAndKeepStreak(r, func(s *state, tx game.Tx, seat int) error {
		return s.guess(tx, seat, colour)
	})

	t, err := r.Tables.Find(r.Request)
	if errors.Is(err, table.ErrNoGame) {
		t, err = findGameWithOpenSeat(r)
		if err == nil {
			r.Request = r.ForTable(t)
		}
	}
	if err != nil {
		return err
	}

	needsSeat := t.Dealt() && !t.IsSeated(r.Player.ID)
	if !needsSeat {
		return r.Act(guess)
	}
	return r.AnswerWithMove(r.Tables.ActAndSeat(r.Request, func(tx *table.Tx) error {
		if err := tx.Accept(); err != nil {
			return err
		}
		return guess(tx)
	}))
}

// findGameWithOpenSeat returns the channel's only game in which the player could become the Decider. A slash command
// names no game, so the guess is refused if several games have an open seat.
func findGameWithOpenSeat(r *command.Request) (*table.Table, error) {
	inChannel := r.Tables.InChannel(r.Request)

	var open []*table.Table
	for _, t := range inChannel {
		if t.SeatOffered(r.Player.ID) >= 0 {
			open = append(open, t)
		}
	}

	switch {
	case len(open) == 1:
		return open[0], nil
	case len(open) > 1:
		return nil, game.Refuse("shuffle.refusal.which")
	case len(inChannel) > 0:
		return nil, table.ErrNotInvited
	default:
		return nil, table.ErrNoGame
	}
}

// guess names the colour of the Liar's card for the player in a seat, who must be the Decider.
func (s *state) guess(tx game.Tx, seat int, colour liarsshuffle.Colour) error {
	if err := s.applyResult(s.Game.Guess(liarsshuffle.Role(seat), colour)); err != nil {
		return err
	}

	s.record(seat, tx.Now())
	s.finishMove(tx, game.Event{Type: eventGuessed, Number: s.cardsGuessed()})
	return nil
}
