package liarscard

import (
	"encoding/json"
	"errors"
	"time"

	"liarsbot/bot/internal/game"
	"liarsbot/rules/liarscard/computer"
)

// A playerRecord is all that Liar's Card keeps in a player's own file. No part of it grows without limit.
type playerRecord struct {
	// Attempt is the player's latest attempt at a daily, whether finished or not.
	Attempt *dailyAttempt `json:"try,omitempty"`
	// LastResult is the result of the latest daily that the player finished.
	LastResult dailyResult `json:"last,omitzero"`
	// Dailies sums up the latest dailiesKept dailies that the player finished, oldest first.
	Dailies []dailySummary `json:"dailies,omitempty"`
	// CostlyMoves holds the costliest decisions from the player's dailies that they have yet to get right in a drill.
	CostlyMoves []costlyMove `json:"costly_moves,omitempty"`
	Drill       *drill       `json:"drill,omitempty"`
	Practice    *practice    `json:"practice,omitempty"`
}

// gamePlayedBy returns the private game whose controls have that action, or nil if the player has none.
func (record playerRecord) gamePlayedBy(action game.Action) *privateGame {
	switch {
	case action == actionDaily && record.Attempt != nil:
		return &record.Attempt.privateGame
	case action == actionPractice && record.Practice != nil:
		return &record.Practice.privateGame
	case action == actionDrill && record.Drill != nil:
		return &record.Drill.privateGame
	}
	return nil
}

// Check implements table.PlayerPart.
func (record playerRecord) Check() error {
	var err error
	if record.Attempt != nil {
		err = record.Attempt.check()
	}
	if record.Drill != nil {
		err = errors.Join(err, record.Drill.check())
	}
	if record.Practice != nil {
		err = errors.Join(err, record.Practice.check())
	}
	for _, m := range record.CostlyMoves {
		err = errors.Join(err, m.check())
	}
	for _, daily := range record.Dailies {
		err = errors.Join(err, daily.check())
	}
	return err
}

// UnmarshalJSON implements json.Unmarshaler. It upgrades a record that an earlier release saved.
func (record *playerRecord) UnmarshalJSON(raw []byte) error {
	type withoutMethods playerRecord
	if err := json.Unmarshal(raw, (*withoutMethods)(record)); err != nil {
		return err
	}
	if record.Attempt != nil && record.Attempt.Level == "" {
		record.upgradeDaily()
	}
	return nil
}

// upgradeDaily fills in what an earlier release left out of a daily. That daily had the same deals in every server,
// and its posted buttons carry the day in place of an id. The deals stay, but the computer may answer differently.
func (record *playerRecord) upgradeDaily() {
	attempt := record.Attempt
	attempt.ID = game.ID(attempt.Day.Unix())
	attempt.Level = computer.Hard
	attempt.Secret = dailySecret(attempt.Day.Format(time.DateOnly))
	attempt.Round = len(attempt.Costs)
	attempt.Seat = attempt.Round % dailySeats

	if last := &record.LastResult; !last.Day.IsZero() {
		last.ID = game.ID(last.Day.Unix())
		record.Dailies = []dailySummary{{Day: last.Day, Cost: last.totalCost()}}
	}
}
