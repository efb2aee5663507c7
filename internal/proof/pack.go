package proof

import (
	"encoding/base64"
	"encoding/binary"
	"errors"
	"strings"
)

// A packed proof is short enough for the id of a button, so the button works after the bot has forgotten its game.
// It is the secret and the id in base 64, and then the value of each term after a dot. Buttons that were
// posted stay in their channels, so this form never changes, and neither does the order of a game's terms.

const idBytes = 8

// Pack shortens a line that Line wrote. The names are those of every term that the game's proofs can have.
func Pack(line string, names []string) (string, error) {
	p, _, err := Parse(line)
	if err != nil {
		return "", err
	}

	parts := []string{base64.RawURLEncoding.EncodeToString(binary.BigEndian.AppendUint64(p.Secret[:], p.ID))}
	for _, name := range names {
		parts = append(parts, p.Terms[name])
	}
	return strings.Join(parts, "."), p.Only(names...)
}

// Unpack returns the line that Pack was given.
func Unpack(packed string, names []string) (string, error) {
	var secret Secret
	parts := strings.Split(packed, ".")
	values := parts[1:]
	raw, err := base64.RawURLEncoding.DecodeString(parts[0])
	if err != nil || len(raw) != len(secret)+idBytes || len(values) > len(names) {
		return "", errors.New("it is not a packed proof")
	}
	copy(secret[:], raw)

	var terms []string
	for i, value := range values {
		if value != "" {
			terms = append(terms, names[i]+"="+value)
		}
	}
	return Line(strings.Join(terms, " "), binary.BigEndian.Uint64(raw[len(secret):]), secret), nil
}
