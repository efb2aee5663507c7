package liarscard

import (
	"slices"
	"strings"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/picture"
	"liarsbot/bot/internal/text"
	"liarsbot/rules/cards"
	engine "liarsbot/rules/liarscard"
)

func reveal(p *game.Page, s engine.Showdown) {
	bid, found := s.Claim.Bid, p.Count("liarscard.reveal.found", s.Found())
	if s.Found() == 0 {
		found = p.Say("liarscard.reveal.none")
	}
	p.Line("liarscard.reveal.call", text.Fields{"Caller": p.Name(s.Caller), "Bidder": p.Name(s.Claim.Seat), "Bid": bidName(p, bid), "Found": found})
	counts := func(c cards.Card) bool { return engine.CategoryOf(c) == bid.Category }
	var hands []picture.Group
	for seat, hand := range s.Hands {
		if len(hand) == 0 {
			continue
		}
		hand = slices.Sorted(slices.Values(hand))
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
		Name: "reveal.png", Alt: p.Say("liarscard.reveal.alt", text.Fields{"Category": category(p, bid.Category), "Found": found}),
		Draw: func() []byte { return picture.Reveal(title, hands, counts) },
	}
}
