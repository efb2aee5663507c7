package table

import (
	"cmp"
	"slices"

	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/text"
)

const (
	// maxGamesPerPlayer is how many unfinished games one player may be in, within one scope.
	maxGamesPerPlayer = 25
	// maxGamesPerScope is how many unfinished games one server or DM may have.
	maxGamesPerScope = 1000
)

// seatToPlay returns a user's seat in a game in progress, or a refusal that says why they have none.
func (t *Table) seatToPlay(user ID) (int, error) {
	switch {
	case t.Over():
		return 0, ErrBetweenRounds
	case t.IsInvited(user):
		return 0, ErrInvited
	case !t.IsSeated(user):
		return 0, ErrNotSeated
	case !t.Dealt():
		return 0, ErrNotDealt
	}
	return t.SeatOf(user), nil
}

// AskersSeat returns the asker's seat in a game in progress, or a refusal that says why they have none.
func (tx *Tx) AskersSeat() (int, error) { return tx.seatToPlay(tx.asker()) }

// admitAsker returns a refusal if the asker may not take a seat in this game. The caller holds the seating lock.
func (tx *Tx) admitAsker() error {
	user := tx.asker()
	settings, err := tx.manager.Settings(tx.Venue.Scope)
	switch {
	case err != nil:
		return err
	case settings.Bans(user):
		return ErrBanned
	case slices.Contains(tx.Kicked, user):
		return ErrKicked
	case tx.Request.AnswersHidden:
		return ErrAnswersHidden
	case tx.isBusy(user):
		return ErrBusy
	}
	return tx.checkGameLimits(user)
}

func (tx *Tx) checkGameLimits(user ID) error {
	others := tx.manager.matching(tx.Venue.Scope, func(t *Table) bool { return t.ID != tx.ID && !t.Over() })
	playing := 0
	for _, t := range others {
		if t.isPlaying(user) {
			playing++
		}
	}
	if playing >= maxGamesPerPlayer {
		return ErrTooManyGames
	}
	isNewGame := len(tx.Players) == 0
	if isNewGame && len(others) >= maxGamesPerScope {
		return ErrScopeFull
	}
	return nil
}

// isBusy reports whether another game of this kind in this channel keeps a user out of this game.
// A command does not name its game, so a player must never have two that it could mean.
func (tx *Tx) isBusy(user ID) bool {
	for _, other := range tx.manager.InChannel(tx.Request) {
		if other.ID == tx.ID {
			continue
		}
		if tx.seating().OnePerChannel || other.IsSeated(user) {
			return true
		}
		// Someone with two invitations may accept either.
		if other.IsInvited(user) && !tx.IsInvited(user) {
			return true
		}
	}
	return false
}

// Invite holds a seat for a player. If the player has no ID, the seat is open to whoever comes forward.
func (tx *Tx) Invite(p game.Player) error {
	name := text.Escape(cmp.Or(p.Name, p.Handle))
	if tx.manager.IsBanned(tx.Venue.Scope, p.ID) {
		return game.Refuse("table.refusal.guest_banned", text.Fields{"Player": name})
	}
	if p.ID != 0 && tx.isBusy(p.ID) {
		return game.Refuse("table.refusal.guest_busy", text.Fields{"Player": name})
	}
	p.Invited = true
	tx.Players = append(tx.Players, p)
	return nil
}

// Accept gives the asker a seat in a dealt game, which was held for them or left open.
func (tx *Tx) Accept() error {
	seat := tx.SeatOffered(tx.asker())
	if seat < 0 {
		return ErrNotInvited
	}
	if err := tx.admitAsker(); err != nil {
		return err
	}
	tx.Players[seat] = tx.Request.Player
	return nil
}

// Leave gives up the asker's seat. After the deal, the game decides what that costs them.
func (tx *Tx) Leave() error {
	if tx.HasRoundToCome() && !tx.holdsSeat(tx.asker()) {
		return tx.SitOut()
	}
	seat := tx.SeatOf(tx.asker())
	if seat < 0 {
		return ErrNotSeated
	}
	return tx.unseat(seat, game.Left)
}

// unseat takes a player out of the game or its lobby. The reason is Left or Kicked.
func (tx *Tx) unseat(seat int, reason game.EventType) error {
	needsEveryone := tx.seating().FixedSeats > 0
	if needsEveryone && reason == game.Left {
		// The game cannot go on without this player, so its ending says who left.
		tx.nextEventBy = tx.Players[seat].ID
	}
	switch {
	case tx.Dealt():
		return tx.State.Forfeit(tx, reason, seat)
	case needsEveryone:
		tx.End(game.Ending{How: game.Stopped})
	default:
		tx.removeFromLobby(seat)
	}
	return nil
}

// LeavingIsALoss reports whether the asker would take a loss by leaving a game now. It tries
// leaving on a copy that it throws away, so that it cannot disagree with what leaving does.
func (m *Manager) LeavingIsALoss(r Request, t *Table) bool {
	if !t.Dealt() || !t.Ranked() || !t.holdsSeat(r.Player.ID) {
		return false
	}
	tx := m.begin(r, t)
	if err := tx.Leave(); err != nil {
		return false
	}
	wasCalledOff := tx.Over() && !tx.Ending.HasResult()
	return !wasCalledOff && tx.isOut(tx.SeatOf(r.Player.ID))
}
