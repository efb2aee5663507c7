package liarscard

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"math/rand/v2"

	"liarsbot/bot/internal/game"
	"liarsbot/internal/heavy"
	"liarsbot/internal/proof"
	"liarsbot/rules/cards"
	engine "liarsbot/rules/liarscard"
	"liarsbot/rules/liarscard/computer"
)

// openingSeat is the seat that opens the bidding in every round of a private game.
const openingSeat = 1

// privateVariant is the variant of every private game: a single round with the standard deck.
var privateVariant = engine.Variant{Deck: cards.Standard}

// A privateGame is rounds against computers, which one player plays in one private message. It has no table, channel
// or timer, and is saved in the player's own file. The daily, practice and the drill each add their own rules to it.
type privateGame struct {
	// ID is the id of the interaction that started the game.
	ID game.ID `json:"id"`
	// Step counts the controls that the player has used. Each control carries the ID and the Step at which it was
	// shown, which tell the newest controls from older ones.
	Step  int            `json:"step"`
	Level computer.Level `json:"level"`
	// Secret fixes every deal, and how the computers answer each move.
	Secret proof.Secret `json:"secret,omitzero"`
	// Round is the number of the current round, counting from 1.
	Round int `json:"number"`
	// Seat is the player's seat in the current round.
	Seat int `json:"seat"`
	// Game is the current round. It is either over, or waiting for the player. It is saved as "round"
	// because earlier releases saved a daily under that key.
	Game engine.Game `json:"round"`
}

// check returns an error if the game, which has been read from a file, cannot be shown or played on.
func (g *privateGame) check() error {
	if err := checkPrivateRound(g.Game); err != nil {
		return err
	}

	isSeated := g.Seat >= 0 && g.Seat < len(g.Game.Seats)
	waitsForComputer := !g.isRoundOver() && g.Game.Turn != g.Seat
	if !g.Level.Valid() || g.Round < 1 || !isSeated || waitsForComputer {
		return errors.New("a private game has an impossible level, round or seat")
	}
	if g.isRoundOver() && len(g.decisions()) == 0 {
		return errors.New("a private game has a round in which its player never moved")
	}
	return nil
}

// checkPrivateRound returns an error unless a round is one that a private game could have played.
func checkPrivateRound(round engine.Game) error {
	if err := round.Check(); err != nil {
		return err
	}

	seatOfMove := func(move int) int { return (openingSeat + move) % len(round.Seats) }
	wentInTurn := round.Turn == seatOfMove(len(round.Bids))
	for i, claim := range round.Bids {
		wentInTurn = wentInTurn && claim.Seat == seatOfMove(i)
	}

	isPlain := round.Variant == engine.Variant{Deck: cards.Standard, Decks: round.Variant.Decks}
	wasCalled := round.Phase == engine.Over && round.Caller == round.Turn
	if !isPlain || !wentInTurn || (round.Phase != engine.Bidding && !wasCalled) {
		return errors.New("a private game has an impossible round")
	}
	return nil
}

func (g *privateGame) isRoundOver() bool { return g.Game.Phase == engine.Over }

// players lists who sits in each seat. The computers keep their order after the player as the seats change.
func (g *privateGame) players(person game.Player) []game.Player {
	seats := len(g.Game.Seats)
	players := make([]game.Player, seats)
	players[g.Seat] = person
	for number := 1; number < seats; number++ {
		players[(g.Seat+number)%seats] = game.Player{Computer: int32(number)}
	}
	return players
}

func (g *privateGame) coach() computer.Coach {
	return coachFor(g.players(game.Player{}), g.Level)
}

// dealRound deals the next round. The player opens the odd rounds, and moves second in the even
// rounds, so that the computers never finish a round before the player has had a turn.
func (g *privateGame) dealRound(seats int) error {
	g.Round++
	g.Seat = openingSeat
	if g.Round%2 == 0 {
		g.Seat = (openingSeat + 1) % seats
	}

	undealt, err := engine.New(privateVariant, seats)
	if err != nil {
		return err
	}
	deck := proof.Shuffle(cards.Standard.Cards(undealt.Variant.Decks), proof.Seed{Secret: g.Secret, Round: g.Round})
	g.Game, err = undealt.Deal(deck)
	if err != nil {
		return err
	}
	return g.playComputers()
}

// playMove makes the player's bid or call, and lets the computers answer.
func (g *privateGame) playMove(move engine.Bid) error {
	var err error
	g.Game, err = afterMove(g.Game, move)
	if err != nil {
		return err
	}
	return g.playComputers()
}

// playComputers moves for the computers until the player must move or the round is over. Their random choices are
// seeded by the secret, the round and the bids so far, so the same moves always get the same answers.
func (g *privateGame) playComputers() error {
	for !g.isRoundOver() && g.Game.Turn != g.Seat {
		seed := sha256.Sum256(fmt.Append(nil, g.Secret, g.Round, g.Game.Bids))
		random := rand.New(rand.NewChaCha8(seed))

		var move engine.Bid
		heavy.Do(func() { move = g.Level.Move(g.Game.SeatView(g.Game.Turn), random) })

		var err error
		g.Game, err = afterMove(g.Game, move)
		if err != nil {
			return err
		}
	}
	return nil
}

// afterMove returns a round as it is after a bid or a call by the seat whose turn it is.
func afterMove(round engine.Game, move engine.Bid) (engine.Game, error) {
	if isCall(move) {
		return round.Call(round.Turn)
	}
	return round.Bid(round.Turn, move)
}

// decisions lists the moves that the player has made in the current round.
func (g *privateGame) decisions() []computer.Decision {
	return computer.RoundOf(g.Game).Decisions(g.Game.Variant, g.Seat)
}

// grades grades each move that the player has made in the current round.
func (g *privateGame) grades() []gradedMove {
	var graded []gradedMove
	for _, decision := range g.decisions() {
		graded = append(graded, gradeMove(g.coach(), decision))
	}
	return graded
}
