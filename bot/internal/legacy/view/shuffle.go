package view

import (
	"fmt"
	"strings"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/legacy/table"
	"liarsbot/bot/internal/picture"
	"liarsbot/rules/cards"
	"liarsbot/rules/liarsshuffle"
)

const (
	liar    = int(liarsshuffle.Liar)
	decider = int(liarsshuffle.Decider)
)

func capitals(c liarsshuffle.Colour) string { return strings.ToUpper(string(c)) }

func (d *Page) tellShuffle(e table.Event) {
	switch e.Type {
	case table.Dealt:
		against := "first to guess is the Decider"
		if p := d.Players[decider]; p.ID != 0 || p.Computer > 0 {
			against = d.name(decider) + " decides"
		}
		if d.Practice {
			against += " · practice, unranked"
		}
		d.line("**Liar's Shuffle** · %s lies · %s", d.name(liar), against)
		d.fingerprint()
	case table.Drew:
		d.claim(e.Number)
		if e.Tell {
			d.line("*“%s”*", pick(d.Public, e, tells))
		} else {
			d.patter(e, liar, claimPatter)
		}
	case table.Guessed:
		d.shown(e.Number)
	case table.Recap:
		d.line("**Liar's Shuffle** · %s · %s left", score(*d.Shuffle), count(d.Shuffle.Left(), "card"))
		d.ritualLine()
	case table.Nudged:
		d.nudge()
	case table.RitualSet:
		d.ritualSet(e.Seat)
	default:
	}
}

func (d *Page) claim(number int) {
	claim := d.Shuffle.Claim
	if number <= len(d.Shuffle.Shown) {
		claim = liarsshuffle.ClaimFor(d.Shuffle.Shown[number-1].Card)
	}
	d.line("Card %d of %d. %s swears it is **%s**.", number, d.Shuffle.Length, d.name(liar), capitals(claim))
}

func (d *Page) shown(number int) {
	then := liarsshuffle.Public{Shown: d.Shuffle.Shown[:number]}
	r := then.Shown[number-1]
	verdict := map[[2]bool]string{
		{true, true}:   "saw through the lie",
		{true, false}:  "was fooled",
		{false, true}:  "was right to believe it",
		{false, false}: "was wrong to doubt it",
	}[[2]bool{liarsshuffle.IsLie(r.Card), r.Right}]
	if d.Players[decider].Computer > 0 { // a person's guess needs no telling
		guess := liarsshuffle.Black
		if r.Right == (liarsshuffle.ColourOf(r.Card) == liarsshuffle.Red) {
			guess = liarsshuffle.Red
		}
		d.line("%s squints at you, and guesses %s.", d.name(decider), guess)
	}
	d.line("It was %s, the %s. %s %s. %s.", r.Card, r.Card.Name(), d.name(decider), verdict, score(then))
	d.message.Picture = cardPicture(r.Card)
}

func score(p liarsshuffle.Public) string {
	success, failure := p.Piles()
	return fmt.Sprintf("Success %d · Failure %d", len(success), len(failure))
}

func cardPicture(c cards.Card) *chat.Picture {
	caption := strings.ToUpper(c.Name()[:1]) + c.Name()[1:]
	return &chat.Picture{Name: "card.png", Alt: caption, Draw: func() []byte { return picture.Card(c, caption) }}
}

func (d *Page) promptShuffle() {
	if d.Shuffle.Turn() == liarsshuffle.Liar {
		d.line("%s, draw when you like.", d.ping(liar))
		d.message.Rows = []chat.Row{row(button(d.Public, "Draw", chat.Primary, Draw, ""))}
		return
	}
	if d.last.Type != table.Drew {
		d.claim(len(d.Shuffle.Shown) + 1)
	}
	if d.Players[decider].ID == 0 {
		d.line("Who dares say what colour it really is?")
	} else {
		d.line("%s, what colour is it really?", d.ping(decider))
	}
	buttons := row(
		button(d.Public, "Red", chat.Danger, Guess, string(liarsshuffle.Red)),
		button(d.Public, "Black", chat.Secondary, Guess, string(liarsshuffle.Black)),
	)
	if d.Players[liar].Computer == 0 {
		buttons.Buttons = append(buttons.Buttons, button(d.Public, "My card", chat.Primary, Hand, ""))
	}
	d.message.Rows = []chat.Row{buttons}
}

func (d *Page) endShuffle() {
	g := *d.Shuffle
	success, failure := g.Piles()
	switch winner, decided := g.Leader(); {
	case d.Ending.How == table.Conceded:
		d.line("%s concedes. 🏆 %s wins.", d.name(d.Ending.Seat), d.name(1-d.Ending.Seat))
	case decided:
		d.line("The deck is done. 🏆 %s the %s wins, %d to %d.", d.name(int(winner)), winner, max(len(success), len(failure)), min(len(success), len(failure)))
	default:
		d.line("The deck is done, and it is a draw: %d to %d.", len(success), len(failure))
	}
	told, believed := g.Lies()
	lies := fmt.Sprintf("%s told %s, and %d got through.", d.name(liar), count(told, "lie"), believed)
	if told == 0 {
		lies = d.name(liar) + " never had to lie."
	} else if believed == 0 {
		lies = fmt.Sprintf("%s told %s, and none got through.", d.name(liar), count(told, "lie"))
	}
	d.line("It took %s to shuffle %s. %s", span(d.Since.Sub(d.Opened)), count(len(g.Shown), "card"), lies)
	d.line("%s got %d right. A coin gets %g on average; a card counter gets %d on this deck.",
		d.name(decider), len(success), float64(len(g.Shown))/2, g.CounterScore())
	d.line("This is the deck you made, success on top of failure:")
	var piles []picture.Group
	var spoken []string
	for _, p := range []picture.Group{{Label: "Success", Cards: success}, {Label: "Failure", Cards: failure}} {
		if len(p.Cards) > 0 {
			d.line("> %s: %s", p.Label, p.Cards)
			piles = append(piles, picture.Group{Label: fmt.Sprintf("%s: %d", p.Label, len(p.Cards)), Cards: p.Cards})
			spoken = append(spoken, fmt.Sprintf("%s: %s.", p.Label, spell(p.Cards)))
		}
	}
	d.message.Picture = &chat.Picture{Name: "deck.png", Alt: strings.Join(spoken, " "), Draw: func() []byte { return picture.Piles(piles) }}
}

func heldCard(p table.Private, _ bool) chat.Message {
	c, truth := p.Cards[0], "This is the truth."
	if liarsshuffle.IsLie(c) {
		truth = "This is a lie."
	}
	m := say("You drew %s, the %s. Convince %s it is **%s**. %s",
		c, c.Name(), name(p.Table.Players[decider]), capitals(liarsshuffle.ClaimFor(c)), truth)
	m.Picture = cardPicture(c)
	return m
}
