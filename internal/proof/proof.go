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

// Proof is what the bot publishes when a game ends. It holds everything needed to deal that game again.
type Proof struct {
	Secret Secret
	// ID is the id that Discord gave to the interaction that dealt the cards.
	ID uint64
	// Terms holds the name=value pairs that only this kind of game has, such as the number of seats.
	Terms map[string]string
}

// Line writes a proof in the form that "liarsbot verify" takes as its arguments.
func Line(terms string, id uint64, secret Secret) string {
	return fmt.Sprintf("%s id=%d secret=%x", terms, id, secret[:])
}

// Parse reads what Line wrote, however a player pasted the text: in any order or letter case, in quotes, or with other
// words around the proof. A player may add a fingerprint= term, and checked reports whether that term was present. A
// fingerprint may be whole or short, and is an error if it does not match the secret.
func Parse(text string) (p Proof, checked bool, err error) {
	terms, err := parseTerms(text)
	if err != nil {
		return Proof{}, false, err
	}
	idText := takeTerm(terms, "id")
	secretText := takeTerm(terms, "secret")
	fingerprint := takeTerm(terms, "fingerprint")

	id, err := strconv.ParseUint(idText, 10, 64)
	if err != nil || secretText == "" {
		const message = "a proof needs id= and secret=; copy the whole line that the game's Proof button gives"
		return Proof{}, false, errors.New(message)
	}
	var secret Secret
	if err := secret.UnmarshalText([]byte(secretText)); err != nil {
		return Proof{}, false, err
	}

	checked = fingerprint != ""
	if checked && fingerprint != secret.ShortFingerprint() && fingerprint != secret.Fingerprint() {
		return Proof{}, false, fmt.Errorf("the fingerprint does not match: this secret's is %s", secret.Fingerprint())
	}
	return Proof{Secret: secret, ID: id, Terms: terms}, checked, nil
}

// parseTerms returns every name=value pair in a text, in lower case, and ignores the text's other words.
func parseTerms(text string) (map[string]string, error) {
	terms := map[string]string{}
	for _, word := range strings.FieldsFunc(strings.ToLower(text), separatesWords) {
		name, value, isTerm := strings.Cut(word, "=")
		if !isTerm {
			continue
		}
		if _, twice := terms[name]; twice {
			return nil, fmt.Errorf("%.80s is given twice", name)
		}
		terms[name] = value
	}
	return terms, nil
}

// separatesWords reports whether a character cannot be part of a term, as a space or a quotation mark cannot.
func separatesWords(r rune) bool {
	partOfTerm := r == '=' || r == '-' || unicode.IsLetter(r) || unicode.IsDigit(r)
	return !partOfTerm
}

// takeTerm removes a term from the map and returns the term's value, which is empty if the term was missing.
func takeTerm(terms map[string]string, name string) string {
	value := terms[name]
	delete(terms, name)
	return value
}

// Number reads a term whose value must be a number from 1 to most. A missing term counts as 1.
func (p Proof) Number(name string, most int) (int, error) {
	n, err := strconv.Atoi(cmp.Or(p.Terms[name], "1"))
	if err != nil || n < 1 || n > most {
		return 0, fmt.Errorf("%s must be a number from 1 to %d", name, most)
	}
	return n, nil
}

// Only returns an error if the proof has any term that is not among the given names.
func (p Proof) Only(names ...string) error {
	for name := range p.Terms {
		if !slices.Contains(names, name) {
			return fmt.Errorf("cannot read %.80q: this game's proof has no such part", name)
		}
	}
	return nil
}

// Shuffle returns a copy of the deck in the order that the deck had in one round of the proof's game.
func (p Proof) Shuffle(deck cards.Pile, round int) cards.Pile {
	return Shuffle(deck, Seed{Secret: p.Secret, ID: p.ID, Round: round})
}
