package view

import (
	"fmt"
	"slices"
	"strings"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/legacy/table"
	"liarsbot/rules/cards"
	"liarsbot/rules/liarsshuffle"
)

func (d *Page) lobby() {
	var aboard []string
	var guests []int
	title := gameOf(d.Kind).title
	for seat, p := range d.Players {
		if p.Invited {
			guests = append(guests, seat)
		} else {
			aboard = append(aboard, name(p))
		}
	}
	if d.Rematch {
		title += " rematch"
	}
	d.line("**%s** · %s", title, strings.Join(terms(d.Public), " · "))
	d.line("Aboard: %s", strings.Join(aboard, ", "))
	if guests != nil {
		d.line("%s, press **Join**. The game starts when all are in.", d.ping(guests...))
	}
	seats := row(button(d.Public, "Join", chat.Success, Join, ""), button(d.Public, "Leave", chat.Secondary, Leave, ""))
	if d.Kind == table.Shuffle {
		d.line("The Liar's cards come by DM.")
		d.message.Rows = []chat.Row{seats}
	} else {
		d.line("Hands come by DM. %s is the host.", host(d.Public))
		seats.Buttons = append(seats.Buttons, button(d.Public, "Deal", chat.Primary, Deal, ""))
		computers := row(button(d.Public, "Add computer", chat.Secondary, AddComputer, ""))
		if d.Practice {
			computers.Buttons = append(computers.Buttons, button(d.Public, "Remove computer", chat.Secondary, RemoveComputer, ""))
		}
		d.message.Rows = []chat.Row{seats, computers}
	}
	d.fingerprint()
}

func host(t table.Public) string {
	return name(t.Players[max(0, slices.IndexFunc(t.Players, func(p table.Player) bool { return p.ID == t.Host }))])
}

// terms lists what sets this game apart.
func terms(t table.Public) []string {
	o := t.Options
	if t.Kind == table.Shuffle {
		return []string{count(o.Cards, "card"), name(t.Players[liarsshuffle.Liar]) + " is the Liar"}
	}
	terms := []string{"one round"}
	if o.Variant.Match {
		terms[0] = "match, to the last card"
	}
	add := func(wanted bool, term string) {
		if wanted {
			terms = append(terms, term)
		}
	}
	add(o.Variant.Deck == cards.Spanish, "Spanish deck")
	add(o.Variant.Decks > 0, count(o.Variant.Decks, "deck"))
	add(o.Variant.Pick, fmt.Sprintf("draw %d, keep %d", o.Variant.Draw(), o.Variant.HandSize()))
	add(o.Timer() > 0, span(o.Timer())+" a turn")
	add(o.Timer() == 0, "no timer")
	add(o.Stake > 0 && !t.Practice, "stake: "+amount(o.Stake, o.Currency))
	add(t.Practice, fmt.Sprintf("practice (%s), unranked", o.Level))
	add(t.Practice && o.Stake > 0, "no stake against computers")
	return terms
}
