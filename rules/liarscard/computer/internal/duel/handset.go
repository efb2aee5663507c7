package duel

import "math/bits"

// handSetSize is the number of hands that a handSet has room for. A player has at most 56 possible hands.
const handSetSize = 64

// A handSet is a set of one player's possible hands. Bit i stands for the hand at index i of Game.Hands.
type handSet uint64

// handsBelow returns the set of all the hands whose index is less than n.
func handsBelow(n int) handSet { return 1<<n - 1 }

func (s handSet) has(hand int) bool { return s&(1<<hand) != 0 }

func (s *handSet) add(hand int) { *s |= 1 << hand }

func (s handSet) count() int { return bits.OnesCount64(uint64(s)) }

// first returns the lowest index in a set that is not empty.
func (s handSet) first() int { return bits.TrailingZeros64(uint64(s)) }

// rest returns the set without its lowest index.
func (s handSet) rest() handSet { return s & (s - 1) }
