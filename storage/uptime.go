package storage

import "time"

// Uptime is when a shard was last known to be connected, and when it was not.
type Uptime struct {
	Alive   time.Time `json:"alive"`
	Outages []Outage  `json:"outages,omitempty"`
	// Began is the first start of a version in which idle games lapse. None does on time that passed before.
	Began time.Time `json:"began,omitzero"`
}

// Outage is a time in which players could not reach the bot.
type Outage struct {
	From time.Time `json:"from"`
	To   time.Time `json:"to"`
}

var uptimeFormat format[Uptime]

func (sh Shard) file() string { return "shards/" + sh.String() + ".json" }

// Uptime reads a shard's uptime.
func (s *Store) Uptime(sh Shard) (Uptime, error) { return uptimeFormat.readOrEmpty(s, sh.file()) }

// SaveUptime writes a shard's uptime.
func (s *Store) SaveUptime(sh Shard, u Uptime) error { return uptimeFormat.write(s, sh.file(), &u) }
