package liarscard

import (
	"errors"

	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/table"
	"liarsbot/bot/internal/text"
	engine "liarsbot/rules/liarscard"
)

// fixedRefusals holds the player's explanation for each engine error whose wording needs neither the variant nor the
// standing bid.
var fixedRefusals = map[error]*game.Refusal{
	engine.ErrNoSuchDeck:    game.Refuse("liarscard.refusal.no_such_deck", text.Fields{"Most": engine.MaxDecks}),
	engine.ErrTooFewSeats:   game.Refuse("liarscard.refusal.too_few_seats"),
	engine.ErrTooManySeats:  game.Refuse("liarscard.refusal.too_many_seats", text.Fields{"Most": engine.MaxSeats}),
	engine.ErrTooFewDecks:   game.Refuse("liarscard.refusal.too_few_decks"),
	engine.ErrOut:           table.ErrOut,
	engine.ErrBadDiscard:    game.Refuse("liarscard.refusal.bad_discard"),
	engine.ErrWrongPhase:    game.RefuseWithProgress("liarscard.refusal.still_picking"),
	engine.ErrNotYourTurn:   game.RefuseWithProgress("liarscard.refusal.not_your_turn"),
	engine.ErrNothingToPick: game.RefuseWithProgress("liarscard.refusal.nothing_to_pick"),
}

// biddingRefusals holds, for each engine error about an illegal bid or call, a function that tells the player which
// rule the move broke.
var biddingRefusals = map[error]func(*game.Page, engine.Auction) string{
	engine.ErrNothingToCall: func(p *game.Page, _ engine.Auction) string {
		return p.Say("liarscard.refusal.nothing_to_call")
	},
	engine.ErrOpenInLow: func(p *game.Page, _ engine.Auction) string {
		return p.Say("liarscard.refusal.open_in_low")
	},
	engine.ErrNoSuchCategory: func(p *game.Page, auction engine.Auction) string {
		return p.Say("liarscard.refusal.no_such_category", text.Fields{"Top": categoryName(p, auction.Top)})
	},
	engine.ErrCountOutOfRange: func(p *game.Page, auction engine.Auction) string {
		return p.Say("liarscard.refusal.count", text.Fields{"Cards": auction.Cards})
	},
	engine.ErrSkipsCategory: func(p *game.Page, auction engine.Auction) string {
		return p.Say("liarscard.refusal.skips", text.Fields{
			"Category": categoryName(p, auction.Standing.Category),
			"Next":     categoryName(p, auction.Standing.Category+1),
		})
	},
	engine.ErrNotARaise: func(p *game.Page, _ engine.Auction) string {
		return p.Say("liarscard.refusal.not_a_raise")
	},
}

// explainRefusal turns an error from the engine into a refusal that a player can read. A nil error, or an error that
// has no explanation, is returned unchanged.
func (s *state) explainRefusal(err error) error {
	if errors.Is(err, engine.ErrWrongPhase) && s.Game.Phase == engine.Dealing {
		return table.ErrBetweenRounds
	}
	if refusal, ok := fixedRefusals[err]; ok {
		return refusal
	}
	if explain, ok := biddingRefusals[err]; ok {
		auction := s.Game.Public().Auction()
		return game.RefuseWith(func(p *game.Page) string {
			reason := explain(p, auction) + " " + suggestLegalMove(p, auction)
			if auction.Standing.Count == 0 {
				return reason
			}
			return reason + " " + p.Say("liarscard.standing.bid", text.Fields{"Bid": bidName(p, auction.Standing)})
		})
	}
	if errors.Is(err, engine.ErrLives) {
		return game.Refuse("liarscard.refusal.lives", text.Fields{"Most": s.Variant.HandSize()})
	}
	if errors.Is(err, engine.ErrTooFewCards) {
		return refuseTooFewCards(s.Variant)
	}
	return err
}

// refuseTooFewCards tells a player how many seats the variant's decks have enough cards for.
func refuseTooFewCards(variant engine.Variant) *game.Refusal {
	cardsInDecks := variant.Decks * variant.Deck.Size()
	return game.RefuseWith(func(p *game.Page) string {
		return p.Say("liarscard.refusal.too_few_cards", text.Fields{
			"Decks": deckCount(p, variant.Decks),
			"Cards": variant.Draw(),
			"Seats": cardsInDecks / variant.Draw(),
		})
	})
}

// suggestLegalMove names the lowest legal bids for a player whose move was refused. If no raise is left, the player is
// told to call.
func suggestLegalMove(p *game.Page, auction engine.Auction) string {
	standing := auction.Standing
	if standing.Count == 0 {
		return p.Say("liarscard.refusal.try_opening")
	}

	higherCount := engine.Bid{Count: standing.Count + 1, Category: standing.Category}
	higherCategory := engine.Bid{Count: standing.Count, Category: standing.Category + 1}
	var raises []string
	for _, bid := range []engine.Bid{higherCount, higherCategory} {
		if auction.Check(bid) == nil {
			raises = append(raises, bidName(p, bid))
		}
	}

	switch len(raises) {
	case 0:
		return p.Say("liarscard.refusal.try_calling")
	case 1:
		return p.Say("liarscard.refusal.try_raise", text.Fields{"Bid": raises[0]})
	default:
		return p.Say("liarscard.refusal.try_either", text.Fields{"Bid": raises[0], "Other": raises[1]})
	}
}
