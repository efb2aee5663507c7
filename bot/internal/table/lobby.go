package table

import (
	"cmp"
	"slices"
	"time"

	"liarsbot/bot/internal/game"
)

// waitForHost is how long a lobby must stand still before any of its players may deal.
const waitForHost = time.Minute

// Join gives the asker a seat in a lobby. An unaltered rematch deals as soon as its last invited player joins.
func (tx *Tx) Join() error {
	if err := tx.checkMayJoin(); err != nil {
		return err
	}

	heldSeat := tx.SeatOf(tx.asker())
	if heldSeat < 0 {
		return tx.addSeat(tx.Request.Player)
	}
	tx.Players[heldSeat] = tx.Request.Player
	return tx.dealIfAllJoined()
}

func (tx *Tx) checkMayJoin() error {
	user := tx.asker()
	// A command names no turn. If the lobby's terms have changed and that has not
	// been posted yet, the asker would be agreeing to terms that they cannot have seen.
	isCommand := tx.Request.Game == 0
	hasUnseenTerms := slices.ContainsFunc(tx.Outbox, func(e game.Event) bool { return e.NewTurn })
	switch {
	case tx.IsSeated(user) && !tx.isPlaying(user):
		return ErrOut
	case tx.IsSeated(user):
		return ErrSeated
	case tx.Dealt():
		return ErrDealt
	case isCommand && hasUnseenTerms:
		return ErrNotShown
	}
	return tx.admitAsker()
}

func (tx *Tx) addSeat(p game.Player) error {
	if !tx.seating().OpenLobby {
		return ErrNotInvited
	}
	tx.Altered = true
	tx.Players = append(tx.Players, p)
	// One request may add several seats, and the lobby is shown once for all of them.
	if !tx.hasEmitted {
		tx.showLobby()
	}
	return tx.State.CheckSeats(len(tx.Players))
}

// removeFromLobby takes a seat out of a lobby. If it was the host's, the next person
// who has joined becomes the host. The lobby closes if no such person is left.
func (tx *Tx) removeFromLobby(seat int) {
	wasHost := tx.Players[seat].ID == tx.Host
	tx.Players = slices.Delete(tx.Players, seat, seat+1)
	tx.Altered = true

	fromNextSeat := slices.Concat(tx.Players[seat:], tx.Players[:seat])
	next := slices.IndexFunc(fromNextSeat, func(p game.Player) bool { return p.ID != 0 && !p.Invited })
	if next < 0 {
		tx.End(game.Ending{How: game.Abandoned})
		return
	}
	if wasHost {
		tx.Host = fromNextSeat[next].ID
	}
	tx.showLobby()
}

// showLobby announces a change to the lobby, from which the lobby's waits are counted afresh.
func (tx *Tx) showLobby() {
	tx.Since = game.InstantOf(tx.now)
	tx.Emit(game.Event{Type: game.Lobby})
}

func isInvited(p game.Player) bool { return p.Invited }

// dealIfAllJoined deals an unaltered rematch once everyone invited has joined. Otherwise it shows the lobby again.
func (tx *Tx) dealIfAllJoined() error {
	if tx.Altered || slices.ContainsFunc(tx.Players, isInvited) {
		tx.showLobby()
		return nil
	}
	return tx.DealTo(tx.Players...)
}

// DealTo starts the game with those players.
func (tx *Tx) DealTo(players ...game.Player) error {
	tx.Players = players
	tx.DealID = tx.Request.ID
	tx.DMs = make([]seatDM, len(players))
	tx.NextTurn()
	tx.beginCompetition()
	return tx.State.Deal(tx)
}

// checkHostsLobby returns a refusal unless the game is a lobby and the asker is its host.
func (tx *Tx) checkHostsLobby() error {
	if tx.Dealt() {
		return ErrDealt
	}
	if tx.Host != tx.asker() || !tx.seating().OpenLobby {
		return ErrNotHost
	}
	return nil
}

// Deal starts the game, without any invited players who have not joined.
func (tx *Tx) Deal() error {
	if err := tx.checkMayDeal(); err != nil {
		return err
	}
	return tx.DealTo(slices.DeleteFunc(tx.Players, isInvited)...)
}

// checkMayDeal returns a refusal unless the asker is the host, a moderator, or a player whom the host has kept waiting.
func (tx *Tx) checkMayDeal() error {
	hasWaited := tx.IsSeated(tx.asker()) && tx.now.Sub(tx.Since.Time()) >= waitForHost
	switch {
	case tx.Dealt():
		return ErrDealt
	case !tx.seating().OpenLobby:
		return ErrNotHost
	case !tx.askerHasAuthority() && !hasWaited:
		return ErrMayNotDeal
	}
	return nil
}

// ChangeTerms lets the host alter a lobby's terms. The function change reports whether it has altered any.
func (tx *Tx) ChangeTerms(change func() (altered bool)) error {
	if err := tx.checkHostsLobby(); err != nil {
		return err
	}
	if change() {
		tx.Altered = true
		// The others agreed to a stake on the old terms.
		if tx.Terms.Stake > 0 && tx.Ranked() && len(tx.Players) > 1 {
			tx.askToJoinAgain()
		}
	}
	tx.showLobby()
	return tx.State.CheckSeats(len(tx.Players))
}

// newestComputer returns the computer with the highest number. If there is none, the player returned has Computer 0.
func (tx *Tx) newestComputer() game.Player {
	return slices.MaxFunc(tx.Players, func(a, b game.Player) int { return cmp.Compare(a.Computer, b.Computer) })
}

// AddComputer seats a computer player.
func (tx *Tx) AddComputer() error {
	if err := tx.checkHostsLobby(); err != nil {
		return err
	}
	return tx.addSeat(game.Player{Computer: tx.newestComputer().Computer + 1})
}

// RemoveComputer unseats the newest computer player.
func (tx *Tx) RemoveComputer() error {
	if err := tx.checkHostsLobby(); err != nil {
		return err
	}
	if !tx.Practice() {
		return ErrNoComputer
	}

	seat := slices.Index(tx.Players, tx.newestComputer())
	tx.Players = slices.Delete(tx.Players, seat, seat+1)
	tx.Altered = true
	if !tx.Practice() {
		// The others joined a practice game, and without computers this one counts.
		tx.askToJoinAgain()
	}
	tx.showLobby()
	return nil
}

// askToJoinAgain turns every seat but the host's back into an invitation, and puts the lobby's old buttons out of date.
func (tx *Tx) askToJoinAgain() {
	tx.NextTurn()
	for seat, p := range tx.Players {
		tx.Players[seat].Invited = p.ID != tx.Host
	}
}
