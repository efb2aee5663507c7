package liarscard

import (
	"strings"

	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/text"
	engine "liarsbot/rules/liarscard"
)

// These event types are saved with a game's unsent messages, so their values never change.
const (
	// eventDiscardsMade says that every player has discarded, so that the bidding can begin.
	eventDiscardsMade game.EventType = "picked"
	// eventLateDiscard says that a player ran out of time to discard, and that the bot chose the cards.
	eventLateDiscard game.EventType = "picked_late"
	// eventMissedTurn says that a player in a match ran out of time to move, and so lost the round.
	eventMissedTurn game.EventType = "missed"
	eventBid        game.EventType = "bid"
	eventCall       game.EventType = "called"
)

// eventTraits lists every event of Liar's Card, and says how each event is posted. Zero is the ordinary way.
var eventTraits = map[game.EventType]game.Trait{
	eventDiscardsMade: 0,
	eventLateDiscard:  0,
	eventMissedTurn:   0,
	eventBid:          0,
	eventCall:         game.Reveal,
}

// An eventDetail holds the facts needed to announce a bid, a call or a missed turn, because the game may have moved
// on by the time that the announcement is sent.
type eventDetail struct {
	Bid      engine.Bid       `json:"bid,omitzero"`
	Showdown *engine.Showdown `json:"showdown,omitempty"`
	// LoserHadLeft is true if the player who lost the showdown was out of the game before the call was made.
	LoserHadLeft bool `json:"gone,omitzero"`
	// LoserIsOut is true if the player who lost the round is out of the game afterwards, as after their last life.
	LoserIsOut bool    `json:"out,omitzero"`
	IsFirstBid bool    `json:"first,omitzero"`
	Doubts     []doubt `json:"doubts,omitempty"`
}

// Event writes the public announcement of one event.
func (v view) Event(p *game.Page, e game.Event) {
	detail := game.DetailOf[eventDetail](e)

	switch e.Type {
	case game.Dealt:
		v.showDeal(p, e.Number)
	case eventDiscardsMade:
		p.Line("liarscard.event.picked")
	case eventLateDiscard:
		p.Line("liarscard.event.picked_late", text.Fields{"Player": p.Name(e.Seat)})
	case eventBid:
		p.Line("liarscard.event.bid", text.Fields{"Player": p.Name(e.Seat), "Bid": bidName(p, detail.Bid)})
		p.Patter(e, e.Seat, "liarscard.patter")
		if detail.IsFirstBid && !p.IsLaterRound() && len(p.Players) >= seatsToMentionDoubts {
			p.Line("liarscard.doubt.invitation")
		}
	case eventCall:
		showReveal(p, *detail.Showdown)
		v.showVerdict(p, detail)
		showDoubts(p, detail.Doubts)
	case eventMissedTurn:
		v.showMissedTurn(p, e.Seat, detail)
	case game.Left, game.Kicked, game.TimedOut:
		showDeparture(p, e)
		v.showPlace(p, e.Seat)
	case game.Recap:
		v.showRecap(p)
	}
}

func (v view) showDeal(p *game.Page, round int) {
	switch {
	case p.IsHeat() && p.Fixture.Round > 1:
		// The heading that every fixture has is enough.
	case p.IsLaterRound() && p.InCompetition():
		p.ShowFingerprint()
		p.Line("liarscard.event.series_round", text.Fields{
			"Round":  p.Competition.Round,
			"Rounds": p.Terms.Rounds,
			"Dealer": p.Name(dealerSeat),
		})
	case round > 1:
		p.Line("liarscard.event.round", text.Fields{"Round": round})
	default:
		v.showFirstDeal(p)
	}
}

// showFirstDeal announces the deal that opens a game, and reminds the players of what a bid means.
func (v view) showFirstDeal(p *game.Page) {
	variant := v.game.Variant
	if variant.Decks > 1 {
		p.Line("liarscard.event.dealt_from", text.Fields{
			"Dealer": p.Name(dealerSeat),
			"Cards":  v.Variant.Draw(),
			"Decks":  deckCount(p, variant.Decks),
		})
	} else {
		p.Line("liarscard.event.dealt", text.Fields{"Dealer": p.Name(dealerSeat), "Cards": v.Variant.Draw()})
	}
	explainBids(p, variant.Deck)

	// The lobby normally shows the deal's fingerprint, but a rematch against computers may have had no lobby.
	if p.RematchOf != 0 && p.Practice() {
		p.ShowFingerprint()
	}
}

func (v view) showMissedTurn(p *game.Page, seat int, detail eventDetail) {
	fields := text.Fields{"Player": p.Name(seat)}
	switch {
	case detail.LoserIsOut:
		p.Verdict("liarscard.event.missed_last", fields)
		v.showPlace(p, seat)
	case v.Variant.Lives > 0:
		p.Verdict("liarscard.event.missed_life", fields)
	default:
		p.Verdict("liarscard.event.missed", fields)
	}
}

// showDeparture announces that a player has left, been kicked or run out of time, and says what the departure means
// for the standings.
func showDeparture(p *game.Page, e game.Event) {
	announcement := describeDeparture(p, e)
	switch {
	case p.Ranked():
		announcement += " " + p.Say("liarscard.event.is_a_loss")
	case p.Void && !p.Over():
		announcement += " " + p.Say("table.ending.void")
	}
	if e.Type == game.TimedOut && (p.HasRoundToCome || p.IsHeat()) {
		announcement += " " + p.Say("table.series.may_return")
	}
	p.Add(announcement)
}

func describeDeparture(p *game.Page, e game.Event) string {
	player := p.Name(e.Seat)
	switch {
	case e.Type == game.TimedOut:
		return p.Say("liarscard.event.timed_out", text.Fields{"Player": player})
	case e.Type == game.Kicked && e.By == 0:
		return p.Say("liarscard.event.removed", text.Fields{"Player": player})
	case e.Type == game.Kicked:
		return p.Say("liarscard.event.kicked", text.Fields{"Player": player, "By": p.NameOf(e.By)})
	default:
		return p.Say("liarscard.event.left", text.Fields{"Player": player})
	}
}

// showRecap repeats the table's terms and players, for someone who asked to see the table again.
func (v view) showRecap(p *game.Page) {
	var names []string
	for seat, player := range v.game.Seats {
		names = append(names, nameWithStatus(p, seat, player))
	}

	p.ShowTitle(p.SayForGame("title"), v.Terms(p)...)
	p.Line("liarscard.event.recap", text.Fields{"Players": strings.Join(names, ", ")})
}
