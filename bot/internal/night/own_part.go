package night

import (
	"slices"

	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/text"
)

// showOwnPart tells one user privately where they play or what they are waiting for, and how they stand.
func showOwnPart(p *game.Page, n *record, user ID) {
	e := n.entrant(user)
	if e == nil || e.Removed {
		return
	}
	p.Add(ownPlace(p, n, user))
	if e.HasExpelled {
		p.Line("night.own.has_expelled")
	}
	if n.Stage == signUp {
		return
	}

	standings := n.standings()
	place := slices.IndexFunc(standings, func(e entrant) bool { return e.Player.ID == user }) + 1
	p.Line("night.own.score", text.Fields{"Points": text.Signed(e.Points), "Place": place, "People": len(standings)})
}

// ownPlace words where a user plays, or what they are waiting for.
func ownPlace(p *game.Page, n *record, user ID) string {
	channel := text.Fields{"Channel": n.Venue.Channel}
	switch {
	case n.Stage == final:
		return p.Say("night.own.final", channel)
	case !n.isIn(user):
		return p.Say("night.own.not_in", channel)
	case n.Stage == signUp:
		return p.Say("night.own.signed_up")
	case n.whyUnseated(user) != "":
		return p.Say("night.own.waiting", text.Fields{"Reason": p.Say(n.whyUnseated(user))})
	case !n.tableOf(user).Thread.Made:
		return p.Say("night.own.signed_up")
	}
	return p.Say("night.own.seated", text.Fields{"Thread": n.tableOf(user).Thread.ID})
}
