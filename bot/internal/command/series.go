package command

import (
	"slices"

	"liarsbot/bot/internal/table"
	"liarsbot/bot/internal/text"
)

// inSeries takes a button of any round to the one that its series has reached.
func inSeries(run func(*Request, *table.Table) error) Handler {
	return func(r *Request) error {
		t, err := latestRound(r, r.Arg)
		if err != nil {
			return err
		}
		return run(r, t)
	}
}

// currentRound is Find, but takes a control of a round that is over to its series' latest.
func currentRound(r *Request) (*table.Table, error) {
	t, err := r.Tables.Find(r.Request)
	if err == nil {
		return t, nil
	}
	if old, unkept := r.Tables.Finished(r.Request); unkept == nil && old.Series != nil {
		return latestRound(r, old.Series.ID.String())
	}
	return nil, err
}

func latestRound(r *Request, series string) (*table.Table, error) {
	for _, t := range slices.Backward(r.Tables.InChannel(r.Request)) {
		if t.Series != nil && t.Series.ID.String() == series {
			return t, nil
		}
	}
	return nil, table.ErrOver
}

func sitIn(r *Request, t *table.Table) error {
	r.Page.Line("command.sits_in", text.Fields{"Round": t.Series.Round + 1})
	r.Game, r.Turn = t.ID, table.AnyTurn
	_, err := r.Tables.ActAndSeat(r.Request, (*table.Tx).SitIn)
	return err
}

func sitOut(r *Request, t *table.Table) error {
	r.Page.Line("command.sits_out", text.Fields{"Round": t.Series.Round + 1})
	r.Game, r.Turn = t.ID, table.AnyTurn
	_, err := r.Tables.Act(r.Request, (*table.Tx).SitOut)
	return err
}
