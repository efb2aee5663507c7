package table

import (
	"errors"
	"slices"

	"liarsbot/bot/internal/game"
)

// An Organizer runs every competition of one kind, and keeps their records.
type Organizer interface {
	Kind() game.CompetitionKind
	// Begin returns the empty record of a new competition, or nil if a game with these terms begins none.
	Begin(terms game.Terms) Record
	// Load reads the record of a game's competition, and brings it up to date with that game and any before it.
	Load(t *Table, rounds Rounds) (Record, error)
	// Save writes the record of a game's competition.
	Save(t *Table, record Record) error
	// Forget erases a user from all of a scope's saved records.
	Forget(scope, user ID) error
	// Sweep deletes those of a scope's records whose games are no longer kept.
	Sweep(scope ID, rounds Rounds) error
}

// A Record is the state of one competition. Like a Table, it is never changed, only replaced by a changed copy.
//
// A record is not saved after every move. Whatever it has heard from a game it can hear
// again after a restart, so it is saved only when it changes by itself, and before a new round is dealt.
type Record interface {
	game.Scoreboard
	// Hear returns the record brought up to date with a round. Hearing the same thing twice changes nothing.
	Hear(t *Table) Record
	// Names reports whether a user has entered the competition.
	Names(user ID) bool
	// Mentions reports whether the record holds anything about a user, who may only have watched.
	Mentions(user ID) bool
	// Players lists everyone who has been dealt a round.
	Players() []game.Player
	// Expects reports whether a user is due a seat in the next round.
	Expects(user ID) bool
	// Without returns the record with a user erased from it.
	Without(user ID) Record
	// HasRoundAfter reports whether another round is planned after this one.
	HasRoundAfter(t *Table) bool
	// Continue is called when the pause after a round is over. It must call Tx.DealNextRound or Tx.EndCompetition.
	Continue(tx *Tx) error
}

// Record returns the record of the game's competition. It is nil for a single game, for a
// game that has been read from the folder of finished games, and once the next round has been dealt.
func (t *Table) Record() Record { return t.record }

// isInRecord reports whether a user has entered the game's competition.
func (t *Table) isInRecord(user ID) bool { return t.record != nil && t.record.Names(user) }

// isExpectedBack reports whether a user is due a seat in the next round of the game's competition.
func (t *Table) isExpectedBack(user ID) bool {
	return t.IsOpen() && t.record != nil && t.record.Expects(user)
}

// HasRoundToCome reports whether the game's competition will go on after this round.
func (t *Table) HasRoundToCome() bool {
	return t.record != nil && !t.Competition.Void && t.record.HasRoundAfter(t)
}

// organizer returns the organizer of a kind of competition, or nil if there is no such kind.
func (m *Manager) organizer(kind game.CompetitionKind) Organizer {
	for _, organizer := range m.cfg.Organizers {
		if organizer.Kind() == kind {
			return organizer
		}
	}
	return nil
}

// beginCompetition makes a game that is being dealt the first round of a competition, if its terms ask for one.
func (tx *Tx) beginCompetition() {
	if tx.InCompetition() {
		return
	}
	for _, organizer := range tx.manager.cfg.Organizers {
		if record := organizer.Begin(tx.Terms); record != nil {
			tx.Competition = game.Competition{Kind: organizer.Kind(), ID: tx.ID, Round: 1}
			tx.record = record
			return
		}
	}
}

// tellCompetition lets the game's competition hear of a change and, if the game has just ended, decides what follows.
func (tx *Tx) tellCompetition() {
	if tx.record == nil {
		return
	}
	tx.record = tx.record.Hear(tx.Table)

	hasJustEnded := tx.Over() && tx.Competition.Next == ""
	if !hasJustEnded {
		return
	}
	tx.Competition.Next = game.NoNext
	if tx.Ending.HasResult() && tx.HasRoundToCome() {
		tx.Competition.Next = game.NextIsDue
	}
}

// SaveRecord replaces the record of the game's competition. Unlike the rest of a
// change it is saved at once, so the caller must make all of its checks first.
func (tx *Tx) SaveRecord(record Record) error {
	tx.record = record
	tx.savedRecord = true
	if err := tx.manager.saveRecord(tx.Table); err != nil {
		return err
	}
	// The record's own file now holds everything that an upgraded game had brought with it.
	tx.FormerRecord = nil
	return nil
}

func (m *Manager) saveRecord(t *Table) error {
	return m.organizer(t.Competition.Kind).Save(t, t.record)
}

// restoreRecord follows a change that failed after it had saved a record. The asker
// is about to hear that nothing was changed, so the old record is written back.
func (m *Manager) restoreRecord(old *Table) {
	if err := m.saveRecord(old); err != nil {
		m.cfg.Log.Error("cannot undo a change to a competition", "game", old.ID, "error", err)
	}
}

// depart records that a user wants no seat in the competition's later rounds, or has lost the right to one.
func (tx *Tx) depart(user ID) {
	hasLaterRounds := tx.isInRecord(user) || tx.IsFixture()
	if hasLaterRounds && !slices.Contains(tx.Departed, user) {
		tx.Departed = append(tx.Departed, user)
	}
}

// AdmitToNextRound returns a refusal if the asker may not have a seat in the competition's
// next round. Otherwise it forgets any earlier departure of theirs. The caller holds the seating lock.
func (tx *Tx) AdmitToNextRound() error {
	if err := tx.admitAsker(); err != nil {
		return err
	}
	tx.Departed = without(tx.Departed, tx.asker())
	return nil
}

// SitOut gives up the asker's seat from the competition's next round on, at no cost.
func (tx *Tx) SitOut() error {
	if !tx.isInRecord(tx.asker()) {
		return ErrNotSeated
	}
	if !tx.HasRoundToCome() {
		return ErrLastRound
	}
	tx.depart(tx.asker())
	return nil
}

// EndCompetition ends a competition between two of its rounds.
func (tx *Tx) EndCompetition() {
	tx.Competition.Next = game.NoNext
	tx.Emit(game.Event{Type: game.CompetitionEnded})
}

// loadRecord gives a game that has just been read from its file the record of its competition.
func (m *Manager) loadRecord(t *Table) error {
	if !t.InCompetition() || t.Competition.Next == game.NextIsDealt {
		return nil
	}
	var err error
	t.record, err = m.organizer(t.Competition.Kind).Load(t, Rounds{m})
	return err
}

// checkCompetition returns an error if what a game's file says of its competition cannot be true.
func (m *Manager) checkCompetition(t *Table) error {
	c := t.Competition
	switch {
	case c == game.Competition{}:
		return nil
	case m.organizer(c.Kind) == nil:
		return errors.New("no such kind of competition")
	case c.Round < 1 || roundID(c.ID, c.Round) != t.ID:
		return errors.New("it is not the round that it claims to be")
	case !t.Dealt() || t.Over() != (c.Next != ""):
		return errors.New("its competition and its round disagree")
	}
	return nil
}
