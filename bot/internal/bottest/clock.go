package bottest

import (
	"fmt"
	"testing"
	"time"
)

// Advance moves the bot's clock on, and fires no timer.
func (h *Harness) Advance(d time.Duration) { h.elapsed.Add(int64(d)) }

// GoTo sets the bot's clock, and fires no timer.
func (h *Harness) GoTo(t time.Time) { h.elapsed.Store(int64(t.Sub(Epoch))) }

// Pass moves the bot's clock on, and then fires the timers that are due.
func (h *Harness) Pass(d time.Duration) string {
	h.Advance(d)
	return h.WakeDue(fmt.Sprintf("(%v later)", d))
}

// WakeDue does what the real bot does on each tick of its clock: it fires the timers that are due, and saves a
// checkpoint. The transcript records the resulting messages under the given heading.
func (h *Harness) WakeDue(heading string) string {
	h.wakeDue()
	return h.Transcribe(heading)
}

func (h *Harness) wakeDue() {
	for _, shard := range h.Bot.Shards() {
		shard.WakeDue()
	}
	h.Bot.Tasks.Wait(false)
	for _, shard := range h.Bot.Shards() {
		shard.Tables.Checkpoint()
	}
}

// Nudges lets d pass, half an hour at a time. It returns the local times at which the bot sent any message, such
// as "Apr 1 09:00", and the messages that were sent last. The transcript leaves out the silent half hours.
func (h *Harness) Nudges(zone *time.Location, d time.Duration) (times []string, last string) {
	const step = 30 * time.Minute
	for ; d > 0; d -= step {
		h.Advance(step)
		h.wakeDue()
		messages := h.takeNewMessages()
		if messages == "" {
			continue
		}

		now := h.World.Now().In(zone)
		h.record(now.Format("(Jan 2, 15:04 MST)"), messages)
		times = append(times, now.Format("Jan 2 15:04"))
		last = messages
	}
	return times, last
}

// Zone loads a time zone by its name, such as "Australia/Sydney".
func Zone(t *testing.T, name string) *time.Location {
	t.Helper()
	zone, err := time.LoadLocation(name)
	if err != nil {
		t.Fatal(err)
	}
	return zone
}
