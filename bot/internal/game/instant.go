package game

import "time"

// Instant is a time in a third of the memory, which counts in a table that sits
// idle for a month. Zero is the zero time. It is saved as a time is.
type Instant int64

// InstantOf returns a time as an Instant.
func InstantOf(t time.Time) Instant {
	if t.IsZero() {
		return 0
	}
	return Instant(t.UnixNano())
}

// Time returns it in UTC.
func (i Instant) Time() time.Time {
	if i == 0 {
		return time.Time{}
	}
	return time.Unix(0, int64(i)).UTC()
}

// MarshalText implements encoding.TextMarshaler.
func (i Instant) MarshalText() ([]byte, error) { return i.Time().MarshalText() }

// UnmarshalText implements encoding.TextUnmarshaler.
func (i *Instant) UnmarshalText(text []byte) error {
	var t time.Time
	err := t.UnmarshalText(text)
	*i = InstantOf(t)
	return err
}

// Sooner returns the earlier of two times, taking zero to mean never.
func Sooner(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}
