package storage

import (
	"errors"
	"strconv"
)

// ID names a server, channel, user, message or game. In JSON it is a string.
type ID uint64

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

// dmBit sets a DM's scope apart from every server's: Discord's ids leave it clear.
const dmBit ID = 1 << 63

// DMScope is what stands for a server in a DM, wherever this package asks for one.
func DMScope(channel ID) ID { return channel | dmBit }

// DM returns the channel of a DMScope.
func (id ID) DM() (channel ID, ok bool) { return id &^ dmBit, id&dmBit != 0 }
