package bot

import (
	"context"
	"errors"
	"strconv"
	"strings"
	"time"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/discord"
	"liarsbot/bot/internal/legacy/table"
	"liarsbot/bot/internal/legacy/view"
	"liarsbot/storage"
)

// commandGroups lists the slash commands. A new game adds its own here.
var commandGroups = []commandGroup{liarsCard, shuffle, general}

// A scope is one slash command: its subcommands, and the controls it posts.
type commandGroup struct {
	kind     table.Kind
	about    string
	commands []command
	controls map[view.Action]handler
}

type command struct {
	name, about string
	run         handler
	options     []chat.Option
	suggest     func(*request) []string
}

// A handler does what was asked and says how to answer. It sends nothing itself.
type handler func(*request) (answer, error)

// A request is an interaction, with what a handler needs to act on it.
type request struct {
	table.Request
	in     *chat.Interaction
	arg    string // of a control
	tables *table.Manager
	store  *storage.Store
}

// An answer is a message, news of games that changed, or both.
type answer struct {
	message   chat.Message
	replyMode replyMode
	changes   []table.Change
}

type replyMode int

const (
	privately replyMode = iota
	publicly
	inPlace // of the private message whose control was used
	asMove  // the news is the answer, and the control that was used is spent
	asNews  // the news is the answer
)

func private(m chat.Message) (answer, error) { return answer{message: m}, nil }

func moved(c table.Change, err error) (answer, error) {
	return answer{replyMode: asMove, changes: []table.Change{c}}, err
}

// move makes a handler of a move that takes no options.
func move(do func(*table.Manager, table.Request) (table.Change, error)) handler {
	return func(r *request) (answer, error) { return moved(do(r.tables, r.Request)) }
}

func always(m chat.Message) handler { return func(*request) (answer, error) { return private(m) } }

// listing answers with a page of a list, in place of the last one if it was turned to.
func (r *request) listing(show func(page int) chat.Message) (answer, error) {
	page, err := strconv.Atoi(r.arg)
	if err != nil {
		return private(show(0))
	}
	return answer{message: show(page), replyMode: inPlace}, nil
}

// choice is a text option in lower case, or fallback if it was left out.
func (r *request) choice(name, fallback string) string {
	if text := strings.ToLower(strings.TrimSpace(r.in.Options[name].Text)); text != "" {
		return text
	}
	return fallback
}

func player(u chat.User) table.Player {
	return table.Player{ID: u.ID, Name: view.Tidy(u.Name), Handle: u.Handle}
}

func definitions() []chat.Command {
	var all []chat.Command
	for _, sc := range commandGroups {
		def := chat.Command{Name: string(sc.kind), About: sc.about}
		for _, c := range sc.commands {
			def.Subcommands = append(def.Subcommands, chat.Command{Name: c.name, About: c.about, Options: c.options})
		}
		all = append(all, def)
	}
	return all
}

// route finds what an interaction asks for. The command's name is one of ours,
// never the user's text, so it is fit for logs and metrics.
func (s *shard) route(in *chat.Interaction) (*request, command) {
	r := &request{in: in, tables: s.tables, store: s.store, Request: table.Request{
		ID: in.ID, Guild: in.Venue.Scope, Channel: in.Venue.Channel, Player: player(in.User),
		Moderator: in.UserMay.Has(chat.ManageMessages), CannotPost: in.Venue.AnswerOnly,
	}}
	if in.Venue.DM || in.User.ID == 0 {
		return r, command{name: "elsewhere", run: always(view.ServersOnly)}
	}
	control, isControl := view.ParseControl(in.Control)
	for _, sc := range commandGroups {
		r.Kind = sc.kind
		if run := sc.controls[control.Action]; isControl && control.Scope == sc.kind && run != nil {
			r.Game, r.Turn, r.arg = control.Game, control.Turn, control.Arg
			return r, command{name: string(sc.kind) + "/" + string(control.Action), run: run}
		}
		for _, c := range sc.commands {
			if sub, ok := strings.CutPrefix(in.Command, string(sc.kind)+" "); ok && sub == c.name {
				c.name = in.Command
				return r, c
			}
		}
	}
	return r, command{name: "unknown", run: always(view.Unknown)}
}

// serve answers one interaction, whatever happens.
func (s *shard) serve(ctx context.Context, in *chat.Interaction) {
	reply := s.client.Reply(ctx, in)
	r, c := s.route(in)
	var err error
	defer func() {
		if err = errors.Join(err, reply.Close(ctx, view.Done)); err != nil {
			s.Log.Warn("cannot answer an interaction", "route", c.name, "error", err)
		}
	}()
	if in.Kind == chat.Typing {
		var values []string
		if c.suggest != nil {
			values = c.suggest(r)
		}
		err = reply.Suggest(ctx, values)
		return
	}
	a, result := s.handle(ctx, r, c)
	s.metrics.interaction(c.name, result, time.Since(in.Arrived))
	s.Log.Debug("interaction", "route", c.name, "result", result, "guild", in.Venue.Scope, "channel", in.Venue.Channel)
	err = s.send(ctx, reply, in, a)
}

// handle is the one error path: a refusal goes to the player, and anything else
// to the log, with an apology.
func (s *shard) handle(ctx context.Context, r *request, c command) (answer, result) {
	a, err := func() (a answer, err error) {
		defer func() {
			if p := recover(); p != nil {
				err = panicError(p)
			}
		}()
		if a, err = c.run(r); errors.Is(err, table.ErrTooManyGames) && s.closeLost(ctx, r.Request) {
			return c.run(r)
		}
		return a, err
	}()
	switch refusal, refused := errors.AsType[*table.Refusal](err); {
	case err == nil:
		return a, resultDone
	case errors.Is(err, table.ErrCannotPost):
		return answer{message: view.Lacks(r.in.BotLacks)}, resultRefused
	case refused:
		return answer{message: view.Refused(refusal)}, resultRefused
	}
	s.Log.Error("an interaction failed", "route", c.name, "guild", r.Guild, "error", err)
	return answer{message: view.Failed(err)}, resultFailed
}

func (s *shard) send(ctx context.Context, reply *discord.Reply, in *chat.Interaction, a answer) (err error) {
	var cause *trigger
	switch a.replyMode {
	case privately:
		err = reply.Private(ctx, a.message)
	case publicly:
		_, err = reply.Public(ctx, a.message, in.ID.String())
	case inPlace:
		err = reply.Update(ctx, a.message)
	case asNews:
		cause = &trigger{reply: reply}
	case asMove:
		cause = &trigger{reply: reply, message: in.Message}
		if in.Kind == chat.Control && !a.changes[0].Lobby {
			// Clearing the spent controls is the answer, and need not wait its turn.
			err = reply.Update(ctx, chat.Message{})
			cause.cleared = err == nil
		}
	}
	for _, c := range a.changes {
		s.deliver(ctx, c, cause)
	}
	return err
}
