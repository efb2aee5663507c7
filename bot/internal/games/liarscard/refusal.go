package liarscard

import (
	"errors"
	"slices"

	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/table"
	"liarsbot/bot/internal/text"
	engine "liarsbot/rules/liarscard"
)

var refusals = map[error]*game.Refusal{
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

var badBids = map[error]func(*game.Page, engine.Auction) string{
	engine.ErrNothingToCall: func(p *game.Page, _ engine.Auction) string { return p.Say("liarscard.refusal.nothing_to_call") },
	engine.ErrOpenInLow:     func(p *game.Page, _ engine.Auction) string { return p.Say("liarscard.refusal.open_in_low") },
	engine.ErrNoSuchCategory: func(p *game.Page, a engine.Auction) string {
		return p.Say("liarscard.refusal.no_such_category", text.Fields{"Top": categoryName(p, a.Top)})
	},
	engine.ErrCountOutOfRange: func(p *game.Page, a engine.Auction) string {
		return p.Say("liarscard.refusal.count", text.Fields{"Cards": a.Cards})
	},
	engine.ErrSkipsCategory: func(p *game.Page, a engine.Auction) string {
		return p.Say("liarscard.refusal.skips", text.Fields{"Category": categoryName(p, a.Standing.Category), "Next": categoryName(p, a.Standing.Category+1)})
	},
	engine.ErrNotARaise: func(p *game.Page, a engine.Auction) string {
		return p.Say("liarscard.refusal.not_a_raise", text.Fields{"Bid": bidName(p, a.Standing)})
	},
}

// refusal puts an engine's refusal into a player's words.
func (s *state) refusal(err error) error {
	switch v, g := s.Variant, s.Game; {
	case errors.Is(err, engine.ErrWrongPhase) && g.Phase == engine.Dealing:
		return table.ErrBetweenRounds
	case refusals[err] != nil:
		return refusals[err]
	case badBids[err] != nil:
		return game.RefuseWith(func(p *game.Page) string {
			return badBids[err](p, g.Public().Auction()) + " " + wouldWork(p, g.Public().Auction())
		})
	case errors.Is(err, engine.ErrLives):
		return game.Refuse("liarscard.refusal.lives", text.Fields{"Most": v.HandSize()})
	case errors.Is(err, engine.ErrTooFewCards):
		return game.RefuseWith(func(p *game.Page) string {
			return p.Say("liarscard.refusal.too_few_cards", text.Fields{"Decks": deckCount(p, v.Decks), "Cards": v.Draw(), "Seats": v.Decks * v.Deck.Size() / v.Draw()})
		})
	}
	return err
}

func wouldWork(p *game.Page, a engine.Auction) string {
	n, c := a.Standing.Count, a.Standing.Category
	raises := slices.DeleteFunc([]engine.Bid{{Count: n + 1, Category: c}, {Count: n, Category: c + 1}}, func(b engine.Bid) bool { return a.Check(b) != nil })
	switch {
	case n == 0:
		return p.Say("liarscard.refusal.try_opening")
	case len(raises) == 0:
		return p.Say("liarscard.refusal.try_calling")
	case len(raises) == 1:
		return p.Say("liarscard.refusal.try_raise", text.Fields{"Bid": bidName(p, raises[0])})
	}
	return p.Say("liarscard.refusal.try_either", text.Fields{"Bid": bidName(p, raises[0]), "Other": bidName(p, raises[1])})
}
