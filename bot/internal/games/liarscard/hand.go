package liarscard

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/community"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/picture"
	"liarsbot/bot/internal/text"
	"liarsbot/rules/cards"
	engine "liarsbot/rules/liarscard"
)

func (s *state) Hand(seat int) game.Hand {
	if v := s.Game.SeatView(seat); len(v.Hand) > 0 {
		return func(p *game.Page, byDM bool) { showHand(p, v, byDM) }
	}
	return nil
}

func sorted(hand cards.Pile) cards.Pile { return slices.Sorted(slices.Values(hand)) }

func showCards(p *game.Page, v engine.SeatView) {
	var groups []picture.Group
	for _, c := range sorted(v.Hand) {
		if label := categoryName(p, engine.CategoryOf(c)); len(groups) == 0 || groups[len(groups)-1].Label != label {
			groups = append(groups, picture.Group{Label: label})
		}
		groups[len(groups)-1].Cards = append(groups[len(groups)-1].Cards, c)
	}
	written, spoken := []string{}, []string{p.Say("liarscard.hand.alt")}
	for _, g := range groups {
		written = append(written, fmt.Sprintf("%s %s", g.Label, g.Cards))
		spoken = append(spoken, fmt.Sprintf("%s: %s.", g.Label, p.Spell(g.Cards...)))
	}
	if held := strings.Join(written, " · "); v.Variant.Match {
		p.Line("liarscard.hand.round", text.Fields{"Round": v.Round, "Cards": held})
	} else {
		p.Line("liarscard.hand.cards", text.Fields{"Cards": held})
	}
	p.Message.Picture = &chat.Picture{Name: "hand.png", Alt: strings.Join(spoken, " "), Draw: func() []byte { return picture.Hand(groups) }}
}

func showHand(p *game.Page, v engine.SeatView, byDM bool) {
	showCards(p, v)
	picking := v.Seats[v.Seat].Picking
	if byDM && picking {
		p.Line("liarscard.hand.pick_at_table", text.Fields{"Cards": v.Variant.Discards()})
	}
	if byDM {
		return
	}
	if picking {
		p.Message.Rows = []chat.Row{{Menu: discardMenu(p, v.Hand, v.Variant.Discards())}}
	} else if v.Phase == engine.Picking {
		p.Add(p.Say("liarscard.hand.picked") + " " + p.WhoseMove(p.Players[v.Seat].ID))
	}
	showRound(p, v.Public)
	var buttons []chat.Button
	if !v.Seats[v.Seat].Out {
		buttons = append(buttons, p.Button("table.button.leave", chat.Secondary, game.AskLeave, ""))
	}
	if p.TakesDMs {
		buttons = append(buttons, community.NoDMsButton(p))
	}
	if buttons != nil {
		p.Row(buttons...)
	}
}

// showRound lists the seats from the one to move, and the newest bids.
func showRound(p *game.Page, g engine.Public) {
	const shown = 8
	var seats []string
	for i := range g.Seats {
		if seat := (g.Turn + i) % len(g.Seats); !g.Seats[seat].Out && len(seats) < shown {
			seats = append(seats, p.Name(seat))
		} else if !g.Seats[seat].Out && len(seats) == shown {
			seats = append(seats, "…")
		}
	}
	p.Line("liarscard.hand.order", text.Fields{"Players": strings.Join(seats, " → ")})
	showBids(p, g.Bids)
}

func showBids(p *game.Page, claims []engine.Claim) {
	const shown = 8
	var bids []string
	if len(claims) > shown {
		bids, claims = []string{"…"}, claims[len(claims)-shown:]
	}
	for _, claim := range claims {
		bids = append(bids, p.Name(claim.Seat)+" **"+bidName(p, claim.Bid)+"**")
	}
	if bids != nil {
		p.Line("liarscard.hand.bids", text.Fields{"Bids": strings.Join(bids, " · ")})
	}
}

// discardMenu's values are places in the hand, which tell twins apart and name no card.
func discardMenu(p *game.Page, hand cards.Pile, discards int) *chat.Menu {
	places := make([]int, len(hand))
	for i := range places {
		places[i] = i
	}
	slices.SortStableFunc(places, func(i, j int) int { return cmp.Compare(hand[i], hand[j]) })
	menu := &chat.Menu{ID: p.Control(actDiscard, ""), Placeholder: p.Say("liarscard.button.discard", text.Fields{"Cards": discards}), Picks: discards}
	for _, i := range places {
		menu.Choices = append(menu.Choices, chat.Choice{Label: hand[i].String() + " · " + categoryName(p, engine.CategoryOf(hand[i])), Value: strconv.Itoa(i)})
	}
	return menu
}
