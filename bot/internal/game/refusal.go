package game

import "liarsbot/bot/internal/text"

// Refusal is a request that changed nothing. It is the only error that a player
// is given as a reason. The page has the game as it stands, if there is one.
type Refusal struct {
	Explain func(p *Page, user ID) string
}

func (*Refusal) Error() string { return "refused" }

// Refuse returns a refusal that is one message of the catalogue.
func Refuse(key text.Key, fields ...text.Fields) *Refusal {
	return RefuseWith(func(p *Page) string { return p.Say(key, fields...) })
}

// RefuseWith returns a refusal whose words depend on the game.
func RefuseWith(words func(*Page) string) *Refusal {
	return &Refusal{func(p *Page, _ ID) string { return words(p) }}
}

// RefuseWithProgress returns a refusal that goes on to say where the game stands.
func RefuseWithProgress(key text.Key) *Refusal {
	return &Refusal{func(p *Page, user ID) string {
		switch {
		case p.View == nil:
			return p.Say(key)
		case p.Over():
			return p.Say(key) + " " + p.Say("table.is_over")
		case !p.Dealt():
			return p.Say(key) + " " + p.Say("table.is_open")
		}
		return p.Say(key) + " " + p.View.Progress(p, user) + " " + p.Say("table.link", text.Fields{"Link": p.Link()})
	}}
}
