package proof

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"liarsbot/rules/cards"
	"liarsbot/rules/liarscard"
	"liarsbot/rules/liarsshuffle"
)

// maxRounds is more than the longest match, in which every card is lost in turn.
const maxRounds = 120

// Proof is what is published when a game ends: enough to deal it again.
type Proof struct {
	Secret Secret
	ID     uint64

	Draws int // the length of a Liar's Shuffle; 0 for Liar's Card

	Variant liarscard.Variant // Match plays no part in the deal
	Seats   int
	Rounds  int

	Fingerprint string // optional, and not published: a reader's copy to check
}

// String writes the proof as the arguments of liarsbot verify, without those
// that have their default value.
func (p Proof) String() string {
	var b strings.Builder
	add := func(wanted bool, format string, n int) {
		if wanted {
			fmt.Fprintf(&b, format, n)
		}
	}
	add(p.Draws > 0, "draws=%d ", p.Draws)
	add(p.Seats > 0, "seats=%d ", p.Seats)
	add(p.Variant.Decks > 1, "decks=%d ", p.Variant.Decks)
	add(p.Rounds > 1, "rounds=%d ", p.Rounds)
	if p.Variant.Deck == cards.Spanish {
		b.WriteString("deck=spanish ")
	}
	if p.Variant.Pick {
		b.WriteString("pick=true ")
	}
	fmt.Fprintf(&b, "id=%d secret=%x", p.ID, p.Secret[:])
	return b.String()
}

// Parse reads what String wrote, however it was pasted: in any order or letter
// case, with quotes round it, or with the command still in front.
func Parse(text string) (Proof, error) {
	var p Proof
	seen := map[string]bool{}
	for _, word := range strings.FieldsFunc(strings.ToLower(text), func(r rune) bool {
		return r != '=' && r != '-' && !unicode.IsLetter(r) && !unicode.IsDigit(r)
	}) {
		if word == "liarsbot" || word == "verify" {
			continue
		}
		name, value, _ := strings.Cut(word, "=")
		if seen[name] {
			return Proof{}, fmt.Errorf("%s is given twice", name)
		}
		seen[name] = true
		if err := p.set(name, value); err != nil {
			return Proof{}, fmt.Errorf("cannot read %.80q: %w", word, err)
		}
	}
	switch {
	case !seen["secret"] || !seen["id"] || seen["seats"] == seen["draws"]:
		return Proof{}, errors.New("a proof needs id=, secret=, and either seats= or draws=; copy the whole line from the game's last message")
	case seen["draws"] && (p.Variant != liarscard.Variant{} || p.Rounds > 0):
		return Proof{}, errors.New("draws= is for Liar's Shuffle, which has no deck=, decks=, pick= or rounds=")
	case seen["draws"]:
		return p, nil
	}
	p.Variant.Deck, p.Variant.Decks, p.Rounds = cmp.Or(p.Variant.Deck, cards.Standard), max(p.Variant.Decks, 1), max(p.Rounds, 1)
	if err := p.Variant.Check(p.Seats); err != nil {
		return Proof{}, fmt.Errorf("that game cannot have been dealt: %w", err)
	}
	return p, nil
}

func (p *Proof) set(name, value string) (err error) {
	switch name {
	case "secret":
		err = p.Secret.UnmarshalText([]byte(value))
	case "fingerprint":
		if p.Fingerprint = value; len(value) != 64 {
			err = errors.New("a fingerprint is 64 hexadecimal digits")
		}
	case "id":
		p.ID, err = strconv.ParseUint(value, 10, 64)
	case "draws":
		p.Draws, err = upTo(liarsshuffle.FullDeck, value)
	case "seats":
		p.Seats, err = upTo(liarscard.MaxSeats, value)
	case "decks":
		p.Variant.Decks, err = upTo(liarscard.MaxDecks, value)
	case "rounds":
		p.Rounds, err = upTo(maxRounds, value)
	case "deck":
		p.Variant.Deck = cards.Deck(value)
	case "pick":
		p.Variant.Pick, err = strconv.ParseBool(value)
	default:
		err = errors.New("a proof has no such part")
	}
	return err
}

func upTo(most int, value string) (int, error) {
	n, err := strconv.Atoi(value)
	if err != nil || n < 1 || n > most {
		return 0, fmt.Errorf("it must be a number from 1 to %d", most)
	}
	return n, nil
}

// Rebuild deals the game again and describes the deal.
func (p Proof) Rebuild() (string, error) {
	var b strings.Builder
	switch actual := p.Secret.Fingerprint(); p.Fingerprint {
	case "":
		fmt.Fprintf(&b, "Fingerprint: %s\nIt must equal the one posted before the deal.\n", actual)
	case actual:
		fmt.Fprintf(&b, "Fingerprint: %s\nIt matches.\n", actual)
	default:
		return "", fmt.Errorf("the fingerprint does not match: this secret's is %s", actual)
	}
	if p.Draws > 0 {
		fmt.Fprintf(&b, "\nCards in the order drawn:\n%s\n", Shuffle(cards.Standard.Cards(1), Seed{p.Secret, p.ID, 1})[:p.Draws])
		return b.String(), nil
	}
	table, err := liarscard.New(p.Variant, p.Seats)
	if err != nil {
		return "", err
	}
	for round := 1; round <= p.Rounds; round++ {
		g, err := table.Deal(Shuffle(p.Variant.Deck.Cards(p.Variant.Decks), Seed{p.Secret, p.ID, round}))
		if err != nil {
			return "", err
		}
		fmt.Fprintf(&b, "\nRound %d, in the order dealt (seat 1 is the dealer):\n", round)
		for i, seat := range g.Seats {
			fmt.Fprintf(&b, "Seat %d: %s\n", i+1, seat.Hand)
		}
	}
	if p.Rounds > 1 {
		b.WriteString("\nA player who had lost cards was dealt only the start of their line.\n")
	}
	return b.String(), nil
}

// Line writes a proof as the arguments of liarsbot verify.
func Line(terms string, id uint64, secret Secret) string {
	return fmt.Sprintf("%s id=%d secret=%x", terms, id, secret[:])
}
