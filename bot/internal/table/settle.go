package table

import "liarsbot/storage"

// Settle counts a game in the tallies, if it is over. A failure is logged, and
// the game stays in play until a later try succeeds.
func (o Outbox) Settle(c Change) {
	o.m.withGame(c.Scope, c.Game, func(e *entry, _ *Table) { _ = e.settle() })
}

// checkTallies returns an error if a scope's tallies cannot be read.
// No game opens then, because its result could not be counted.
func (m *Manager) checkTallies(scope ID) error {
	return m.cfg.Store.View(scope, func(*storage.Standings) {})
}

// EndSeason ends a scope's current season, if that is the season given, and reports
// whether it did. Games that have ended and are not yet counted are counted first.
func (m *Manager) EndSeason(scope ID, season int) (bool, error) {
	for _, t := range m.matching(scope, (*Table).awaitsCounting) {
		var err error
		m.withGame(scope, t.ID, func(e *entry, _ *Table) { err = e.settle() })
		if err != nil {
			return false, err
		}
	}
	settings, err := m.Settings(scope)
	if err != nil {
		return false, err
	}
	ended, err := m.cfg.Store.EndSeasonWithBans(scope, season, settings.Banned)
	return ended, markFailedWrite(err)
}

func (t *Table) awaitsCounting() bool { return t.Over() && !t.Settled }

func (e *entry) settle() error {
	t := e.table.Load()
	if !t.awaitsCounting() {
		return nil
	}
	if t.Ending.HasResult() && t.Ranked() {
		if err := e.cfg.Store.Settle(t.Venue.Scope, t.result()); err != nil {
			e.cfg.Log.Error("a result is waiting to be counted", "game", t.ID, "error", err)
			return err
		}
	}
	// A crash may lose this flag, which is harmless because the tallies refuse to count a game twice.
	e.saveLazily(func(t *Table) { t.Settled = true })
	return nil
}

func (t *Table) result() storage.Result {
	// The tallies keep a currency as plain text, which is wrapped as Words again before it is shown.
	currency, _ := t.Terms.Currency.MarshalText()
	result := storage.Result{Game: t.ID, Kind: t.Kind, Stake: t.Terms.Stake, Currency: string(currency)}
	for seat, p := range t.Players {
		finisher := t.State.Outcome(seat, t.Ending)
		finisher.User = p.ID
		finisher.Name = p.Name
		finisher.Handle = p.Handle
		finisher.Erased = p.ID == 0
		result.Players = append(result.Players, finisher)
	}
	return result
}
