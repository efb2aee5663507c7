// Package command takes an interaction to its handler, and the answer back.
package command

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"slices"
	"strings"
	"time"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/delivery"
	"liarsbot/bot/internal/discord"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/table"
	"liarsbot/bot/internal/tasks"
	"liarsbot/bot/internal/text"
	"liarsbot/storage"
)

// Group is one slash command: its subcommands, and the controls that it posts.
// For one that is not a game, Rules has only the Kind.
type Group struct {
	*game.Rules
	Routes      []Route
	ForManagers bool // only for members with Manage Server
}

// Route is a handler, and the subcommand, the control or both that reach it. A
// modal's id is a control's.
type Route struct {
	Command string
	Action  game.Action
	Run     Handler
	Options []chat.Option
	Move    bool // when it is legal, it costs nothing of the asker's Budget
	Private bool // it tells the channel nothing of the asker's, so a ban does not cover it
	Shares  bool // it posts what the asker was shown privately
	Suggest func(*Request) []chat.Choice
	// Words is where the catalogue describes the subcommand and its options. By
	// default that is KIND.command.NAME.
	Words text.Key

	forManagers bool
}

// permits is asked on every use, since a server can offer a command to anyone, and a button outlasts a role.
func (route Route) permits(in *chat.Interaction) bool {
	return !route.forManagers || !in.Venue.DM && in.UserMay.Has(chat.ManageServer)
}

// Result is how an interaction went.
type Result string

// The results.
const (
	Done    Result = "done"
	Refused Result = "refused"
	Failed  Result = "failed"
)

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

// Definitions describes the groups for Discord.
func Definitions(c *text.Catalogue, groups []Group) (all []chat.Command) {
	for _, g := range groups {
		def := chat.Command{Name: string(g.Kind), About: c.Words(text.Key(g.Kind + ".about")), ForManagers: g.ForManagers}
		for _, route := range g.Routes {
			if route.Command == "" {
				continue
			}
			words := cmp.Or(route.Words, text.Key(def.Name+".command."+route.Command))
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

// Router serves one shard's interactions.
type Router struct {
	Routes    Routes
	Games     []*game.Rules
	Tables    *table.Manager
	Store     *storage.Store
	Catalogue *text.Catalogue
	Sender    *delivery.Sender
	Budgets   *Budgets
	Log       *slog.Logger
	Hurried   bool // no answer is held
	Observe   func(route string, r Result, took time.Duration)
}

func (rt *Router) route(in *chat.Interaction) (r *Request, name string) {
	r = &Request{In: in, Tables: rt.Tables, Store: rt.Store, Games: rt.Games, Log: rt.Log, catalogue: rt.Catalogue, Request: table.Request{
		ID: in.ID, Venue: in.Venue, Player: Player(in.User), Moderator: in.UserMay.Has(chat.ManageMessages),
		Barred: in.BotLacks != 0 && !in.Venue.AnswerOnly, Hidden: in.Hidden,
	}}
	r.Player.Language = rt.Catalogue.Language(in.Locale)
	kind, _, _ := strings.Cut(in.Command, " ")
	r.Kind, name = game.Kind(kind), in.Command
	if c, ok := game.ParseControl(in.Control); ok {
		r.Kind, r.Game, r.Turn, r.Arg, name = c.Kind, c.Game, c.Turn, c.Arg, string(c.Kind)+"/"+string(c.Action)
	}
	if r.Page = r.pageIn(in.Locale); rt.Routes[name].Run == nil {
		return r, "unknown"
	}
	return r, name
}

// run makes the checks that apply to every route, and then calls its handler.
func (rt *Router) run(r *Request, route Route) (err error) {
	defer func() {
		if p := recover(); p != nil {
			err = tasks.PanicError(p)
		}
	}()
	switch {
	case r.Player.ID == 0:
		return ErrUnknown
	case !route.Move && !rt.Budgets.spend(r.Player.ID):
		return errTooFast
	case route.Run == nil:
		return ErrUnknown
	case !route.permits(r.In):
		return errNotManager
	case !route.Private && !route.forManagers && rt.Tables.IsBanned(r.Venue.Scope, r.Player.ID):
		return table.ErrBanned
	case route.Shares && !r.In.UserMaySend:
		return errMayNotShare
	case route.Shares:
		return rt.Budgets.share(r.Player.ID, func() error { return route.Run(r) })
	}
	if err = route.Run(r); route.Move && errors.As(err, new(*game.Refusal)) && !rt.Budgets.spend(r.Player.ID) {
		return errTooFast
	}
	if errors.Is(err, table.ErrTooManyGames) {
		idle := rt.Tables.Idle(r.Venue.Scope, r.Player.ID)
		rt.Sender.Tasks.Go(func(ctx context.Context) { rt.Sender.Probe(ctx, idle) })
	}
	return err
}

// Handle returns an interaction as answered. This is the one error path: a refusal
// goes to the player, and anything else to the log, with an apology.
func (rt *Router) Handle(in *chat.Interaction) *Request {
	r, name := rt.route(in)
	err := rt.run(r, rt.Routes[name])
	result := Done
	if err != nil {
		if r.Page, r.Mode, r.Announcement = r.pageIn(in.Locale), Privately, nil; !errors.Is(err, table.ErrPartlyDone) {
			r.Changes = nil
		}
		if result = explain(r.Page, in, err); result == Failed {
			rt.Log.Error("an interaction failed", "route", name, "guild", r.Venue.Scope, "error", err)
		}
	}
	rt.Observe(name, result, time.Since(in.Arrived))
	rt.Log.Debug("interaction", "id", in.ID, "route", name, "result", result, "guild", r.Venue.Scope, "channel", r.Venue.Channel)
	return r
}

// Serve answers one interaction, whatever happens.
func (rt *Router) Serve(ctx context.Context, in *chat.Interaction) {
	reply := rt.Sender.Client.Reply(ctx, in)
	if reply == nil {
		rt.Log.Info("an interaction came too late to answer, and is dropped", "id", in.ID, "channel", in.Venue.Channel)
		return
	}
	var err error
	fallback := text.Key("command.failed")
	defer func() {
		if err = errors.Join(err, reply.Close(ctx, chat.Message{Content: rt.Catalogue.In(in.Locale).Say(fallback)})); err != nil {
			rt.Log.Warn("cannot answer an interaction", "channel", in.Venue.Channel, "error", err)
		}
		if in.Venue.AnswerOnly && in.Kind != chat.Typing {
			rt.Sender.CatchUp(ctx, in.Venue, reply)
		}
	}()
	if in.Kind != chat.Typing {
		isGuest := !in.Venue.DM && (in.UserInstall || in.BotLacks != 0) && !rt.Tables.IsMember(in.Venue.Scope)
		in.Venue.AnswerOnly = in.Venue.AnswerOnly && in.BotLacks == 0 || isGuest || rt.Sender.IsShutOut(ctx, in)
		r := rt.Handle(in)
		if isGuest {
			rt.Tables.SetGuest(in.Venue.Scope)
		}
		if !rt.Hurried {
			time.Sleep(r.Hold)
		}
		if err, fallback = rt.send(ctx, reply, r), "command.done"; err != nil {
			fallback = "command.unshown"
		}
	} else if r, name := rt.route(in); rt.Routes[name].Suggest != nil && rt.Routes[name].permits(in) {
		err = reply.Suggest(ctx, rt.Routes[name].Suggest(r))
	}
}

func (rt *Router) send(ctx context.Context, reply *discord.Reply, r *Request) (err error) {
	var trigger *delivery.Trigger
	switch r.Mode {
	case AsModal:
		err = reply.Ask(ctx, r.Modal)
	case Privately:
		err = reply.Private(ctx, r.Page.Done())
	case Publicly:
		_, err = reply.Public(ctx, r.Page.Done(), r.In.ID.String())
	case InPlace:
		err = reply.Update(ctx, r.Page.Done())
	case AsPost:
		trigger = &delivery.Trigger{Reply: reply}
	case AsMove:
		trigger = &delivery.Trigger{Reply: reply, Spent: r.In.Message}
	}
	if r.Mode != AsModal { // only now, or a game's post could take the first answer
		rt.Sender.Remember(r.In, reply, r.WantsHands)
	}
	if r.Announcement != nil {
		_, unposted := reply.Public(ctx, r.Announcement.Done(), r.In.ID.String())
		err = errors.Join(err, unposted)
	}
	for _, c := range r.Changes {
		rt.Sender.Deliver(ctx, c, trigger)
	}
	return err
}
