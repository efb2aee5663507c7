package table

import (
	"errors"
	"slices"
	"time"

	"liarsbot/internal/proof"
	"liarsbot/rules/liarscard"
	"liarsbot/rules/liarscard/computer"
	"liarsbot/rules/liarsshuffle"
	"liarsbot/storage"
)

// ID names a server, channel, user, message or game.
type ID = storage.ID

// Kind is which game is played.
type Kind = storage.Kind

// The games. Their names are also their slash commands.
const (
	LiarsCard Kind = "liarscard"
	Shuffle   Kind = "shuffle"
)

// rules is what the hall needs from each kind of game.
type rules interface {
	// admit says why a user cannot take a seat, given the server's other open games.
	admit(g *Table, user ID, others []*Table) error
	// deal ends the lobby, on the interaction with that id.
	deal(tx *Tx, id ID) error
	// advance makes every move that needs no person: computers, new rounds, the ending.
	advance(tx *Tx) error
	// withdraw takes people out of a dealt game.
	withdraw(tx *Tx, why EventType, seats ...int) error
	waiting(g *Table) []int
	outcome(g *Table, seat int) storage.Finisher
	// show adds what is public of a dealt game to its view, and its proof if it is over.
	show(g *Table, p *Public)
	// hand is a seat's secret.
	hand(g *Table, seat int) Private
	check(g *Table) error
}

var games = map[Kind]rules{LiarsCard: cardRules{}, Shuffle: shuffleRules{}}

// Options are chosen when a game is opened, and carried to its rematch.
type Options struct {
	Variant  liarscard.Variant `json:"variant,omitzero"`
	Seconds  int               `json:"timer_seconds,omitzero"` // for each turn; 0 is no timer
	Stake    int64             `json:"stake,omitzero"`
	Currency string            `json:"currency,omitempty"`
	Cards    int               `json:"cards,omitzero"` // the length of a Shuffle
	Level    computer.Level    `json:"level,omitempty"`
}

// Timer is the time allowed for a turn, or 0.
func (o Options) Timer() time.Duration { return time.Duration(o.Seconds) * time.Second }

// Player is whoever sits in a seat. One with no ID is a computer, a Decider yet
// to come forward, or someone who asked to be forgotten.
type Player struct {
	ID       ID     `json:"id,omitzero"`
	Name     string `json:"name,omitempty"`
	Handle   string `json:"handle,omitempty"`  // the username, for when Name cannot be drawn
	Computer int    `json:"computer,omitzero"` // which one, from 1
	Invited  bool   `json:"invited,omitzero"`  // the seat is held, and not yet taken
}

type seat struct {
	Player
	Nerve     storage.BluffStats `json:"nerve,omitzero"`
	PendingDM int                `json:"letter,omitzero"` // the serial of a DM that is owed
	DMChannel ID                 `json:"dm_channel,omitzero"`
	DMClosed  bool               `json:"dm_closed,omitzero"`
}

// A game is everything about one table, and is exactly what its file holds.
// Once in a slot it is never changed, only replaced.
type Table struct {
	ID        ID      `json:"id"`
	Guild     ID      `json:"guild"`
	Channel   ID      `json:"channel"`
	Kind      Kind    `json:"kind"`
	Options   Options `json:"options"`
	Host      ID      `json:"host,omitzero"`
	Seats     []seat  `json:"seats"`
	RematchOf ID      `json:"rematch_of,omitzero"`

	Secret  proof.Secret       `json:"secret"`
	DealID  ID                 `json:"deal_id,omitzero"`
	Card    *liarscard.Game    `json:"liarscard,omitempty"`
	Shuffle *liarsshuffle.Game `json:"shuffle,omitempty"`
	Guessed []int64            `json:"guessed,omitempty"` // when each Shuffle card was, in Unix seconds
	Ritual  Ritual             `json:"ritual,omitzero"`

	Turn   int       `json:"turn"` // controls drawn for another turn are out of date
	Opened time.Time `json:"opened"`
	Since  time.Time `json:"since"` // when this turn began, or the game ended
	Warned time.Time `json:"warned,omitzero"`

	Ending  Ending `json:"ending,omitzero"`
	Settled bool   `json:"settled,omitzero"`

	Serial          int       `json:"serial"`           // of the newest event or letter
	Outbox          []Event   `json:"owed,omitempty"`   // what the channel has not been told
	ControlsMessage ID        `json:"live,omitzero"`    // the message that has the controls
	BlockedSince    time.Time `json:"unheard,omitzero"` // since when the channel has refused us
}

// Ending is how a game ended. The zero Ending is a game still open.
type Ending struct {
	How  How `json:"how"`
	Seat int `json:"seat,omitzero"` // who conceded
}

// How is a way for a game to end.
type How string

// The ways. Only Finished and Conceded have a result.
const (
	Finished    How = "finished"
	Conceded    How = "conceded"
	Stopped     How = "stopped"
	Expired     How = "expired"
	Abandoned   How = "abandoned" // nobody but computers is left
	ChannelLost How = "homeless"  // the channel is gone or barred
)

func (g *Table) clone() *Table {
	c := *g
	c.Seats, c.Outbox, c.Guessed = slices.Clone(g.Seats), slices.Clip(g.Outbox), slices.Clip(g.Guessed)
	return &c
}

func (g *Table) rules() rules { return games[g.Kind] }
func (g *Table) dealt() bool  { return g.DealID != 0 }
func (g *Table) over() bool   { return g.Ending.How != "" }

// timed reports whether a turn's timer is running.
func (g *Table) timed() bool { return g.Options.Timer() > 0 && g.dealt() && !g.over() }

// seatOf finds a user's seat, taken or held, or returns -1.
func (g *Table) seatOf(user ID) int {
	return slices.IndexFunc(g.Seats, func(s seat) bool { return s.ID == user })
}

// seats reports whether a user has taken a seat.
func (g *Table) seats(user ID) bool {
	i := g.seatOf(user)
	return i >= 0 && !g.Seats[i].Invited
}

// playing reports whether a user has a seat and has not been put out of it.
func (g *Table) playing(user ID) bool {
	return g.seats(user) && (!g.dealt() || g.rules().outcome(g, g.seatOf(user)).Outcome != storage.Lost)
}

func (g *Table) practice() bool {
	return slices.ContainsFunc(g.Seats, func(s seat) bool { return s.Computer > 0 })
}

// check guards against a file that parses and yet cannot be played on.
func (g *Table) check(guild, id ID) error {
	isSeat := func(i int) bool { return i >= 0 && i < len(g.Seats) }
	switch {
	case g.ID != id || g.Guild != guild:
		return errors.New("it is filed under another id")
	case g.rules() == nil:
		return errors.New("no such kind of game")
	case g.dealt() != (g.Card != nil || g.Shuffle != nil), g.Card != nil && g.Shuffle != nil:
		return errors.New("its deal is missing")
	case len(g.Seats) == 0 && !g.over(), len(g.Seats) > liarscard.MaxSeats, g.dealt() && !isSeat(g.Ending.Seat):
		return errors.New("its seats are wrong")
	case g.practice() && !g.Options.Level.Valid():
		return errors.New("no such level")
	case !g.dealt() && (g.Ending.How == Finished || g.Ending.How == Conceded):
		return errors.New("a result without a deal")
	}
	if err := g.rules().check(g); err != nil {
		return err
	}
	for _, e := range g.Outbox {
		if !e.fits(g) {
			return errors.New("it owes news of a move that cannot have been made")
		}
	}
	return g.Ritual.check()
}
