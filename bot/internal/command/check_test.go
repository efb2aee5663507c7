package command_test

import (
	"slices"
	"strings"
	"testing"

	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/testdata/highcard"
)

// secondGame returns a copy of the worked example that can be listed beside it.
func secondGame() command.Group {
	description := *highcard.Game.Description
	description.Kind = "lowcard"
	description.ProofTerm = "lowcards"
	return command.Group{Description: &description, Routes: slices.Clone(highcard.Game.Routes)}
}

func check(second command.Group) error {
	games := []command.Group{highcard.Game, second}
	if err := command.CheckGames(games); err != nil {
		return err
	}
	return command.CheckRoutes(games)
}

func TestAFaultyListOfGamesIsRefusedWithItsFault(t *testing.T) {
	t.Parallel()
	if err := check(secondGame()); err != nil {
		t.Fatal(err)
	}

	faults := map[string]func(*command.Group){
		"the same ProofTerm": func(g *command.Group) { g.ProofTerm = highcard.Game.ProofTerm },
		"no ProofTerm":       func(g *command.Group) { g.ProofTerm = "" },
		"no Empty":           func(g *command.Group) { g.Empty = nil },
		"no Rebuild":         func(g *command.Group) { g.Rebuild = nil },
		"no Seating":         func(g *command.Group) { g.Seating = game.Seating{} },
		"every game shares":  func(g *command.Group) { g.Events = map[game.EventType]game.Trait{game.Dealt: 0} },
		"used twice":         func(g *command.Group) { g.Kind = highcard.Game.Kind },
		"no handler":         func(g *command.Group) { g.Routes[0].Run = nil },
		"neither a Command":  func(g *command.Group) { g.Routes[0].Command = "" },
		"two routes":         func(g *command.Group) { g.Routes = append(g.Routes, g.Routes[1]) },
	}
	for want, plant := range faults {
		second := secondGame()
		plant(&second)
		if err := check(second); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error that says %q", err, want)
		}
	}
}

func TestAGamesOwnRouteReplacesOnlyTheNameThatItUses(t *testing.T) {
	t.Parallel()
	g := secondGame()
	g.Routes = []command.Route{{Command: "leave", DescriptionKey: "own"}}
	routes := command.NewRoutes([]command.Group{g.WithDefaults([]command.Route{command.Leave})})

	if key := routes["lowcard leave"].DescriptionKey; key != "own" {
		t.Errorf("the subcommand is described by %q", key)
	}
	if routes["lowcard/leave"].Run == nil {
		t.Error("the shared button has lost its route")
	}
}
