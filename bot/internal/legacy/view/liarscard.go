package view

import (
	"fmt"
	"slices"
	"strings"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/legacy/table"
	"liarsbot/bot/internal/picture"
	"liarsbot/rules/cards"
	"liarsbot/rules/liarscard"
)

var legends = map[cards.Deck]string{
	cards.Standard: "Low 2 3 4 · Mid 5 6 7 · High 8 9 10 · Figure J Q K A",
	cards.Spanish:  "Low 2 3 · Mid 4 5 · High 6 7 · Figure Sota Caballo · Crown Rey As",
}

func bold(b liarscard.Bid) string { return "**" + b.String() + "**" }

func (d *Page) tellCard(e table.Event) {
	switch e.Type {
	case table.Dealt:
		d.dealt(e.Number)
	case table.Picked:
		d.line("Everyone has discarded.")
	case table.Bid:
		d.line("%s bids %s.", d.name(e.Seat), bold(e.Bid))
		d.patter(e, e.Seat, bidPatter)
	case table.Called:
		d.reveal(*e.Showdown)
		if d.Card.Variant.Match && !e.Gone {
			d.penalty(*e.Showdown)
		}
	case table.Left:
		d.line("%s leaves the game.", d.name(e.Seat))
	case table.Kicked:
		d.line("%s is made to walk the plank.", d.name(e.Seat))
	case table.TimedOut:
		d.line("%s ran out of time, and is out.", d.name(e.Seat))
	case table.Warning:
		if len(d.Waiting) > 0 {
			d.line("⏳ %s, time runs out %s.", d.ping(d.Waiting...), when(d.Deadline))
		}
	case table.Recap:
		d.line("**Liar's Card** · %s", strings.Join(terms(d.Public), " · "))
		var seats []string
		for seat, s := range d.Card.Seats {
			if seats = append(seats, d.name(seat)); s.Out {
				seats[seat] += " (out)"
			}
		}
		d.line("At the table: %s", strings.Join(seats, ", "))
	default:
	}
}

func (d *Page) dealt(round int) {
	v := d.Card.Variant
	if round > 1 {
		d.line("Round %d: fresh cards all round.", round)
		return
	}
	from := ""
	if v.Decks > 1 {
		from = " from " + count(v.Decks, "deck")
	}
	d.line("%s dealt %d cards each%s.", d.name(0), v.Draw(), from)
	d.line("-# A bid claims at least that many in all hands together. %s", legends[v.Deck])
	if d.Rematch && d.Practice { // it may have had no lobby
		d.fingerprint()
	}
}

func (d *Page) promptCard() {
	g, a := d.Card, d.Card.Auction()
	myHand := button(d.Public, "My hand", chat.Secondary, Hand, "")
	clock := ""
	if !d.Deadline.IsZero() {
		clock = ". Time runs out " + when(d.Deadline)
	}
	switch {
	case g.Phase == liarscard.Picking:
		d.line("%s, press **My hand** and discard %d%s.", d.ping(d.Waiting...), g.Variant.Discards(), clock)
		myHand.Style = chat.Primary
		d.message.Rows = []chat.Row{row(myHand)}
	case len(g.Bids) == 0:
		d.line("%s opens: %s on the table%s.", d.ping(g.Turn), count(a.Cards, "card"), clock)
		d.message.Rows = append(d.bidRows(a), row(myHand))
	default:
		if d.last.Type != table.Bid {
			d.line("%s's bid of %s stands.", d.name(g.Bids[len(g.Bids)-1].Seat), bold(a.Standing))
		}
		d.line("%s, your move: %s on the table%s.", d.ping(g.Turn), count(a.Cards, "card"), clock)
		d.message.Rows = append(d.bidRows(a), row(button(d.Public, "Liar!", chat.Danger, Call, ""), myHand))
	}
	if g.Variant.Match {
		var sizes []string
		for seat, s := range g.Seats {
			if s.Cards > 0 {
				sizes = append(sizes, fmt.Sprintf("%s %d", d.name(seat), s.Cards))
			}
		}
		d.line("-# Hand sizes: %s", strings.Join(sizes, " · "))
	}
}

// bidRows offers the three lowest raises as buttons and the next in a menu.
// The command reaches any beyond those.
func (d *Page) bidRows(a liarscard.Auction) []chat.Row {
	raises := a.Raises()
	quick, rest := raises[:min(3, len(raises))], raises[min(3, len(raises)):]
	slices.SortStableFunc(quick, func(a, b liarscard.Bid) int { return int(a.Category) - int(b.Category) })
	var rows []chat.Row
	if len(quick) > 0 {
		rows = []chat.Row{{}}
	}
	for _, b := range quick {
		rows[0].Buttons = append(rows[0].Buttons, button(d.Public, b.String(), chat.Primary, Bid, b.String()))
	}
	if len(rest) > 0 {
		menu := &chat.Menu{ID: control(d.Public, Bid, "").String(), Placeholder: "Another bid", Picks: 1}
		for _, b := range rest[:min(chat.MaxChoices, len(rest))] {
			menu.Choices = append(menu.Choices, chat.Choice{Label: b.String(), Value: b.String()})
		}
		rows = append(rows, chat.Row{Menu: menu})
	}
	return rows
}

func (d *Page) reveal(s liarscard.Showdown) {
	bid, found := s.Claim.Bid, fmt.Sprintf("There are %d.", s.Found())
	switch s.Found() {
	case 0:
		found = "There are none."
	case 1:
		found = "There is 1."
	}
	d.line("%s calls %s a liar on %s. %s", d.name(s.Caller), d.name(s.Claim.Seat), bold(bid), found)
	counts := func(c cards.Card) bool { return liarscard.CategoryOf(c) == bid.Category }
	verdicts := map[int]string{s.Winner(): " was right", s.Loser(): " was wrong"}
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
		d.line("> %s: %s", d.name(seat), strings.Join(words, " "))
		p := d.Players[seat]
		label := picture.Legible(plainName(p), "@"+p.Handle, fmt.Sprintf("Seat %d", seat+1))
		hands = append(hands, picture.Group{Label: label + verdicts[seat], Cards: hand})
	}
	title := fmt.Sprintf("%s? %s", bid, found)
	d.message.Picture = &chat.Picture{
		Name: "reveal.png", Alt: fmt.Sprintf("Every hand, with the %s cards raised. %s", bid.Category, found),
		Draw: func() []byte { return picture.Reveal(title, hands, counts) },
	}
}

func (d *Page) penalty(s liarscard.Showdown) {
	if loser := s.Loser(); len(s.Hands[loser]) == 1 {
		d.line("%s loses their last card, and is out.", d.name(loser))
	} else {
		d.line("%s loses a card.", d.name(loser))
	}
}

func (d *Page) endCard() {
	g := d.Card
	var losers []string
	for seat, s := range g.Seats {
		if s.Out && d.Players[seat].ID != 0 {
			losers = append(losers, d.name(seat))
		}
	}
	switch {
	case g.Winner == liarscard.Nobody && d.last.Type == table.Called:
		d.line("The bid was good, but its bidder had gone. Nobody wins.")
		return
	case g.Winner == liarscard.Nobody:
		d.line("Nobody is left, so nobody wins.")
		return
	case g.Variant.Match:
		d.line("🏆 %s wins the match.", d.name(g.Winner))
	default:
		d.line("🏆 %s wins.", d.name(g.Winner))
	}
	if o := d.Options; o.Stake > 0 && !d.Practice && losers != nil && d.Players[g.Winner].ID != 0 {
		owes := "owes"
		if len(losers) > 1 {
			owes = "each owe"
		}
		d.line("%s %s %s %s.", list(losers), owes, d.name(g.Winner), amount(o.Stake, o.Currency))
	}
}
