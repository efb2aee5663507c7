// Package game is the contract between one game and the rest of the bot.
//
// A game supplies a Description, a State and a View. The State holds the game's
// secrets, and changes only inside a Tx. Only the View words public messages.
// A View is built by naming each fact that goes into it, so a public message
// cannot hold a hidden card.
package game

import (
	"math/rand/v2"
	"time"

	"liarsbot/rules/cards"
	"liarsbot/storage"
)

// ID identifies a server, channel, user, message or game.
type ID = storage.ID

// Kind says which game is played. It is also the name of the game's command and of its catalogue.
type Kind = storage.Kind

// State is everything that is particular to one game, from its lobby to its
// end. It is saved as JSON that only the game itself reads.
//
// A method that takes a Tx is called on a Clone, which is thrown away if the method fails.
type State interface {
	Clone() State
	// Rematch returns an undealt game with the same options.
	Rematch() State
	// CheckSeats returns a Refusal if the game cannot seat that many players.
	CheckSeats(n int) error
	Deal(tx Tx) error
	// Advance makes the moves that need no person, such as a computer's. It is
	// called after the deal, and after every later change.
	Advance(tx Tx) error
	// Forfeit takes the players in those seats out of the game. The reason is Left, Kicked or TimedOut.
	Forfeit(tx Tx, reason EventType, seats ...int) error

	// Status says what the game is waiting for. It is called only on a dealt game.
	Status() Status
	// Outcome is a seat's result in a dealt game. Before the game ends, it is Lost for a player who is out.
	Outcome(seat int, e Ending) storage.Finisher
	// Hand returns what shows a seat its cards in a dealt game, or nil if the seat holds none.
	Hand(seat int) Hand

	// Public returns what anyone watching may know.
	Public() View
	// Check is called on a state that was read from a file. It returns an error
	// if the game cannot be played on, or if its unsent events cannot be worded.
	Check(t Info, unsent []Event) error
}

// Forgetter is a State that keeps something personal of a player besides their moves, such as words that they typed.
type Forgetter interface {
	// Forget erases what is personal to the player in that seat.
	Forget(seat int)
}

// Status is what a game is waiting for.
type Status struct {
	// Waiting lists the seats that must act.
	Waiting []int
	// WakeAt is when the game wants Wake to be called, or zero for never.
	WakeAt time.Time
	// Wake does whatever the game planned for WakeAt. It must move WakeAt on, or it is called again at once.
	Wake func(Tx) error
}

// Hand writes one seat's cards on a page, which is either a DM or a private answer in the channel.
type Hand func(p *Page, byDM bool)

// View words what anyone watching a game may know.
type View interface {
	// Terms lists the options that this game was opened with, each as a short phrase.
	Terms(p *Page) []string
	// ShowRules says how this table is played and won, in half a phone's screen.
	ShowRules(p *Page)
	// Event words one event.
	Event(p *Page, e Event)
	// Prompt says whose move it is, and adds the buttons for that move unless the game is Paused.
	Prompt(p *Page)
	// Ending adds the result, if there is one. It may add one harmless button to the last row.
	Ending(p *Page)
	// Progress tells one user how far the game has got, and who must act.
	Progress(p *Page, user ID) string
	// ProofTerms returns what Description.Rebuild needs besides the secret, such as "seats=3".
	ProofTerms() string
}

// LobbyView is a View that has something of its own to add to a lobby, such as a menu of formats.
type LobbyView interface {
	ShowLobby(p *Page)
}

// VerdictView is a View that can say again how its latest reveal went.
type VerdictView interface {
	// RepeatVerdict adds that verdict in one line. It adds nothing if play has moved on since.
	RepeatVerdict(p *Page)
}

// Tx is one change to a game. Nobody sees any of the change until all of it is saved.
type Tx interface {
	Info() Info
	Public() Public
	Now() time.Time
	// Shuffle puts a deck into the order that the game's proof fixes for that round. Rounds count from 1.
	Shuffle(deck cards.Pile, round int) cards.Pile
	// Random returns the source of the computer players' random choices.
	Random() *rand.Rand
	// Emit queues an event for the channel.
	Emit(Event)
	// SendHand queues a seat's cards for its player. Nothing is sent if the seat holds none once the change is done.
	SendHand(seat int)
	// NextTurn puts every button posted so far out of date, and restarts the turn's timer.
	NextTurn()
	// Pause asks the game to stand still for d, counted from when the current turn
	// is shown. If it returns true, State.Advance must return. Advance is called
	// again once the time has passed, and Pause then returns false.
	Pause(d time.Duration) bool
	// RevealChoices makes public the choices that people have made since the last reveal, oldest first.
	RevealChoices() []Choice
	// DropChoices discards those choices unseen.
	DropChoices()
	// VacateSeat opens the seat of a crowd's game to the next person.
	VacateSeat()
	End(Ending)
}

const (
	// ThinkingTime is the pause before a computer moves. Without it, the second
	// tap of a double tap could land on a button of the next message.
	ThinkingTime = time.Second
	// ReadingTime is the pause after a reveal, which lets the players read it.
	ReadingTime = 4 * time.Second
)
