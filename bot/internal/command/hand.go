package command

import "liarsbot/bot/internal/delivery"

// ShowHand privately shows the asker their cards.
func ShowHand(r *Request) error {
	r.WantsHands = true
	// If the asker's choice cannot be read, the page makes no promise of DMs.
	r.Page.TakesDMs, _ = delivery.TakesDMs(r.Store, r.Venue.Scope, r.Player.ID)
	return r.Tables.ShowHand(r.Request, r.Page)
}
