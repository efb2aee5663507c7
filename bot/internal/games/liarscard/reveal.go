package liarscard

import (
	"fmt"
	"strings"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/picture"
	"liarsbot/bot/internal/text"
	"liarsbot/rules/cards"
	engine "liarsbot/rules/liarscard"
)

// mostHandsListed is the most hands that a reveal writes out. More would push the picture off a phone's screen.
const mostHandsListed = 6

// showReveal announces a call and shows every hand, as text and as a picture. The cards that count towards the
// challenged bid are highlighted.
func showReveal(p *game.Page, showdown engine.Showdown) {
	bid := showdown.Claim.Bid
	p.Line("liarscard.reveal.call", text.Fields{
		"Caller": p.Name(showdown.Caller),
		"Bidder": p.Name(showdown.Claim.Seat),
		"Bid":    bidName(p, bid),
	})

	var hands, counts []string
	for seat, hand := range showdown.Hands {
		if len(hand) > 0 {
			hands = append(hands, "> "+p.Name(seat)+": "+highlightCategory(hand, bid.Category))
			counts = append(counts, fmt.Sprintf("%s %d", p.Name(seat), engine.Count(hand)[bid.Category]))
		}
	}
	if len(hands) > mostHandsListed {
		p.Add("> " + categoryName(p, bid.Category) + ": " + strings.Join(counts, " · "))
	} else {
		p.Lines = append(p.Lines, hands...)
	}
	p.Message.Picture = revealPicture(p, showdown)
}

// highlightCategory writes a hand in order, with the cards of one category in bold and underlined.
func highlightCategory(hand cards.Pile, category engine.Category) string {
	var names []string
	for _, card := range sortedHand(hand) {
		name := card.String()
		if engine.CategoryOf(card) == category {
			name = "__" + bold(name) + "__"
		}
		names = append(names, name)
	}
	return strings.Join(names, " ")
}

func revealPicture(p *game.Page, showdown engine.Showdown) *chat.Picture {
	var hands []picture.Group
	for seat, hand := range showdown.Hands {
		if len(hand) == 0 {
			continue
		}
		hands = append(hands, picture.Group{
			Label: pictureLabel(p, seat),
			Won:   seat == showdown.Winner(),
			Cards: sortedHand(hand),
		})
	}

	bid := showdown.Claim.Bid
	cardsFound := describeCardsFound(p, showdown)
	title := p.Say("liarscard.reveal.title", text.Fields{"Bid": bidName(p, bid), "Found": cardsFound})
	alt := p.Say("liarscard.reveal.alt", text.Fields{"Category": categoryName(p, bid.Category), "Found": cardsFound})
	countsForBid := func(card cards.Card) bool { return engine.CategoryOf(card) == bid.Category }

	return &chat.Picture{
		Name: "reveal.png",
		Alt:  alt,
		Draw: func() []byte { return picture.Reveal(title, hands, countsForBid) },
	}
}

// pictureLabel names a seat in a picture. The label is the player's display name or, if that name is ambiguous or
// cannot be drawn, the username. The seat's number is the last resort.
func pictureLabel(p *game.Page, seat int) string {
	player := p.Players[seat]
	displayName := p.PlainName(seat)

	// Page.Name adds to a person's display name when someone else at the table has the same display name.
	isAmbiguous := player.ID != 0 && p.Name(seat) != text.Escape(displayName)
	if isAmbiguous {
		displayName = ""
	}
	return picture.Legible(displayName, "@"+player.Handle, p.Say("table.seat", text.Fields{"Number": seat + 1}))
}

// describeCardsFound says how many cards of the challenged bid's category the hands held, as in "There are 3."
func describeCardsFound(p *game.Page, showdown engine.Showdown) string {
	if showdown.Found() == 0 {
		return p.Say("liarscard.reveal.none")
	}
	return p.Count("liarscard.reveal.found", showdown.Found())
}

// showVerdict says whether the caller or the bidder was right, and what being wrong costs the loser.
func (v view) showVerdict(p *game.Page, detail eventDetail) {
	showdown := *detail.Showdown
	p.Verdict(v.verdictKey(detail), text.Fields{
		"Found":  describeCardsFound(p, showdown),
		"Winner": p.Name(showdown.Winner()),
		"Loser":  p.Name(showdown.Loser()),
	})
	if detail.LoserIsOut && !detail.LoserHadLeft {
		v.showPlace(p, showdown.Loser())
	}
}

// RepeatVerdict implements game.VerdictView.
func (v view) RepeatVerdict(p *game.Page) {
	switch {
	case v.showdown == nil:
	case v.Variant.Match && v.game.Seats[v.showdown.Loser()].Out:
		// The state does not say whether the call put the loser out, or whether they left before or after it.
		found := describeCardsFound(p, *v.showdown)
		p.Verdict("liarscard.verdict.no_winner", text.Fields{"Found": found, "Loser": p.Name(v.showdown.Loser())})
	default:
		v.showVerdict(p, eventDetail{Showdown: v.showdown})
	}
}

func (v view) verdictKey(detail eventDetail) text.Key {
	showdown := *detail.Showdown
	isMatch := v.Variant.Match
	lostLastCard := len(showdown.Hands[showdown.Loser()]) == 1

	switch {
	case !isMatch && v.game.Winner == showdown.Winner():
		return "liarscard.verdict.round"
	case detail.LoserHadLeft:
		return "liarscard.verdict.gone"
	case !isMatch:
		return "liarscard.verdict.no_winner"
	case detail.LoserIsOut || lostLastCard:
		return "liarscard.verdict.out"
	case v.Variant.Lives > 0:
		return "liarscard.verdict.life"
	default:
		return "liarscard.verdict.card"
	}
}
