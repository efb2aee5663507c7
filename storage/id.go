package storage

import (
	"errors"
	"strconv"
)

// ID names a server, channel, user, message or game. JSON holds an ID as a string.
type ID uint64

// String returns the id in decimal.
func (id ID) String() string { return strconv.FormatUint(uint64(id), 10) }

// MarshalText implements encoding.TextMarshaler.
func (id ID) MarshalText() ([]byte, error) { return strconv.AppendUint(nil, uint64(id), 10), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (id *ID) UnmarshalText(text []byte) error {
	n, err := strconv.ParseUint(string(text), 10, 64)
	if err != nil {
		return errors.New("an id is a number")
	}
	*id = ID(n)
	return nil
}

// dmBit is set in the scope of every DM. Discord's own ids leave this bit clear, so a DM's scope can never equal a
// server's id.
const dmBit ID = 1 << 63

// DMScope returns the id under which a DM channel's data is kept. A DM has no server, so callers pass this id wherever
// the package asks for a server's id.
func DMScope(channel ID) ID { return channel | dmBit }

// DM reports whether the id came from DMScope and, if so, returns the DM's channel.
func (id ID) DM() (channel ID, ok bool) { return id &^ dmBit, id&dmBit != 0 }
