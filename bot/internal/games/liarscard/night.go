package liarscard

import (
	"liarsbot/bot/internal/game"
	"liarsbot/rules/cards"
	engine "liarsbot/rules/liarscard"
)

// finalLives keeps the final of a game night to about a quarter of an hour.
const finalLives = 2

var nightGames = &game.NightGames{
	Round: func() game.State {
		return &state{options: options{Variant: engine.Variant{Deck: cards.Standard}}}
	},
	Final: func() game.State {
		return &state{options: options{Variant: engine.Variant{Deck: cards.Standard, Match: true, Lives: finalLives}}}
	},
}
