package table

import (
	"errors"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"liarsbot/bot/internal/game"
	"liarsbot/internal/proof"
	"liarsbot/storage"
)

// ID names a server, channel, user, message or game.
type ID = game.ID

// Table is everything about one game, and is exactly what its file holds. Once
// published it is never changed, only replaced.
type Table struct {
	game.Info
	Secret proof.Secret `json:"secret"`
	State  game.State   `json:"state"`

	Kicked      []ID `json:"kicked,omitempty"`     // from this game, or the one that it is a rematch of
	Interaction ID   `json:"interaction,omitzero"` // the last to change it

	Warned   game.Instant `json:"warned,omitzero"`
	Recapped game.Instant `json:"recapped,omitzero"` // in this turn
	PauseMS  int32        `json:"pause_ms,omitzero"` // before the game goes on by itself
	Settled  bool         `json:"settled,omitzero"`

	Serial          int          `json:"serial"` // of the newest event or DM
	Outbox          []game.Event `json:"outbox,omitempty"`
	DMs             []seatDM     `json:"dms,omitempty"` // by seat, from the deal on
	ControlsMessage ID           `json:"controls_message,omitzero"`
	BlockedSince    game.Instant `json:"blocked_since,omitzero"` // the channel refuses our posts

	description *game.Description
}

type seatDM struct {
	Pending int  `json:"pending,omitzero"` // the serial of a hand to send
	Channel ID   `json:"channel,omitzero"`
	Closed  bool `json:"closed,omitzero"`
}

func (t *Table) clone() *Table {
	c := *t
	if t.Series != nil {
		c.Series = new(*t.Series)
		c.Series.Scores = slices.Clone(t.Series.Scores)
	}
	c.Kicked = slices.Clip(t.Kicked)
	c.Players, c.DMs, c.Outbox, c.State = slices.Clone(t.Players), slices.Clone(t.DMs), slices.Clip(t.Outbox), t.State.Clone()
	return &c
}

// timed reports whether a turn's timer is running.
func (t *Table) timed() bool { return t.Terms.Timer() > 0 && t.Dealt() && !t.Over() && t.PauseMS == 0 }

func (t *Table) isOut(seat int) bool {
	return t.Dealt() && t.State.Outcome(seat, t.Ending).Outcome == storage.Lost
}

// playing reports whether a user has a seat and has not been put out of it.
func (t *Table) playing(user ID) bool { return t.IsSeated(user) && !t.isOut(t.SeatOf(user)) }

// holdsSeat reports whether a user is playing, or invited to, in a game that is not over.
func (t *Table) holdsSeat(user ID) bool { return !t.Over() && (t.playing(user) || t.invites(user)) }

func (t *Table) hasScore(user ID) bool {
	return t.Series != nil && t.Series.Find(game.Player{ID: user}) != nil
}

// awaits reports whether a user holds a seat, or is due one in the series' next round.
func (t *Table) awaits(user ID) bool {
	return t.holdsSeat(user) || t.IsOpen() && t.hasScore(user) && !t.Series.Find(game.Player{ID: user}).SitsOut
}

// A loaded is a Table as it is read, before its kind says what its state is.
type loaded struct {
	*Table
	RawState jsontext.Value `json:"state"`
}

// complete reads the state, and guards against a file that parses and yet
// cannot be played on.
func (t *loaded) complete(games []*game.Description, scope, id ID) error {
	if t.Table == nil || t.ID != id || t.Venue.Scope != scope {
		return errors.New("it is filed under another id")
	}
	if t.description = descriptionOf(games, t.Kind); t.description == nil {
		return errors.New("no such kind of game")
	}
	switch {
	case len(t.Players) == 0 && !t.Over(), t.description.Seating == game.Duel && len(t.Players) != 2,
		t.Dealt() && (!t.HasSeat(t.Ending.Seat) || len(t.DMs) != len(t.Players)), !t.Dealt() && t.DMs != nil:
		return errors.New("its seats are wrong")
	case t.Series != nil && (!t.Dealt() || t.Over() != (t.Series.Next != "")):
		return errors.New("its series and its round disagree")
	case !t.Dealt() && t.Ending.HasResult():
		return errors.New("a result without a deal")
	case slices.ContainsFunc(t.Outbox, func(e game.Event) bool {
		inLobby := e.Type == game.Lobby || e.Type == game.Ended || e.Type == game.Recap || e.Type == game.Removed
		return e.Type == game.SeriesEnded && t.Series == nil || !inLobby && (!t.description.Knows(e) || !t.Dealt() || !t.HasSeat(e.Seat))
	}):
		return errors.New("it has news of a move that cannot have been made")
	}
	t.State = t.description.Empty()
	if err := json.Unmarshal(t.RawState, t.State); err != nil {
		return err
	}
	return t.State.Check(t.Info, t.Outbox)
}

func descriptionOf(games []*game.Description, kind game.Kind) *game.Description {
	if i := slices.IndexFunc(games, func(r *game.Description) bool { return r.Kind == kind }); i >= 0 {
		return games[i]
	}
	return nil
}
