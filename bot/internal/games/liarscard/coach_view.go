package liarscard

import (
	"slices"
	"strings"

	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/text"
	engine "liarsbot/rules/liarscard"
	"liarsbot/rules/liarscard/computer"
)

var qualitySquares = map[computer.Quality]string{
	computer.Good:     "🟩",
	computer.Doubtful: "🟨",
	computer.Mistake:  "🟥",
}

// A subject is the player whom the coach's sentences are about.
type subject struct {
	// messages is the part of the catalogue that has those sentences.
	messages text.Key
	name     string
}

// theReader is the subject of sentences that say "you".
var theReader = subject{messages: "liarscard.coach.you."}

func anotherPlayer(name string) subject {
	return subject{messages: "liarscard.coach.player.", name: name}
}

func (s subject) say(p *game.Page, key text.Key, fields text.Fields) string {
	fields["Player"] = s.name
	return p.Say(s.messages+key, fields)
}

// describeGrade writes one line about a move: what the player did, what was better, and what the player held.
func describeGrade(p *game.Page, who subject, m gradedMove) string {
	standing := m.View.Auction().Standing
	verb := text.Key("bid")
	if isCall(m.Move) {
		verb = "called"
	}
	made := text.Fields{"Bid": bidName(p, bidAtStake(m.Move, standing)), "Percent": m.Made.Percent(m.View)}
	whatWasDone := who.say(p, verb, made)

	square := qualitySquares[qualityOf(m.cost())]
	return strings.Join([]string{square, whatWasDone, compareWithBest(p, m), describeHolding(p, who, m)}, " ")
}

// bidAtStake returns the bid that a move makes, or the bid that it calls.
func bidAtStake(move, standing engine.Bid) engine.Bid {
	if isCall(move) {
		return standing
	}
	return move
}

func compareWithBest(p *game.Page, m gradedMove) string {
	if m.cost() == 0 {
		return p.Say("liarscard.coach.best")
	}

	fields := text.Fields{"Move": describeAdvice(p, m.View, m.Best.Move), "Percent": m.Best.Percent(m.View)}
	return p.Say("liarscard.coach.better."+text.Key(qualityOf(m.cost())), fields)
}

// describeAdvice names a better move. A bid in a category of which the player holds
// nothing is called a bluff, since the cards that follow it would seem to argue against it.
func describeAdvice(p *game.Page, seatView engine.SeatView, move engine.Bid) string {
	switch {
	case isCall(move):
		return p.Say("liarscard.coach.call_on", text.Fields{"Bid": bidName(p, seatView.Auction().Standing)})
	case engine.Count(seatView.Hand)[move.Category] == 0:
		return p.Say("liarscard.coach.bluff", text.Fields{"Move": bold(bidName(p, move))})
	default:
		return bold(bidName(p, move))
	}
}

// describeHolding says how many cards the player held in the categories of the moves that the grade names.
func describeHolding(p *game.Page, who subject, m gradedMove) string {
	standing := m.View.Auction().Standing
	categories := []engine.Category{bidAtStake(m.Move, standing).Category}
	if m.cost() > 0 {
		categories = append(categories, bidAtStake(m.Best.Move, standing).Category)
	}

	held := engine.Count(m.View.Hand)
	var holdings []string
	for _, category := range slices.Compact(categories) {
		holdings = append(holdings, bidName(p, engine.Bid{Count: held[category], Category: category}))
	}
	return who.say(p, "held", text.Fields{"Cards": p.And(holdings)})
}

// chanceFootnote returns the message that explains the chances in a position, and says whether they are exact.
func chanceFootnote(seatView engine.SeatView, exact bool) text.Key {
	playersIn := 0
	for _, seat := range seatView.Seats {
		if !seat.Out {
			playersIn++
		}
	}

	switch {
	case exact:
		return "liarscard.coach.chances.exact"
	case playersIn <= engine.MinSeats:
		return "liarscard.coach.chances.for_two"
	case seatView.Variant.Match:
		return "liarscard.coach.chances.match"
	default:
		return "liarscard.coach.chances.round"
	}
}
