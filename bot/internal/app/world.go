package app

import (
	"context"
	"io/fs"
	"net"
	"time"

	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/discord"
	"liarsbot/bot/internal/locales"
	"liarsbot/internal/proof"
	"liarsbot/rules/cards"
	"liarsbot/storage"
)

// World is everything around the bot that a test may replace: the disk, the clock, chance and the network.
type World struct {
	// Games lists the games that the bot offers.
	Games []command.Group
	// Locales lists the folders that the catalogue is read from.
	Locales []fs.FS
	// Store holds the saved games and records.
	Store *storage.Store

	// Now is the clock of the games.
	Now func() time.Time
	// DiscordNow is the clock of the Discord client. It differs from Now only in a test that speeds up the games.
	DiscordNow func() time.Time
	// Tick is how often each shard looks for games whose timers are due.
	Tick time.Duration
	// LongestTick is the longest believable gap between two ticks. A longer gap means that the machine
	// froze or that its clock jumped, so the gap is not counted against any player.
	LongestTick time.Duration
	// Hurried makes games skip their pauses, such as the pause before a computer's move.
	Hurried bool

	// Secret makes the secret from which a new game's deals are derived.
	Secret func() proof.Secret
	// Shuffle puts a deck in the order that a seed decides.
	Shuffle func(cards.Pile, proof.Seed) cards.Pile

	// Dial opens every connection to Discord. If it is nil, the usual dialer is used.
	Dial func(ctx context.Context, network, addr string) (net.Conn, error)
	// Pace sets how fast the bot calls Discord, and how long it waits before it tries again.
	Pace discord.Pace
	// Budget limits how many interactions one user may send.
	Budget command.Budget
	// DoubleTap is how soon after a user's click another of theirs is ignored.
	DoubleTap time.Duration
}

// RealWorld returns the world in which an operator's bot runs.
func RealWorld(cfg Config) World {
	return World{
		Games:       Games,
		Locales:     []fs.FS{locales.Files},
		Store:       storage.Open(cfg.DataDir),
		Now:         time.Now,
		DiscordNow:  time.Now,
		Tick:        time.Second,
		LongestTick: 5 * time.Second,
		Secret:      proof.NewSecret,
		Shuffle:     proof.Shuffle,
		Pace:        discord.DiscordPace,
		Budget:      command.HumanBudget,
		DoubleTap:   command.HumanDoubleTap,
	}
}
