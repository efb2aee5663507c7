package shuffle

import (
	"hash/crc32"
	"slices"

	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/table"
)

// maxAskers is the most people who may ask about one card, which matters only while the Decider's seat is open.
const maxAskers = 5

// An askerTag tells one asker from another. It is far too short to say who they are, so it needs no erasing.
type askerTag uint16

func tagOf(user game.ID) askerTag { return askerTag(crc32.ChecksumIEEE([]byte(user.String()))) }

// askToBeConvinced asks the Liar to make a case. Anyone who could guess may ask, because the Decider's seat is not
// taken until the first guess. Each may ask once about a card, so a bystander cannot use up the Decider's request.
func askToBeConvinced(tx *table.Tx) error {
	user := tx.Request.Player.ID
	couldGuess := tx.SeatOf(user) == decider || tx.SeatOffered(user) == decider
	if !couldGuess {
		return game.Refuse("shuffle.refusal.not_theirs_to_ask")
	}

	s := tx.State.(*state)
	if !s.isCardHeld() {
		return errNothingToArgue
	}
	if s.AskedAboutCard != s.currentCard() {
		s.AskedAboutCard = s.currentCard()
		s.AskedBy = nil
	}
	if slices.Contains(s.AskedBy, tagOf(user)) || len(s.AskedBy) >= maxAskers {
		return game.Refuse("shuffle.refusal.asked")
	}

	s.AskedBy = append(slices.Clip(s.AskedBy), tagOf(user))
	tx.Emit(game.Event{Type: eventAsked})
	return nil
}
