package bottest

import (
	"log/slog"
	"slices"
	"time"

	"liarsbot/bot/internal/fakediscord"
	"liarsbot/internal/proof"
	"liarsbot/rules/cards"
)

// Stacked replaces the shuffle. Every deck starts with the given cards, such as "2♥ K♠", and has the other cards
// in their unshuffled order.
func Stacked(top string) Option {
	return func(h *Harness, _ *fakediscord.Options) {
		var topCards cards.Pile
		h.Must(topCards.UnmarshalText([]byte(top)))
		h.World.Shuffle = func(deck cards.Pile, _ proof.Seed) cards.Pile {
			for _, card := range topCards {
				i := slices.Index(deck, card)
				deck = slices.Delete(deck, i, i+1)
			}
			return slices.Concat(topCards, deck)
		}
	}
}

// Paced is an Option that keeps the games' pauses, such as the pause before a computer's move or a new round.
// The test must then move the clock past each pause.
func Paced(h *Harness, _ *fakediscord.Options) { h.World.Hurried = false }

// OnRealDisk is an Option for benchmarks. The bot uses the real disk and the real clock, as it does for an
// operator. Its log, Discord's rate limits and the checks against the API description are all turned off.
func OnRealDisk(h *Harness, opts *fakediscord.Options) {
	h.Disk = nil
	h.Config.Log = slog.New(slog.DiscardHandler)
	h.World.Now = time.Now
	h.World.Tick = time.Second

	opts.Now = time.Now
	opts.Validate = nil
	opts.LimitWindow = time.Nanosecond
}
