package bot

import (
	"fmt"
	"strings"

	"liarsbot/bot/internal/app"
	"liarsbot/internal/proof"
)

// Verify deals a game again from its proof, and describes the deal.
func Verify(line string) (string, error) {
	parsed, fingerprintChecked, err := proof.Parse(line)
	if err != nil {
		return "", err
	}

	verdict := "It must begin with the digits that were posted before the deal."
	if fingerprintChecked {
		verdict = "It matches."
	}

	// A proof does not name its game. Each game has a term that only its own proofs contain.
	var knownTerms []string
	for _, game := range app.Games {
		if parsed.Terms[game.ProofTerm] != "" {
			deal, err := game.Rebuild(parsed)
			return fmt.Sprintf("Fingerprint: %s\n%s\n%s", parsed.Secret.Fingerprint(), verdict, deal), err
		}
		knownTerms = append(knownTerms, game.ProofTerm+"=")
	}

	either := strings.Join(knownTerms, " or ")
	return "", fmt.Errorf("a proof needs either %s; copy the whole line that the game's Proof button gives", either)
}
