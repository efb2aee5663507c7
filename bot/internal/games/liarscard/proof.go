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

// maxRounds is more than the longest match, in which every card is lost in turn.
const maxRounds = 120

// ProofTerms leaves out those that have their default value.
func (v view) ProofTerms() string {
	terms, variant := fmt.Sprintf("seats=%d", len(v.game.Seats)), v.game.Variant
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

func rebuild(p proof.Proof) (string, error) {
	pick, badPick := strconv.ParseBool(cmp.Or(p.Terms["pick"], "false"))
	seats, badSeats := p.Number("seats", engine.MaxSeats)
	decks, badDecks := p.Number("decks", engine.MaxDecks)
	rounds, badRounds := p.Number("rounds", maxRounds)
	if err := cmp.Or(p.Only("seats", "decks", "rounds", "deck", "pick"), badPick, badSeats, badDecks, badRounds); err != nil {
		return "", err
	}
	deck := cards.Deck(cmp.Or(p.Terms["deck"], string(cards.Standard)))
	undealt, err := engine.New(engine.Variant{Deck: deck, Decks: decks, Pick: pick}, seats)
	if err != nil {
		return "", fmt.Errorf("that game cannot have been dealt: %w", err)
	}
	var b strings.Builder
	for round := 1; round <= rounds && err == nil; round++ {
		var g engine.Game
		g, err = undealt.Deal(p.Shuffle(deck.Cards(decks), round))
		fmt.Fprintf(&b, "\nRound %d, in the order dealt (seat 1 is the dealer):\n", round)
		for i, seat := range g.Seats {
			fmt.Fprintf(&b, "Seat %d: %s\n", i+1, seat.Hand)
		}
	}
	if rounds > 1 {
		b.WriteString("\nA player who had lost cards was dealt only the start of their line.\n")
	}
	return b.String(), err
}
