package table

import (
	"cmp"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/game"
	"liarsbot/storage"
)

// Request is who is asking, and about which game.
type Request struct {
	ID            ID // of the interaction
	Venue         chat.Venue
	Player        game.Player
	Moderator     bool
	BotDenied     bool // the server has the bot, and does not let it post there
	AnswersHidden bool // nobody else would see the answers to this player
	Kind          game.Kind
	Game          ID  // named by a control; 0 for a command, which finds its own
	Turn          int // that the control was drawn for
}

// AnyTurn is the Turn of a request that does not go out of date.
const AnyTurn = -1

// ForTable returns the request as if it came from a game's newest controls.
func (r Request) ForTable(t *Table) Request {
	r.Game, r.Turn = t.ID, t.Turn
	return r
}

// Act changes the game that a request means, unless its control is out of date.
func (m *Manager) Act(r Request, change func(*Tx) error) (Change, error) {
	t, err := m.Find(r)
	if err != nil {
		return Change{}, err
	}
	return m.update(r, t.ID, func(tx *Tx) error {
		switch {
		case !tx.IsOpen():
			return ErrOver
		case r.Game != 0 && r.Turn != AnyTurn && r.Turn != tx.Turn:
			return ErrStale
		case r.ID == tx.Interaction: // delivered again, after a restart
			return ErrStale
		}
		// The name that they have now.
		if seat := tx.SeatOf(r.Player.ID); tx.IsSeated(r.Player.ID) {
			tx.Players[seat] = r.Player
		}
		tx.Interaction = r.ID
		tx.dropTimerIfAnswerOnly()
		return change(tx)
	})
}

// ActAndSeat is Act for a change that may seat the asker.
func (m *Manager) ActAndSeat(r Request, change func(*Tx) error) (Change, error) {
	defer m.lockSeating(r.Venue.Scope)()
	return m.Act(r, change)
}

func (m *Manager) lockSeating(scope ID) (unlock func()) {
	s := m.scope(scope)
	s.seating.Lock()
	return s.seating.Unlock
}

func (m *Manager) update(r Request, id ID, change func(*Tx) error) (c Change, err error) {
	err = ErrOver
	m.with(r.Venue.Scope, id, func(e *entry, old *Table) {
		tx := m.begin(r, old)
		if err = tx.run(change); err != nil {
			err = &TableError{err, m.Public(old)}
		} else {
			c, err = e.commit(tx)
		}
	})
	return c, err
}

// Open starts a game, hosted by the asker. setUp seats the players.
func (m *Manager) Open(r Request, terms game.Terms, state game.State, setUp func(*Tx) error) (Change, error) {
	if err := m.checkTallies(r.Venue.Scope); err != nil {
		return Change{}, err
	}
	defer m.lockSeating(r.Venue.Scope)()
	return m.open(r, terms, state, setUp)
}

func (m *Manager) open(r Request, terms game.Terms, state game.State, setUp func(*Tx) error) (Change, error) {
	settings, err := m.Settings(r.Venue.Scope)
	switch {
	case err != nil:
		return Change{}, err
	case r.BotDenied:
		return Change{}, ErrCannotPost
	case m.entry(r.Venue.Scope, r.ID) != nil:
		return Change{}, ErrSeated // Discord has sent the interaction twice
	}
	tx := m.begin(r, &Table{
		Info:        game.Info{ID: r.ID, Venue: r.Venue, Kind: r.Kind, Terms: terms, Language: cmp.Or(settings.Language, r.Player.Language), Host: r.Player.ID},
		Interaction: r.ID, Secret: m.cfg.Secret(), State: state, description: descriptionOf(m.cfg.Games, r.Kind),
	})
	tx.Opened, tx.Since = game.InstantOf(tx.now), game.InstantOf(tx.now)
	tx.dropTimerIfAnswerOnly()
	if err := tx.admit(); err != nil {
		return Change{}, err
	}
	return m.create(tx, setUp)
}

func (m *Manager) create(tx *Tx, setUp func(*Tx) error) (Change, error) {
	if err := tx.run(setUp); err != nil {
		return Change{}, err
	}
	if err := m.files.Save(tx.Venue.Scope, tx.ID, tx.Table); err != nil {
		_ = m.files.Delete(tx.Venue.Scope, storage.InPlay, tx.ID) // if it stays, the game opens after all at the next start
		return Change{}, err
	}
	m.add(tx.Table, tx.now.Add(firstRetry))
	return tx.changed(), nil
}

// dropTimerIfAnswerOnly drops the timer for good where nobody could be told that it is running out.
func (tx *Tx) dropTimerIfAnswerOnly() {
	if tx.Request.Venue.AnswerOnly {
		tx.Venue.AnswerOnly, tx.Terms.Seconds = true, 0
	}
}
