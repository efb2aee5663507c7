package storage

import "time"

// Uptime records when a shard was connected to Discord, so that players do not lose on time during an outage.
type Uptime struct {
	// Alive is the last moment at which the shard was known to be connected.
	Alive   time.Time `json:"alive"`
	Outages []Outage  `json:"outages,omitempty"`
	// Began is when the shard first ran a version of liarsbot in which idle games lapse. Idle time from before that
	// moment does not count towards a game's lapsing.
	Began time.Time `json:"began,omitzero"`
}

// Outage is a period in which players could not reach the bot.
type Outage struct {
	From time.Time `json:"from"`
	To   time.Time `json:"to"`
}

var uptimeFormat format[Uptime]

func uptimeName(sh Shard) string { return "shards/" + sh.String() + ".json" }

// Uptime reads a shard's uptime. A shard that has never saved an uptime has the zero Uptime.
func (s *Store) Uptime(sh Shard) (Uptime, error) { return uptimeFormat.readOrEmpty(s, uptimeName(sh)) }

// SaveUptime writes a shard's uptime.
func (s *Store) SaveUptime(sh Shard, u Uptime) error {
	return uptimeFormat.write(s, uptimeName(sh), &u)
}
