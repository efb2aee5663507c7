package liarscard

import (
	"fmt"
	"slices"
	"strings"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/text"
	engine "liarsbot/rules/liarscard"
)

func (v view) Prompt(p *game.Page) {
	g, a := v.game, v.game.Auction()
	myHand := p.Button("liarscard.button.hand", chat.Secondary, game.ShowHand, "")
	switch {
	case g.Phase == engine.Picking:
		p.Line("liarscard.prompt.pick", text.Fields{"Players": p.Ping(p.Waiting...), "Cards": g.Variant.Discards()})
		myHand.Style = chat.Primary
		p.Row(myHand)
	case len(g.Bids) == 0:
		p.Line("liarscard.prompt.open", text.Fields{"Player": p.Ping(g.Turn), "Cards": p.Cards(a.Cards)})
		offerBids(p, a)
		p.Row(myHand)
	default:
		if p.Last.Type != bade {
			p.Line("liarscard.prompt.stands", text.Fields{"Player": p.Name(g.Bids[len(g.Bids)-1].Seat), "Bid": bidName(p, a.Standing)})
		}
		p.Line("liarscard.prompt.move", text.Fields{"Player": p.Ping(g.Turn), "Cards": p.Cards(a.Cards)})
		offerBids(p, a)
		p.Row(p.Button("liarscard.button.call", chat.Danger, actCall, ""), myHand)
	}
	if g.Variant.Match {
		var sizes []string
		for seat, s := range g.Seats {
			if s.Cards > 0 && s.Out {
				sizes = append(sizes, fmt.Sprintf("%s %d", p.Say("liarscard.out", text.Fields{"Player": p.Name(seat)}), s.Cards))
			} else if s.Cards > 0 {
				sizes = append(sizes, fmt.Sprintf("%s %d", p.Name(seat), s.Cards))
			}
		}
		p.Line("liarscard.prompt.sizes", text.Fields{"Sizes": strings.Join(sizes, " · ")})
	}
}

// offerBids offers the three lowest raises as buttons and the next in a menu.
// The command reaches any beyond those.
func offerBids(p *game.Page, a engine.Auction) {
	raises := a.Raises()
	quick, rest := raises[:min(3, len(raises))], raises[min(3, len(raises)):]
	slices.SortStableFunc(quick, func(a, b engine.Bid) int { return int(a.Category) - int(b.Category) })
	var buttons []chat.Button
	for _, b := range quick {
		buttons = append(buttons, chat.Button{Label: bidName(p, b), Style: chat.Primary, ID: p.Control(actBid, b.String())})
	}
	if buttons != nil {
		p.Row(buttons...)
	}
	if len(rest) > 0 {
		menu := &chat.Menu{ID: p.Control(actBid, ""), Placeholder: p.Say("liarscard.button.more_bids"), Picks: 1}
		for _, b := range rest[:min(chat.MaxChoices, len(rest))] {
			menu.Choices = append(menu.Choices, chat.Choice{Label: bidName(p, b), Value: b.String()})
		}
		p.Message.Rows = append(p.Message.Rows, chat.Row{Menu: menu})
	}
}
