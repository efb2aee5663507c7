package posts

import (
	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/table"
	"liarsbot/bot/internal/text"
)

// HandByDM words a player's hand as a DM, in the player's language. A player may
// be in several games, so the DM names its game and links back to the channel.
func HandByDM(catalogue *text.Catalogue, dm table.PendingDM) chat.Message {
	p := pageFor(catalogue, dm.Table, dm.Seat)
	p.Line("table.dm.title", text.Fields{"Game": p.SayForGame("title"), "Channel": p.Venue.Channel})
	dm.Hand(p, true)
	// A player who has had a hand from this table is already following the game, and needs no notification.
	p.Message.Silent = !dm.IsFirst
	p.Row(p.BackButton())
	return p.Finish()
}

// HandInChannel words a player's hand as a message in the game's channel that
// only the player sees. takesDMs is true if the player also gets the hand by DM.
func HandInChannel(catalogue *text.Catalogue, dm table.PendingDM, takesDMs bool) chat.Message {
	p := pageFor(catalogue, dm.Table, dm.Seat)
	p.TakesDMs = takesDMs
	dm.Hand(p, false)
	return p.Finish()
}

// ReminderByDM words a reminder as a DM to the player in the event's seat.
func ReminderByDM(catalogue *text.Catalogue, t game.Public, reminder game.Event) chat.Message {
	user := t.Players[reminder.Seat].ID
	p := pageFor(catalogue, t, reminder.Seat)
	// A game whose other seat is still open has nobody to name.
	others := p.Names(user)
	if others == "" {
		p.ShowTitle(p.SayForGame("title"))
	} else {
		p.ShowTitle(p.SayForGame("title"), others)
	}
	p.View.Event(p, reminder)
	p.Add(p.View.Progress(p, user))
	p.Row(p.BackButton())
	return p.Finish()
}

// pageFor starts a message for the player in one seat, in that player's language.
func pageFor(catalogue *text.Catalogue, t game.Public, seat int) *game.Page {
	return &game.Page{Printer: catalogue.In(t.Players[seat].Language), Public: t}
}
