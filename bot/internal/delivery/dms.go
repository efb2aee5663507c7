package delivery

import (
	"slices"

	"liarsbot/bot/internal/chat"
	"liarsbot/storage"
)

// TakesDMs reports whether a user lets the bot send them DMs about the games in a scope. Everyone
// does until they turn DMs off. If the scope's preferences cannot be read, TakesDMs returns false
// with the error, so that nobody is sent a DM against their wish.
func TakesDMs(store *storage.Store, scope, user chat.ID) (bool, error) {
	turnedOff, err := store.NoDMs(scope)
	if err != nil {
		return false, err
	}
	return !slices.Contains(turnedOff, user), nil
}
