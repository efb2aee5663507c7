package view

import (
	"fmt"
	"strings"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/table"
	"liarsbot/rules/liarscard/computer"
)

// Reviewed replays a finished game's last round.
func Reviewed(t table.Public, verdicts []computer.Verdict, page int) chat.Message {
	if len(verdicts) == 0 {
		return say("Nobody bid in the last round, so there is nothing to review.")
	}
	var lines []string
	for _, v := range verdicts {
		did, was := "bid", map[bool]string{true: "true", false: "false"}[v.Right]
		if v.Call {
			did, was = "called", map[bool]string{true: "right", false: "wrong"}[v.Right]
		}
		line := fmt.Sprintf("%s %s %s %s: %s. Chance %s.",
			map[bool]string{true: "✅", false: "❌"}[v.Right], name(t.Players[v.Seat]), did, bold(v.Bid), was, percent(v.Chance))
		if v.Bluff {
			line += " **A bluff!**"
		}
		if v.Solved != nil {
			line += "\n-# Solved play: " + advice(v.Solved)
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
	return strings.Join(moves, ", ")
}
