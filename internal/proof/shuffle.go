// Package proof makes a deal that players can check.
//
// A game's fingerprint is posted before the deal. The deck follows from the
// secret behind that fingerprint and from an id that Discord chose, and the
// secret is published at the end. docs/fair-deal.md is the specification, and
// proofs already posted depend on every detail of it.
package proof

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"

	"liarsbot/rules/cards"
)

// Secret decides every card of one game.
type Secret [32]byte

// NewSecret draws a secret from the operating system.
func NewSecret() (s Secret) {
	_, _ = rand.Read(s[:]) // documented never to fail
	return s
}

// MarshalText implements encoding.TextMarshaler.
func (s Secret) MarshalText() ([]byte, error) { return hex.AppendEncode(nil, s[:]), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (s *Secret) UnmarshalText(text []byte) error {
	raw, err := hex.AppendDecode(nil, text)
	if err != nil || len(raw) != len(s) {
		return errors.New("a secret is 64 hexadecimal digits")
	}
	*s = Secret(raw)
	return nil
}

// Fingerprint is the SHA-256 of the secret as it is published, so that
// sha256sum can check it.
func (s Secret) Fingerprint() string {
	sum := sha256.Sum256(hex.AppendEncode(nil, s[:]))
	return hex.EncodeToString(sum[:])
}

// Seed is all that one shuffle depends on.
type Seed struct {
	Secret Secret
	ID     uint64 // of the interaction that dealt
	Round  int    // from 1
}

// Shuffle returns the deck in the order that the seed fixes.
func Shuffle(deck cards.Pile, seed Seed) cards.Pile {
	deck = slices.Clone(deck)
	s := stream{seed: seed}
	for i := len(deck) - 1; i > 0; i-- {
		j := below(uint64(i+1), s.word)
		deck[i], deck[j] = deck[j], deck[i]
	}
	return deck
}

// below picks evenly from 0 to n-1, passing over the few high words that would
// favour small answers.
func below(n uint64, word func() uint32) uint64 {
	for {
		if w := uint64(word()); w < 1<<32-1<<32%n {
			return w % n
		}
	}
}

type stream struct {
	seed   Seed
	block  int
	unread []byte
}

func (s *stream) word() uint32 {
	if len(s.unread) == 0 {
		sum := sha256.Sum256(fmt.Appendf(nil, "%x:%d:%d:%d", s.seed.Secret[:], s.seed.ID, s.seed.Round, s.block))
		s.unread = sum[:]
		s.block++
	}
	w := binary.BigEndian.Uint32(s.unread)
	s.unread = s.unread[4:]
	return w
}
