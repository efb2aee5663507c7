package liarscard

// Refusal is the rule that a move or a variant breaks.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// These refusals say why a variant cannot be dealt.
const (
	ErrNoSuchDeck   Refusal = "no such deck or number of decks"
	ErrLives        Refusal = "lives are for a match, and no more than the cards in a hand"
	ErrTooFewSeats  Refusal = "too few players"
	ErrTooManySeats Refusal = "too many players"
	ErrTooFewDecks  Refusal = "this deck needs more copies"
	ErrTooFewCards  Refusal = "too few cards for the players"
)

// These refusals say why a move cannot be made.
const (
	ErrWrongPhase      Refusal = "not at this point of the game"
	ErrOut             Refusal = "the seat is out of the game"
	ErrNotYourTurn     Refusal = "another seat is to move"
	ErrNothingToCall   Refusal = "no bid stands"
	ErrNoSuchCategory  Refusal = "the deck has no such category"
	ErrCountOutOfRange Refusal = "the count is below one or above the cards on the table"
	ErrOpenInLow       Refusal = "the opening bid is in Low"
	ErrSkipsCategory   Refusal = "the bid skips a category"
	ErrNotARaise       Refusal = "the bid does not raise"
	ErrNothingToPick   Refusal = "the seat has nothing to discard"
	ErrBadDiscard      Refusal = "discard two different cards of the hand"
)
