package liarscard

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"liarsbot/internal/proof"
	"liarsbot/rules/cards"
	engine "liarsbot/rules/liarscard"
)

// maxRoundsInProof limits the rounds that a proof may ask to have dealt again. The limit is above the length of the
// longest match, in which the players of a full table lose their cards one at a time.
const maxRoundsInProof = 120

// seatsTerm is in every proof, and the optionalTerms only where they differ from their defaults.
const seatsTerm = "seats"

var optionalTerms = []string{"decks", "rounds", "deck", "pick"}

// ProofTerms returns the facts that "liarsbot verify" needs, besides the secret, to deal this game again. A term that
// has its default value is left out.
func (v view) ProofTerms() string {
	variant := v.game.Variant

	terms := fmt.Sprintf("seats=%d", len(v.game.Seats))
	if variant.Decks > 1 {
		terms += fmt.Sprintf(" decks=%d", variant.Decks)
	}
	if v.game.Round > 1 {
		terms += fmt.Sprintf(" rounds=%d", v.game.Round)
	}
	if variant.Deck == cards.Spanish {
		terms += " deck=spanish"
	}
	if variant.Pick {
		terms += " pick=true"
	}
	return terms
}

// dealTerms are the terms that ProofTerms writes, as read back from a published proof.
type dealTerms struct {
	variant engine.Variant
	seats   int
	rounds  int
}

func parseDealTerms(published proof.Proof) (dealTerms, error) {
	if err := published.Only(append([]string{seatsTerm}, optionalTerms...)...); err != nil {
		return dealTerms{}, err
	}

	pick, err := strconv.ParseBool(cmp.Or(published.Terms["pick"], "false"))
	if err != nil {
		return dealTerms{}, err
	}
	seats, err := published.Number(seatsTerm, engine.MaxSeats)
	if err != nil {
		return dealTerms{}, err
	}
	decks, err := published.Number("decks", engine.MaxDecks)
	if err != nil {
		return dealTerms{}, err
	}
	rounds, err := published.Number("rounds", maxRoundsInProof)
	if err != nil {
		return dealTerms{}, err
	}
	deck := cmp.Or(cards.Deck(published.Terms["deck"]), cards.Standard)

	return dealTerms{
		variant: engine.Variant{Deck: deck, Decks: decks, Pick: pick},
		seats:   seats,
		rounds:  rounds,
	}, nil
}

// rebuildDeal deals a finished game again from its published proof, and lists every hand of every round.
func rebuildDeal(published proof.Proof) (string, error) {
	terms, err := parseDealTerms(published)
	if err != nil {
		return "", err
	}
	undealt, err := engine.New(terms.variant, terms.seats)
	if err != nil {
		return "", fmt.Errorf("that game cannot have been dealt: %w", err)
	}

	var listing strings.Builder
	for round := 1; round <= terms.rounds; round++ {
		deck := published.Shuffle(terms.variant.Deck.Cards(terms.variant.Decks), round)
		dealt, err := undealt.Deal(deck)
		if err != nil {
			return "", err
		}

		fmt.Fprintf(&listing, "\nRound %d, in the order dealt (seat 1 is the dealer):\n", round)
		for i, seat := range dealt.Seats {
			fmt.Fprintf(&listing, "Seat %d: %s\n", i+1, seat.Hand)
		}
	}
	if terms.rounds > 1 {
		listing.WriteString("\nA player who had lost cards was dealt only the start of their line.\n")
	}
	return listing.String(), nil
}
