package liarscard

import (
	lru "github.com/hashicorp/golang-lru/v2"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/table"
	"liarsbot/bot/internal/text"
)

// attachTo makes a page name the game's players, and tie the page's controls to the game's current step.
func (g *privateGame) attachTo(p *game.Page, person game.Player) {
	p.ID = g.ID
	p.Turn = g.Step
	p.Players = g.players(person)
}

// publicView returns a table's view of the current round, so that verdicts and bids read as they do at any table.
func (g *privateGame) publicView() view {
	return view{options: options{Variant: g.Game.Variant}, game: g.Game.Public()}
}

// showPosition shows the player's cards, and the bids before the one that stands.
func (g *privateGame) showPosition(p *game.Page) {
	showCards(p, g.Game.SeatView(g.Seat))
	drawOnce(p.Message.Picture)

	if bids := g.Game.Bids; len(bids) > 0 {
		showBids(p, bids[:len(bids)-1])
	}
}

// promptMove says which bid stands, and offers the legal moves as controls that have the given action.
func (g *privateGame) promptMove(p *game.Page, action game.Action) {
	fields := text.Fields{"Cards": p.Cards(g.Game.Public().Auction().Cards)}
	if len(g.Game.Bids) == 0 {
		p.Line("liarscard.private.open", fields)
		g.publicView().offerBids(p, action)
		return
	}

	standing := g.Game.Bids[len(g.Game.Bids)-1]
	fields["Player"] = p.Name(standing.Seat)
	fields["Bid"] = bidName(p, standing.Bid)
	p.Line("liarscard.private.move", fields)
	g.publicView().offerBids(p, action, p.Button("liarscard.button.call", chat.Danger, action, choiceCall))
}

// showEnding reveals the hands of a round that is over, and grades each move that the player made in it.
func (g *privateGame) showEnding(p *game.Page) {
	showdown, _ := g.Game.Showdown()
	showReveal(p, showdown)
	// The picture of the hands is left out, because the picture would push the grades off a phone's screen.
	p.Message.Picture = nil
	g.publicView().showVerdict(p, eventDetail{Showdown: &showdown})

	showOwnGrades(p, g.grades()...)
}

// showOwnGrades writes the grades of one or more of the reader's moves in a round, and says what their chances mean.
func showOwnGrades(p *game.Page, moves ...gradedMove) {
	for _, move := range moves {
		p.Add(describeGrade(p, theReader, move))
	}
	p.Line(chanceFootnote(moves[0].View, moves[0].Exact))
}

// privateRulesButton returns the Rules button of the private game whose controls have the given action.
func privateRulesButton(p *game.Page, action game.Action) chat.Button {
	return p.Button("table.button.rules", chat.Secondary, actionPrivateRules, string(action))
}

// handlePrivateRules explains a round, and for the daily also how the daily is
// scored. The rules take the place of the game, since a phone has no room for both.
func handlePrivateRules(r *command.Request) error {
	record, err := table.ReadPlayerData[playerRecord](r.Tables, r.Request)
	if err != nil {
		return err
	}

	p := r.Page
	action := game.Action(r.Arg)
	view{options: options{Variant: privateVariant}}.explainPlay(p)
	p.Line("liarscard.private.rules")
	if action == actionDaily {
		p.Line("liarscard.daily.rules", text.Fields{"Rounds": dailyRounds})
	}

	g := record.gamePlayedBy(action)
	if g == nil {
		return nil
	}
	g.attachTo(p, r.Player)
	g.repeatNews(p)
	// A control that belongs to no step only shows its game again.
	p.Turn = table.AnyTurn
	p.Row(p.Button("table.dm.back", chat.Primary, action, ""))
	r.Mode = command.InPlace
	return nil
}

// repeatNews says again how the round ended, or which bid stands.
func (g *privateGame) repeatNews(p *game.Page) {
	if showdown, wasCalled := g.Game.Showdown(); wasCalled {
		g.publicView().showVerdict(p, eventDetail{Showdown: &showdown})
	} else if len(g.Game.Bids) > 0 {
		p.Line("liarscard.standing.bid", text.Fields{"Bid": bidName(p, g.Game.Public().Auction().Standing)})
	}
}

// handPictures holds the pictures of private games' hands by their alt text, which names each card in one language.
// Making the cache fails only for a size below one.
var handPictures, _ = lru.New[string, []byte](256)

// drawOnce makes a hand's picture come from the cache, since every step of a round shows the same hand again.
func drawOnce(hand *chat.Picture) {
	draw := hand.Draw
	hand.Draw = func() []byte {
		png, isCached := handPictures.Get(hand.Alt)
		if !isCached {
			png = draw()
			handPictures.Add(hand.Alt, png)
		}
		return png
	}
}
