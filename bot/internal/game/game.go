// Package game is the contract between one game and the rest of the bot.
//
// A game supplies Rules, a State and a View. The State holds its secrets, and
// changes only inside a Tx. Public messages are worded by the View alone, which
// is built by naming what goes in, so they cannot hold a hidden card.
package game

import (
	"math/rand/v2"
	"time"

	"liarsbot/internal/proof"
	"liarsbot/rules/cards"
	"liarsbot/storage"
)

// ID names a server, channel, user, message or game.
type ID = storage.ID

// Kind is which game is played. It is also the game's command and its catalogue.
type Kind = storage.Kind

// Seating is how a game finds its players.
type Seating int

// The seatings.
const (
	Hosted Seating = iota // one table in a channel, which anyone may join until its host deals
	Duel                  // two seats, each held for someone; one game for each player in a channel
)

// Description describes a kind of game.
type Description struct {
	Kind    Kind
	Seating Seating
	Events  map[EventType]Trait // its own
	Empty   func() State        // for a file to be read into
	// Rebuild deals a published game again. Its proofs are those that have ProofTerm.
	Rebuild   func(proof.Proof) (string, error)
	ProofTerm string
	// Forget, unless nil, erases a player from files of the game's own.
	Forget func(s *storage.Store, scope, user ID) error
}

// State is one game, from its lobby on. It is saved as JSON that only it reads.
// The methods that take a Tx are called on a Clone, which is dropped if they fail.
type State interface {
	Clone() State
	// Rematch is an undealt game with the same options.
	Rematch() State
	// CheckSeats refuses a lobby of that many players.
	CheckSeats(n int) error
	Deal(tx Tx) error
	// Advance makes the moves that need no person. It follows every change after the deal.
	Advance(tx Tx) error
	Forfeit(tx Tx, why EventType, seats ...int) error
	// Status and the methods below it, but for Public and Check, need a dealt game.
	Status() Status
	// Outcome is a seat's result. In an open game it is Lost for whoever is out.
	Outcome(seat int, e Ending) storage.Finisher
	// Hand is nil for a seat that holds nothing.
	Hand(seat int) Hand
	Public() View
	// Check reports whether a state from a file can be played on, and its events worded.
	Check(t Info, unsent []Event) error
}

// Forgetter is a State that holds something of a player's own besides their moves.
type Forgetter interface {
	Forget(seat int)
}

// Status is what a game is waiting for.
type Status struct {
	Waiting []int // the seats that must act
	// At WakeAt, unless that is zero, Wake is called on a Clone's Status.
	WakeAt time.Time
	Wake   func(Tx) error
}

// Hand words one seat's cards, for a DM or else a private reply.
type Hand func(p *Page, byDM bool)

// View words what anyone watching may know.
type View interface {
	// Terms lists what sets this game apart.
	Terms(p *Page) []string
	// ShowRules says how this table is played and won, in half a screen.
	ShowRules(p *Page)
	Event(p *Page, e Event)
	// Prompt says whose move it is, and adds the controls, unless the game is Paused.
	Prompt(p *Page)
	// Ending adds the result, if there is one, and one harmless button to the last row.
	Ending(p *Page)
	// Progress says to one user where the game stands.
	Progress(p *Page, user ID) string
	// ProofTerms is what Rebuild needs besides the secret, such as "seats=3".
	ProofTerms() string
}

// Tx is one change to a table. Nobody sees any of it until all of it is saved.
type Tx interface {
	Info() Info
	Public() Public
	Now() time.Time
	// Shuffle orders a deck as the table's proof fixes it for that round, from 1.
	Shuffle(deck cards.Pile, round int) cards.Pile
	// Random is the computers' luck.
	Random() *rand.Rand
	Emit(Event)
	// SendHand sends a seat its cards, if it still holds any when the change is done.
	SendHand(seat int)
	// NextTurn puts every control posted so far out of date, and restarts the timer.
	NextTurn()
	// Pause reports whether the game must wait that long first, from when this turn
	// is shown. If so Advance returns, and is called again then.
	Pause(d time.Duration) bool
	End(Ending)
}

// The pauses that keep a second tap from landing on a new button, and let a reveal be read.
const (
	ThinkingTime = time.Second
	ReadingTime  = 4 * time.Second
)
