package liarscard

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"liarsbot/bot/internal/command"
	"liarsbot/internal/heavy"
	"liarsbot/internal/proof"
	"liarsbot/rules/cards"
	engine "liarsbot/rules/liarscard"
	"liarsbot/rules/liarscard/computer"
)

const (
	dailyRounds = 5
	dailySeats  = 2
	oneDay      = 24 * time.Hour
)

// These are the arguments of the daily puzzle's Liar! and Next round buttons. Any other argument is a bid.
const (
	dailyCall      = "call"
	dailyNextRound = "next"
)

// A dailyAttempt is one player's progress through a daily puzzle: five rounds against the hard computer, with deals
// that are the same for everyone on that day.
type dailyAttempt struct {
	// Day is the midnight, in UTC, at which the puzzle's day begins.
	Day time.Time `json:"day"`
	// Step counts the controls that the player has used. Each control carries the Step at which it was shown, which
	// tells the newest controls from older ones.
	Step int `json:"step"`
	// Costs holds, for each round dealt so far, the percentage points of winning chance that the player gave away.
	Costs []int `json:"costs"`
	// Game is the round that was dealt last.
	Game engine.Game `json:"round"`
}

func newDailyAttempt(day time.Time) (*dailyAttempt, error) {
	attempt := &dailyAttempt{Day: day}
	if err := attempt.dealRound(); err != nil {
		return nil, err
	}
	return attempt, nil
}

// round returns the number of the current round, counting from 1.
func (a *dailyAttempt) round() int {
	return len(a.Costs)
}

// playerSeat returns the player's seat in the current round. Seat 1 always opens the bidding, so the player opens the
// odd rounds and the computer opens the even rounds.
func (a *dailyAttempt) playerSeat() int {
	return a.round() % dailySeats
}

func (a *dailyAttempt) computerSeat() int {
	return (a.playerSeat() + 1) % dailySeats
}

func (a *dailyAttempt) isOver() bool {
	return a.Game.Phase == engine.Over && a.round() == dailyRounds
}

// check returns an error if the attempt, which has been read from a file, cannot be shown or played on.
func (a *dailyAttempt) check() error {
	if err := a.Game.Check(); err != nil {
		return err
	}
	if a.round() < 1 || a.round() > dailyRounds || len(a.Game.Seats) != dailySeats {
		return errors.New("the daily has an impossible round")
	}
	return nil
}

// isPlayable reports whether the attempt is unfinished, and is from today or yesterday.
func (a *dailyAttempt) isPlayable(today time.Time) bool {
	isRecent := today.Sub(a.Day) <= oneDay
	return !a.isOver() && isRecent
}

// playChoice acts on what the player chose with a control: dailyNextRound, dailyCall or the text of a bid.
func (a *dailyAttempt) playChoice(choice string) error {
	a.Step++
	if choice == dailyNextRound && a.Game.Phase == engine.Over {
		return a.dealRound()
	}

	var move engine.Bid
	if choice != dailyCall {
		if err := move.UnmarshalText([]byte(choice)); err != nil {
			return command.ErrUnknown
		}
	}
	if err := a.playMove(move); err != nil {
		// The puzzle's controls offer only legal moves, so an illegal move needs no explanation.
		return command.ErrUnknown
	}
	return nil
}

// dealRound deals the next round from a shuffle that depends only on the date and the round's number.
func (a *dailyAttempt) dealRound() error {
	a.Costs = append(a.Costs, 0)

	undealt, err := engine.New(engine.Variant{Deck: cards.Standard}, dailySeats)
	if err != nil {
		return err
	}
	seed := proof.Seed{
		Secret: sha256.Sum256([]byte("daily:" + a.Day.Format(time.DateOnly))),
		Round:  a.round(),
	}
	a.Game, err = undealt.Deal(proof.Shuffle(cards.Standard.Cards(1), seed))
	if err != nil {
		return err
	}

	return a.playComputer()
}

// playMove makes the player's bid or call, adds the move's cost to the round, and lets the computer reply.
func (a *dailyAttempt) playMove(move engine.Bid) error {
	decision := computer.Decision{View: a.Game.SeatView(a.playerSeat()), Move: move}
	if err := a.applyMove(a.playerSeat(), move); err != nil {
		return err
	}

	a.Costs[a.round()-1] += costInPoints(gradeMove(decision))
	return a.playComputer()
}

// playComputer moves for the computer if it is the computer's turn. The computer's random choices are seeded by the
// day, the round and the bids so far, so that all players who make the same moves get the same replies.
func (a *dailyAttempt) playComputer() error {
	seat := a.Game.Turn
	if a.Game.Phase == engine.Over || seat == a.playerSeat() {
		return nil
	}

	seed := sha256.Sum256(fmt.Append(nil, a.Day.Unix(), a.round(), a.Game.Bids))
	random := rand.New(rand.NewChaCha8(seed))
	var move engine.Bid
	heavy.Do(func() { move = computer.Hard.Move(a.Game.SeatView(seat), random) })
	return a.applyMove(seat, move)
}

func (a *dailyAttempt) applyMove(seat int, move engine.Bid) error {
	var err error
	if isCall(move) {
		a.Game, err = a.Game.Call(seat)
	} else {
		a.Game, err = a.Game.Bid(seat, move)
	}
	return err
}
