package community

import (
	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/game"
)

// WithSharedRoutes gives a game the routes that every game has, so that each button which
// shared code posts for it works. A game replaces one by listing its own under the same name.
func WithSharedRoutes(g command.Group) command.Group {
	shared := []command.Route{
		{Action: game.AskHand, Run: command.ShowHand},
		command.AskLeave,
		command.Rematch,
		command.ShowProof,
	}
	if g.Seating.OpenLobby {
		shared = append(shared, command.Join, command.Leave, command.Deal, command.AddComputer, command.RemoveComputer)
		shared = append(shared, command.Recap, command.Kick, command.Stop)
	} else {
		// A seat that is held for someone is taken or declined by the buttons of the invitation.
		shared = append(shared, command.Join.WithoutCommand(), command.Leave.WithoutCommand())
		shared = append(shared, command.Recap, command.Stop)
	}
	if g.HasStakes {
		shared = append(shared, debtsRoute, forgiveRoute)
	}
	shared = append(shared, statsRoute, shareStatsRoute, leaderboardRoute, shareLeaderboardRoute, command.ShowRules)
	return g.WithDefaults(shared)
}
