package liarsshuffle

// Manner is how the Liar makes a case.
type Manner string

// The manners.
const (
	Swear    Manner = "swear"
	Shrug    Manner = "shrug"
	Plead    Manner = "plead"
	OwnWords Manner = "words"
)

// Other is the opposite colour.
func (c Colour) Other() Colour {
	if c == Red {
		return Black
	}
	return Red
}

// ReadManner guesses by what this manner has gone with so far, and counts no
// cards. There is a manner for each card shown, and then for the one held. It
// believes a manner that is new, and settles a tie by its first impression.
func ReadManner(p Public, manners []Manner) Colour {
	suspicion, weight := 0, 3
	for i, r := range p.Shown {
		if manners[i] != manners[len(p.Shown)] {
			continue
		}
		if IsLie(r.Card) {
			suspicion += weight
		} else {
			suspicion -= weight
		}
		weight = 2
	}
	if suspicion > 0 {
		return p.Claim.Other()
	}
	return p.Claim
}
