package game

import (
	"slices"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/text"
)

// Player is whoever sits in a seat. A Player with no ID is one of three things: a
// computer, a seat that is open to anyone (if Invited), or a person who has been erased.
type Player struct {
	ID   ID     `json:"id,omitzero"`
	Name string `json:"name,omitempty"`
	// Handle is the player's username, which is shown when Name is blank or cannot be drawn.
	Handle string `json:"handle,omitempty"`
	// Language is the language of the player's DMs.
	Language chat.Locale `json:"language,omitempty"`
	// Computer numbers the table's computer players from 1. It is 0 for a person.
	Computer int32 `json:"computer,omitzero"`
	// Muted is true if, at their latest move, the player was not allowed to send messages in the game's channel.
	Muted bool `json:"muted,omitzero"`
	// Invited is true while the seat is held for the player, who has not yet taken it.
	Invited bool `json:"invited,omitzero"`
}

// Person returns what package text needs to name the player.
func (p Player) Person() text.Person { return text.Person{ID: p.ID, Name: p.Name, Handle: p.Handle} }

// IsComputer reports whether the bot plays this seat.
func (p Player) IsComputer() bool { return p.Computer > 0 }

// IsVacant reports whether the seat is open to whoever comes forward.
func (p Player) IsVacant() bool { return p.Invited && p.ID == 0 }

// IsErased reports whether the seat was a person's, who has since been erased.
func (p Player) IsErased() bool { return p == Player{} }

// Is reports whether two entries are the same player, even if their names differ.
func (p Player) Is(other Player) bool { return p.ID == other.ID && p.Computer == other.Computer }

// PassDeal returns the seating of the game that follows one with these players.
// The first player moves to the last seat.
func PassDeal(players []Player) []Player { return slices.Concat(players[1:], players[:1]) }
