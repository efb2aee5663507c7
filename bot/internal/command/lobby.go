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
	Join = Route{Command: "join", Action: game.Join, Words: "command.join", Run: func(r *Request) error {
		return r.Moved(r.Tables.Seat(r.Request, (*table.Tx).Join))
	}}
	Leave          = Route{Command: "leave", Action: game.Leave, Words: "command.leave", Run: Act((*table.Tx).Leave)}
	Deal           = Route{Command: "deal", Action: game.Deal, Words: "command.deal", Run: Act((*table.Tx).Deal)}
	AddComputer    = Route{Action: game.AddComputer, Run: Act((*table.Tx).AddComputer)}
	RemoveComputer = Route{Action: game.RemoveComputer, Run: Act((*table.Tx).RemoveComputer)}
	Stop           = Route{Command: "stop", Words: "command.stop", Run: Act((*table.Tx).Stop)}
	Kick           = Route{Command: "kick", Words: "command.kick", Options: []chat.Option{{Name: "player", Type: chat.Member, Required: true}}, Run: kick}
	Recap          = Route{Command: "table", Action: chooseTable, Run: recap}
	Rematch        = Route{Action: game.Rematch, Run: rematch}
	Rules          = Route{Command: "rules", Words: "command.rules", Run: rules}
)

// Start opens a lobby with the asker and that many computers in it.
func (r *Request) Start(terms game.Terms, state game.State, computers int) error {
	return r.Moved(r.Tables.Open(r.Request, terms, state, func(tx *table.Tx) error {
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
	here := r.Tables.Here(r.Request)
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
		r.Request = r.At(here[0])
	}
	return r.Act((*table.Tx).Recap)
}

// rematch leaves its button where it is, since others may sit beside it.
func rematch(r *Request) error {
	err := r.Moved(r.Tables.Rematch(r.Request))
	r.Mode = AsPost
	return err
}

func rules(r *Request) error {
	r.Page.Add(r.Page.Own("rules"))
	return nil
}

// ShowHand privately shows the asker their cards.
func ShowHand(r *Request) error { return r.Tables.ShowHand(r.Request, r.Page) }
