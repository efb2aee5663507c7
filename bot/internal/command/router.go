// Package command takes an interaction to its handler, and the answer back.
package command

import (
	"context"
	"errors"
	"log/slog"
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

// Result is how an interaction went.
type Result string

// The results.
const (
	Done    Result = "done"
	Refused Result = "refused"
	Failed  Result = "failed"
)

// Router serves one shard's interactions.
type Router struct {
	Routes    Routes
	Games     []*game.Description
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
		BotDenied: in.BotLacks != 0 && !in.Venue.AnswerOnly, AnswersHidden: in.AnswersHidden,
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
	case !route.IsMove && !rt.Budgets.spend(r.Player.ID):
		return errTooFast
	case route.Run == nil:
		return ErrUnknown
	case !route.permits(r.In):
		return errNotManager
	case !route.AllowsBanned && !route.forManagers && rt.Tables.IsBanned(r.Venue.Scope, r.Player.ID):
		return table.ErrBanned
	case route.Shares && !r.In.UserMaySend:
		return errMayNotShare
	case route.Shares:
		return rt.Budgets.share(r.Player.ID, func() error { return route.Run(r) })
	}
	if err = route.Run(r); route.IsMove && errors.As(err, new(*game.Refusal)) && !rt.Budgets.spend(r.Player.ID) {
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
		isGuest := rt.settleVenue(ctx, in)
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

// settleVenue adds what an interaction does not say: the bot can only answer in a
// server that it is not in, or a private thread that it has not joined. Where it
// is a member and has been denied, no game is played at all.
func (rt *Router) settleVenue(ctx context.Context, in *chat.Interaction) (isGuest bool) {
	isGuest = !in.Venue.DM && (in.UserInstall || in.BotLacks != 0) && !rt.Tables.IsMember(in.Venue.Scope)
	in.Venue.AnswerOnly = isGuest || in.BotLacks == 0 && (in.Venue.AnswerOnly || rt.Sender.IsShutOut(ctx, in))
	return isGuest
}

func (rt *Router) send(ctx context.Context, reply *discord.Reply, r *Request) (err error) {
	var trigger *delivery.Trigger
	switch r.Mode {
	case AsModal:
		err = reply.OpenModal(ctx, r.Modal)
	case Privately:
		err = reply.SendPrivate(ctx, r.Page.Finish())
	case Publicly:
		_, err = reply.SendPublic(ctx, r.Page.Finish(), r.In.ID.String())
	case InPlace:
		err = reply.Update(ctx, r.Page.Finish())
	case AsPost:
		trigger = &delivery.Trigger{Reply: reply}
	case AsMove:
		trigger = &delivery.Trigger{Reply: reply, UsedMessage: r.In.Message}
	}
	if r.Mode != AsModal { // only now, or a game's post could take the first answer
		rt.Sender.Remember(r.In, reply, r.WantsHands)
	}
	if r.Announcement != nil {
		_, unposted := reply.SendPublic(ctx, r.Announcement.Finish(), r.In.ID.String())
		err = errors.Join(err, unposted)
	}
	for _, c := range r.Changes {
		rt.Sender.Deliver(ctx, c, trigger)
	}
	return err
}
