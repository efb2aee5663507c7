package liarscard

import (
	"strings"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/picture"
	"liarsbot/bot/internal/text"
	"liarsbot/rules/cards"
	engine "liarsbot/rules/liarscard"
)

func showReveal(p *game.Page, s engine.Showdown) {
	bid, found := s.Claim.Bid, foundSentence(p, s)
	p.Line("liarscard.reveal.call", text.Fields{"Caller": p.Name(s.Caller), "Bidder": p.Name(s.Claim.Seat), "Bid": bidName(p, bid)})
	counts := func(c cards.Card) bool { return engine.CategoryOf(c) == bid.Category }
	var hands []picture.Group
	for seat, hand := range s.Hands {
		if len(hand) == 0 {
			continue
		}
		hand = sorted(hand)
		words := make([]string, len(hand))
		for i, c := range hand {
			if words[i] = c.String(); counts(c) {
				words[i] = "__**" + words[i] + "**__"
			}
		}
		p.Add("> " + p.Name(seat) + ": " + strings.Join(words, " "))
		name := p.PlainName(seat)
		if p.Players[seat].ID != 0 && p.Name(seat) != text.Escape(name) {
			name = "" // it has a twin at the table
		}
		label := picture.Legible(name, "@"+p.Players[seat].Handle, p.Say("table.seat", text.Fields{"Number": seat + 1}))
		hands = append(hands, picture.Group{Label: label, Won: seat == s.Winner(), Cards: hand})
	}
	title := p.Say("liarscard.reveal.title", text.Fields{"Bid": bidName(p, bid), "Found": found})
	p.Message.Picture = &chat.Picture{
		Name: "reveal.png", Alt: p.Say("liarscard.reveal.alt", text.Fields{"Category": categoryName(p, bid.Category), "Found": found}),
		Draw: func() []byte { return picture.Reveal(title, hands, counts) },
	}
}

func foundSentence(p *game.Page, s engine.Showdown) string {
	if s.Found() == 0 {
		return p.Say("liarscard.reveal.none")
	}
	return p.Count("liarscard.reveal.found", s.Found())
}

func (v view) verdict(p *game.Page, d eventDetail) {
	s := *d.Showdown
	key := text.Key("liarscard.verdict.card")
	switch isWinner := v.game.Winner == s.Winner(); {
	case d.Gone && (v.Variant.Match || !isWinner):
		key = "liarscard.verdict.gone"
	case !v.Variant.Match && isWinner:
		key = "liarscard.verdict.round"
	case !v.Variant.Match:
		key = "liarscard.verdict.no_winner"
	case d.Out || len(s.Hands[s.Loser()]) == 1:
		key = "liarscard.verdict.out"
	}
	p.Verdict(key, text.Fields{"Found": foundSentence(p, s), "Winner": p.Name(s.Winner()), "Loser": p.Name(s.Loser())})
}

func (v view) Ending(p *game.Page) {
	p.AddButton(p.Button("liarscard.button.review", chat.Secondary, actReview, ""))
	winner := v.game.Winner
	switch {
	case !p.Ending.HasResult():
		return
	case winner == engine.Nobody && p.LastEvent.Type == eventCall:
		p.Verdict("liarscard.ending.bidder_gone")
		return
	case winner == engine.Nobody:
		p.Verdict("liarscard.ending.nobody")
		return
	case v.Variant.Match:
		p.Verdict("liarscard.ending.match", text.Fields{"Player": p.Name(winner)})
		places := map[int][]string{}
		for seat, s := range v.game.Seats {
			places[s.Place] = append(places[s.Place], p.Name(seat))
		}
		if len(v.game.Seats) > 2 {
			p.Add(p.Podium(places))
		}
	case p.LastEvent.Type != eventCall: // whose verdict has said it
		p.Verdict("liarscard.ending.round", text.Fields{"Player": p.Name(winner)})
	}
	var losers []string
	for seat, s := range v.game.Seats {
		if s.Out && p.Players[seat].ID != 0 {
			losers = append(losers, p.Name(seat))
		}
	}
	if p.Terms.Stake > 0 && p.Ranked() && losers != nil && p.Players[winner].ID != 0 {
		p.Verdict("liarscard.ending.stake", text.Fields{"Count": len(losers), "Losers": p.And(losers), "Winner": p.Name(winner), "Amount": p.Amount(p.Terms.Stake, p.Terms.Currency)})
	}
}
