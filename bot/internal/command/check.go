package command

import (
	"errors"
	"fmt"

	"liarsbot/bot/internal/game"
)

// CheckGames returns an error if a game's description is incomplete, or if one game's proofs would pass for another's.
func CheckGames(games []Group) error {
	byProofTerm := map[string]game.Kind{}
	for _, g := range games {
		if err := g.Check(); err != nil {
			return fmt.Errorf("game %s: %w", g.Kind, err)
		}
		if other, taken := byProofTerm[g.ProofTerm]; taken {
			return fmt.Errorf("games %s and %s have the same ProofTerm", other, g.Kind)
		}
		byProofTerm[g.ProofTerm] = g.Kind
	}
	return nil
}

// CheckRoutes returns an error if a route cannot be reached, has no handler, or would hide another route.
func CheckRoutes(groups []Group) error {
	kinds := map[game.Kind]bool{}
	for _, g := range groups {
		if g.Kind == "" || kinds[g.Kind] {
			return fmt.Errorf("the command name %q is empty or is used twice", g.Kind)
		}
		kinds[g.Kind] = true
		if err := g.checkRoutes(); err != nil {
			return fmt.Errorf("command %s: %w", g.Kind, err)
		}
	}
	return nil
}

func (g Group) checkRoutes() error {
	taken := map[string]bool{}
	for _, route := range g.Routes {
		names := route.names(g.Kind)
		if len(names) == 0 {
			return errors.New("a route has neither a Command nor an Action")
		}
		if route.Run == nil {
			return fmt.Errorf("route %q has no handler", names[0])
		}
		for _, name := range names {
			if taken[name] {
				return fmt.Errorf("two routes are named %q", name)
			}
			taken[name] = true
		}
	}
	return nil
}
