package command

import (
	"cmp"
	"slices"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/text"
)

// Group is one slash command, with its subcommands and the buttons, menus and modals that they post.
type Group struct {
	// Description describes the game. If the command is not a game, only its Kind is set.
	*game.Description
	Routes []Route
	// ForManagers keeps the whole command for members who have the Manage Server permission.
	ForManagers bool
}

// WithDefaults returns the group with some more routes. Where the group has
// a subcommand or an action of the same name already, the group's own is kept.
func (g Group) WithDefaults(defaults []Route) Group {
	own := g.Routes
	g.Routes = slices.Clone(own)
	for _, route := range defaults {
		if slices.ContainsFunc(own, func(r Route) bool { return r.Command == route.Command }) {
			route.Command = ""
		}
		if slices.ContainsFunc(own, func(r Route) bool { return r.Action == route.Action }) {
			route.Action = ""
		}
		if route.Command != "" || route.Action != "" {
			g.Routes = append(g.Routes, route)
		}
	}
	return g
}

// Route is a handler, together with the subcommand or the control, or both, by which a player reaches it.
type Route struct {
	// Command is the name of the subcommand, if there is one.
	Command string
	// Action is the action of the button, menu or modal, if there is one.
	Action  game.Action
	Run     Handler
	Options []chat.Option
	// Suggest completes an option while the player types it.
	Suggest func(*Request) []chat.Choice
	// DescriptionKey is where the catalogue describes the subcommand and its options.
	// If it is empty, the key is KIND.command.NAME.
	DescriptionKey text.Key

	// IsMove makes a request free of the asker's Budget, unless the request is refused or opens a game.
	IsMove bool
	// AllowsBanned lets banned users use the route, which must then post nothing of theirs in the channel.
	AllowsBanned bool
	// Shares is true if the route posts in the channel what the asker was shown privately.
	Shares bool

	forManagers bool
}

// RunBy returns the route with another handler.
func (route Route) RunBy(run Handler) Route {
	route.Run = run
	return route
}

// DescribedBy returns the route with another description of its subcommand.
func (route Route) DescribedBy(key text.Key) Route {
	route.DescriptionKey = key
	return route
}

// WithoutCommand returns the route with only its button leading to it.
func (route Route) WithoutCommand() Route {
	route.Command = ""
	return route
}

// names returns the names under which a route of that kind of game is found.
func (route Route) names(kind game.Kind) []string {
	var names []string
	if route.Command != "" {
		names = append(names, string(kind)+" "+route.Command)
	}
	if route.Action != "" {
		names = append(names, controlName(kind, route.Action))
	}
	return names
}

// isPlay reports whether using a route is playing, as opposed to looking something up or managing the server.
func (route Route) isPlay() bool {
	return !route.AllowsBanned && !route.Shares && !route.forManagers
}

// permits reports whether the asker has the permissions that a route needs. Discord's own check is not
// enough, because a server can offer any command to anyone, and a button still works after its user loses a role.
func (route Route) permits(in *chat.Interaction) bool {
	if !route.forManagers {
		return true
	}
	return !in.Venue.DM && in.UserMay.Has(chat.ManageServer)
}

// Routes holds every route under its names, which are "kind command" and "kind/action".
// These names never hold anything that a user typed, so they are safe in logs and metrics.
type Routes map[string]Route

func controlName(kind game.Kind, action game.Action) string {
	return string(kind) + "/" + string(action)
}

// NewRoutes indexes the routes of all the groups by name.
func NewRoutes(groups []Group) Routes {
	routes := Routes{}
	for _, g := range groups {
		for _, route := range g.Routes {
			route.forManagers = g.ForManagers
			for _, name := range route.names(g.Kind) {
				routes[name] = route
			}
		}
	}
	return routes
}

// SlashCommands describes the groups' commands in every language, for registering with Discord.
func SlashCommands(c *text.Catalogue, groups []Group) []chat.Command {
	var commands []chat.Command
	for _, g := range groups {
		command := chat.Command{
			Name:        string(g.Kind),
			About:       c.Words(text.Key(g.Kind + ".about")),
			ForManagers: g.ForManagers,
		}
		for _, route := range g.Routes {
			if route.Command != "" {
				command.Subcommands = append(command.Subcommands, route.subcommand(c, g.Kind))
			}
		}
		commands = append(commands, command)
	}
	return commands
}

func (route Route) subcommand(c *text.Catalogue, kind game.Kind) chat.Command {
	key := cmp.Or(route.DescriptionKey, text.Key(string(kind)+".command."+route.Command))
	options := slices.Clone(route.Options)
	for i := range options {
		option := &options[i]
		option.About = c.Words(key + "." + text.Key(option.Name))
		unlabelled := option.Choices[len(option.Labels):]
		for _, choice := range unlabelled {
			option.Labels = append(option.Labels, c.Words("command.choice."+text.Key(choice)))
		}
	}
	return chat.Command{Name: route.Command, About: c.Words(key + ".about"), Options: options}
}
