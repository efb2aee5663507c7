package series

import (
	"slices"

	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/table"
	"liarsbot/bot/internal/text"
)

// Routes lets players join and leave a series while it runs. A game that offers series lists
// these among its own routes, where they take the place of the shared routes of the same names.
var Routes = []command.Route{
	command.Join.RunBy(join),
	command.Leave.RunBy(leave),
	command.AskLeave.RunBy(askLeave),
	{Action: game.SitIn, Run: inLatestRound(sitIn)},
	{Action: game.SitOut, Run: inLatestRound(sitOut)},
}

func join(r *command.Request) error {
	if t, err := r.Tables.Find(r.Request); err == nil && t.InCompetition() {
		return sitIn(r, t)
	}
	return command.Join.Run(r)
}

func leave(r *command.Request) error {
	if t, err := r.Tables.Find(r.Request); err == nil && t.BetweenRounds() {
		return sitOut(r, t)
	}
	return command.Leave.Run(r)
}

func askLeave(r *command.Request) error {
	t, err := currentRound(r)
	if err != nil {
		return err
	}
	if t.BetweenRounds() {
		return sitOut(r, t)
	}
	r.ConfirmLeaving(t)
	return nil
}

// currentRound returns the game that a button belongs to.
// If that game was an earlier round of a series, it returns the series' latest round instead.
func currentRound(r *command.Request) (*table.Table, error) {
	t, notOpen := r.Tables.Find(r.Request)
	if notOpen == nil {
		return t, nil
	}
	earlier, err := r.Tables.Finished(r.Request)
	if err != nil || !earlier.InCompetition() {
		return nil, notOpen
	}
	return latestRound(r, earlier.Competition.ID.String())
}

// inLatestRound returns a handler for a button whose argument is a series' id, and which works in every round.
func inLatestRound(run func(*command.Request, *table.Table) error) command.Handler {
	return func(r *command.Request) error {
		t, err := latestRound(r, r.Arg)
		if err != nil {
			return err
		}
		return run(r, t)
	}
}

func latestRound(r *command.Request, series string) (*table.Table, error) {
	for _, t := range slices.Backward(r.Tables.InChannel(r.Request)) {
		if t.InCompetition() && t.Competition.ID.String() == series {
			return t, nil
		}
	}
	return nil, table.ErrOver
}

// anyTurnOf returns the request as if it named that round, and could not go out of date within it.
func anyTurnOf(r *command.Request, t *table.Table) table.Request {
	request := r.ForTable(t)
	request.Turn = table.AnyTurn
	return request
}

func sitIn(r *command.Request, t *table.Table) error {
	r.Page.Line("command.sits_in", text.Fields{"Round": t.Competition.Round + 1})
	_, err := r.Tables.ActAndSeat(anyTurnOf(r, t), seatInNextRound)
	return err
}

func seatInNextRound(tx *table.Tx) error {
	player := tx.Request.Player
	r := tx.Record().(record)
	if !tx.HasRoundToCome() {
		return table.ErrDealt
	}
	if r.Expects(player.ID) {
		return table.ErrSeated
	}
	if err := tx.AdmitToNextRound(); err != nil {
		return err
	}

	r = r.with(player)
	if err := tx.State.CheckSeats(len(r.nextPlayers(tx.Table))); err != nil {
		return err
	}
	return tx.SaveRecord(r)
}

func sitOut(r *command.Request, t *table.Table) error {
	r.Page.Line("command.sits_out", text.Fields{"Round": t.Competition.Round + 1})
	_, err := r.Tables.Act(anyTurnOf(r, t), (*table.Tx).SitOut)
	return err
}
