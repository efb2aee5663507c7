package liarscard

import (
	"strings"

	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/text"
	"liarsbot/internal/heavy"
	engine "liarsbot/rules/liarscard"
	"liarsbot/rules/liarscard/computer"
)

const movesInHint = 3

// handleHint privately shows the player to move their best few moves. Hints are given only at tables with computers.
func handleHint(r *command.Request) error {
	t, err := r.Tables.Find(r.Request)
	if err != nil {
		return err
	}
	if !t.Practice() {
		return game.Refuse("liarscard.refusal.hint_ranked")
	}

	s := t.State.(*state)
	seat := t.SeatOf(r.Player.ID)
	isAskersBid := s.Game != nil && s.Game.Phase == engine.Bidding && s.Game.Turn == seat
	if !isAskersBid {
		return game.Refuse("liarscard.refusal.hint_turn")
	}

	r.Page.Public = r.Tables.Public(t)
	showHint(r.Page, coachFor(t.Players, s.Level), s.Game.SeatView(seat))
	r.Page.ShowWayBack(r.Player.ID)
	return nil
}

func showHint(p *game.Page, coach computer.Coach, seatView engine.SeatView) {
	var values []computer.Value
	var exact bool
	heavy.Do(func() { values, exact = coach.Values(seatView) })

	var choices []string
	for _, value := range values[:min(movesInHint, len(values))] {
		label := bidName(p, value.Move)
		if isCall(value.Move) {
			label = p.Say("liarscard.button.call")
		}
		fields := text.Fields{"Move": label, "Percent": value.Percent(seatView)}
		choices = append(choices, p.Say("liarscard.coach.choice", fields))
	}
	p.Line("liarscard.coach.hint", text.Fields{"Moves": strings.Join(choices, " · ")})
	p.Line(chanceFootnote(seatView, exact))
}
