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
	pulse      = 30 * time.Second // how often the uptime is saved while timers run
	maxOutages = 100
)

// Clock measures time as players have it: it stands still whenever the shard
// is down. Outages are recorded here once, so no game need be rewritten for one.
type Clock struct {
	began time.Time
	now   func() time.Time
	log   *slog.Logger
	save  func(storage.Uptime) error

	saving sync.Mutex // orders the writes

	mu        sync.Mutex
	uptime    storage.Uptime
	connected bool
	heard     time.Time // all that players did before this has arrived
	saved     time.Time
}

func (c *Clock) load(cfg Config, shard storage.Shard) {
	c.now, c.log = cfg.Now, cfg.Log
	c.save = func(u storage.Uptime) error { return cfg.Store.SaveUptime(shard, u) }
	var err error
	// With no record, the outage began at the dawn of time, and every timer starts afresh.
	if c.uptime, err = cfg.Store.Uptime(shard); err != nil {
		c.log.Error("timers will start afresh at every start until this file is deleted", "error", err)
		c.save = func(storage.Uptime) error { return nil }
	}
	c.began = game.Sooner(c.uptime.Began, c.now().UTC())
}

// after is when the shard will have been up for d since start.
func (c *Clock) after(start time.Time, d time.Duration) time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, o := range c.uptime.Outages {
		if !o.To.After(start) {
			continue
		}
		up := max(o.From.Sub(start), 0)
		if up >= d {
			break
		}
		start, d = o.To, d-up
	}
	return start.Add(d)
}

// change edits the uptime, and saves it if edit says to.
func (c *Clock) change(edit func() (save bool)) {
	c.saving.Lock()
	defer c.saving.Unlock()
	c.mu.Lock()
	save, u := edit(), c.uptime
	c.mu.Unlock()
	if !save {
		return
	}
	if err := c.save(u); err != nil {
		c.log.Warn("cannot record uptime", "error", err)
	}
}

// tick reports whether the clock is running.
func (c *Clock) tick(now time.Time) (running bool) {
	c.change(func() bool {
		if running = c.connected; !running || now.Sub(c.saved) < pulse {
			return false
		}
		c.uptime.Alive, c.saved = now.UTC(), now
		return true
	})
	return running
}

// Disconnected stops the timers, as of the time that Discord fell silent.
func (c *Clock) Disconnected(silentFor time.Duration) {
	c.change(func() bool {
		was := c.connected
		if c.connected = false; was {
			c.uptime.Alive = c.now().Add(-silentFor).UTC()
		}
		return was
	})
}

// Connected starts the timers, each extended by the time that the shard was down.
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

// Skip takes the time since then off every timer: the process was frozen or
// banned, or the clock has jumped.
func (c *Clock) Skip(since time.Time) {
	c.change(func() bool {
		if c.connected {
			c.addOutage(since.UTC())
		}
		return c.connected
	})
}

func (c *Clock) addOutage(from time.Time) {
	now := c.now().UTC()
	var outages []storage.Outage
	for _, o := range append(slices.Clone(c.uptime.Outages), storage.Outage{From: from, To: now}) {
		// What lies in the future was recorded by a clock that has since been put right.
		if o.To.After(now) {
			o.To = now
		}
		if last := len(outages) - 1; last >= 0 && !outages[last].To.Before(o.From) {
			outages[last].To = o.To
		} else if !o.From.After(now) {
			outages = append(outages, o)
		}
	}
	if len(outages) > maxOutages {
		// Joining the oldest two errs on the players' side.
		outages[1].From = outages[0].From
		outages = outages[1:]
	}
	c.uptime, c.saved = storage.Uptime{Alive: now, Outages: outages, Began: c.began}, now
}

// interrupted reports whether an outage has ended since then.
func (c *Clock) interrupted(since time.Time) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	outages := c.uptime.Outages
	return len(outages) > 0 && outages[len(outages)-1].To.After(since)
}

// Heard records that whatever players did until then has arrived. Nobody runs
// out of time without it.
func (c *Clock) Heard(until time.Time) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.heard = until
}

func (c *Clock) hasHeard(until time.Time) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.connected && !c.heard.Before(until)
}
