package liarscard

import (
	"cmp"
	"errors"
	"slices"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/text"
	engine "liarsbot/rules/liarscard"
	"liarsbot/rules/liarscard/computer"
)

// costlyMovesKept is how many of a player's costliest decisions are kept for drills.
const costlyMovesKept = 10

// A costlyMove is a position from a daily in which the player's move was not a good one.
type costlyMove struct {
	// Position is the round as it stood when the player was to move.
	Position engine.Game `json:"position"`
	Cost     int         `json:"cost"`
	// Misses counts the drills in which the player got the position wrong again.
	Misses int `json:"misses,omitzero"`
}

func (m costlyMove) check() error {
	if m.Position.Phase != engine.Bidding || len(m.Position.Seats) != dailySeats {
		return errors.New("a drill's position has no move to make")
	}
	return checkPrivateRound(m.Position)
}

// isAt reports whether a position is the same decision as this one: the same bids, with cards that count alike.
func (m costlyMove) isAt(position engine.Game) bool {
	held := func(g engine.Game) engine.Counts { return engine.Count(g.Seats[g.Turn].Hand) }
	return held(m.Position) == held(position) && slices.Equal(m.Position.Bids, position.Bids)
}

// noteCostlyMove keeps a move from a finished round, if it was not good and is among the player's costliest.
func (record *playerRecord) noteCostlyMove(round engine.Game, m gradedMove) {
	if qualityOf(m.cost()) == computer.Good {
		return
	}

	position := round
	position.Phase = engine.Bidding
	position.Turn = m.View.Seat
	position.Bids = m.View.Bids
	position.Caller = engine.Nobody
	position.Winner = engine.Nobody
	position.Seats = slices.Clone(round.Seats)
	for seat := range position.Seats {
		position.Seats[seat].Out = false
	}

	kept := slices.DeleteFunc(record.CostlyMoves, func(earlier costlyMove) bool { return earlier.isAt(position) })
	kept = append(kept, costlyMove{Position: position, Cost: m.cost()})
	slices.SortStableFunc(kept, func(a, b costlyMove) int { return cmp.Compare(b.Cost, a.Cost) })
	record.CostlyMoves = kept[:min(costlyMovesKept, len(kept))]
}

// A drill is a private game in which each round is the position of one costlyMove, and ends with the player's move.
type drill struct {
	privateGame
	// Answer is the move that the player has made in the position, or nil.
	Answer *engine.Bid `json:"answer,omitempty"`
}

func (d *drill) check() error {
	if err := errors.Join(d.privateGame.check(), costlyMove{Position: d.Game}.check()); err != nil {
		return err
	}
	if d.Answer == nil {
		return nil
	}
	_, err := afterMove(d.Game, *d.Answer)
	return err
}

// next sets up the costliest of the moves that have been missed least often, so that a missed one comes round
// again after the others.
func (d *drill) next(record *playerRecord) error {
	if len(record.CostlyMoves) == 0 {
		return game.Refuse("liarscard.refusal.nothing_to_drill")
	}

	chosen := slices.MinFunc(record.CostlyMoves, func(a, b costlyMove) int { return cmp.Compare(a.Misses, b.Misses) })
	d.Round++
	d.Game = chosen.Position
	d.Seat = chosen.Position.Turn
	d.Answer = nil
	return nil
}

// move accepts any good move, and not only the best one.
func (d *drill) move(record *playerRecord, move engine.Bid) error {
	if d.Answer != nil {
		return command.ErrUnknown
	}
	if _, err := afterMove(d.Game, move); err != nil {
		return err
	}
	d.Answer = &move

	// Later dailies may have pushed the position out of the list while it was on the screen.
	i := slices.IndexFunc(record.CostlyMoves, func(m costlyMove) bool { return m.isAt(d.Game) })
	if i < 0 {
		return nil
	}
	if d.isRight() {
		record.CostlyMoves = slices.Delete(record.CostlyMoves, i, i+1)
	} else {
		record.CostlyMoves[i].Misses++
	}
	return nil
}

func (d *drill) gradeAnswer() gradedMove {
	return gradeMove(d.coach(), computer.Decision{View: d.Game.SeatView(d.Seat), Move: *d.Answer})
}

func (d *drill) isRight() bool { return qualityOf(d.gradeAnswer().cost()) == computer.Good }

// handleDrill serves the drill's controls, and the Drill button, which names no game. That button
// sets up the next position, unless one is waiting for an answer already.
func handleDrill(r *command.Request) error {
	record, err := editRecord(r, func(record *playerRecord) error {
		if record.Drill == nil {
			record.Drill = &drill{privateGame: privateGame{ID: r.ID, Level: computer.Hard}}
			return record.Drill.next(record)
		}

		d := record.Drill
		isDrillButton := r.Game == 0
		if isDrillButton && d.Answer != nil {
			d.Step++
			return d.next(record)
		}
		return record.play(r, d)
	})
	if err != nil {
		return err
	}
	record.Drill.show(r.Page, r.Player, len(record.CostlyMoves))
	return nil
}

// show writes the position and either its moves or the grade of the answer.
func (d *drill) show(p *game.Page, player game.Player, movesLeft int) {
	d.attachTo(p, player)
	p.Line("liarscard.drill.title", text.Fields{"Left": movesLeft})
	d.showPosition(p)
	if d.Answer == nil {
		d.promptMove(p, actionDrill)
		p.Row(privateRulesButton(p, actionDrill))
		return
	}

	// The picture is left out, as at the end of a round.
	p.Message.Picture = nil
	if len(d.Game.Bids) > 0 {
		standing := d.Game.Bids[len(d.Game.Bids)-1]
		p.Line("liarscard.event.bid", text.Fields{"Player": p.Name(standing.Seat), "Bid": bidName(p, standing.Bid)})
	}
	showOwnGrades(p, d.gradeAnswer())

	if movesLeft == 0 {
		p.Line("liarscard.drill.done")
		p.Row(progressButton(p))
		return
	}
	if d.isRight() {
		p.Line("liarscard.drill.right")
	} else {
		p.Line("liarscard.drill.wrong")
	}
	p.Row(p.Button("command.next", chat.Primary, actionDrill, choiceNext))
}
