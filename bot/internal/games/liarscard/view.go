package liarscard

import (
	"cmp"

	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/text"
	"liarsbot/rules/cards"
	engine "liarsbot/rules/liarscard"
	"liarsbot/rules/liarscard/computer"
)

// A view writes every public message about a game of Liar's Card. The view holds nobody's cards, so those messages
// cannot leak a hand. It implements game.View.
type view struct {
	options
	// The game field holds what a watcher can see of the play, and is zero until the cards are dealt.
	game engine.Public
	// showdown is the call that ended the latest round. It is nil if there was none, or once the next is dealt.
	showdown *engine.Showdown
	// doubtPoints holds the points for the doubts that have been revealed.
	doubtPoints []int
}

// Terms lists the table's options as short phrases, such as "Spanish deck", for the heading of a lobby or a recap.
func (v view) Terms(p *game.Page) []string {
	terms := append(v.formatTerms(p), v.deckTerms(p)...)

	if turnTime := p.Terms.Timer(); turnTime > 0 {
		terms = append(terms, p.Say("liarscard.terms.timer", text.Fields{"Time": p.Span(turnTime)}))
	} else {
		terms = append(terms, p.Say("liarscard.terms.no_timer"))
	}

	return append(terms, v.stakeTerms(p)...)
}

// formatTerms says whether the game is a single round, a series or a match.
func (v view) formatTerms(p *game.Page) []string {
	var terms []string
	if p.Terms.Rounds > 0 {
		terms = append(terms, p.Say("liarscard.terms.series", text.Fields{"Rounds": p.Terms.Rounds}))
	} else if !v.Variant.Match {
		terms = append(terms, p.Say("liarscard.terms.round"))
	}

	if v.Variant.Lives > 0 {
		terms = append(terms, p.Count("liarscard.terms.lives", v.Variant.Lives))
	} else if v.Variant.Match {
		terms = append(terms, p.Say("liarscard.terms.match"))
	}
	return terms
}

// deckTerms lists the ways in which the cards and the deal differ from the default.
func (v view) deckTerms(p *game.Page) []string {
	var terms []string
	if v.Variant.Deck == cards.Spanish {
		terms = append(terms, p.Say("liarscard.terms.spanish"))
	}
	if v.Variant.Decks > 0 {
		terms = append(terms, deckCount(p, v.Variant.Decks))
	}
	if v.Variant.Pick {
		pick := p.Say("liarscard.terms.pick", text.Fields{"Draw": v.Variant.Draw(), "Keep": v.Variant.HandSize()})
		terms = append(terms, pick)
	}
	return terms
}

// stakeTerms says what is at stake. A practice game against computers has neither ratings nor debts at stake.
func (v view) stakeTerms(p *game.Page) []string {
	hasStake := p.Terms.Stake > 0

	if p.Practice() {
		level := levelName(p, cmp.Or(v.Level, computer.Normal))
		terms := []string{p.Say("liarscard.terms.practice", text.Fields{"Level": level})}
		if hasStake {
			terms = append(terms, p.Say("liarscard.terms.no_stake"))
		}
		return terms
	}

	if !hasStake {
		return nil
	}
	return []string{p.Say("liarscard.terms.stake", text.Fields{"Amount": p.Stake()})}
}

// Progress tells one user which bid stands, if any, and who must act next.
func (v view) Progress(p *game.Page, user game.ID) string {
	if v.game.Phase == engine.Dealing {
		return p.Say("table.refusal.between_rounds")
	}

	nextStep := p.WhoseMove(user)
	if v.game.Phase == engine.Picking && p.WaitsOn(user) {
		nextStep = p.Say("liarscard.standing.pick")
	}
	if len(v.game.Bids) == 0 {
		return nextStep
	}

	standingBid := bidName(p, v.game.Auction().Standing)
	return p.Say("liarscard.standing.bid", text.Fields{"Bid": standingBid}) + " " + nextStep
}
