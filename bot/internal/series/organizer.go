// Package series runs a set number of games at one table, and keeps their score.
//
// Each round is an ordinary game, which knows only the series that it belongs to. The scores
// are a record of their own, in one file for each series. That file may be behind the games,
// so at start-up the record hears again whatever it has missed.
package series

import (
	"encoding/json"
	"errors"
	"fmt"

	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/table"
	"liarsbot/storage"
)

// kind names this kind of competition in games' files. It is also the name of the folder of records.
const kind game.CompetitionKind = "series"

// Organizer keeps the records of every series. It implements table.Organizer.
type Organizer struct{ Store *storage.Store }

func (o Organizer) folder(scope table.ID) storage.Folder[record] {
	return storage.GuildFolder[record](o.Store, scope, string(kind))
}

// Kind implements table.Organizer.
func (Organizer) Kind() game.CompetitionKind { return kind }

// Begin implements table.Organizer.
func (Organizer) Begin(terms game.Terms) table.Record {
	if terms.Rounds == 0 {
		return nil
	}
	return record{}
}

// Load implements table.Organizer. If the series has no file, its record is rebuilt from the rounds that are kept.
func (o Organizer) Load(t *table.Table, rounds table.Rounds) (table.Record, error) {
	scope, series := t.Venue.Scope, t.Competition.ID
	r, err := o.folder(scope).File(series).Read()
	if err != nil {
		return nil, err
	}
	if t.FormerRecord != nil {
		// This round holds the scores of all those before it, so damage to an earlier round must not stop it.
		return r.catchUp(t)
	}

	for round := r.firstUnscored(); round < t.Competition.Round; round++ {
		missed, err := rounds.Find(scope, series, round)
		if err != nil {
			return nil, err
		}
		if missed == nil {
			continue
		}
		r, err = r.catchUp(missed)
		if err != nil {
			return nil, err
		}
	}
	return r.catchUp(t)
}

// firstUnscored returns the first round whose result the record lacks.
func (r record) firstUnscored() int {
	if r.Scored {
		return r.Round + 1
	}
	return max(r.Round, 1)
}

// catchUp hears a round that was read from its file. A round that an earlier
// release saved has the record inside it, and that copy replaces an older one.
func (r record) catchUp(t *table.Table) (record, error) {
	if t.FormerRecord == nil || r.Round >= t.Competition.Round {
		return r.hear(t), nil
	}
	var former record
	if err := json.Unmarshal(t.FormerRecord, &former); err != nil {
		return record{}, fmt.Errorf("the scores in game %s are damaged: %w", t.ID, err)
	}
	return former.hear(t), nil
}

// Save implements table.Organizer.
func (o Organizer) Save(t *table.Table, r table.Record) error {
	return o.folder(t.Venue.Scope).File(t.Competition.ID).Write(r.(record))
}

// Forget implements table.Organizer.
func (o Organizer) Forget(scope, user table.ID) error {
	return o.forEach(scope, func(series table.ID) error {
		return o.folder(scope).File(series).Erase(user, func(r *record) { *r = r.without(user) })
	})
}

// Sweep implements table.Organizer.
func (o Organizer) Sweep(scope table.ID, rounds table.Rounds) error {
	return o.forEach(scope, func(series table.ID) error {
		r, err := o.folder(scope).File(series).Read()
		if err != nil {
			return err
		}
		// A record is saved before each new round, so the newest round is the record's own or the one after.
		for _, round := range []int{r.Round, r.Round + 1} {
			kept, err := rounds.Find(scope, series, round)
			if kept != nil || err != nil {
				return err
			}
		}
		return o.folder(scope).Delete(series)
	})
}

// forEach calls do for each of a scope's saved series. One that fails does not stop the others.
// It first deletes any half-written record. Such a record names players too, but is not among those listed.
func (o Organizer) forEach(scope table.ID, do func(series table.ID) error) error {
	unfinishedErr := o.folder(scope).DeleteUnfinished()
	all, listErr := o.folder(scope).List()
	err := errors.Join(unfinishedErr, listErr)
	for _, series := range all {
		err = errors.Join(err, do(series))
	}
	return err
}
