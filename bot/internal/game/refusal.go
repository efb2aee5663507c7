package game

import "liarsbot/bot/internal/text"

// Refusal is the error for a request that was turned down and changed nothing.
// It is the only kind of error whose reason is told to the player.
type Refusal struct {
	// Explain words the reason for the user who asked. If the request was about a game, p describes that game, so the
	// reason can name its players.
	Explain func(p *Page, user ID) string
}

func (*Refusal) Error() string { return "refused" }

// Refuse returns a refusal whose reason is one message of the catalogue.
func Refuse(key text.Key, fields ...text.Fields) *Refusal {
	return RefuseWith(func(p *Page) string { return p.Say(key, fields...) })
}

// RefuseWith returns a refusal whose reason depends on the game or on the reader's language.
func RefuseWith(reason func(*Page) string) *Refusal {
	return &Refusal{Explain: func(p *Page, _ ID) string { return reason(p) }}
}

// RefuseWithProgress returns a refusal that gives its reason, and then says how far the game has got.
func RefuseWithProgress(key text.Key) *Refusal {
	return &Refusal{Explain: func(p *Page, user ID) string {
		reason := p.Say(key)
		switch {
		case p.View == nil:
			return reason
		case p.BetweenRounds():
			return reason + " " + p.Say("table.refusal.between_rounds")
		case p.Over():
			return reason + " " + p.Say("table.is_over")
		case !p.Dealt():
			return reason + " " + p.Say("table.is_open")
		}
		link := p.Say("table.link", text.Fields{"Link": p.Link()})
		return reason + " " + p.View.Progress(p, user) + " " + link
	}}
}
