// Liarsbot runs Liar's Card and Liar's Shuffle in Discord channels.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"

	"liarsbot/bot"
)

const usage = `liarsbot runs Liar's Card and Liar's Shuffle in Discord.

Usage:
  liarsbot                         connect to Discord and play
  liarsbot demo [-addr HOST:PORT]  play in a browser, with no Discord account
  liarsbot export [-all]           print every server's tallies as JSON; -all adds DMs
  liarsbot backup FILE             write the data folder to a .tar.gz, even while the bot runs
  liarsbot health                  exit 0 if the bot at METRICS_ADDR is connected
  liarsbot verify PROOF            rebuild a deal from the line that ends its game
  liarsbot version

Settings come from the environment, then from .env in the working folder:
  DISCORD_TOKEN, DISCORD_GUILD_ID, DISCORD_API_URL, DATA_DIR, LOG_LEVEL,
  METRICS_ADDR, SHARD_COUNT, SHARD_IDS, CONTACT, PRIVACY_URL. See .env.example.
`

var errUsage = errors.New("see liarsbot -h")

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	switch err := run(ctx, os.Args[1:], os.Stdout, os.Stderr); {
	case errors.Is(err, flag.ErrHelp):
		fmt.Print(usage)
	case err != nil:
		fmt.Fprintln(os.Stderr, "liarsbot:", err)
		if errors.Is(err, errUsage) {
			os.Exit(2)
		}
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string, stdout, stderr io.Writer) error {
	if len(args) == 0 {
		return play(ctx, stderr)
	}
	command, flags := args[0], flag.NewFlagSet(args[0], flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	addr := "127.0.0.1:0"
	if command == "demo" {
		flags.StringVar(&addr, "addr", addr, "")
	}
	var all bool
	if command == "export" {
		flags.BoolVar(&all, "all", false, "")
	}
	if command == "verify" && len(args) > 1 && strings.HasPrefix(args[1], "-#") { // a pasted line may start with a dash
		args = append([]string{command, "--"}, args[1:]...)
	}
	if err := flags.Parse(args[1:]); err != nil {
		return fmt.Errorf("%w; %w", err, errUsage)
	}
	if command == "backup" && flags.NArg() != 1 {
		return fmt.Errorf("backup takes one file name; %w", errUsage)
	}
	if flags.NArg() > 0 && command != "verify" && command != "backup" {
		return fmt.Errorf("too many arguments; %w", errUsage)
	}
	switch command {
	case "demo":
		return bot.Demo(ctx, addr, stdout, logger(stderr, slog.LevelWarn))
	case "export":
		return export(stdout, all)
	case "backup":
		return backup(flags.Arg(0))
	case "health":
		return health(ctx)
	case "verify":
		return verify(strings.Join(flags.Args(), " "), stdout)
	case "version", "-version", "--version":
		_, err := fmt.Fprintln(stdout, "liarsbot", version())
		return err
	case "help", "-h", "-help", "--help":
		return flag.ErrHelp
	}
	// The word is not repeated, since it may be a token pasted in the wrong place.
	return fmt.Errorf("no such command; %w", errUsage)
}

func play(ctx context.Context, stderr io.Writer) error {
	s, err := loadSettings()
	if err != nil {
		return err
	}
	cfg, level, err := s.config()
	if err != nil {
		return err
	}
	cfg.Log = logger(stderr, level)
	if unused := s.unused(); len(unused) > 0 {
		cfg.Log.Warn("these names in .env are no setting of liarsbot's; check their spelling, and put a proxy in the environment", "names", unused)
	}
	return bot.Run(ctx, cfg)
}

func logger(w io.Writer, level slog.Level) *slog.Logger {
	return slog.New(slog.NewTextHandler(w, &slog.HandlerOptions{Level: level}))
}

func verify(text string, stdout io.Writer) error {
	deal, err := bot.Verify(text)
	if err == nil {
		_, err = io.WriteString(stdout, deal)
	}
	return err
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version + ", built with " + info.GoVersion
	}
	return "(unknown)"
}
