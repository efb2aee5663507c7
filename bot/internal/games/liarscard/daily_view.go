package liarscard

import (
	"fmt"
	"slices"
	"strings"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/text"
	"liarsbot/rules/cards"
	engine "liarsbot/rules/liarscard"
	"liarsbot/rules/liarscard/computer"
)

const dailyScoresShown = 3

// showAttempt writes the current round of a daily puzzle: the player's turn, or else the showdown that ended the round.
func showAttempt(p *game.Page, player game.Player, attempt *dailyAttempt) {
	// The daily puzzle has no table, so the page is given the id, turn and players that a table would supply.
	p.ID = dailyGameID(attempt.Day)
	p.Turn = attempt.Step
	p.Players = make([]game.Player, dailySeats)
	p.Players[attempt.playerSeat()] = player
	p.Players[attempt.computerSeat()] = game.Player{Computer: 1}

	p.Line("liarscard.daily.title", text.Fields{
		"Day":    attempt.Day.Format(time.DateOnly),
		"Round":  attempt.round(),
		"Rounds": dailyRounds,
	})
	if showdown, ok := attempt.Game.Showdown(); ok {
		showDailyShowdown(p, attempt, showdown)
	} else {
		showDailyTurn(p, attempt)
	}
}

// publicView returns the attempt's current round as a table's view, so that the puzzle can reuse a table's messages.
func (a *dailyAttempt) publicView() view {
	return view{options: options{Variant: a.Game.Variant}, game: a.Game.Public()}
}

// showDailyShowdown reveals both hands, and grades each move that the player made in the round.
func showDailyShowdown(p *game.Page, attempt *dailyAttempt, showdown engine.Showdown) {
	showReveal(p, showdown)
	// The picture of the hands is left out, because the picture would push the grades off a phone's screen.
	p.Message.Picture = nil
	attempt.publicView().showVerdict(p, eventDetail{Showdown: &showdown})

	round := computer.RoundOf(attempt.Game)
	outcome := showdownOutcome(round, attempt.playerSeat())
	for _, decision := range round.Decisions(attempt.Game.Variant, attempt.playerSeat()) {
		p.Add(describeGrade(p, outcome, decision, gradeMove(decision)))
	}

	if !attempt.isOver() {
		p.Row(p.Button("liarscard.button.next_round", chat.Primary, actionDaily, dailyNextRound))
	}
}

// showDailyTurn shows the player's cards and the bids so far, and offers the legal moves.
func showDailyTurn(p *game.Page, attempt *dailyAttempt) {
	if attempt.Step == 0 {
		p.Line("liarscard.daily.intro")
	}
	p.Line("liarscard.event.hint", text.Fields{"Legend": categoryLegend(p, cards.Standard)})

	seatView := attempt.Game.SeatView(attempt.playerSeat())
	showCards(p, seatView)
	drawOnce(p.Message.Picture)

	auction := seatView.Auction()
	if len(seatView.Bids) == 0 {
		p.Line("liarscard.daily.open", text.Fields{"Cards": p.Cards(auction.Cards)})
		attempt.publicView().offerBids(p, actionDaily)
		return
	}

	earlierBids := seatView.Bids[:len(seatView.Bids)-1]
	showBids(p, earlierBids)
	p.Line("liarscard.daily.move", text.Fields{
		"Player": p.Name(attempt.computerSeat()),
		"Bid":    bidName(p, auction.Standing),
	})
	callButton := p.Button("liarscard.button.call", chat.Danger, actionDaily, dailyCall)
	attempt.publicView().offerBids(p, actionDaily, callButton)
}

// dailyPictures holds the pictures of the daily's hands by their alt text, which names each card in one language.
// Making the cache fails only for a size below one.
var dailyPictures, _ = lru.New[string, []byte](64)

// drawOnce makes a hand's picture come from the cache, since everyone is dealt the same five hands in a day.
func drawOnce(hand *chat.Picture) {
	draw := hand.Draw
	hand.Draw = func() []byte {
		png, isCached := dailyPictures.Get(hand.Alt)
		if !isCached {
			png = draw()
			dailyPictures.Add(hand.Alt, png)
		}
		return png
	}
}

// describeDailyResult sums up a result in one line, with a coloured square for each round. The line gives away no
// cards or moves, so a player can share the line with people who have yet to play.
func describeDailyResult(p *game.Page, result dailyResult) string {
	var squares strings.Builder
	for _, cost := range result.Costs {
		quality := computer.QualityOf(float64(cost) / pointsPerWin)
		squares.WriteString(qualitySquares[quality])
	}

	return p.Say("liarscard.daily.result", text.Fields{
		"Day":     result.Day.Format(time.DateOnly),
		"Squares": squares.String(),
		"Cost":    result.totalCost(),
		"Streak":  result.Streak,
	})
}

func showDailyResult(p *game.Page, result dailyResult, bestScores []dailyScore, today time.Time) {
	p.Add("")
	p.Add(bold(describeDailyResult(p, result)))
	if len(bestScores) > 0 {
		showBestScores(p, bestScores)
	}

	if result.Day.Before(today) {
		p.Line("liarscard.daily.ready")
	} else {
		p.Line("liarscard.daily.next", text.Fields{"When": text.When(today.Add(oneDay))})
	}
	p.Row(p.Button("table.button.share", chat.Primary, actionShareDaily, ""))
}

func showBestScores(p *game.Page, scores []dailyScore) {
	scores = slices.DeleteFunc(slices.Clone(scores), func(s dailyScore) bool { return p.IsThrownOut(s.Player.ID) })

	// The scorers become the page's players, so that the page can name them and tell apart any who share a name.
	p.Players = nil
	for _, score := range scores {
		p.Players = append(p.Players, score.Player)
	}

	var entries []string
	for i, score := range scores[:min(dailyScoresShown, len(scores))] {
		entries = append(entries, fmt.Sprintf("%s **%d**", p.Name(i), score.Cost))
	}
	p.Line("liarscard.daily.best", text.Fields{"Scores": strings.Join(entries, " · ")})
}
