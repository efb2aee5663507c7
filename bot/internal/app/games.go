package app

import (
	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/games/liarscard"
	"liarsbot/bot/internal/games/shuffle"
)

// Games is the one list of games.
var Games = []command.Group{
	liarscard.Game,
	shuffle.Game,
}
