package liarscard

import (
	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/text"
	engine "liarsbot/rules/liarscard"
)

// minSeatsForPodium is the smallest match whose places are listed. With two players, naming the winner is enough.
const minSeatsForPodium = 3

// Ending adds the Review button to a game's last message and, if the game has a result, says who won and who owes the
// stake.
func (v view) Ending(p *game.Page) {
	p.AddButton(p.Button("liarscard.button.review", chat.Secondary, actionReview, ""))
	if !p.Ending.HasResult() {
		return
	}

	endedByCall := p.LastEvent.Type == eventCall
	if v.game.Winner == engine.Nobody {
		if endedByCall {
			p.Verdict("liarscard.ending.bidder_gone")
		} else {
			p.Verdict("liarscard.ending.nobody")
		}
		return
	}

	if v.Variant.Match {
		v.showMatchResult(p)
		// A night names its own sharpest eye, of all its games.
		if !p.IsFixture() {
			p.ShowSharpestEye(game.DoubtersOf(p.Audience, v.doubtPoints))
		}
	} else if !endedByCall {
		// The winner of a single round is named here only if no call has named the winner already.
		p.Verdict("liarscard.ending.round", text.Fields{"Player": p.Name(v.game.Winner)})
	}
	v.showDebts(p)
}

func (v view) showMatchResult(p *game.Page) {
	p.Verdict("liarscard.ending.match", text.Fields{"Player": p.Name(v.game.Winner)})
	if len(v.game.Seats) < minSeatsForPodium {
		return
	}

	var placings []game.Placing
	for seat, player := range v.game.Seats {
		// Erasing a player also erases the record of their having been thrown out, so no erased player is placed.
		if p.Players[seat].IsErased() {
			continue
		}
		placings = append(placings, game.Placing{Place: player.Place, User: p.Players[seat].ID, Label: p.Name(seat)})
	}
	p.Add(p.Podium(placings))
}

// showPlace says where a player who has just gone out of a match finished. If the match is over, its ending says so.
func (v view) showPlace(p *game.Page, seat int) {
	player := p.Players[seat]
	if !v.Variant.Match || p.Over() || p.IsThrownOut(player.ID) || player.IsErased() {
		return
	}
	p.Line("liarscard.ending.place", text.Fields{
		"Player": p.Name(seat),
		"Place":  v.game.Seats[seat].Place,
		"Seats":  len(v.game.Seats),
	})
}

// showDebts says which losers owe the stake to the winner. A player whose records were erased has no user id, and
// neither owes nor is owed.
func (v view) showDebts(p *game.Page) {
	winner := v.game.Winner
	hasStake := p.Terms.Stake > 0 && p.Ranked()
	if !hasStake || p.Players[winner].ID == 0 {
		return
	}

	var debtors []string
	for seat, player := range v.game.Seats {
		if player.Out && p.Players[seat].ID != 0 {
			debtors = append(debtors, p.Name(seat))
		}
	}
	if len(debtors) == 0 {
		return
	}

	p.Verdict("liarscard.ending.stake", text.Fields{
		"Count":  len(debtors),
		"Losers": p.And(debtors),
		"Winner": p.Name(winner),
		"Amount": p.Stake(),
	})
}
