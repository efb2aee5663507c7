package command

import "slices"

// ShowHand privately shows the asker their cards.
func ShowHand(r *Request) error {
	unwilling, err := r.Store.NoDMs(r.Venue.Scope)
	r.WantsHands = true
	r.Page.TakesDMs = err == nil && !slices.Contains(unwilling, r.Player.ID)
	return r.Tables.ShowHand(r.Request, r.Page)
}
