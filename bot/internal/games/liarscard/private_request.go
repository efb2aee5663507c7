package liarscard

import (
	"errors"
	"strings"

	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/table"
	engine "liarsbot/rules/liarscard"
)

// These are the arguments of a private game's Liar! button, and of its button that goes on to the next round or
// position. Any other argument is a bid.
const (
	choiceCall = "call"
	choiceNext = "next"
)

// A privateKind is the daily, practice or the drill. Each embeds a privateGame, and adds what its choices do.
type privateKind interface {
	takeStep(r *command.Request) bool
	// move makes the player's bid or call.
	move(record *playerRecord, move engine.Bid) error
	// next goes on from a round that has ended.
	next(record *playerRecord) error
}

// isNewestControl reports whether a request comes from the controls that the game showed last.
func (g *privateGame) isNewestControl(r *command.Request) bool {
	return r.In.Control != "" && r.Game == g.ID && r.Turn == g.Step
}

// takeStep counts a step if a request comes from the game's newest controls, and reports whether it has done so.
func (g *privateGame) takeStep(r *command.Request) bool {
	if !g.isNewestControl(r) {
		return false
	}
	g.Step++
	return true
}

// play acts on the choice that a request carries, if the request comes from the newest controls of one of the
// record's games.
func (record *playerRecord) play(r *command.Request, g privateKind) error {
	if !g.takeStep(r) {
		return nil
	}

	// A button carries its choice as an argument, and a menu carries its choice as a value.
	choice := r.Arg + strings.Join(r.In.Values, "")
	if choice == choiceNext {
		return g.next(record)
	}

	var move engine.Bid
	if choice != choiceCall {
		if err := move.UnmarshalText([]byte(choice)); err != nil {
			return command.ErrUnknown
		}
	}
	err := g.move(record, move)
	if _, isIllegal := errors.AsType[engine.Refusal](err); isIllegal {
		// The controls offer only legal moves, so an illegal move needs no explanation.
		return command.ErrUnknown
	}
	return err
}

// editRecord changes the asker's record, and returns it as it has been saved.
func editRecord(r *command.Request, change func(*playerRecord) error) (playerRecord, error) {
	return table.EditPlayerData(r.Tables, r.Request, change, func(playerRecord) error { return nil })
}

// inPlace returns a handler for the controls of a private game, whose answer replaces the message that they are on.
func inPlace(handle command.Handler) command.Handler {
	return func(r *command.Request) error {
		if err := handle(r); err != nil {
			return err
		}
		r.Mode = command.InPlace
		return nil
	}
}
