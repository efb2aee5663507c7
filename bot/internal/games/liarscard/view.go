package liarscard

import (
	"cmp"
	"strings"

	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/text"
	"liarsbot/rules/cards"
	engine "liarsbot/rules/liarscard"
	"liarsbot/rules/liarscard/computer"
)

// view implements game.View.
type view struct {
	options
	game engine.Public // zero in the lobby
}

func categoryName(p *game.Page, c engine.Category) string {
	return p.Say("liarscard.category." + text.Key(c.String()))
}

func bidName(p *game.Page, b engine.Bid) string {
	return p.Count("liarscard.bid."+text.Key(b.Category.String()), b.Count)
}

func deckCount(p *game.Page, n int) string { return p.Count("liarscard.decks", n) }

func (v view) Terms(p *game.Page) (terms []string) {
	add := func(wanted bool, key text.Key, fields ...text.Fields) {
		if wanted {
			terms = append(terms, p.Say(key, fields...))
		}
	}
	add(!v.Variant.Match && p.Terms.Rounds == 0, "liarscard.terms.round")
	add(p.Terms.Rounds > 0, "liarscard.terms.series", text.Fields{"Rounds": p.Terms.Rounds})
	add(v.Variant.Match && v.Variant.Lives == 0, "liarscard.terms.match")
	add(v.Variant.Lives > 0, "liarscard.terms.lives", text.Fields{"Count": v.Variant.Lives})
	add(v.Variant.Deck == cards.Spanish, "liarscard.terms.spanish")
	add(v.Variant.Decks > 0, "liarscard.decks", text.Fields{"Count": v.Variant.Decks})
	add(v.Variant.Pick, "liarscard.terms.pick", text.Fields{"Draw": v.Variant.Draw(), "Keep": v.Variant.HandSize()})
	add(p.Terms.Timer() > 0, "liarscard.terms.timer", text.Fields{"Time": p.Span(p.Terms.Timer())})
	add(p.Terms.Timer() == 0, "liarscard.terms.no_timer")
	add(p.Terms.Stake > 0 && !p.Practice(), "liarscard.terms.stake", text.Fields{"Amount": p.Amount(p.Terms.Stake, p.Terms.Currency)})
	add(p.Practice(), "liarscard.terms.practice", text.Fields{"Level": p.Say("liarscard.level." + text.Key(cmp.Or(v.Level, computer.Normal)))})
	add(p.Practice() && p.Terms.Stake > 0, "liarscard.terms.no_stake")
	return terms
}

func (v view) Event(p *game.Page, e game.Event) {
	switch d := game.DetailOf[eventDetail](e); e.Type {
	case game.Dealt:
		v.dealt(p, e.Number)
	case eventDiscardsMade:
		p.Line("liarscard.event.picked")
	case eventLateDiscard:
		p.Line("liarscard.event.picked_late", text.Fields{"Player": p.Name(e.Seat)})
	case eventBid:
		p.Line("liarscard.event.bid", text.Fields{"Player": p.Name(e.Seat), "Bid": bidName(p, d.Bid)})
		p.Patter(e, e.Seat, "liarscard.patter")
	case eventCall:
		showReveal(p, *d.Showdown)
		v.verdict(p, d)
	case eventMissedTurn:
		if who := (text.Fields{"Player": p.Name(e.Seat)}); d.Out {
			p.Verdict("liarscard.event.missed_last", who)
		} else {
			p.Verdict("liarscard.event.missed", who)
		}
	case game.Left, game.Kicked, game.TimedOut:
		showDeparture(p, e)
	case game.Recap:
		var seats []string
		for seat, s := range v.game.Seats {
			if seats = append(seats, p.Name(seat)); s.Out {
				seats[seat] = p.Say("liarscard.out", text.Fields{"Player": seats[seat]})
			}
		}
		p.ShowTitle(p.SayForGame("title"), v.Terms(p)...)
		p.Line("liarscard.event.recap", text.Fields{"Players": strings.Join(seats, ", ")})
	}
}

// showDeparture says who is out, and what that costs.
func showDeparture(p *game.Page, e game.Event) {
	who := text.Fields{"Player": p.Name(e.Seat), "By": p.NameOf(e.By)}
	line := p.Say("liarscard.event.left", who)
	switch {
	case e.Type == game.TimedOut:
		line = p.Say("liarscard.event.timed_out", who)
	case e.Type == game.Kicked && e.By == 0:
		line = p.Say("liarscard.event.removed", who)
	case e.Type == game.Kicked:
		line = p.Say("liarscard.event.kicked", who)
	}
	if p.Ranked() {
		line += " " + p.Say("liarscard.event.is_a_loss")
	} else if p.Void && !p.Over() {
		line += " " + p.Say("table.ending.void")
	}
	p.Add(line)
}

func (v view) dealt(p *game.Page, round int) {
	switch n := v.game.Variant.Decks; {
	case p.Series != nil && p.Series.Round > 1:
		p.ShowFingerprint()
		p.Line("liarscard.event.series_round", text.Fields{"Round": p.Series.Round, "Rounds": p.Terms.Rounds, "Dealer": p.Name(0)})
		return
	case round > 1:
		p.Line("liarscard.event.round", text.Fields{"Round": round})
		return
	case n > 1:
		p.Line("liarscard.event.dealt_from", text.Fields{"Dealer": p.Name(0), "Cards": v.Variant.Draw(), "Decks": deckCount(p, n)})
	default:
		p.Line("liarscard.event.dealt", text.Fields{"Dealer": p.Name(0), "Cards": v.Variant.Draw()})
	}
	p.Line("liarscard.event.hint", text.Fields{"Legend": p.Say("liarscard.legend." + text.Key(v.game.Variant.Deck))})
	if p.RematchOf != 0 && p.Practice() { // it may have had no lobby
		p.ShowFingerprint()
	}
}

func (v view) Progress(p *game.Page, user game.ID) string {
	next := p.WhoseMove(user)
	if v.game.Phase == engine.Picking && p.WaitsOn(user) {
		next = p.Say("liarscard.standing.pick")
	}
	if len(v.game.Bids) == 0 {
		return next
	}
	return p.Say("liarscard.standing.bid", text.Fields{"Bid": bidName(p, v.game.Auction().Standing)}) + " " + next
}
