package liarscard

import (
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/text"
	"liarsbot/rules/cards"
	engine "liarsbot/rules/liarscard"
	"liarsbot/rules/liarscard/computer"
)

func categoryName(p *game.Page, category engine.Category) string {
	return p.Say("liarscard.category." + text.Key(category.String()))
}

// categoryLegend lists the ranks in each of a deck's categories, as in "Low 2 3 4 · Mid 5 6 7".
func categoryLegend(p *game.Page, deck cards.Deck) string {
	return p.Say("liarscard.legend." + text.Key(deck))
}

// bidName writes a bid in the page's language, as in "3 Mid".
func bidName(p *game.Page, bid engine.Bid) string {
	return p.Count("liarscard.bid."+text.Key(bid.Category.String()), bid.Count)
}

func levelName(p *game.Page, level computer.Level) string {
	return p.Say("liarscard.level." + text.Key(level))
}

// deckCount writes a number of decks in the page's language, as in "2 decks".
func deckCount(p *game.Page, decks int) string {
	return p.Count("liarscard.decks", decks)
}

// nameWithStatus names the player in a seat, and adds "(out)" if the player is out of the game.
func nameWithStatus(p *game.Page, seat int, player engine.PublicSeat) string {
	if player.Out {
		return p.Say("liarscard.out", text.Fields{"Player": p.Name(seat)})
	}
	return p.Name(seat)
}

func bold(markdown string) string {
	return "**" + markdown + "**"
}
