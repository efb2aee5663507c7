package table

import (
	"slices"
	"time"

	"liarsbot/bot/internal/game"
)

const (
	// lobbyLife is how long a lobby that anyone may join waits for its deal, after its last change.
	lobbyLife = 30 * time.Minute
	// invitationLife is how long a game waits for an invited player who has never taken their seat.
	invitationLife = 7 * 24 * time.Hour
	// idleLife is how long a game with no turn timer may stand still before it is closed.
	idleLife = 365 * 24 * time.Hour
)

// An alarm is the next thing that will happen to a game if nobody moves.
type alarm struct {
	// at is when it will happen. It is zero if nothing will.
	at  time.Time
	act func(*Tx) error
	// isTimeOut is true if the alarm puts a player out for being too slow.
	isTimeOut bool
}

// warningTime returns how long before a turn's time runs out the player is warned.
func warningTime(timer time.Duration) time.Duration { return max(timer/5, 20*time.Second) }

// deadline returns when the lobby closes or the turn runs out, or zero if neither will.
func (c *Clock) deadline(t *Table) time.Time {
	timer := t.Terms.Timer()
	switch {
	case t.InLobby() && !t.seating().OpenLobby:
		return c.After(t.Since.Time(), invitationLife)
	case t.InLobby():
		return c.After(t.Since.Time(), lobbyLife)
	case !t.isTimed():
		return time.Time{}
	case t.Warned == 0:
		return c.After(t.Since.Time(), timer)
	}
	// A warning that came late still leaves the player all the time that it promised.
	return c.After(t.Warned.Time(), warningTime(timer))
}

// nextAlarm returns what will happen to a game next if nobody moves, and when.
func (c *Clock) nextAlarm(t *Table) alarm {
	switch {
	case t.InLobby():
		return alarm{at: c.deadline(t), act: endAs(game.Expired)}
	case !t.IsOpen():
		return alarm{}
	case len(t.Outbox) > 0:
		// No time runs until the players have been shown the turn.
		return alarm{}
	case t.BetweenRounds():
		return alarm{at: c.After(t.Since.Time(), betweenRounds), act: (*Tx).continueCompetition}
	case t.isPaused():
		pause := time.Duration(t.PauseMS) * time.Millisecond
		return alarm{at: t.Since.Time().Add(pause), act: (*Tx).endPause}
	}

	limit := c.lapseAlarm(t)
	if t.isTimed() {
		limit = c.turnAlarm(t)
	}
	wakeAt := t.State.Status().WakeAt
	if wakeAt.IsZero() || limit.at.Before(wakeAt) {
		return limit
	}
	return alarm{at: wakeAt, act: (*Tx).wakeGame}
}

// turnAlarm returns the warning that a turn's time is running out or, after the warning, the time-out.
func (c *Clock) turnAlarm(t *Table) alarm {
	// If the bot has been down since the warning, the player is warned again.
	if t.Warned != 0 && !c.hadOutageSince(t.Warned.Time()) {
		return alarm{at: c.deadline(t), act: (*Tx).timeOut, isTimeOut: true}
	}
	timer := t.Terms.Timer()
	return alarm{at: c.After(t.Since.Time(), timer-warningTime(timer)), act: (*Tx).warn}
}

// lapseAlarm returns the closing of a game that has no turn timer.
func (c *Clock) lapseAlarm(t *Table) alarm {
	since := t.Since.Time()
	if since.Before(c.began) {
		since = c.began
	}
	life := idleLife
	if slices.ContainsFunc(t.Players, isInvited) && !t.seating().Rotating {
		life = invitationLife
	}
	return alarm{at: c.After(since, life), act: endAs(game.Lapsed)}
}

func (tx *Tx) endPause() error {
	tx.pauseIsOver = true
	return nil
}

func (tx *Tx) wakeGame() error { return tx.State.Status().Wake(tx) }

func (tx *Tx) warn() error {
	tx.Warned = game.InstantOf(tx.now)
	timeLeft := warningTime(tx.Terms.Timer())
	tx.Emit(game.Event{Type: game.Warning, Number: int(timeLeft.Seconds())})
	return nil
}

func (tx *Tx) timeOut() error {
	return tx.State.Forfeit(tx, game.TimedOut, tx.State.Status().Waiting...)
}

// Rewind restarts every timer that seems to have begun in the future, which
// happens when the machine's clock was fast and has been put right.
func (m *Manager) Rewind() {
	now := m.cfg.Now().UTC()
	beganInFuture := func(t *Table) bool { return t.Since.Time().After(now) || t.Warned.Time().After(now) }
	for _, scope := range m.scopeIDs() {
		m.restartTimers(scope, beganInFuture)
	}
}

func (m *Manager) restartTimers(scope ID, test func(*Table) bool) {
	now := m.cfg.Now().UTC()
	for _, t := range m.matching(scope, test) {
		m.withGame(scope, t.ID, func(e *entry, _ *Table) {
			e.retryAt = game.InstantOf(now)
			e.flushAt = 0
			e.saveLazily(func(t *Table) {
				t.restartTurnTimer(now)
				t.Recapped = 0
			})
		})
	}
}
