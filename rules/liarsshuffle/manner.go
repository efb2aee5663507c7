package liarsshuffle

// Manner is how the Liar makes a case.
type Manner string

// The Liar can choose one of three ready-made manners, or argue in their own words.
const (
	Swear    Manner = "swear"
	Shrug    Manner = "shrug"
	Plead    Manner = "plead"
	OwnWords Manner = "words"
)

// Other returns the opposite colour.
func (c Colour) Other() Colour {
	if c == Red {
		return Black
	}
	return Red
}

// In ReadManner, the first card played in a manner weighs slightly more than each
// later card, so that the first card settles a tie between lies and truths.
const (
	firstCardWeight = 3
	laterCardWeight = 2
)

// ReadManner guesses by the Liar's manner, and counts no cards. It doubts the
// claim if the Liar's present manner has gone with more lies than truths so far.
// It believes a manner that is new, and settles a tie by the manner's first card.
//
// The manners slice holds the manner for each card shown, followed by the manner
// for the card that the Liar holds.
func ReadManner(p Public, manners []Manner) Colour {
	suspicion := 0
	weight := firstCardWeight
	for i, reveal := range p.Shown {
		if manners[i] != manners[len(p.Shown)] {
			continue
		}
		if IsLie(reveal.Card) {
			suspicion += weight
		} else {
			suspicion -= weight
		}
		weight = laterCardWeight
	}

	if suspicion > 0 {
		return p.Claim.Other()
	}
	return p.Claim
}
