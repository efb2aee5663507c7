package liarscard_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/fakediscord"
)

// betterMovePattern captures the move that a grade says was better.
var betterMovePattern = regexp.MustCompile(`etter: \*\*(.*?)\*\*`)

// blunderOn returns the first bid in a screen's menu that claims all ten cards, and so always loses.
func blunderOn(screen bottest.Message) string {
	menu, _ := bottest.Labelled(screen, "Another bid")
	claimsAll := func(item fakediscord.MenuItem) bool { return strings.HasPrefix(item.Label, "10 ") }
	return menu.Options[slices.IndexFunc(menu.Options, claimsAll)].Label
}

// blunder throws away the round on the user's newest private screen.
func blunder(h *bottest.Harness, u bottest.User) string {
	h.T.Helper()
	return moveInPrivate(h, u, blunderOn(h.PrivateScreen(u)))
}

// moveInPrivate makes a move, such as "3 Low" or "Liar!", on the user's newest private screen.
func moveInPrivate(h *bottest.Harness, u bottest.User, move string) string {
	h.T.Helper()
	screen := h.PrivateScreen(u)
	if _, hasButton := bottest.Labelled(screen, move); hasButton {
		return h.PressOn(u, screen, move)
	}
	return h.PressOn(u, screen, "Another bid", move)
}

// blunderThroughDaily throws away each round of the daily with one move, and returns the screens that end the rounds.
func blunderThroughDaily(h *bottest.Harness, u bottest.User) (endings []string) {
	h.Run(u, "/liarscard daily")
	for round := range 5 {
		if round > 0 {
			h.Press(u, "Next round")
		}
		endings = append(endings, blunder(h, u))
	}
	return endings
}

// bestChance returns the chance of the best move in a screen that has one grade.
func bestChance(screen string) int { return bottest.Numbers(`\((\d+)%\)`, screen)[1] }

func TestADrillGoesFromTheCostliestMistakeUntilAllAreRight(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana := h.User("Ana")
	var costs []int
	for _, ending := range blunderThroughDaily(h, ana) {
		costs = append(costs, bestChance(ending))
	}
	slices.Sort(costs)
	slices.Reverse(costs)
	h.Want(h.Press(ana, "Progress"), "your 5 costliest moves")
	h.Want(h.Press(ana, "Drill"), "5 to put right", "Your hand", "!%")

	// Ana misses each position once, which shows her its best move.
	var bestMoves []string
	for _, cost := range costs {
		grade := blunder(h, ana)
		h.Want(grade, "come round again", "5 to put right", fmt.Sprintf("(%d%%)", cost))
		bestMoves = append(bestMoves, betterMovePattern.FindStringSubmatch(grade)[1])
		h.Press(ana, "Next")
	}

	h.Crash()
	for i, move := range bestMoves[:4] {
		h.Want(moveInPrivate(h, ana, move), "🟩", "one put right", fmt.Sprint(4-i, " to put right"))
		h.Press(ana, "Next")
	}
	h.Want(moveInPrivate(h, ana, bestMoves[4]), "All put right", "![Next]")
	h.Want(h.Press(ana, "Progress"), "1 daily", "![Drill]")
	h.Want(h.Transcript.String(), "!#games")
}

func TestADrillChangesNeitherTheDailysResultNorTheProgress(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana := h.User("Ana")
	blunderThroughDaily(h, ana)
	result := h.PrivateScreen(ana)
	progress := h.PressOn(ana, result, "Progress")
	h.Press(ana, "Drill")
	blunder(h, ana)

	wantDailyScreen(h, ana, result.Content)
	h.Want(h.PressOn(ana, result, "Progress"), progress)
}

func TestTheDrillButtonResumesAnUnansweredPositionAndLeavesAnAnsweredOne(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana := h.User("Ana")
	blunderThroughDaily(h, ana)
	result := h.PrivateScreen(ana)
	openDrill := func() bottest.Message {
		h.PressOn(ana, result, "Progress")
		h.Press(ana, "Drill")
		return h.PrivateScreen(ana)
	}

	first := openDrill()
	h.Want(openDrill().Content, first.Content)
	blunder(h, ana)
	second := openDrill()
	h.Want(second.Content, "!"+handIn(first), "!%")

	// The first position's menu must not answer the second position.
	h.Want(h.PressOn(ana, first, "Another bid", blunderOn(first)), handIn(second), "!%")
}

// handIn returns the line of a screen that has the player's cards.
func handIn(screen bottest.Message) string {
	_, rest, _ := strings.Cut(screen.Content, "Your hand")
	line, _, _ := strings.Cut(rest, "\n")
	return line
}

// A drill of a move from a round that is still being played would tell the player that the move was a mistake.
func TestARoundInProgressAddsNothingToTheDrill(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana := h.User("Ana")
	blunderThroughDaily(h, ana)
	result := h.PrivateScreen(ana)

	h.Pass(24 * time.Hour)
	h.Run(ana, "/liarscard daily")
	h.Want(moveInPrivate(h, ana, "1 Low"), "Your move")
	h.Want(h.PressOn(ana, result, "Progress"), "your 5 costliest moves")
}

func TestErasureTakesTheProgressAndTheDrill(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana := h.User("Ana")
	blunderThroughDaily(h, ana)
	result := h.PrivateScreen(ana)
	h.Press(ana, "Progress")
	h.Press(ana, "Drill")
	position := h.PrivateScreen(ana)

	h.Run(ana, "/liarsbot forget")
	h.Want(h.Press(ana, "Erase my records"), "are erased")
	h.Want(h.PressOn(ana, result, "Progress"), "no longer kept")
	h.Want(h.PressOn(ana, position, "Another bid", blunderOn(position)), "nothing left to put right")
	h.Want(fmt.Sprint(h.Files("guilds")), "!"+ana.ID, "!costly_moves")
}

func TestTheRulesTakeTheDrillsPlaceAndLeadBackToIt(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana := h.User("Ana")
	blunderThroughDaily(h, ana)
	h.Press(ana, "Progress")
	h.Press(ana, "Drill")
	position := h.PrivateScreen(ana)

	h.Want(h.Press(ana, "Rules"), "edited", "[Back to the table]", "!Your hand")
	h.Want(h.Press(ana, "Back to the table"), "edited", handIn(position))
}
