package shuffle

import (
	"strings"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/picture"
	"liarsbot/bot/internal/text"
	"liarsbot/rules/cards"
	"liarsbot/rules/liarsshuffle"
)

// Hand returns what shows the Liar the card that they have drawn. The Decider never holds a card.
func (s *state) Hand(seat int) game.Hand {
	card, isHeld := s.Game.Held()
	if !isHeld || seat != liar {
		return nil
	}

	return func(p *game.Page, byDM bool) {
		showHeldCard(p, card, p.Name(decider))
		if !byDM {
			addCaseButtons(p)
		}
	}
}

// showHeldCard tells the Liar their card, the colour that they must argue for, and whether that colour is a lie.
func showHeldCard(p *game.Page, card cards.Card, opponent string) {
	key := text.Key("shuffle.held.truth")
	if liarsshuffle.IsLie(card) {
		key = "shuffle.held.lie"
	}

	p.Line(key, text.Fields{
		"Card":   card,
		"Name":   p.Spell(card),
		"Player": opponent,
		"Colour": claimLabel(p, liarsshuffle.ClaimFor(card)),
	})
	showCardPicture(p, card)
}

// addCaseButtons adds the buttons with which the Liar argues for the card's claimed colour.
func addCaseButtons(p *game.Page) {
	var buttons []chat.Button
	for _, manner := range stockManners {
		label := "shuffle.manner." + text.Key(manner)
		buttons = append(buttons, p.Button(label, chat.Primary, actionCase, string(manner)))
	}
	p.Row(buttons...)

	if p.Speech.Allowed {
		p.Row(p.Button("shuffle.button.words", chat.Secondary, actionSay, ""))
	}
}

func showCardPicture(p *game.Page, card cards.Card) {
	name := []rune(p.Spell(card))
	caption := strings.ToUpper(string(name[:1])) + string(name[1:])

	p.Message.Picture = &chat.Picture{
		Name: "card.png",
		Alt:  caption,
		Draw: func() []byte { return picture.Card(card, caption) },
	}
}
