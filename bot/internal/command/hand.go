package command

import "liarsbot/bot/internal/delivery"

// TakesDMs reports whether the asker lets the bot send them DMs about the games in the request's scope.
func (r *Request) TakesDMs() (bool, error) {
	return delivery.TakesDMs(r.Store, r.Venue.Scope, r.Player.ID)
}

// ShowHand privately shows the asker their cards.
func ShowHand(r *Request) error {
	r.WantsHandsOf = r.Kind
	// If the asker's choice cannot be read, the page makes no promise of DMs.
	r.Page.TakesDMs, _ = r.TakesDMs()
	return r.Tables.ShowHand(r.Request, r.Page)
}
