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

// These limits keep the private message that shows a hand short, however many players and bids there are.
const (
	maxPlayersInTurnOrder = 8
	maxBidsListed         = 8
)

// Hand returns a function that writes the private message with a seat's cards, or nil if the seat holds no cards.
func (s *state) Hand(seat int) game.Hand {
	seatView := s.Game.SeatView(seat)
	if len(seatView.Hand) == 0 {
		return nil
	}

	return func(p *game.Page, byDM bool) {
		if byDM {
			showHandByDM(p, seatView)
		} else {
			showHandAtTable(p, seatView)
		}
	}
}

// showHandByDM writes a hand without any controls. A player who must discard is sent to the table to choose.
func showHandByDM(p *game.Page, seatView engine.SeatView) {
	showCards(p, seatView)
	if seatView.Seats[seatView.Seat].Picking {
		p.Line("liarscard.hand.pick_at_table", text.Fields{"Cards": seatView.Variant.Discards()})
	}
}

// showHandAtTable writes a hand as a private reply in the game's channel, with the state of the round and the
// player's own controls.
func showHandAtTable(p *game.Page, seatView engine.SeatView) {
	showCards(p, seatView)

	player := seatView.Seats[seatView.Seat]
	if player.Picking {
		p.Message.Rows = []chat.Row{{Menu: discardMenu(p, seatView.Hand, seatView.Variant.Discards())}}
	} else if seatView.Phase == engine.Picking {
		p.Add(p.Say("liarscard.hand.picked") + " " + p.WhoseMove(p.Players[seatView.Seat].ID))
	}
	showTurnOrder(p, seatView.Public)
	showBids(p, seatView.Bids)
	if len(seatView.Bids) > 0 {
		showSupportForBid(p, seatView)
	}

	buttons := []chat.Button{p.BackButton()}
	if !player.Out {
		buttons = append(buttons, p.Button("table.button.leave", chat.Secondary, game.AskLeave, ""))
	}
	if p.TakesDMs {
		buttons = append(buttons, community.NoDMsButton(p))
	}
	p.Row(buttons...)
}

// showSupportForBid says how many cards of the standing bid's category a player holds, and how many the others may.
func showSupportForBid(p *game.Page, seatView engine.SeatView) {
	auction := seatView.Auction()
	category := auction.Standing.Category
	variant := seatView.Variant

	// The other hands come from the cards that this player has not seen.
	unseen := variant.Decks*variant.Deck.Size() - len(seatView.Hand) - len(seatView.Discards)
	unseenInCategory := variant.Supply(category) - engine.Count(seatView.Hand, seatView.Discards)[category]
	othersCards := auction.Cards - len(seatView.Hand)
	average := float64(othersCards*unseenInCategory) / float64(unseen)

	p.Line("liarscard.hand.support", text.Fields{
		"Bid":     bidName(p, auction.Standing),
		"Held":    engine.Count(seatView.Hand)[category],
		"Average": p.Tenths(average),
	})
}

// showCards shows a player's cards by category, both as text and as a picture.
func showCards(p *game.Page, seatView engine.SeatView) {
	groups := groupByCategory(p, seatView.Hand)

	var groupTexts []string
	altTexts := []string{p.Say("liarscard.hand.alt")}
	for _, group := range groups {
		groupTexts = append(groupTexts, fmt.Sprintf("%s %s", group.Label, group.Cards))
		altTexts = append(altTexts, fmt.Sprintf("%s: %s.", group.Label, p.Spell(group.Cards...)))
	}

	handText := strings.Join(groupTexts, " · ")
	if seatView.Variant.Match {
		p.Line("liarscard.hand.round", text.Fields{"Round": seatView.Round, "Cards": handText})
	} else {
		p.Line("liarscard.hand.cards", text.Fields{"Cards": handText})
	}
	p.Message.Picture = &chat.Picture{
		Name: "hand.png",
		Alt:  strings.Join(altTexts, " "),
		Draw: func() []byte { return picture.Hand(groups) },
	}
}

// groupByCategory sorts a hand into one labelled group for each category that the hand holds.
func groupByCategory(p *game.Page, hand cards.Pile) []picture.Group {
	var groups []picture.Group
	for _, card := range sortedHand(hand) {
		label := categoryName(p, engine.CategoryOf(card))
		if len(groups) == 0 || groups[len(groups)-1].Label != label {
			groups = append(groups, picture.Group{Label: label})
		}

		group := &groups[len(groups)-1]
		group.Cards = append(group.Cards, card)
	}
	return groups
}

func sortedHand(hand cards.Pile) cards.Pile {
	return slices.Sorted(slices.Values(hand))
}

// showTurnOrder lists the players who are still in the game, starting with the player to move.
func showTurnOrder(p *game.Page, public engine.Public) {
	var names []string
	for offset := range public.Seats {
		seat := (public.Turn + offset) % len(public.Seats)
		if public.Seats[seat].Out {
			continue
		}
		if len(names) == maxPlayersInTurnOrder {
			names = append(names, "…")
			break
		}
		names = append(names, p.Name(seat))
	}
	p.Line("liarscard.hand.order", text.Fields{"Players": strings.Join(names, " → ")})
}

// showBids lists the newest bids of a round, with the player who made each bid.
func showBids(p *game.Page, claims []engine.Claim) {
	if len(claims) == 0 {
		return
	}

	var entries []string
	if len(claims) > maxBidsListed {
		entries = append(entries, "…")
		claims = claims[len(claims)-maxBidsListed:]
	}
	for _, claim := range claims {
		entries = append(entries, p.Name(claim.Seat)+" "+bold(bidName(p, claim.Bid)))
	}
	p.Line("liarscard.hand.bids", text.Fields{"Bids": strings.Join(entries, " · ")})
}

// discardMenu lists a hand's cards in order, for the player to choose discards from. Each choice's value is the card's
// position in the hand, because a position gives away no card, and tells apart identical cards from different decks.
func discardMenu(p *game.Page, hand cards.Pile, discards int) *chat.Menu {
	positions := make([]int, len(hand))
	for i := range positions {
		positions[i] = i
	}
	slices.SortStableFunc(positions, func(a, b int) int { return cmp.Compare(hand[a], hand[b]) })

	menu := &chat.Menu{
		ID:          p.Control(actionDiscard, ""),
		Placeholder: p.Say("liarscard.button.discard", text.Fields{"Cards": discards}),
		Picks:       discards,
	}
	for _, position := range positions {
		card := hand[position]
		menu.Choices = append(menu.Choices, chat.Choice{
			Label: card.String() + " · " + categoryName(p, engine.CategoryOf(card)),
			Value: strconv.Itoa(position),
		})
	}
	return menu
}
