package liarscard

import (
	"fmt"
	"strings"

	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/text"
	"liarsbot/rules/liarscard/computer"
)

// review replays a finished game's last round.
func review(r *command.Request) error {
	t, err := r.Tables.Finished(r.Request)
	if err != nil {
		return err
	}
	p := r.Page
	p.Public = r.Tables.Public(t)
	var lines []string
	for _, v := range computer.Review(*t.State.(*state).Game) {
		key := map[[2]bool]text.Key{
			{false, true}: "liarscard.review.true", {false, false}: "liarscard.review.false",
			{true, true}: "liarscard.review.right", {true, false}: "liarscard.review.wrong",
		}[[2]bool{v.Call, v.Right}]
		line := p.Say(key, text.Fields{"Player": p.Name(v.Seat), "Bid": bidName(p, v.Bid), "Chance": p.Percent(v.Chance)})
		if v.Bluff {
			line += " " + p.Say("liarscard.review.bluff")
		}
		if v.Solved != nil {
			line += "\n" + p.Say("liarscard.review.perfect", text.Fields{"Moves": advice(p, v.Solved)})
		}
		lines = append(lines, line)
	}
	if lines == nil {
		p.Line("liarscard.review.nothing")
	} else {
		p.Line("liarscard.review.title")
	}
	return r.List(actReview, lines)
}

func advice(p *game.Page, solved []computer.Advice) string {
	var moves []string
	for _, a := range solved {
		move := p.Say("liarscard.review.call")
		if a.Move.Count > 0 {
			move = bidName(p, a.Move)
		}
		switch {
		case a.Chance >= 0.995:
			return move
		case a.Chance >= 0.005:
			moves = append(moves, fmt.Sprintf("%s %.0f%%", move, 100*a.Chance))
		}
	}
	moves[0] = p.Say("liarscard.review.often", text.Fields{"Move": moves[0]})
	return strings.Join(moves, ", ")
}
