package game

import (
	"errors"
	"fmt"

	"liarsbot/bot/internal/text"
	"liarsbot/internal/proof"
	"liarsbot/storage"
)

// Description tells the rest of the bot what it needs to know about one kind of game.
type Description struct {
	Kind    Kind
	Seating Seating
	// HasStakes is true if the game can be played for a stake, and so needs the commands about debts.
	HasStakes bool
	// HandsGoBothWays is true if every hand is both shown in the channel and sent by DM, whatever its player has
	// pressed. Otherwise a player's later hands come by DM until they ask for a hand, and then in the channel.
	HandsGoBothWays bool
	// Events lists the types of event that only this game has, with the traits of each.
	Events map[EventType]Trait
	// Empty returns a blank State, into which a saved game is decoded.
	Empty func() State
	// EmptyCrowd is Empty for a game whose Terms have Crowd. It is nil if no crowd can play this game.
	EmptyCrowd func() State
	// ProofTerm is a term that this game's proofs have and no other game's do, so that a proof can be told apart.
	ProofTerm string
	// MoreProofTerms lists any other terms that its proofs can have. Posted buttons rely on the order.
	MoreProofTerms []string
	// Rebuild deals a finished game again from its proof, and describes the deal.
	Rebuild func(proof.Proof) (string, error)
	// Night is nil if the game has no game nights.
	Night *NightGames
	// Starters lists the buttons with which the help starts this game.
	Starters []Starter
	// Forget erases a player from any files that the game keeps for itself. It may be nil.
	Forget func(s *storage.Store, scope, user ID) error
}

// A Starter is a button that does what one of a game's commands does with no options.
type Starter struct {
	Label  text.Key
	Action Action
}

// ProofTermNames lists every term that this game's proofs can have.
func (d *Description) ProofTermNames() []string {
	return append([]string{d.ProofTerm}, d.MoreProofTerms...)
}

// Check returns an error if the description lacks something that shared code relies on.
func (d *Description) Check() error {
	switch {
	case d.Empty == nil:
		return errors.New("it has no Empty")
	case d.Rebuild == nil:
		return errors.New("it has no Rebuild")
	case d.ProofTerm == "":
		return errors.New("it has no ProofTerm")
	case d.Seating == Seating{}:
		return errors.New("it has no Seating")
	}
	for event := range d.Events {
		if _, isShared := sharedEvents[event]; isShared {
			return fmt.Errorf("its event %q is one that every game shares", event)
		}
	}
	return nil
}

// Seating is how a game finds its players.
type Seating struct {
	// OnePerChannel allows each channel one game of this kind at a time. Otherwise
	// a channel may have many, and each player may be in one of them.
	OnePerChannel bool
	// OpenLobby lets anyone join until the host deals. Otherwise each seat is held
	// for someone, and the game is dealt when they have all come.
	OpenLobby bool
	// FixedSeats is the number of players that the game must have, so that it ends
	// when any of them goes. It is 0 if the number can vary.
	FixedSeats int
	// Rotating is true if the game has one seat, which anyone may take for a turn. A channel holds one such game.
	Rotating bool
}

var (
	// Hosted is one table in a channel, which anyone may join until its host deals.
	Hosted = Seating{OnePerChannel: true, OpenLobby: true}
	// Duel is a game for two, of which a channel may have many.
	Duel = Seating{FixedSeats: 2}
	// Crowd is a game for a whole channel. It is the seating of any game whose Terms have Crowd.
	Crowd = Seating{Rotating: true}
)
