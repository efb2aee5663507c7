package proof

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"liarsbot/rules/cards"
)

// Proof is what is published when a game ends: enough to deal it again.
type Proof struct {
	Secret Secret
	ID     uint64
	Terms  map[string]string // that its game adds
}

// Line writes a proof as the arguments of liarsbot verify.
func Line(terms string, id uint64, secret Secret) string {
	return fmt.Sprintf("%s id=%d secret=%x", terms, id, secret[:])
}

// Parse reads what Line wrote, however it was pasted: in any order or letter
// case, with quotes round it, or with the rest of its line. A reader may
// add the fingerprint, which is then checked.
func Parse(text string) (p Proof, checked bool, err error) {
	p.Terms = map[string]string{}
	for _, word := range strings.FieldsFunc(strings.ToLower(text), func(r rune) bool {
		return r != '=' && r != '-' && !unicode.IsLetter(r) && !unicode.IsDigit(r)
	}) {
		name, value, isTerm := strings.Cut(word, "=")
		if !isTerm {
			continue
		}
		if _, twice := p.Terms[name]; twice {
			return p, false, fmt.Errorf("%.80s is given twice", name)
		}
		p.Terms[name] = value
	}
	id, secret, fingerprint := p.Terms["id"], p.Terms["secret"], p.Terms["fingerprint"]
	for _, name := range []string{"id", "secret", "fingerprint"} {
		delete(p.Terms, name)
	}
	if p.ID, err = strconv.ParseUint(id, 10, 64); err != nil || secret == "" {
		return p, false, errors.New("a proof needs id= and secret=; copy the whole line from the game's last message")
	}
	if err = p.Secret.UnmarshalText([]byte(secret)); err == nil && fingerprint != "" && fingerprint != p.Secret.Fingerprint() {
		err = fmt.Errorf("the fingerprint does not match: this secret's is %s", p.Secret.Fingerprint())
	}
	return p, fingerprint != "", err
}

// Number reads a term that counts from 1, which is also its default.
func (p Proof) Number(name string, most int) (int, error) {
	n, err := strconv.Atoi(cmp.Or(p.Terms[name], "1"))
	if err != nil || n < 1 || n > most {
		return 0, fmt.Errorf("%s must be a number from 1 to %d", name, most)
	}
	return n, nil
}

// Only refuses any other term.
func (p Proof) Only(names ...string) error {
	for name := range p.Terms {
		if !slices.Contains(names, name) {
			return fmt.Errorf("cannot read %.80q: this game's proof has no such part", name)
		}
	}
	return nil
}

// Shuffle returns a round's deck.
func (p Proof) Shuffle(deck cards.Pile, round int) cards.Pile {
	return Shuffle(deck, Seed{p.Secret, p.ID, round})
}
