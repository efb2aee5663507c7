package view

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/legacy/table"
	"liarsbot/bot/internal/picture"
	"liarsbot/rules/cards"
	"liarsbot/rules/liarscard"
)

func hand(p table.Private, byDM bool) chat.Message {
	var groups []picture.Group
	for _, c := range slices.Sorted(slices.Values(p.Cards)) {
		label := liarscard.CategoryOf(c).String()
		if len(groups) == 0 || groups[len(groups)-1].Label != label {
			groups = append(groups, picture.Group{Label: label})
		}
		groups[len(groups)-1].Cards = append(groups[len(groups)-1].Cards, c)
	}
	var written, spoken []string
	for _, g := range groups {
		written = append(written, fmt.Sprintf("%s %s", g.Label, g.Cards))
		spoken = append(spoken, fmt.Sprintf("%s: %s.", g.Label, spell(g.Cards)))
	}
	g, title := p.Table.Card, "Your hand"
	if g.Variant.Match {
		title += fmt.Sprintf(" for round %d", g.Round)
	}
	m := say("%s: %s", title, strings.Join(written, " · "))
	m.Picture = &chat.Picture{Name: "hand.png", Alt: "Your hand. " + strings.Join(spoken, " "), Draw: func() []byte { return picture.Hand(groups) }}
	switch n := g.Variant.Discards(); {
	case g.Phase == liarscard.Picking && !g.Seats[p.Seat].Picking && !byDM:
		m.Content += "\nYour discards are made. " + waiting(p.Table)
	case !g.Seats[p.Seat].Picking:
	case byDM:
		m.Content += fmt.Sprintf("\nPress **My hand** at the table to discard %d.", n)
	default:
		m.Rows = []chat.Row{{Menu: chooser(p, n)}}
	}
	return m
}

// chooser's values are places in the hand, which tell twins apart and name no card.
func chooser(p table.Private, discards int) *chat.Menu {
	places := make([]int, len(p.Cards))
	for i := range places {
		places[i] = i
	}
	slices.SortStableFunc(places, func(i, j int) int { return cmp.Compare(p.Cards[i], p.Cards[j]) })
	menu := &chat.Menu{ID: control(p.Table, Discard, "").String(), Placeholder: fmt.Sprintf("Choose %d to discard", discards), Picks: discards}
	for _, i := range places {
		c := p.Cards[i]
		menu.Choices = append(menu.Choices, chat.Choice{Label: fmt.Sprintf("%s · %s", c, liarscard.CategoryOf(c)), Value: strconv.Itoa(i)})
	}
	return menu
}

func spell(pile cards.Pile) string {
	names := make([]string, len(pile))
	for i, c := range pile {
		names[i] = c.Name()
	}
	return strings.Join(names, ", ")
}
