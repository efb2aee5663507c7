package shuffle

import (
	"fmt"

	"liarsbot/internal/proof"
	"liarsbot/rules/cards"
	"liarsbot/rules/liarsshuffle"
)

// drawsTerm is the only term of a Shuffle's proof. Its value is the game's length in cards.
const drawsTerm = "draws"

// onlyRound is the round whose shuffle a game uses. A Shuffle's deck is shuffled once, and rounds count from 1.
const onlyRound = 1

func (v view) ProofTerms() string {
	return fmt.Sprintf("%s=%d", drawsTerm, v.game.Length)
}

// rebuildDeal lists a finished game's cards from its proof alone, so that anyone can check them against the game.
func rebuildDeal(p proof.Proof) (string, error) {
	if err := p.Only(drawsTerm); err != nil {
		return "", err
	}
	draws, err := p.Number(drawsTerm, liarsshuffle.FullDeck)
	if err != nil {
		return "", err
	}

	deck := p.Shuffle(cards.Standard.Cards(1), onlyRound)
	return fmt.Sprintf("\nCards in the order drawn:\n%s\n", deck[:draws]), nil
}
