// Package bot is liarsbot itself. It runs the bot or its demo, and checks a deal.
// docs/architecture.md follows a move through the packages inside it.
package bot

import (
	"context"
	"log/slog"

	"liarsbot/bot/internal/app"
	"liarsbot/storage"
)

// Config is the operator's settings. docs/operating.md describes each.
type Config struct {
	Token       string
	APIURL      string
	DataDir     string
	GuildID     storage.ID // 0 registers the commands everywhere
	MetricsAddr string     // empty for none
	ShardCount  int        // 0 for as many as Discord advises
	ShardIDs    []int      // empty for all
	Log         *slog.Logger

	Contact, PrivacyURL string // for the help, if set
}

// Run connects to Discord and plays until ctx ends, when it finishes what it
// is sending and returns nil. An error says what the operator must mend.
func Run(ctx context.Context, cfg Config) error {
	settings := app.Config(cfg)
	return app.New(settings, app.RealWorld(settings)).Run(ctx)
}
