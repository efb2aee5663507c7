package bottest

import (
	"log/slog"
	"slices"
	"time"

	"liarsbot/bot/internal/fakediscord"
	"liarsbot/internal/proof"
	"liarsbot/rules/cards"
)

// Stacked puts these cards on top of every deck.
func Stacked(top string) func(*Harness, *fakediscord.Options) {
	return func(h *Harness, _ *fakediscord.Options) {
		var first cards.Pile
		h.Must(first.UnmarshalText([]byte(top)))
		h.World.Shuffle = func(deck cards.Pile, _ proof.Seed) cards.Pile {
			for _, c := range first {
				i := slices.Index(deck, c)
				deck = slices.Delete(deck, i, i+1)
			}
			return slices.Concat(first, deck)
		}
	}
}

// Paced has games make their pauses, which a test must then let pass.
func Paced(h *Harness, _ *fakediscord.Options) { h.World.Hurried = false }

// OnRealDisk is the bot as an operator runs it, but for the global rate limit.
func OnRealDisk(h *Harness, opts *fakediscord.Options) {
	h.Disk, h.Config.Log, h.World.Now, h.World.Tick = nil, slog.New(slog.DiscardHandler), time.Now, time.Second
	opts.Now, opts.Validate, opts.LimitWindow = time.Now, nil, time.Nanosecond
}
