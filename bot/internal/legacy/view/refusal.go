package view

import (
	"errors"
	"fmt"
	"strings"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/legacy/table"
	"liarsbot/rules/liarscard"
	"liarsbot/rules/liarsshuffle"
	"liarsbot/storage"
)

// reasons holds the refusals whose wording needs nothing of the game.
var reasons = map[error]string{
	table.ErrNotKept:        fmt.Sprintf("That game is no longer kept: Rematch and Review last %s.", span(table.Keep)),
	table.ErrTableTaken:     "This channel already has a table. Find it with `/liarscard table`, or start yours in another channel or a thread.",
	table.ErrInAShuffle:     "You're already in a Shuffle here. Finish it, end it with `/shuffle stop`, or play this one in another channel or a thread.",
	table.ErrWhichShuffle:   "Several Liars here want a Decider. Press **Red** or **Black** under the one you mean.",
	table.ErrTooManyGames:   fmt.Sprintf("You're in %d games here, which is the limit. `/liarsbot games` lists them; finish or leave one first.", table.MaxGamesPerPlayer),
	table.ErrServerFull:     fmt.Sprintf("This server has %d open games, which is the limit. One must end before another starts.", table.MaxGamesPerServer),
	table.ErrStake:          fmt.Sprintf("A stake is from 1 to %d.", table.MaxStake),
	table.ErrCurrency:       fmt.Sprintf("A currency can be %d characters at most.", table.MaxCurrency),
	table.ErrTheyAreNotHere: "That player isn't in a game here.",
	table.ErrMayNotKick:     "The host can kick before the deal. After it, that takes a moderator (Manage Messages).",
	table.ErrMayNotStop: "The host can stop a lobby, and a moderator any game. With the timer off, anyone can once it has stood still for a day. " +
		"To go yourself, use `/liarscard leave`.",
	table.ErrNotModerator:    "Only a moderator (Manage Messages) can end someone else's game. Leave out `player` to concede your own.",
	table.ErrNotInvited:      "That game has its two players. Start your own with `/shuffle draw`.",
	table.ErrNotAPlayer:      "Only that game's players can ask for a rematch. `/liarsbot help` shows how to start your own.",
	table.ErrNotTheirCard:    "Only the Liar sees the card. Press **Red** or **Black** to be the Decider.",
	table.ErrNoComputer:      "There is no computer at this table.",
	table.ErrOwnDecider:      "The Decider must be another person. To play the computer, use `/shuffle solo`.",
	table.ErrNoRematch:       "That game has no other player to invite. Start a new one instead.",
	table.ErrOptionsTooLate:  "`decider` and `cards` are for starting a game, and yours has begun. Use `/shuffle draw` alone.",
	table.ErrNoSuchTime:      "I can't read that time. Try `9`, `09:00`, `9am` or `21.30`, or `off` to end the ritual.",
	table.ErrNoSuchZone:      "I don't know that zone. Start typing your continent or capital, and pick from the list, as in `Europe/Madrid`.",
	table.ErrRitualNotActive: "This game has no ritual to end.",

	liarscard.ErrNoSuchDeck:   fmt.Sprintf("The deck is standard or Spanish, and there can be 1 to %d of them.", liarscard.MaxDecks),
	liarscard.ErrTooFewSeats:  "It takes two. Wait for someone to **Join**, or press **Add computer**.",
	liarscard.ErrTooManySeats: fmt.Sprintf("A table seats %d at most.", liarscard.MaxSeats),
	liarscard.ErrTooFewDecks:  "The Spanish deck needs at least 2 decks. Raise `decks`, or leave it out.",
	liarscard.ErrOut:          "You're out of this game. Stay and heckle!",
	liarscard.ErrBadDiscard:   "Choose two different cards to discard.",

	liarsshuffle.ErrLength:       fmt.Sprintf("A Shuffle is 1 to %d cards.", liarsshuffle.FullDeck),
	liarsshuffle.ErrNoSuchColour: "Guess red or black.",
}

// setbacks holds those that are followed by where the game stands.
var setbacks = map[error]string{
	table.ErrStale:     "That button is out of date.",
	table.ErrNotDealt:  "The cards aren't dealt yet.",
	table.ErrDealt:     "The cards are already dealt.",
	table.ErrSeated:    "You already have a seat.",
	table.ErrNotSeated: "You're not playing in this game.",
	table.ErrNoCard:    "You hold no card just now.",

	liarscard.ErrWrongPhase:    "No bids until everyone has discarded.",
	liarscard.ErrNotYourTurn:   "It's not your turn.",
	liarscard.ErrNothingToPick: "You have nothing to discard.",

	liarsshuffle.ErrNotTheLiar:   "Only the Liar draws.",
	liarsshuffle.ErrNotDecider:   "Nice try, but only the Decider guesses.",
	liarsshuffle.ErrAlreadyDrawn: "Your last card is still waiting for its guess.",
	liarsshuffle.ErrNotDrawn:     "There's no card to guess yet.",
}

// Refused says why nothing changed, and what would work.
func Refused(r *table.Refusal) chat.Message {
	if text, ok := reasons[r.Reason]; ok {
		return say("%s", text)
	}
	if text, ok := setbacks[r.Reason]; ok {
		if r.Table != nil {
			text += " " + standing(*r.Table, r.Request.Player.ID)
		}
		return say("%s", text)
	}
	start := "`/liarscard start`"
	if r.Request.Kind == table.Shuffle {
		start = "`/shuffle draw`"
	}
	switch {
	case errors.Is(r, table.ErrNoGame) && r.Request.Kind == table.Shuffle:
		return say("You have no Shuffle in this channel. Start one with %s.", start)
	case errors.Is(r, table.ErrNoGame):
		return say("There's no table in this channel. Open one with %s.", start)
	case errors.Is(r, table.ErrNotHost):
		return say("Only the host, %s, can do that.", host(*r.Table))
	case errors.Is(r, liarscard.ErrTooFewCards):
		v := r.Table.Options.Variant
		return say("With %s and %d cards each, the table seats only %d. For more, start with more `decks`, or leave that out.",
			count(v.Decks, "deck"), v.Draw(), v.Decks*v.Deck.Size()/v.Draw())
	case r.Table != nil && r.Table.Card != nil && !r.Table.Over() && !errors.Is(r, table.ErrOver):
		return say("%s %s", badBid(r.Reason, r.Table.Card.Auction()), wouldWork(r.Table.Card.Auction()))
	}
	return say("That game is over. Start another with %s.", start)
}

func badBid(reason error, a liarscard.Auction) string {
	switch {
	case errors.Is(reason, liarscard.ErrNoSuchCategory):
		return fmt.Sprintf("This deck's categories go from Low to %s.", a.Top)
	case errors.Is(reason, liarscard.ErrCountOutOfRange):
		return fmt.Sprintf("There are %d cards on the table, so the count is from 1 to %[1]d.", a.Cards)
	case errors.Is(reason, liarscard.ErrNothingToCall):
		return "There's no bid to call yet."
	case errors.Is(reason, liarscard.ErrOpenInLow):
		return "The first bid is always in Low."
	case errors.Is(reason, liarscard.ErrSkipsCategory):
		return fmt.Sprintf("You can't skip a category: after %s comes %s.", a.Standing.Category, a.Standing.Category+1)
	}
	return fmt.Sprintf("That doesn't raise %s: neither count nor category may go down.", bold(a.Standing))
}

func wouldWork(a liarscard.Auction) string {
	if a.Standing.Count == 0 {
		return "Open with 1 Low or more."
	}
	var ways []string
	n, c := a.Standing.Count, a.Standing.Category
	for _, b := range []liarscard.Bid{{Count: n + 1, Category: c}, {Count: n, Category: c + 1}} {
		if a.Check(b) == nil {
			ways = append(ways, fmt.Sprintf("to %s or more", b))
		}
	}
	if ways == nil {
		return "No raise is left, so call **Liar!**"
	}
	return fmt.Sprintf("Raise %s.", strings.Join(ways, ", or "))
}

// standing says where a game stands, to one user.
func standing(t table.Public, user chat.ID) string {
	switch {
	case t.Over():
		return "The game is over."
	case !t.Dealt():
		return "The lobby is open."
	}
	text := waiting(t)
	if t.WaitsOn(user) {
		text = "It's your move."
		if t.Card != nil && t.Card.Phase == liarscard.Picking {
			text = "Press **My hand** to discard."
		}
	}
	switch {
	case t.Card != nil && len(t.Card.Bids) > 0:
		text = fmt.Sprintf("The bid is %s. %s", bold(t.Card.Auction().Standing), text)
	case t.Shuffle != nil:
		text = fmt.Sprintf("Card %d of %d. %s", len(t.Shuffle.Shown)+1, t.Shuffle.Length, text)
	}
	return fmt.Sprintf("%s [Go to the table](<%s>)", text, link(t))
}

func waiting(t table.Public) string {
	var names []string
	for _, seat := range t.Waiting {
		names = append(names, name(t.Players[seat]))
	}
	if len(names) > 3 {
		names = append(names[:2], count(len(names)-2, "other"))
	}
	return "Waiting for " + list(names) + "."
}

// Failed apologises for an error that is not the player's doing.
func Failed(err error) chat.Message {
	e, ok := errors.AsType[*storage.FileError](err)
	switch {
	case !ok:
		return say("Something went wrong on my side, sorry. Check where the game stands with `table`, and try again.")
	case e.Writing:
		return say("I couldn't save that, so the move was not made. The disk may be full: tell whoever runs this bot about `%s`.", e.Name)
	}
	return say("I can't read `%s`, so nothing was changed. Tell whoever runs this bot; the file is kept as it is.", e.Name)
}

// Lacks names the permissions without which a game cannot start here.
func Lacks(missing chat.Permissions) chat.Message {
	var names []string
	for _, p := range []struct {
		bit  chat.Permissions
		name string
	}{{chat.ViewChannel, "**View Channel**"}, {chat.SendMessages, "**Send Messages**"}, {chat.SendInThreads, "**Send Messages in Threads**"}} {
		if missing.Has(p.bit) {
			names = append(names, p.name)
		}
	}
	return say("I need %s here to run a game. Ask a moderator, or try another channel.", list(names))
}
