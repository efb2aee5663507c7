package shuffle

import (
	"fmt"
	"strconv"
	"strings"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/picture"
	"liarsbot/bot/internal/text"
)

func (v view) Ending(p *game.Page) {
	g := v.game
	success, failure := g.Piles()
	if p.AddButton(p.Button("table.button.standings", chat.Secondary, game.Standings, "")); !p.Ending.HasResult() {
		return
	}
	told, believed := g.Lies()
	lies := text.Key("shuffle.ending.lies")
	if told == 0 {
		lies = "shuffle.ending.no_lies"
	} else if believed == 0 {
		lies = "shuffle.ending.all_caught"
	}
	p.Add(p.Say("shuffle.ending.took", text.Fields{"Time": p.Span(p.Since.Time().Sub(p.Opened.Time())), "Cards": p.Cards(len(g.Shown))}) + " " +
		p.Say(lies, text.Fields{"Player": p.Name(liar), "Count": told, "Believed": believed}))
	p.Line("shuffle.ending.compared", text.Fields{"Player": p.Name(decider), "Right": len(success), "Coin": strconv.Itoa(len(g.Shown)/2) + strings.Repeat(p.Say("text.half"), len(g.Shown)%2), "Counter": g.CounterScore()})
	p.Line("shuffle.ending.deck")
	var piles []picture.Group
	var spoken []string
	for _, pile := range []picture.Group{{Label: p.Say("shuffle.ending.success"), Cards: success}, {Label: p.Say("shuffle.ending.failure"), Cards: failure}} {
		if len(pile.Cards) > 0 {
			p.Add(fmt.Sprintf("> %s: %s", pile.Label, pile.Cards))
			piles = append(piles, picture.Group{Label: fmt.Sprintf("%s: %d", pile.Label, len(pile.Cards)), Cards: pile.Cards})
			spoken = append(spoken, fmt.Sprintf("%s: %s.", pile.Label, p.Spell(pile.Cards...)))
		}
	}
	p.Message.Picture = &chat.Picture{Name: "deck.png", Alt: strings.Join(spoken, " "), Draw: func() []byte { return picture.Piles(piles) }}
	v.quoteBest(p)
	high, low := max(len(success), len(failure)), min(len(success), len(failure))
	switch winner, decided := g.Leader(); {
	case p.Ending.How == game.Conceded:
		p.Verdict("shuffle.ending.conceded", text.Fields{"Loser": p.Name(p.Ending.Seat), "Winner": p.Name(1 - p.Ending.Seat)})
	case decided:
		p.Verdict("shuffle.ending.won", text.Fields{"Winner": p.Name(int(winner)), "Role": p.SayForGame("role." + text.Key(roleKeys[winner])), "Loser": p.Name(int(winner.Other())), "High": high, "Low": low})
	default:
		p.Verdict("shuffle.ending.drawn", text.Fields{"High": high, "Low": low, "Liar": p.Name(liar), "Decider": p.Name(decider)})
	}
}
