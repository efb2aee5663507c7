// Package proof makes a deal that players can check.
//
// Each game has a secret, and the bot posts the secret's fingerprint before the deal. The order of the deck follows
// from that secret and from an id that Discord chose. The bot publishes the secret when the game ends.
//
// docs/fair-deal.md specifies the algorithm. No detail may change, because proofs that were already posted would then
// give the wrong cards.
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

// Secret is the random value that decides every card of one game.
type Secret [32]byte

// NewSecret draws a secret from the operating system's source of randomness.
func NewSecret() Secret {
	var s Secret
	// The documentation of rand.Read promises that it never returns an error.
	_, _ = rand.Read(s[:])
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

// Fingerprint returns the SHA-256 of the secret. The hash is of the secret's hexadecimal text, which is the form that
// players see, so that a player can check the fingerprint with sha256sum.
func (s Secret) Fingerprint() string {
	sum := sha256.Sum256(hex.AppendEncode(nil, s[:]))
	return hex.EncodeToString(sum[:])
}

// postedDigits is how much of a fingerprint is posted. That fits on one line of a phone.
const postedDigits = 32

// ShortFingerprint returns the start of the Fingerprint, which is what a game posts.
func (s Secret) ShortFingerprint() string { return s.Fingerprint()[:postedDigits] }

// Seed holds everything that one shuffle depends on.
type Seed struct {
	Secret Secret
	// ID is the id that Discord gave to the interaction that dealt the cards.
	ID uint64
	// Round is the number of the round within its game, counting from 1.
	Round int
}

// Shuffle returns a copy of the deck in the order that the seed fixes. It is the Fisher-Yates shuffle.
func Shuffle(deck cards.Pile, seed Seed) cards.Pile {
	deck = slices.Clone(deck)
	words := wordStream{seed: seed}
	for i := len(deck) - 1; i > 0; i-- {
		j := pickBelow(uint64(i+1), words.next)
		deck[i], deck[j] = deck[j], deck[i]
	}
	return deck
}

// A word is an unsigned number of 32 bits, which is the unit in which a shuffle takes its randomness.
const (
	wordBytes  = 4
	wordValues = 1 << 32
)

// pickBelow returns a number from 0 to n-1, with every number equally likely. The words at or above the last multiple
// of n are skipped, because those words would make small numbers more likely than large numbers.
func pickBelow(n uint64, nextWord func() uint32) uint64 {
	limit := wordValues - wordValues%n
	for {
		word := uint64(nextWord())
		if word < limit {
			return word % n
		}
	}
}

// A wordStream gives the endless series of words that follows from a seed. The words come in numbered blocks, and each
// block is the SHA-256 of the seed and the block's number.
type wordStream struct {
	seed      Seed
	nextBlock int
	// unread holds the bytes of the current block that have not yet been returned as words.
	unread []byte
}

func (s *wordStream) next() uint32 {
	if len(s.unread) == 0 {
		input := fmt.Appendf(nil, "%x:%d:%d:%d", s.seed.Secret[:], s.seed.ID, s.seed.Round, s.nextBlock)
		block := sha256.Sum256(input)
		s.unread = block[:]
		s.nextBlock++
	}

	word := binary.BigEndian.Uint32(s.unread)
	s.unread = s.unread[wordBytes:]
	return word
}
