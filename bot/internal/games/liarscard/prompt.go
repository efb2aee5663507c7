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
	myHand := p.Button("liarscard.button.hand", chat.Secondary, game.AskHand, "")
	switch {
	case g.Phase == engine.Dealing:
		p.LastRow()
		return
	case p.Paused:
		p.Line("liarscard.prompt.thinking", text.Fields{"Player": p.Name(g.Turn)})
		p.LastRow(myHand)
		return
	case g.Phase == engine.Picking:
		p.Line("liarscard.prompt.pick", text.Fields{"Players": p.Ping(p.Waiting...), "Cards": g.Variant.Discards()})
		myHand.Style = chat.Primary
	case len(g.Bids) == 0:
		p.Line("liarscard.prompt.open", text.Fields{"Player": p.Ping(g.Turn), "Cards": p.Cards(a.Cards)})
		v.offerBids(p, actBid)
	default:
		if p.LastEvent.Type != eventBid {
			p.Line("liarscard.prompt.stands", text.Fields{"Player": p.Name(g.Bids[len(g.Bids)-1].Seat), "Bid": bidName(p, a.Standing)})
		}
		p.Line("liarscard.prompt.move", text.Fields{"Player": p.Ping(g.Turn), "Cards": p.Cards(a.Cards)})
		v.offerBids(p, actBid, p.Button("liarscard.button.call", chat.Danger, actCall, ""))
	}
	if p.Practice() && g.Phase == engine.Bidding {
		p.LastRow(myHand, p.Button("liarscard.button.hint", chat.Secondary, actHint, ""))
	} else {
		p.LastRow(myHand)
	}
	if g.Variant.Match {
		var sizes []string
		for seat, s := range g.Seats {
			if s.Cards > 0 && s.Out {
				sizes = append(sizes, fmt.Sprintf("%s %d", p.Say("liarscard.out", text.Fields{"Player": p.Name(seat)}), s.Cards))
			} else if s.Cards > 0 {
				hearts := strings.Repeat("❤️", min(s.Lives, g.Variant.Lives))
				sizes = append(sizes, strings.TrimSpace(fmt.Sprintf("%s %d %s", p.Name(seat), s.Cards, hearts)))
			}
		}
		p.Line("liarscard.prompt.sizes", text.Fields{"Sizes": strings.Join(sizes, " · ")})
	}
}

// offerBids offers the three lowest raises as buttons and the next in a menu.
// The command reaches any beyond those.
func (v view) offerBids(p *game.Page, action game.Action, others ...chat.Button) {
	a, variant := v.game.Auction(), v.game.Variant
	raises := a.Raises()
	// Two of the opening buttons are near what that many cards usually hold.
	if usual := a.Cards * variant.Supply(engine.Low) / (variant.Decks * variant.Deck.Size()); a.Standing.Count == 0 && usual > 2 {
		raises = slices.Concat(raises[:1], raises[usual-1:usual+1], raises[1:usual-1], raises[usual+1:])
	}
	quick, rest := raises[:min(3, len(raises))], raises[min(3, len(raises)):]
	slices.SortStableFunc(quick, func(a, b engine.Bid) int { return int(a.Category) - int(b.Category) })
	var buttons []chat.Button
	for _, b := range quick {
		buttons = append(buttons, chat.Button{Label: bidName(p, b), Style: chat.Primary, ID: p.Control(action, b.String())})
	}
	p.Row(append(buttons, others...)...)
	if len(rest) > 0 {
		menu := &chat.Menu{ID: p.Control(action, ""), Placeholder: p.Say("liarscard.button.more_bids"), Picks: 1}
		for _, b := range rest[:min(chat.MaxChoices, len(rest))] {
			menu.Choices = append(menu.Choices, chat.Choice{Label: bidName(p, b), Value: b.String()})
		}
		p.Message.Rows = append(p.Message.Rows, chat.Row{Menu: menu})
	}
}
