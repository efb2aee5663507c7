package bot

import (
	"fmt"
	"strings"

	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/games/liarscard"
	"liarsbot/bot/internal/games/shuffle"
	"liarsbot/internal/proof"
)

// games is the one list of games.
var games = []command.Group{
	liarscard.Game,
	shuffle.Game,
}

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
	for _, g := range games {
		if terms = append(terms, g.ProofTerm+"="); p.Terms[g.ProofTerm] != "" {
			deal, err := g.Rebuild(p)
			return fmt.Sprintf("Fingerprint: %s\n%s\n%s", p.Secret.Fingerprint(), verdict, deal), err
		}
	}
	return "", fmt.Errorf("a proof needs either %s; copy the whole line from the game's last message", strings.Join(terms, " or "))
}
