package liarscard

import (
	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/game"
	"liarsbot/internal/heavy"
	engine "liarsbot/rules/liarscard"
	"liarsbot/rules/liarscard/computer"
)

const movesInHint = 3

// handleHint privately shows the player to move their best few moves. Hints are given only in practice games.
func handleHint(r *command.Request) error {
	t, err := r.Tables.Find(r.Request)
	if err != nil {
		return err
	}
	if !t.Practice() {
		return game.Refuse("liarscard.refusal.hint_ranked")
	}

	g := t.State.(*state).Game
	seat := t.SeatOf(r.Player.ID)
	isAskersBid := g != nil && g.Phase == engine.Bidding && g.Turn == seat
	if !isAskersBid {
		return game.Refuse("liarscard.refusal.hint_turn")
	}

	showHint(r.Page, g.SeatView(seat))
	return nil
}

func showHint(p *game.Page, seatView engine.SeatView) {
	var moves []computer.Value
	var exact bool
	heavy.Do(func() { moves, exact = computer.Values(seatView) })

	p.Line("liarscard.coach.hint")
	for _, move := range moves[:min(movesInHint, len(moves))] {
		fields := moveFields(p, move, exact)
		p.Line("liarscard.coach.choice", fields)
	}
	explainChances(p, exact)
}
