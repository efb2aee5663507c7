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
		label := picture.Legible(p.PlainName(seat), "@"+p.Players[seat].Handle, p.Say("table.seat", text.Fields{"Number": seat + 1}))
		switch seat {
		case s.Winner():
			label = p.Say("liarscard.reveal.right", text.Fields{"Player": label})
		case s.Loser():
			label = p.Say("liarscard.reveal.wrong", text.Fields{"Player": label})
		}
		hands = append(hands, picture.Group{Label: label, Cards: hand})
	}
	title := p.Say("liarscard.reveal.title", text.Fields{"Bid": bidName(p, bid), "Found": found})
	p.Message.Picture = &chat.Picture{
		Name: "reveal.png", Alt: p.Say("liarscard.reveal.alt", text.Fields{"Category": category(p, bid.Category), "Found": found}),
		Draw: func() []byte { return picture.Reveal(title, hands, counts) },
	}
}

func penalty(p *game.Page, s engine.Showdown) {
	if loser := s.Loser(); len(s.Hands[loser]) == 1 {
		p.Line("liarscard.reveal.last_card", text.Fields{"Player": p.Name(loser)})
	} else {
		p.Line("liarscard.reveal.loses_card", text.Fields{"Player": p.Name(loser)})
	}
}
