package command

import (
	"slices"

	"liarsbot/bot/internal/table"
	"liarsbot/bot/internal/text"
)

// inSeries finds the round that a series has reached, from a button of any earlier one.
func inSeries(run func(*Request, *table.Table) error) Handler {
	return func(r *Request) error {
		for _, t := range slices.Backward(r.Tables.Here(r.Request)) {
			if t.Series != nil && t.Series.ID.String() == r.Arg {
				return run(r, t)
			}
		}
		return table.ErrOver
	}
}

func sitIn(r *Request, t *table.Table) error {
	r.Page.Line("command.sits_in", text.Fields{"Round": t.Series.Round + 1})
	r.Game, r.Turn = t.ID, table.AnyTurn
	_, err := r.Tables.Seat(r.Request, (*table.Tx).SitIn)
	return err
}

func sitOut(r *Request, t *table.Table) error {
	r.Page.Line("command.sits_out", text.Fields{"Round": t.Series.Round + 1})
	r.Game, r.Turn = t.ID, table.AnyTurn
	_, err := r.Tables.Act(r.Request, (*table.Tx).SitOut)
	return err
}
