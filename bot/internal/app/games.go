package app

import (
	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/games/liarscard"
	"liarsbot/bot/internal/games/shuffle"
)

// Games lists every game that the bot offers. No other shared code names a game.
var Games = []command.Group{
	liarscard.Game,
	shuffle.Game,
}
