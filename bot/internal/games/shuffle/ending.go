package shuffle

import (
	"fmt"
	"strconv"
	"strings"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/picture"
	"liarsbot/bot/internal/text"
	"liarsbot/rules/liarsshuffle"
)

// Ending sums up a game that has a result: how it went, the two piles, the Liar's best lines and who won.
func (v view) Ending(p *game.Page) {
	p.AddButton(p.Button("table.button.standings", chat.Secondary, game.Standings, ""))
	if !p.Ending.HasResult() {
		return
	}

	p.Add(v.describeDuration(p) + " " + v.describeLies(p))
	if v.coinGuesses > 0 {
		v.showWhoGuessed(p)
	} else {
		v.showComparison(p)
	}
	showPiles(p, v.game)
	v.showBestQuotes(p)
	v.showVerdict(p)
}

func (v view) describeDuration(p *game.Page) string {
	duration := p.Since.Time().Sub(p.Opened.Time())
	return p.Say("shuffle.ending.took", text.Fields{"Time": p.Span(duration), "Cards": p.Cards(len(v.game.Shown))})
}

func (v view) describeLies(p *game.Page) string {
	told, believed := v.game.Lies()
	fields := text.Fields{"Player": p.Name(liar), "Count": told, "Believed": believed}

	switch {
	case told == 0:
		return p.Say("shuffle.ending.no_lies", fields)
	case believed == 0:
		return p.Say("shuffle.ending.all_caught", fields)
	default:
		return p.Say("shuffle.ending.lies", fields)
	}
}

// showComparison compares the Decider's score with the scores of random guessing and of counting cards.
func (v view) showComparison(p *game.Page) {
	guesses := len(v.game.Shown)
	coinScore := strconv.Itoa(guesses / 2)
	if guesses%2 == 1 {
		coinScore += p.Say("text.decimal_mark") + "5"
	}

	success, _ := v.game.Piles()
	p.Line("shuffle.ending.compared", text.Fields{
		"Player":  p.Name(decider),
		"Right":   len(success),
		"Coin":    coinScore,
		"Counter": v.game.CounterScore(),
	})
}

// showWhoGuessed keeps the Decider's own guesses apart from those that a coin made for them.
func (v view) showWhoGuessed(p *game.Page) {
	own := liarsshuffle.Public{Shown: v.game.Shown[:len(v.game.Shown)-v.coinGuesses]}
	ownSuccess, _ := own.Piles()
	success, _ := v.game.Piles()

	if len(own.Shown) > 0 {
		fields := text.Fields{"Player": p.Name(decider), "Right": len(ownSuccess), "Guesses": len(own.Shown)}
		p.Line("shuffle.ending.own_guesses", fields)
	}
	coinRight := len(success) - len(ownSuccess)
	p.Line("shuffle.ending.coin_guesses", text.Fields{"Cards": p.Cards(v.coinGuesses), "Right": coinRight})
}

// showPiles shows the success pile and the failure pile, both as text and as a picture. An empty pile is left out.
func showPiles(p *game.Page, public liarsshuffle.Public) {
	success, failure := public.Piles()
	piles := []picture.Group{
		{Label: p.Say("shuffle.ending.success"), Cards: success},
		{Label: p.Say("shuffle.ending.failure"), Cards: failure},
	}

	p.Line("shuffle.ending.deck")
	var pictured []picture.Group
	var altText []string
	for _, pile := range piles {
		if len(pile.Cards) == 0 {
			continue
		}
		p.Add(fmt.Sprintf("> %s: %s", pile.Label, pile.Cards))

		labelWithCount := fmt.Sprintf("%s: %d", pile.Label, len(pile.Cards))
		pictured = append(pictured, picture.Group{Label: labelWithCount, Cards: pile.Cards})
		altText = append(altText, fmt.Sprintf("%s: %s.", pile.Label, p.Spell(pile.Cards...)))
	}

	p.Message.Picture = &chat.Picture{
		Name: "deck.png",
		Alt:  strings.Join(altText, " "),
		Draw: func() []byte { return picture.Piles(pictured) },
	}
}

// showVerdict says how the game was decided. Nobody wins by a coin's guesses, or by a removal
// from a game that does not count.
func (v view) showVerdict(p *game.Page) {
	forfeit := text.Fields{"Loser": p.Name(p.Ending.Seat), "Winner": p.Name(otherSeat(p.Ending.Seat))}
	switch {
	case v.coinGuesses > 0, p.Void, v.removed && !p.Ranked():
		p.Verdict("shuffle.ending.no_winner", text.Fields{"Score": describeScore(p, v.game)})
	case v.removed:
		p.Verdict("shuffle.ending.removed", forfeit)
	case p.Ending.How == game.Conceded:
		p.Verdict("shuffle.ending.conceded", forfeit)
	default:
		v.showWinner(p)
	}
}

// showWinner gives the result of a game that was played to its end.
func (v view) showWinner(p *game.Page) {
	success, failure := v.game.Piles()
	high := max(len(success), len(failure))
	low := min(len(success), len(failure))

	winner, hasWinner := v.game.Leader()
	if !hasWinner {
		p.Verdict("shuffle.ending.drawn", text.Fields{
			"Liar":    p.Name(liar),
			"Decider": p.Name(decider),
			"High":    high,
			"Low":     low,
		})
		return
	}
	p.Verdict("shuffle.ending.won", text.Fields{
		"Winner": p.Name(int(winner)),
		"Role":   p.SayForGame("role." + text.Key(roleKeys[winner])),
		"Loser":  p.Name(int(winner.Other())),
		"High":   high,
		"Low":    low,
	})
}
