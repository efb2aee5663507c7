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

// mistakesKept is how many of a player's costliest decisions are kept for drills.
const mistakesKept = 10

// A mistake is a position from a daily in which the player's move was not a good one.
type mistake struct {
	// Position is the round as it stood when the player was to move.
	Position engine.Game `json:"position"`
	Cost     int         `json:"cost"`
	// Misses counts the drills in which the player got the position wrong again.
	Misses int `json:"misses,omitzero"`
}

func (m mistake) check() error {
	if m.Position.Phase != engine.Bidding || len(m.Position.Seats) != dailySeats {
		return errors.New("a mistake has no move to make")
	}
	return checkPrivateRound(m.Position)
}

// isAt reports whether a position is the same decision as the mistake's: the same bids, with cards that count alike.
func (m mistake) isAt(position engine.Game) bool {
	held := func(g engine.Game) engine.Counts { return engine.Count(g.Seats[g.Turn].Hand) }
	return held(m.Position) == held(position) && slices.Equal(m.Position.Bids, position.Bids)
}

// noteMistake keeps a move from a finished round, if it was not good and is among the player's costliest.
func (record *playerRecord) noteMistake(round engine.Game, m gradedMove) {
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

	mistakes := slices.DeleteFunc(record.Mistakes, func(earlier mistake) bool { return earlier.isAt(position) })
	mistakes = append(mistakes, mistake{Position: position, Cost: m.cost()})
	slices.SortStableFunc(mistakes, func(a, b mistake) int { return cmp.Compare(b.Cost, a.Cost) })
	record.Mistakes = mistakes[:min(mistakesKept, len(mistakes))]
}

// A drill is a private game in which each round is the position of one mistake, and ends with the player's move.
type drill struct {
	privateGame
	// Answer is the move that the player has made in the position, or nil.
	Answer *engine.Bid `json:"answer,omitempty"`
}

func (d *drill) check() error {
	if err := errors.Join(d.privateGame.check(), mistake{Position: d.Game}.check()); err != nil {
		return err
	}
	if d.Answer == nil {
		return nil
	}
	_, err := afterMove(d.Game, *d.Answer)
	return err
}

// next sets up the costliest of the mistakes that have been missed least often, so that a missed one comes round
// again after the others.
func (d *drill) next(record *playerRecord) error {
	if len(record.Mistakes) == 0 {
		return game.Refuse("liarscard.refusal.nothing_to_drill")
	}

	chosen := slices.MinFunc(record.Mistakes, func(a, b mistake) int { return cmp.Compare(a.Misses, b.Misses) })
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
	i := slices.IndexFunc(record.Mistakes, func(m mistake) bool { return m.isAt(d.Game) })
	switch {
	case i < 0:
	case d.isRight():
		record.Mistakes = slices.Delete(record.Mistakes, i, i+1)
	default:
		record.Mistakes[i].Misses++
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
		return d.play(r, record, d)
	})
	if err != nil {
		return err
	}
	record.Drill.show(r.Page, r.Player, len(record.Mistakes))
	return nil
}

// show writes the position and either its moves or the grade of the answer.
func (d *drill) show(p *game.Page, player game.Player, mistakesLeft int) {
	d.attachTo(p, player)
	p.Line("liarscard.drill.title", text.Fields{"Left": mistakesLeft})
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

	if mistakesLeft == 0 {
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
