package view

import (
	"cmp"
	"slices"

	"liarsbot/bot/internal/legacy/table"
)

var computerNames = []string{
	"Polly", "Barnacle", "Old Salt", "Cutlass", "Bilge Rat", "Doubloon", "Grog", "Hardtack", "Kraken", "Marlin",
	"Peg Leg", "Scurvy", "Spyglass", "Squall", "Tar", "Weevil", "Yardarm", "Jetsam", "Keelhaul",
}

func computerName(n int) string { return computerNames[(n-1)%len(computerNames)] }

var (
	bidPatter = []string{
		"Your move, matey.", "Would this face lie to you?", "Take your time. The tide won't.", "Call me, I dare you.",
		"I've sunk better players than you.", "Steady as she goes.", "Is that sweat, or sea spray?",
	}
	claimPatter = []string{
		"Plain as the mast.", "Would this face lie to you?", "Think hard, now.", "I've seen it with my own eye.",
		"Go on, take a chance.", "You know you want to believe me.",
	}
	// An easy Liar protests its honesty only when it lies.
	tells = []string{"Honest, it is!", "I'm an honest bird.", "Honestly, now.", "That's the honest truth."}
)

// pick takes the lines in turn, from a start that the game's id sets. That is
// all public, so the choice says nothing of the cards.
func pick(t table.Public, e table.Event, lines []string) string {
	return lines[(uint64(t.ID>>22)+uint64(cmp.Or(e.Number, e.Serial)))%uint64(len(lines))]
}

// patter gives a computer a word. In a run of moves, only the last keeps it.
func (d *Page) patter(e table.Event, seat int, lines []string) {
	if d.Players[seat].Computer == 0 {
		return
	}
	if d.quip > 0 {
		d.lines = slices.Delete(d.lines, d.quip-1, d.quip)
	}
	d.line("*“%s”*", pick(d.Public, e, lines))
	d.quip = len(d.lines)
}
