package command

import (
	"errors"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/table"
)

// These routes take and give up seats, and start and stop games.
var (
	Join  = Route{Command: "join", Action: game.Join, DescriptionKey: "command.join", Run: join}
	Leave = Route{Command: "leave", Action: game.Leave, DescriptionKey: "command.leave", Run: leave}
	Deal  = Route{Command: "deal", Action: game.Deal, DescriptionKey: "command.deal", Run: Act((*table.Tx).Deal)}
	Stop  = Route{Command: "stop", DescriptionKey: "command.stop", Run: Act((*table.Tx).Stop)}
	Kick  = Route{
		Command:        "kick",
		DescriptionKey: "command.kick",
		Options:        []chat.Option{{Name: "player", Type: chat.Member, Required: true}},
		Run:            kick,
	}

	AddComputer    = Route{Action: game.AddComputer, Run: Act((*table.Tx).AddComputer)}
	RemoveComputer = Route{Action: game.RemoveComputer, Run: Act((*table.Tx).RemoveComputer)}
	AskLeave       = Route{Action: game.AskLeave, Run: askLeave}
	Rematch        = Route{Action: game.Rematch, Run: rematch}
)

// Start opens a lobby, and seats the asker and that many computers in it.
func (r *Request) Start(terms game.Terms, state game.State, computers int) error {
	seat := func(tx *table.Tx) error {
		if err := tx.Join(); err != nil {
			return err
		}
		for range computers {
			if err := tx.AddComputer(); err != nil {
				return err
			}
		}
		return nil
	}
	err := r.Open(terms, state, seat)
	if !errors.Is(err, table.ErrBusy) {
		return err
	}
	if others := r.Tables.InChannel(r.Request); len(others) > 0 {
		return table.WithTable(errBusyWithWayThere, r.Tables.Public(others[0]))
	}
	return err
}

// errBusyWithWayThere is table.ErrBusy, with a link to the game that is in the way.
var errBusyWithWayThere = game.RefuseWith(func(p *game.Page) string {
	p.Row(p.BackButton())
	return p.SayForGame("refusal.busy")
})

// Open starts a game whose players setUp seats, and posts it. A button that opens a game stays where it is.
func (r *Request) Open(terms game.Terms, state game.State, setUp func(*table.Tx) error) error {
	err := r.AnswerWithMove(r.Tables.Open(r.Request, terms, state, setUp))
	r.Mode = AsPost
	return err
}

func join(r *Request) error {
	return r.AnswerWithMove(r.Tables.ActAndSeat(r.Request, (*table.Tx).Join))
}

func leave(r *Request) error { return r.Act((*table.Tx).Leave) }

func askLeave(r *Request) error {
	t, err := r.Tables.Find(r.Request)
	if err != nil {
		return err
	}
	r.ConfirmLeaving(t)
	return nil
}

// ConfirmLeaving tells the asker what leaving a game would cost them, and asks whether they mean to.
func (r *Request) ConfirmLeaving(t *table.Table) {
	p := r.Page
	p.Public = r.Tables.Public(t)
	// Other players may move while the asker reads this, and that must not put these buttons out of date.
	p.Turn = table.AnyTurn
	if r.Tables.LeavingIsALoss(r.Request, t) {
		p.Line("command.leave_ranked")
	} else {
		p.Line("command.leave_practice")
	}
	if p.InProgress() {
		p.Add(p.View.Progress(p, r.Player.ID))
	}

	// The second tap of a double tap lands on the bottom row, so that row has the harmless button.
	p.Row(p.Button("command.leave_yes", chat.Danger, game.Leave, ""))
	p.Row(p.Button("command.leave_no", chat.Secondary, game.AskHand, ""))
}

func kick(r *Request) error {
	player := r.In.Options["player"].User
	return r.Act(func(tx *table.Tx) error { return tx.Kick(player.ID) })
}

func rematch(r *Request) error {
	err := r.AnswerWithMove(r.Tables.Rematch(r.Request))
	// The old game's message keeps its buttons, since other players may still want Rematch or Review.
	r.Mode = AsPost
	return err
}
