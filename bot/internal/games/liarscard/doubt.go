package liarscard

import (
	"fmt"
	"slices"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/table"
	"liarsbot/bot/internal/text"
	engine "liarsbot/rules/liarscard"
)

// A doubt is one person's revealed doubt of a bid.
type doubt struct {
	Member game.Member `json:"member"`
	Bid    engine.Bid  `json:"bid"`
	// WasRight is true if the bid was false.
	WasRight bool `json:"right,omitzero"`
}

// bidMark is the argument of a Liar! button. It tells which bid the button was posted under, since
// another bid may be made just before someone's doubt arrives. The bids of a round count from 1.
func bidMark(round, bid int) string { return fmt.Sprintf("%d.%d", round, bid) }

// handleCall calls the standing bid a lie. If the button is pressed by anyone but the player to move, it is a doubt.
func handleCall(r *command.Request) error {
	t, err := r.Tables.Find(r.Request)
	isButtonInPlay := err == nil && t.InProgress() && r.In.Kind == chat.Control
	if isButtonInPlay && !slices.Contains(t.State.Status().Waiting, t.SeatOf(r.Player.ID)) {
		return handleDoubt(r)
	}
	return r.Act(command.Move((*state).call))
}

func handleDoubt(r *command.Request) error {
	var doubted engine.Bid
	_, err := r.Tables.Choose(r.Request, func(t *table.Table) (string, error) {
		var err error
		doubted, err = bidToDoubt(r, t)
		return doubted.String(), err
	})
	if err != nil {
		return err
	}
	r.Page.Line("liarscard.doubt.noted", text.Fields{"Bid": bidName(r.Page, doubted)})
	return nil
}

// bidToDoubt returns the bid that the asker's button was posted under, or a refusal if they may not doubt that bid.
func bidToDoubt(r *command.Request, t *table.Table) (engine.Bid, error) {
	round := t.State.(*state).Game
	number := len(round.Bids)
	if r.Turn != t.Turn {
		for number > 0 && r.Arg != bidMark(round.Round, number) {
			number--
		}
	}
	if number == 0 || round.Phase != engine.Bidding {
		return engine.Bid{}, table.ErrStale
	}

	claim := round.Bids[number-1]
	seat := t.SeatOf(r.Player.ID)
	// Whoever has raised a bid had their chance to call it.
	hasRaisedIt := number < len(round.Bids) && round.Bids[number].Seat == seat
	switch {
	case seat == round.Turn || hasRaisedIt:
		return engine.Bid{}, table.ErrStale
	case seat == claim.Seat:
		return engine.Bid{}, game.RefuseWithProgress("liarscard.refusal.own_bid")
	}

	if earlier := t.ChoiceOf(r.Player.ID); earlier != "" && earlier != claim.Bid.String() {
		return engine.Bid{}, game.Refuse("liarscard.refusal.doubted")
	}
	return claim.Bid, nil
}

// scoreDoubts reveals the doubts of a round whose hands have been shown, and adds them to their makers' points.
func (s *state) scoreDoubts(tx game.Tx, showdown engine.Showdown) []doubt {
	choices := tx.RevealChoices()
	points := make([]int, len(tx.Info().Audience))
	copy(points, s.Doubts)

	var doubts []doubt
	held := engine.Count(showdown.Hands...)
	for _, choice := range choices {
		// Only a damaged file could hold a choice that is not one of the round's bids.
		i := slices.IndexFunc(s.Game.Bids, func(c engine.Claim) bool { return c.Bid.String() == choice.Value })
		if i < 0 {
			continue
		}

		bid := s.Game.Bids[i].Bid
		wasRight := held[bid.Category] < bid.Count
		if wasRight {
			points[choice.Member]++
		} else {
			points[choice.Member]--
		}
		doubts = append(doubts, doubt{Member: choice.Member, Bid: bid, WasRight: wasRight})
	}
	s.Doubts = points
	return doubts
}

// DoubtPoints implements game.Doubted.
func (s *state) DoubtPoints() []int { return s.Doubts }
