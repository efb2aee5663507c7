package liarscard

import (
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/text"
	"liarsbot/rules/cards"
)

// explainBids reminds the players, in one line, of what a bid claims.
func explainBids(p *game.Page, deck cards.Deck) {
	p.Line("liarscard.event.hint", text.Fields{"Legend": categoryLegend(p, deck)})
}

// ShowRules explains how to play and win at this table, and leaves out the options that the table does not use.
func (v view) ShowRules(p *game.Page) {
	v.explainPlay(p)
	p.Line("liarscard.doubt.rules")
}

func (v view) explainPlay(p *game.Page) {
	p.Line("liarscard.table_rules.bids", text.Fields{"Legend": categoryLegend(p, v.Variant.Deck)})

	switch {
	case v.Variant.Lives > 0:
		p.Line("liarscard.table_rules.lives", text.Fields{"Count": v.Variant.Lives})
	case v.Variant.Match:
		p.Line("liarscard.table_rules.match", text.Fields{"Rounds": v.Variant.HandSize()})
	case p.Terms.Rounds > 0:
		p.Line("liarscard.table_rules.series", text.Fields{"Rounds": p.Terms.Rounds})
	default:
		p.Line("liarscard.table_rules.round")
	}

	if v.Variant.Pick {
		p.Line("liarscard.table_rules.pick")
	}
	if p.Terms.Stake > 0 && p.Ranked() {
		p.Line("liarscard.table_rules.stake", text.Fields{"Amount": p.Stake()})
	}
	if p.Terms.Timer() > 0 {
		p.Line("liarscard.table_rules.timer", text.Fields{"Time": p.Span(p.Terms.Timer())})
	}
}
