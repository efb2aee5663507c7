package bot

import (
	"fmt"
	"strings"

	"liarsbot/bot/internal/app"
	"liarsbot/internal/proof"
)

// Verify deals a game again from the line that ended it, and describes the deal.
func Verify(line string) (string, error) {
	p, checked, err := proof.Parse(line)
	if err != nil {
		return "", err
	}
	verdict := "It must equal the one posted before the deal."
	if checked {
		verdict = "It matches."
	}
	var terms []string
	for _, g := range app.Games {
		if terms = append(terms, g.ProofTerm+"="); p.Terms[g.ProofTerm] != "" {
			deal, err := g.Rebuild(p)
			return fmt.Sprintf("Fingerprint: %s\n%s\n%s", p.Secret.Fingerprint(), verdict, deal), err
		}
	}
	return "", fmt.Errorf("a proof needs either %s; copy the whole line from the game's last message", strings.Join(terms, " or "))
}
