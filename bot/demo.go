package bot

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"os"

	"golang.org/x/sync/errgroup"

	"liarsbot/bot/internal/app"
	"liarsbot/bot/internal/demo"
	"liarsbot/bot/internal/fakediscord"
)

// Demo runs the bot against a local stand-in for Discord, and serves a page that
// shows it on a loopback address, until ctx ends. It prints the page's URL to
// out. Its games live in a temporary folder, which it removes.
func Demo(ctx context.Context, addr string, out io.Writer, log *slog.Logger) error {
	listener, err := demo.Listen(addr)
	if err != nil {
		return err
	}
	defer listener.Close()

	dir, err := os.MkdirTemp("", "liarsbot-demo-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()

	discord, err := fakediscord.Start(fakediscord.Options{})
	if err != nil {
		return err
	}
	defer discord.Close()

	cfg := app.Config{Token: fakediscord.Token, APIURL: discord.APIURL(), DataDir: dir, Log: log}
	world := app.RealWorld(cfg)
	world.Dial = discord.Dial
	bot := app.New(cfg, world)

	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return bot.Run(ctx) })
	group.Go(func() error {
		select {
		case <-bot.Ready:
		case <-ctx.Done():
			return nil
		}
		fmt.Fprintf(out, "Play at http://%s/ (Ctrl+C stops the demo)\n", listener.Addr())
		return demo.Serve(ctx, listener, discord)
	})
	return group.Wait()
}
