package shuffle

import (
	"slices"
	"time"

	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/text"
	"liarsbot/rules/cards"
	"liarsbot/rules/liarsshuffle"
	"liarsbot/storage"
)

// A Shuffle has two seats, and a player's seat is also their role.
const (
	liar      = int(liarsshuffle.Liar)
	decider   = int(liarsshuffle.Decider)
	seatCount = 2
)

// longWait is how long a player must be kept waiting before they may stop the game without conceding.
const longWait = 7 * 24 * time.Hour

// roleKeys holds the name under which each seat's role is saved in the tallies and found in the catalogue.
var roleKeys = []string{liar: "Liar", decider: "Decider"}

func otherSeat(seat int) int {
	return int(liarsshuffle.Role(seat).Other())
}

// The options of a game are chosen when the game is started. A rematch keeps the same options.
type options struct {
	// Cards is the game's length.
	Cards int `json:"cards"`
	// Level is empty in a game between two people.
	Level level `json:"level,omitempty"`
}

// A state is everything that is saved about one game of Liar's Shuffle, including the hidden deck. It implements
// game.State.
type state struct {
	options
	// Game is nil while the table is still a lobby.
	Game *liarsshuffle.Game `json:"shuffle,omitempty"`
	moveTimes
	rituals
	speech
	// AskedAboutCard is the number of the last card on which the Convince me button was pressed.
	AskedAboutCard int `json:"asked,omitzero"`
	// AskedBy tells apart the people who pressed it on that card.
	AskedBy []askerTag `json:"asked_by,omitempty"`
	// Shuffling is true during a short pause at the start of a rematch. The Draw button will appear where the Rematch
	// button was, so without the pause a double tap would draw a card.
	Shuffling bool `json:"shuffling,omitzero"`
	// Removed is true if the game ended because a moderator removed the player who is shown as having conceded.
	Removed bool `json:"removed,omitzero"`
	// CoinGuesses is how many of the last cards were guessed at random, because the Decider had the game played out.
	CoinGuesses int `json:"coin_guesses,omitzero"`

	// computerDecides is true if the Decider is a computer. The field is not saved, so Deal and Check each set it
	// from the table's players.
	computerDecides bool
}

// refusals holds the explanation that a player is given for each of the engine's errors.
var refusals = map[error]*game.Refusal{
	liarsshuffle.ErrLength:       game.Refuse("shuffle.refusal.length", text.Fields{"Most": liarsshuffle.FullDeck}),
	liarsshuffle.ErrNoSuchColour: game.Refuse("shuffle.refusal.no_such_colour"),
	liarsshuffle.ErrNotTheLiar:   game.RefuseWithProgress("shuffle.refusal.not_the_liar"),
	liarsshuffle.ErrNotDecider:   game.RefuseWithProgress("shuffle.refusal.not_the_decider"),
	liarsshuffle.ErrAlreadyDrawn: game.RefuseWithProgress("shuffle.refusal.already_drawn"),
	liarsshuffle.ErrNotDrawn:     game.RefuseWithProgress("shuffle.refusal.not_drawn"),
}

// Clone returns a shallow copy. That is enough, because a move replaces a slice or a pointer, and never changes what
// the slice or pointer refers to.
func (s *state) Clone() game.State {
	clone := *s
	return &clone
}

func (s *state) Rematch() game.State {
	return &state{options: s.options, rituals: s.ritualsForRematch()}
}

// CheckSeats refuses nothing, because the table already limits a duel to two seats.
func (s *state) CheckSeats(int) error {
	return nil
}

// Forget erases the words that the player in a seat typed. The game is over by now, so Forget also drops both rituals
// and the times of the moves, which are no longer needed.
func (s *state) Forget(seat int) {
	s.rituals = rituals{}
	s.moveTimes = moveTimes{}

	s.Lines = slices.Clone(s.Lines)
	for i, spoken := range s.Lines {
		if spoken.Seat == seat {
			s.Lines[i].Words = game.Words{}
		}
	}
}

func (s *state) Deal(tx game.Tx) error {
	info := tx.Info()
	s.computerDecides = info.Players[decider].IsComputer()
	s.Shuffling = info.RematchOf != 0 && !info.Players[liar].IsComputer()
	// The players of a rematch may have moved today in their last game, so no nudge catches up with them.
	s.scheduleNudge(tx, false)
	tx.Emit(game.Event{Type: game.Dealt})

	deck := tx.Shuffle(cards.Standard.Cards(1), onlyRound)
	return s.applyResult(liarsshuffle.New(deck, s.Cards))
}

// applyResult takes what the engine returned for a move. It keeps the new game if the move was legal, and otherwise
// turns the engine's error into a refusal that the player can read.
func (s *state) applyResult(next liarsshuffle.Game, err error) error {
	if refusal, ok := refusals[err]; ok {
		return refusal
	}
	if err != nil {
		return err
	}
	s.Game = &next
	return nil
}

// finishMove does what follows every draw and guess, and announces the move with the given event.
func (s *state) finishMove(tx game.Tx, e game.Event) {
	tx.NextTurn()
	s.Shuffling = false
	s.resumeRituals(tx)
	tx.Emit(e)
}

func (s *state) cardsGuessed() int {
	return len(s.Game.Right)
}

// currentCard returns the number, counting from 1, of the card that the Liar holds or will draw next.
func (s *state) currentCard() int {
	return s.cardsGuessed() + 1
}

// isCardHeld reports whether the Liar has drawn a card that has not been guessed yet.
func (s *state) isCardHeld() bool {
	return s.Game != nil && s.Game.Drawn
}

// seatToMove returns the seat that the game is waiting for.
func (s *state) seatToMove() int {
	if s.isCardHeld() && !s.awaitsCase() {
		return decider
	}
	return liar
}

func (s *state) Status() game.Status {
	return game.Status{Waiting: []int{s.seatToMove()}, WakeAt: s.nextNudge(), Wake: s.sendDueNudge}
}

// Forfeit ends the game as a loss for the player who leaves. There is no result if no card has been guessed yet, or
// if the other player has kept the leaver waiting for a long time.
func (s *state) Forfeit(tx game.Tx, reason game.EventType, seats ...int) error {
	s.Removed = reason == game.Kicked
	leaver := seats[0]
	waited := tx.Now().Sub(tx.Info().Since.Time())
	wasKeptWaiting := s.seatToMove() != leaver && waited >= longWait

	if s.cardsGuessed() == 0 || wasKeptWaiting {
		tx.End(game.Ending{How: game.Stopped})
	} else {
		tx.End(game.Ending{How: game.Conceded, Seat: leaver})
	}
	return nil
}

func (s *state) Outcome(seat int, ending game.Ending) storage.Finisher {
	finisher := storage.Finisher{Role: roleKeys[seat]}
	if !ending.HasResult() {
		return finisher
	}

	public := s.Game.Public()
	if seat == liar {
		finisher.Nerve.Bluffs, finisher.Nerve.BluffsStood = public.Lies()
	} else {
		finisher.Nerve.Calls, finisher.Nerve.CallsRight = public.Doubts()
	}

	winner, hasWinner := public.Leader()
	if ending.How == game.Conceded {
		winner = liarsshuffle.Role(ending.Seat).Other()
		hasWinner = true
	}
	switch {
	case !hasWinner:
		finisher.Outcome = storage.Drew
	case int(winner) == seat:
		finisher.Outcome = storage.Won
	default:
		finisher.Outcome = storage.Lost
	}
	return finisher
}

func (s *state) Public() game.View {
	v := view{options: s.options, rituals: s.rituals, moveTimes: s.moveTimes, lines: s.Lines}
	if s.Game != nil {
		v.game = s.Game.Public()
		v.awaitsCase = s.awaitsCase()
		v.removed = s.Removed
		v.coinGuesses = s.CoinGuesses
	}
	return v
}
