package liarscard

import (
	"fmt"
	"slices"

	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/table"
	"liarsbot/bot/internal/text"
	engine "liarsbot/rules/liarscard"
	"liarsbot/storage"
)

// movesPerPage is how many graded moves fit on a phone's screen. The number also limits how much searching one
// press of a review's button can cause.
const movesPerPage = 5

// A reviewProgress is the running cost of the pages of a review that a player has read. The review's buttons carry the
// progress from page to page, so that the last page can show a total without grading every move again.
type reviewProgress struct {
	pagesRead int
	cost      int
}

func parseReviewProgress(memo string) reviewProgress {
	var progress reviewProgress
	// The error is ignored because the Review button itself carries no progress, and zero is then correct.
	_, _ = fmt.Sscan(memo, &progress.pagesRead, &progress.cost)
	return progress
}

func (progress reviewProgress) String() string {
	return fmt.Sprintf("%d %d", progress.pagesRead, progress.cost)
}

// handleReview privately shows one page of grades for the asker's moves in a finished game. Someone who only watched
// is shown another player's moves.
func handleReview(r *command.Request) error {
	tables, err := r.Tables.FinishedRounds(r.Request)
	if err != nil {
		return err
	}
	lastTable := tables[len(tables)-1]
	p := r.Page
	p.Public = r.Tables.Public(lastTable)

	player := r.Player
	who := theReader
	askerPlayed := slices.ContainsFunc(tables, func(t *table.Table) bool { return t.IsSeated(r.Player.ID) })
	if askerPlayed {
		p.Line("liarscard.review.yours")
	} else {
		seat := seatForWatchers(lastTable.State.(*state).Game)
		player = lastTable.Players[seat]
		who = anotherPlayer(p.Name(seat))
		p.Line("liarscard.review.theirs", text.Fields{"Player": p.Name(seat)})
	}

	h := playerHistory(tables, player, who)
	pages := max(1, (len(h.moves)+movesPerPage-1)/movesPerPage)
	page := r.PageNumber(pages)
	progress := h.showPage(p, page, parseReviewProgress(r.PageMemo()))
	if page == pages-1 {
		h.showSummary(p, progress.cost)
	}
	return r.PagedWith(actionReview, pages, progress.String())
}

// seatForWatchers chooses whose moves are reviewed for someone who did not play: the winner's moves, or else the
// caller's, or else the dealer's.
func seatForWatchers(g *engine.Game) int {
	switch {
	case g.Winner != engine.Nobody:
		return g.Winner
	case g.Caller != engine.Nobody:
		return g.Caller
	default:
		return dealerSeat
	}
}

// showPage writes the grades of the moves on one page of a review, where the first page is 0. It returns the progress
// with the cost of every move up to the end of that page counted once.
func (h history) showPage(p *game.Page, page int, progress reviewProgress) reviewProgress {
	// Any earlier pages that the player has skipped are graded only for their cost.
	for skipped := max(progress.pagesRead, 0); skipped < page; skipped++ {
		for _, move := range h.movesOnPage(skipped) {
			progress.cost += move.grade().cost()
		}
	}

	pageCost := showGrades(p, h.subject, h.movesOnPage(page))
	if page >= progress.pagesRead {
		progress.cost += pageCost
		progress.pagesRead = page + 1
	}
	return progress
}

func (h history) movesOnPage(page int) []pastMove {
	first := page * movesPerPage
	return h.moves[first:min(first+movesPerPage, len(h.moves))]
}

// showGrades writes the grade of each move under a heading for the move's round, and returns the moves' total cost.
// What the chances mean can change as players go out, so a footnote ends each run of moves for which it is the same.
func showGrades(p *game.Page, who subject, moves []pastMove) int {
	cost := 0
	var footnote text.Key
	for i, move := range moves {
		graded := move.grade()
		previousFootnote := footnote
		footnote = chanceFootnote(move.View, graded.Exact)
		if i > 0 && footnote != previousFootnote {
			p.Line(previousFootnote)
		}

		if i == 0 || move.roundNumber != moves[i-1].roundNumber {
			showRoundHeading(p, move)
		}
		p.Add(describeGrade(p, who, graded))
		cost += graded.cost()
	}

	if len(moves) > 0 {
		p.Line(footnote)
	}
	return cost
}

func showRoundHeading(p *game.Page, move pastMove) {
	fields := text.Fields{"Round": move.roundNumber, "Cards": sortedHand(move.View.Hand)}
	switch move.outcome {
	case storage.Won:
		p.Line("liarscard.review.won", fields)
	case storage.Lost:
		p.Line("liarscard.review.lost", fields)
	default:
		p.Line("liarscard.review.held", fields)
	}
}

// showSummary ends a review with the rounds won and lost, and the cost of all the moves.
func (h history) showSummary(p *game.Page, cost int) {
	if h.hadDiscards {
		p.Line("liarscard.review.discards")
	}
	if h.isPartial {
		p.Line("liarscard.review.partial")
	}
	if len(h.moves) == 0 {
		p.Line("liarscard.review.no_moves")
		return
	}

	score := p.Say("liarscard.review.score", text.Fields{"Won": h.roundsWon, "Lost": h.roundsLost})
	if cost == 0 {
		p.Add(score + " " + h.subject.say(p, "no_cost", text.Fields{}))
		return
	}
	p.Add(score + " " + h.subject.say(p, "cost", text.Fields{"Count": cost}))
}
