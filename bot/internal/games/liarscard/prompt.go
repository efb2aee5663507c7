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

// bidButtons is how many of the legal bids get a button of their own. A menu holds the rest.
const bidButtons = 3

// Prompt says who must act, and adds the controls for their move. During a pause, no control makes a move.
func (v view) Prompt(p *game.Page) {
	if v.game.Phase == engine.Dealing {
		p.LastRow()
		return
	}
	if p.Paused {
		p.Line("liarscard.prompt.thinking", text.Fields{"Player": p.Name(v.game.Turn)})
		p.LastRow(handButton(p, chat.Secondary))
		return
	}

	if v.game.Phase == engine.Picking {
		v.promptDiscards(p)
	} else {
		v.promptBid(p)
	}
	if v.game.Variant.Match {
		v.showHandSizes(p)
	}
}

func handButton(p *game.Page, style chat.Style) chat.Button {
	return p.Button("liarscard.button.hand", style, game.AskHand, "")
}

func (v view) promptDiscards(p *game.Page) {
	p.Line("liarscard.prompt.pick", text.Fields{"Players": p.Ping(p.Waiting...), "Cards": v.game.Variant.Discards()})
	p.LastRow(handButton(p, chat.Primary))
}

func (v view) promptBid(p *game.Page) {
	if len(v.game.Bids) == 0 {
		v.promptOpeningBid(p)
	} else {
		v.promptRaiseOrCall(p)
	}

	buttons := []chat.Button{handButton(p, chat.Secondary)}
	if p.Practice() && v.game.Phase == engine.Bidding {
		buttons = append(buttons, p.Button("liarscard.button.hint", chat.Secondary, actionHint, ""))
	}
	p.LastRow(buttons...)
}

func (v view) promptOpeningBid(p *game.Page) {
	cardsInPlay := p.Cards(v.game.Auction().Cards)
	p.Line("liarscard.prompt.open", text.Fields{"Player": p.Ping(v.game.Turn), "Cards": cardsInPlay})
	v.offerBids(p, actionBid)
}

func (v view) promptRaiseOrCall(p *game.Page) {
	// The standing bid is repeated unless the same message has just announced the bid.
	if p.LastEvent.Type != eventBid {
		standing := v.game.Bids[len(v.game.Bids)-1]
		p.Line("liarscard.prompt.stands", text.Fields{"Player": p.Name(standing.Seat), "Bid": bidName(p, standing.Bid)})
	}

	cardsInPlay := p.Cards(v.game.Auction().Cards)
	p.Line("liarscard.prompt.move", text.Fields{"Player": p.Ping(v.game.Turn), "Cards": cardsInPlay})
	mark := bidMark(v.game.Round, len(v.game.Bids))
	v.offerBids(p, actionBid, p.Button("liarscard.button.call", chat.Danger, actionCall, mark))
}

// showHandSizes lists how many cards each player in a match holds. If the host set a number of lives, a heart stands
// for each life that a player has left.
func (v view) showHandSizes(p *game.Page) {
	var entries []string
	for seat, player := range v.game.Seats {
		if player.Cards == 0 {
			continue
		}

		entry := fmt.Sprintf("%s %d", nameWithStatus(p, seat, player), player.Cards)
		if !player.Out {
			hearts := strings.Repeat("❤️", min(player.Lives, v.game.Variant.Lives))
			entry = strings.TrimSpace(entry + " " + hearts)
		}
		entries = append(entries, entry)
	}
	p.Line("liarscard.prompt.sizes", text.Fields{"Sizes": strings.Join(entries, " · ")})
}

// offerBids adds a row of buttons for the first few legal bids, followed in that row by extraButtons, and then a menu
// of as many further bids as Discord allows. A player can make any higher bid with /liarscard bid.
func (v view) offerBids(p *game.Page, action game.Action, extraButtons ...chat.Button) {
	bids := v.bidsToOffer()
	buttonCount := min(bidButtons, len(bids))
	buttonBids := bids[:buttonCount]
	menuBids := bids[buttonCount:]

	slices.SortStableFunc(buttonBids, func(a, b engine.Bid) int { return int(a.Category) - int(b.Category) })
	var buttons []chat.Button
	for _, bid := range buttonBids {
		buttons = append(buttons, chat.Button{
			Label: bidName(p, bid),
			Style: chat.Primary,
			ID:    p.Control(action, bid.String()),
		})
	}
	p.Row(append(buttons, extraButtons...)...)

	if len(menuBids) > 0 {
		p.Message.Rows = append(p.Message.Rows, chat.Row{Menu: bidMenu(p, action, menuBids)})
	}
}

// bidsToOffer lists the legal bids from the lowest up, with one exception. At a large table the lowest opening bids are
// of little use, so two opening bids near the expected number of Low cards are moved into second and third place.
func (v view) bidsToOffer() []engine.Bid {
	auction := v.game.Auction()
	bids := auction.Raises()

	variant := v.game.Variant
	cardsInDecks := variant.Decks * variant.Deck.Size()
	expectedLow := auction.Cards * variant.Supply(engine.Low) / cardsInDecks
	isOpening := auction.Standing.Count == 0
	if !isOpening || expectedLow < bidButtons {
		return bids
	}

	// The opening bids run 1 Low, 2 Low and so on, so the bid of expectedLow cards is at index expectedLow-1.
	lowest := bids[:1]
	belowExpected := bids[1 : expectedLow-1]
	nearExpected := bids[expectedLow-1 : expectedLow+1]
	aboveExpected := bids[expectedLow+1:]
	return slices.Concat(lowest, nearExpected, belowExpected, aboveExpected)
}

func bidMenu(p *game.Page, action game.Action, bids []engine.Bid) *chat.Menu {
	menu := &chat.Menu{
		ID:          p.Control(action, ""),
		Placeholder: p.Say("liarscard.button.more_bids"),
		Picks:       1,
	}
	for _, bid := range bids[:min(chat.MaxChoices, len(bids))] {
		menu.Choices = append(menu.Choices, chat.Choice{Label: bidName(p, bid), Value: bid.String()})
	}
	return menu
}
