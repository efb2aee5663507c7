package command

import (
	"slices"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/table"
)

const chooseTable game.Action = "table"

// The routes that games share.
var (
	Join           = Route{Command: "join", Action: game.Join, DescriptionKey: "command.join", Run: join}
	Leave          = Route{Command: "leave", Action: game.Leave, DescriptionKey: "command.leave", Run: leave}
	Deal           = Route{Command: "deal", Action: game.Deal, DescriptionKey: "command.deal", Run: Act((*table.Tx).Deal)}
	AddComputer    = Route{Action: game.AddComputer, Run: Act((*table.Tx).AddComputer)}
	RemoveComputer = Route{Action: game.RemoveComputer, Run: Act((*table.Tx).RemoveComputer)}
	Stop           = Route{Command: "stop", DescriptionKey: "command.stop", Run: Act((*table.Tx).Stop)}
	Kick           = Route{Command: "kick", DescriptionKey: "command.kick", Options: []chat.Option{{Name: "player", Type: chat.Member, Required: true}}, Run: kick}
	Recap          = Route{Command: "table", Action: chooseTable, Run: recap}
	AskLeave       = Route{Action: game.AskLeave, Run: askLeave}
	SitIn          = Route{Action: game.SitIn, Run: inSeries(sitIn)}
	SitOut         = Route{Action: game.SitOut, Run: inSeries(sitOut)}
	Continue       = Route{Action: game.Continue, AllowsBanned: true, Run: resume}
	Rematch        = Route{Action: game.Rematch, Run: rematch}
	ShowRules      = Route{Command: "rules", Action: game.AskRules, DescriptionKey: "command.rules", AllowsBanned: true, Run: rules}
)

// Start opens a lobby with the asker and that many computers in it.
func (r *Request) Start(terms game.Terms, state game.State, computers int) error {
	return r.AnswerWithMove(r.Tables.Open(r.Request, terms, state, func(tx *table.Tx) error {
		err := tx.Join()
		for i := 0; i < computers && err == nil; i++ {
			err = tx.AddComputer()
		}
		return err
	}))
}

func kick(r *Request) error {
	return r.Act(func(tx *table.Tx) error { return tx.Kick(r.In.Options["player"].User.ID) })
}

// recap shows someone who is in no game here the channel's only one, or asks which.
func recap(r *Request) error {
	here := r.Tables.InChannel(r.Request)
	if len(r.In.Values) == 1 {
		here = slices.DeleteFunc(here, func(t *table.Table) bool { return t.ID.String() != r.In.Values[0] })
		if len(here) == 0 {
			return table.ErrOver
		}
	}
	if _, err := r.Tables.Find(r.Request); len(here) > 1 && err != nil {
		menu := &chat.Menu{ID: r.Page.Control(chooseTable, ""), Placeholder: r.Page.Say("command.which_game"), Picks: 1}
		for _, t := range here[max(0, len(here)-chat.MaxChoices):] {
			p := game.Page{Printer: r.Page.Printer, Public: game.Public{Info: t.Info}}
			menu.Choices = append(menu.Choices, chat.Choice{Label: p.PlainName(0) + " · " + p.PlainName(1), Value: t.ID.String()})
		}
		r.Page.Line("command.several_games")
		r.Page.Message.Rows = []chat.Row{{Menu: menu}}
		return nil
	}
	if len(here) == 1 {
		r.Request = r.ForTable(here[0])
	}
	return r.Act((*table.Tx).Recap)
}

// rematch leaves its button where it is, since others may sit beside it.
func rematch(r *Request) error {
	err := r.AnswerWithMove(r.Tables.Rematch(r.Request))
	r.Mode = AsPost
	return err
}

// rules explains a button's own table, and for the command the whole game.
func rules(r *Request) error {
	t, err := r.Tables.Find(r.Request)
	if err != nil {
		t, err = r.Tables.Finished(r.Request)
	}
	if r.Game == 0 || err != nil {
		r.Page.Add(r.Page.SayForGame("rules"))
		return nil
	}
	r.Page.Public = r.Tables.Public(t)
	if r.Page.View.ShowRules(r.Page); r.Venue.AnswerOnly { // where a friend has no commands
		buttons := []chat.Button{r.Page.GeneralButton("liarsbot.forget.yes", game.AskForget)}
		if t.Dealt() && !t.Over() && t.IsSeated(r.Player.ID) {
			buttons = slices.Insert(buttons, 0, r.Page.Button("table.button.leave", chat.Secondary, game.AskLeave, ""))
		}
		r.Page.Row(buttons...)
	}
	return nil
}

func resume(r *Request) error {
	if r.Changes = r.Tables.Outbox().Unsent(r.Venue); r.Changes != nil {
		r.Mode = AsPost
	}
	r.Page.Line("command.nothing_waits")
	return nil
}

func join(r *Request) error {
	if t, err := r.Tables.Find(r.Request); err == nil && t.Series != nil {
		return sitIn(r, t)
	}
	return r.AnswerWithMove(r.Tables.ActAndSeat(r.Request, (*table.Tx).Join))
}

func leave(r *Request) error {
	if t, err := r.Tables.Find(r.Request); err == nil && t.BetweenRounds() {
		return sitOut(r, t)
	}
	return r.Act((*table.Tx).Leave)
}

// askLeave's button is not where the one that led to it was.
func askLeave(r *Request) error {
	t, err := currentRound(r)
	if err != nil {
		return err
	}
	if t.BetweenRounds() {
		return sitOut(r, t)
	}
	p := r.Page
	p.Public = r.Tables.Public(t)
	if p.Turn = table.AnyTurn; t.Ranked() {
		p.Line("command.leave_ranked")
	} else {
		p.Line("command.leave_practice")
	}
	p.Row(p.Button("command.leave_yes", chat.Danger, game.Leave, ""))
	p.Row(p.Button("command.leave_no", chat.Secondary, game.AskHand, ""))
	return nil
}

// ShowHand privately shows the asker their cards.
func ShowHand(r *Request) error {
	unwilling, err := r.Store.NoDMs(r.Venue.Scope)
	r.WantsHands, r.Page.TakesDMs = true, err == nil && !slices.Contains(unwilling, r.Player.ID)
	return r.Tables.ShowHand(r.Request, r.Page)
}
