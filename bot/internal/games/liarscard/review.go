package liarscard

import (
	"fmt"
	"slices"

	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/table"
	"liarsbot/bot/internal/text"
	engine "liarsbot/rules/liarscard"
	"liarsbot/rules/liarscard/computer"
	"liarsbot/storage"
)

// movesOnPage fits a phone's screen, and bounds the searching that one press asks for.
const movesOnPage = 5

// history is one player's part in a game, or in a series so far.
type history struct {
	moves             []pastMove
	outcomes          map[storage.Outcome]int // of its rounds
	picked, isPartial bool
}

type pastMove struct {
	computer.Decision
	round   computer.Round
	outcome storage.Outcome
}

func historyOf(tables []*table.Table, who game.Player) (h history) {
	h.outcomes = map[storage.Outcome]int{}
	for _, t := range tables {
		s := t.State.(*state)
		seat := slices.IndexFunc(t.Players, func(p game.Player) bool { return p.ID == who.ID && p.Computer == who.Computer })
		h.picked, h.isPartial = s.Variant.Pick, h.isPartial || len(s.Past) < s.Game.Round-1 || t.Series != nil && len(tables) < t.Series.Round
		if seat < 0 {
			continue
		}
		rounds := slices.DeleteFunc(append(slices.Clone(s.Past), computer.RoundOf(*s.Game)), func(r computer.Round) bool { return len(r.Hands[seat]) == 0 })
		for i, round := range rounds {
			outcome := showdownOutcome(round, seat)
			if i == len(rounds)-1 && t.Ending.HasResult() { // which leaving or a timer may have decided
				outcome = s.Outcome(seat, t.Ending).Outcome
			}
			if t.Series != nil {
				round.Number = t.Series.Round
			}
			for _, d := range round.Decisions(s.Game.Variant, seat) {
				h.moves = append(h.moves, pastMove{d, round, outcome})
			}
			h.outcomes[outcome]++
		}
	}
	return h
}

// review grades the asker's moves in a finished game. A watcher gets the winner's, or else the caller's.
func review(r *command.Request) error {
	tables, err := r.Tables.FinishedRounds(r.Request)
	if err != nil {
		return err
	}
	p, last, who := r.Page, tables[len(tables)-1], r.Player
	p.Public = r.Tables.Public(last)
	if slices.ContainsFunc(tables, func(t *table.Table) bool { return t.IsSeated(who.ID) }) {
		p.Line("liarscard.review.yours")
	} else {
		g := last.State.(*state).Game
		seat := g.Winner
		if seat == engine.Nobody {
			seat = max(0, g.Caller)
		}
		who = last.Players[seat]
		p.Line("liarscard.review.theirs", text.Fields{"Player": p.Name(seat)})
	}
	h := historyOf(tables, who)
	pages := max(1, (len(h.moves)+movesOnPage-1)/movesOnPage)
	page := r.PageNumber(pages)

	// The buttons carry the cost of the pages read so far, so that no press grades them all.
	var read, cost int
	_, _ = fmt.Sscan(r.PageMemo(), &read, &cost)
	exact := true
	for i := min(max(read, 0), page) * movesOnPage; i < min(len(h.moves), (page+1)*movesOnPage); i++ {
		m := h.moves[i]
		g := grade(m.Decision)
		if i >= read*movesOnPage {
			cost += costInPoints(g)
		}
		if i < page*movesOnPage {
			continue
		}
		if i == page*movesOnPage || m.round.Number != h.moves[i-1].round.Number {
			showPastRound(p, m)
		}
		p.Add(describeGrade(p, m.outcome, m.Decision, g))
		exact = exact && g.Exact
	}
	if h.moves != nil {
		explainChances(p, exact)
	}
	if page == pages-1 {
		h.sumUp(p, cost)
	}
	return r.PagedWith(actReview, pages, fmt.Sprint(max(read, page+1), cost))
}

func showPastRound(p *game.Page, m pastMove) {
	key := map[storage.Outcome]text.Key{storage.Won: "liarscard.review.won", storage.Lost: "liarscard.review.lost", storage.Played: "liarscard.review.held"}[m.outcome]
	p.Line(key, text.Fields{"Round": m.round.Number, "Cards": sorted(m.View.Hand)})
}

func (h history) sumUp(p *game.Page, cost int) {
	if h.picked {
		p.Line("liarscard.review.discards")
	}
	if h.isPartial {
		p.Line("liarscard.review.partial")
	}
	if h.moves == nil {
		p.Line("liarscard.review.no_moves")
		return
	}
	won, lost := h.outcomes[storage.Won], h.outcomes[storage.Lost]
	total := 50 * (won - lost)
	p.Line("liarscard.review.sum",
		text.Fields{"Won": won, "Lost": lost, "Total": signed(total), "Play": signed(-cost), "Luck": signed(total + cost)})
}

func signed(n int) string {
	if n == 0 {
		return "0"
	}
	return fmt.Sprintf("%+d", n)
}
