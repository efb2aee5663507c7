package command

import (
	"cmp"
	"slices"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/text"
)

// Group is one slash command: its subcommands, and the controls that it posts.
// For one that is not a game, Rules has only the Kind.
type Group struct {
	*game.Description
	Routes      []Route
	ForManagers bool // only for members with Manage Server
}

// Route is a handler, and the subcommand, the control or both that reach it. A
// modal's id is a control's.
type Route struct {
	Command      string
	Action       game.Action
	Run          Handler
	Options      []chat.Option
	IsMove       bool // when it is legal, it costs nothing of the asker's Budget
	AllowsBanned bool // it tells the channel nothing of the asker's, so a ban does not cover it
	Shares       bool // it posts what the asker was shown privately
	Suggest      func(*Request) []chat.Choice
	// DescriptionKey is where the catalogue describes the subcommand and its options. By
	// default that is KIND.command.NAME.
	DescriptionKey text.Key

	forManagers bool
}

// permits is asked on every use, since a server can offer a command to anyone, and a button outlasts a role.
func (route Route) permits(in *chat.Interaction) bool {
	return !route.forManagers || !in.Venue.DM && in.UserMay.Has(chat.ManageServer)
}

// Routes are named "kind command" or "kind/action". Those names are ours, never
// the user's text, so they are fit for logs and metrics.
type Routes map[string]Route

// NewRoutes names the groups' routes.
func NewRoutes(groups []Group) Routes {
	routes := Routes{}
	for _, g := range groups {
		for _, route := range g.Routes {
			if route.forManagers = g.ForManagers; route.Command != "" {
				routes[string(g.Kind)+" "+route.Command] = route
			}
			if route.Action != "" {
				routes[string(g.Kind)+"/"+string(route.Action)] = route
			}
		}
	}
	return routes
}

// SlashCommands describes the groups for Discord.
func SlashCommands(c *text.Catalogue, groups []Group) (all []chat.Command) {
	for _, g := range groups {
		def := chat.Command{Name: string(g.Kind), About: c.Words(text.Key(g.Kind + ".about")), ForManagers: g.ForManagers}
		for _, route := range g.Routes {
			if route.Command == "" {
				continue
			}
			words := cmp.Or(route.DescriptionKey, text.Key(def.Name+".command."+route.Command))
			sub := chat.Command{Name: route.Command, About: c.Words(words + ".about"), Options: slices.Clone(route.Options)}
			for i, o := range sub.Options {
				sub.Options[i].About = c.Words(words + "." + text.Key(o.Name))
				for _, choice := range o.Choices[len(o.Labels):] {
					sub.Options[i].Labels = append(sub.Options[i].Labels, c.Words("command.choice."+text.Key(choice)))
				}
			}
			def.Subcommands = append(def.Subcommands, sub)
		}
		all = append(all, def)
	}
	return all
}
