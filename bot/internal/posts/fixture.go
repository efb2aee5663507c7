package posts

import (
	"strings"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/text"
)

// showFixture heads the first deal of a game that had no lobby, because a competition of several tables dealt it.
func showFixture(p *game.Page) {
	p.ShowFingerprint()
	if !p.IsHeat() {
		return
	}

	var scores []string
	for seat, points := range p.Fixture.Points {
		scores = append(scores, p.Name(seat)+" "+text.Signed(points))
	}
	p.Line("night.round", text.Fields{
		"Heat":   p.Fixture.Heat,
		"Round":  p.Fixture.Round,
		"Scores": strings.Join(scores, " · "),
	})
}

// showEndOfFixture words the ending of such a game. It has no rematch, since the competition says what comes next.
func showEndOfFixture(p *game.Page) {
	if p.IsHeat() && p.Ending.HasResult() {
		competition := p.Fixture.Of.String()
		p.Row(
			p.Button("table.button.join", chat.Success, game.Enter, competition),
			p.Button("table.button.leave", chat.Secondary, game.Withdraw, competition),
		)
	}
	showResult(p)
}
