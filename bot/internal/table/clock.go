package table

import (
	"log/slog"
	"slices"
	"sync"
	"time"

	"liarsbot/bot/internal/game"
	"liarsbot/storage"
)

const (
	// uptimeSaveInterval is how often the clock records that the shard is still up, while any timer runs.
	uptimeSaveInterval = 30 * time.Second
	// maxOutages is how many separate outages the clock remembers.
	maxOutages = 100
)

// Clock measures the time that players have had in which to move, so it stands
// still whenever the shard is down. Each outage is recorded here once, and
// deadlines are worked out around it, so no game's file is rewritten for an outage.
type Clock struct {
	// began is when the bot first ran in a version that closes idle games. Idleness before then does not count.
	began time.Time
	now   func() time.Time
	log   *slog.Logger
	save  func(storage.Uptime) error

	// saving is held from changing the uptime until it is on disk, which keeps the writes in order.
	saving sync.Mutex

	mu        sync.Mutex
	uptime    storage.Uptime
	connected bool
	// heardUntil is a time before which every move that a player made is known to have reached the bot.
	heardUntil time.Time
	savedAt    time.Time
}

func (c *Clock) load(cfg Config, shard storage.Shard) {
	c.now = cfg.Now
	c.log = cfg.Log
	c.save = func(u storage.Uptime) error { return cfg.Store.SaveUptime(shard, u) }

	// A missing or damaged file gives the zero Uptime. The shard then counts as
	// having been down until now, and so every timer starts afresh.
	uptime, err := cfg.Store.Uptime(shard)
	if err != nil {
		c.log.Error("timers will start afresh at every start until this file is deleted", "error", err)
		c.save = func(storage.Uptime) error { return nil }
	}
	c.uptime = uptime
	c.began = game.Sooner(uptime.Began, c.now().UTC())
}

// After returns the time at which the shard will have been up for d since start.
func (c *Clock) After(start time.Time, d time.Duration) time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, outage := range c.uptime.Outages {
		if !outage.To.After(start) {
			continue
		}
		upBeforeOutage := max(outage.From.Sub(start), 0)
		if upBeforeOutage >= d {
			break
		}
		start = outage.To
		d -= upBeforeOutage
	}
	return start.Add(d)
}

// change runs edit under the clock's lock, and then saves the uptime if edit returned true.
func (c *Clock) change(edit func() (save bool)) {
	c.saving.Lock()
	defer c.saving.Unlock()

	c.mu.Lock()
	mustSave := edit()
	uptime := c.uptime
	c.mu.Unlock()
	if !mustSave {
		return
	}
	if err := c.save(uptime); err != nil {
		c.log.Warn("cannot record uptime", "error", err)
	}
}

// tick records from time to time that the shard is up, and reports whether it is connected.
func (c *Clock) tick(now time.Time) (connected bool) {
	c.change(func() bool {
		connected = c.connected
		if !connected || now.Sub(c.savedAt) < uptimeSaveInterval {
			return false
		}
		c.uptime.Alive = now.UTC()
		c.savedAt = now
		return true
	})
	return connected
}

// Disconnected stops the timers. The outage counts from when Discord fell silent, which was silentFor ago.
func (c *Clock) Disconnected(silentFor time.Duration) {
	c.change(func() bool {
		if !c.connected {
			return false
		}
		c.connected = false
		c.uptime.Alive = c.now().Add(-silentFor).UTC()
		return true
	})
}

// Connected starts the timers again, and extends each by the time that the shard was down.
func (c *Clock) Connected() {
	c.change(func() bool {
		if c.connected {
			return false
		}
		c.connected = true
		c.addOutage(c.uptime.Alive)
		return true
	})
}

// Skip treats the time from since until now as an outage. It is for when the process
// was frozen, Discord was refusing all of its calls, or the machine's clock has jumped.
func (c *Clock) Skip(since time.Time) {
	c.change(func() bool {
		if !c.connected {
			return false
		}
		c.addOutage(since.UTC())
		return true
	})
}

// addOutage records an outage that lasted until now, and merges any outages that overlap.
func (c *Clock) addOutage(from time.Time) {
	now := c.now().UTC()
	var merged []storage.Outage
	for _, outage := range append(slices.Clone(c.uptime.Outages), storage.Outage{From: from, To: now}) {
		// A time in the future was recorded while the machine's clock was fast.
		if outage.To.After(now) {
			outage.To = now
		}
		last := len(merged) - 1
		overlapsLast := last >= 0 && !merged[last].To.Before(outage.From)
		if overlapsLast {
			merged[last].To = outage.To
		} else if !outage.From.After(now) {
			merged = append(merged, outage)
		}
	}
	if len(merged) > maxOutages {
		// Joining the oldest two outages can only give players more time.
		merged[1].From = merged[0].From
		merged = merged[1:]
	}
	c.uptime = storage.Uptime{Alive: now, Outages: merged, Began: c.began}
	c.savedAt = now
}

// hadOutageSince reports whether an outage has ended after that time.
func (c *Clock) hadOutageSince(since time.Time) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	outages := c.uptime.Outages
	return len(outages) > 0 && outages[len(outages)-1].To.After(since)
}

// Heard records that every move made before that time has reached the bot. A
// connection can die silently, so nobody is timed out until the bot has Heard up to their deadline.
func (c *Clock) Heard(until time.Time) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.heardUntil = until
}

func (c *Clock) hasHeard(until time.Time) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.connected && !c.heardUntil.Before(until)
}
