package view

import (
	"fmt"
	"strings"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/legacy/table"
	"liarsbot/rules/liarscard/computer"
)

// Reviewed replays a finished game's last round.
func Reviewed(t table.Public, verdicts []computer.Verdict, page int) chat.Message {
	if len(verdicts) == 0 {
		return say("Nobody bid in the last round, so there is nothing to review.")
	}
	var lines []string
	for _, v := range verdicts {
		mark, truth, judgement := "❌", "false", "wrong"
		if v.Right {
			mark, truth, judgement = "✅", "true", "right"
		}
		line := fmt.Sprintf("%s %s bid %s: %s. It was %s likely.", mark, name(t.Players[v.Seat]), bold(v.Bid), truth, percent(v.Chance))
		if v.Call {
			line = fmt.Sprintf("%s %s called %s: %s. It was %s likely to be a lie.", mark, name(t.Players[v.Seat]), bold(v.Bid), judgement, percent(v.Chance))
		}
		if v.Bluff {
			line += " **A bluff!**"
		}
		if v.Solved != nil {
			line += "\n-# Perfect play with that hand: " + advice(v.Solved)
		}
		lines = append(lines, line)
	}
	title := "**Review of the last round**\n-# Each chance is from that player's own cards. A bid under 50% is a bluff."
	return paged(title, lines, control(t, Review, ""), page)
}

func advice(solved []computer.Advice) string {
	var moves []string
	for _, a := range solved {
		move := "call"
		if a.Move.Count > 0 {
			move = a.Move.String()
		}
		switch {
		case a.Chance >= 0.995:
			return move
		case a.Chance >= 0.005:
			moves = append(moves, fmt.Sprintf("%s %.0f%%", move, 100*a.Chance))
		}
	}
	moves[0] += " of the time"
	return strings.Join(moves, ", ")
}
