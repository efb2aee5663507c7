package table

import (
	"cmp"
	"slices"
	"time"

	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/text"
)

// recapGap is how long one repost serves everyone who asks.
const recapGap = 10 * time.Second

func (t *Table) seatToPlay(user ID) (int, error) {
	switch {
	case t.Over():
		return 0, ErrBetweenRounds
	case t.invites(user):
		return 0, ErrInvited
	case !t.IsSeated(user):
		return 0, ErrNotSeated
	case !t.Dealt():
		return 0, ErrNotDealt
	}
	return t.SeatOf(user), nil
}

// AskersSeat is the asker's seat in a dealt game.
func (tx *Tx) AskersSeat() (int, error) { return tx.seatToPlay(tx.Request.Player.ID) }

// admit says why the asker cannot take a seat. The caller holds the seating lock.
func (tx *Tx) admit() error {
	user, theirs := tx.Request.Player.ID, 0
	others := tx.manager.matching(tx.Venue.Scope, func(t *Table) bool { return t.ID != tx.ID && !t.Over() })
	for _, t := range others {
		if t.playing(user) {
			theirs++
		}
	}
	switch settings, err := tx.manager.Settings(tx.Venue.Scope); {
	case err != nil:
		return err
	case settings.Bans(user):
		return ErrBanned
	case slices.Contains(tx.Kicked, user):
		return ErrKicked
	case tx.Request.AnswersHidden:
		return game.Refuse("table.refusal.hidden")
	case tx.isBusy(user):
		return ErrBusy
	case theirs >= maxGamesPerPlayer:
		return ErrTooManyGames
	case len(tx.Players) == 0 && len(others) >= maxGamesPerScope:
		return ErrScopeFull
	}
	return nil
}

// isBusy reports whether another game here is in a user's way. An invitation to
// a duel is, so that a command can only ever mean one game, unless they are taking up another.
func (tx *Tx) isBusy(user ID) bool {
	return slices.ContainsFunc(tx.manager.InChannel(tx.Request), func(t *Table) bool {
		return t.ID != tx.ID && (tx.description.Seating == game.Hosted || t.IsSeated(user) || t.SeatOf(user) >= 0 && !tx.invites(user))
	})
}

func (t *Table) invites(user ID) bool { return t.SeatOf(user) >= 0 && !t.IsSeated(user) }

// Invite holds a seat for a player, or with no ID for whoever comes forward.
func (tx *Tx) Invite(p game.Player) error {
	switch name := text.Escape(cmp.Or(p.Name, p.Handle)); {
	case tx.manager.IsBanned(tx.Venue.Scope, p.ID):
		return game.Refuse("table.refusal.guest_banned", text.Fields{"Player": name})
	case p.ID != 0 && tx.isBusy(p.ID):
		return game.Refuse("table.refusal.guest_busy", text.Fields{"Player": name})
	}
	p.Invited = true
	tx.Players = append(tx.Players, p)
	return nil
}

// Join takes a seat in a lobby. A rematch that is unaltered deals when its last guest joins.
func (tx *Tx) Join() error {
	player := tx.Request.Player
	switch {
	case tx.IsSeated(player.ID) && !tx.playing(player.ID):
		return ErrOut
	case tx.IsSeated(player.ID):
		return ErrSeated
	case tx.Dealt():
		return ErrDealt
	case tx.Request.Game == 0 && slices.ContainsFunc(tx.Outbox, func(e game.Event) bool { return e.NewTurn }):
		return ErrNotShown
	}
	if err := tx.admit(); err != nil {
		return err
	}
	tx.Since = game.InstantOf(tx.now)
	held := tx.SeatOf(player.ID)
	if held < 0 {
		return tx.addSeat(player)
	}
	tx.Players[held] = player
	return tx.dealIfAllIn()
}

// Accept takes a seat that is held or left open in a dealt game.
func (tx *Tx) Accept() error {
	seat := tx.SeatOffered(tx.Request.Player.ID)
	if seat < 0 {
		return ErrNotInvited
	}
	err := tx.admit()
	tx.Players[seat] = tx.Request.Player
	return err
}

func (tx *Tx) addSeat(p game.Player) error {
	if tx.description.Seating == game.Duel {
		return ErrNotInvited
	}
	tx.Altered = true
	if tx.Players = append(tx.Players, p); !tx.emitted {
		tx.Emit(game.Event{Type: game.Lobby})
	}
	return tx.State.CheckSeats(len(tx.Players))
}

func invited(p game.Player) bool { return p.Invited }

func (tx *Tx) dealIfAllIn() error {
	if tx.Altered || slices.ContainsFunc(tx.Players, invited) {
		tx.Emit(game.Event{Type: game.Lobby})
		return nil
	}
	return tx.DealTo(tx.Players...)
}

// DealTo starts the game with those players.
func (tx *Tx) DealTo(players ...game.Player) error {
	tx.Players, tx.DealID, tx.DMs = players, tx.Request.ID, make([]seatDM, len(players))
	tx.NextTurn()
	tx.beginSeries()
	return tx.State.Deal(tx)
}

func (tx *Tx) asHost(change func() error) error {
	switch {
	case tx.Dealt():
		return ErrDealt
	case tx.Host != tx.Request.Player.ID || tx.description.Seating != game.Hosted:
		return ErrNotHost
	}
	return change()
}

// Deal starts the game, without any guests who have not joined.
func (tx *Tx) Deal() error {
	return tx.asHost(func() error { return tx.DealTo(slices.DeleteFunc(tx.Players, invited)...) })
}

func (tx *Tx) newestComputer() game.Player {
	return slices.MaxFunc(tx.Players, func(a, b game.Player) int { return cmp.Compare(a.Computer, b.Computer) })
}

// AddComputer seats a computer player.
func (tx *Tx) AddComputer() error {
	return tx.asHost(func() error { return tx.addSeat(game.Player{Computer: tx.newestComputer().Computer + 1}) })
}

// RemoveComputer unseats the newest computer player.
func (tx *Tx) RemoveComputer() error {
	return tx.asHost(func() error {
		if !tx.Practice() {
			return ErrNoComputer
		}
		seat := slices.Index(tx.Players, tx.newestComputer())
		tx.Players, tx.Altered = slices.Delete(tx.Players, seat, seat+1), true
		if !tx.Practice() {
			tx.askAgain()
		}
		tx.Emit(game.Event{Type: game.Lobby})
		return nil
	})
}

// askAgain is for a game that is to count after all. Those who joined it as
// practice must join again, and no button of the old lobby works.
func (tx *Tx) askAgain() {
	tx.NextTurn()
	for seat, p := range tx.Players {
		tx.Players[seat].Invited = p.ID != tx.Host
	}
}

// Leave gives up a seat. After the deal, the game says what that costs.
func (tx *Tx) Leave() error {
	seat := tx.SeatOf(tx.Request.Player.ID)
	if tx.Series != nil && (tx.Over() || !tx.playing(tx.Request.Player.ID)) && tx.Series.Round < tx.Terms.Rounds {
		return tx.SitOut()
	}
	if seat < 0 {
		return ErrNotSeated
	}
	return tx.remove(seat, game.Left)
}

// Recap brings a game back to the bottom of its channel.
func (tx *Tx) Recap() error {
	if tx.Over() {
		return ErrBetweenRounds
	}
	if tx.now.Sub(tx.Recapped.Time()) < recapGap {
		return ErrJustShown
	}
	tx.Recapped = game.InstantOf(tx.now)
	tx.Emit(game.Event{Type: game.Recap})
	return nil
}

func (tx *Tx) remove(seat int, why game.EventType) error {
	if why == game.Left && tx.description.Seating == game.Duel {
		tx.by = tx.Players[seat].ID
	}
	switch {
	case tx.Dealt():
		return tx.State.Forfeit(tx, why, seat)
	case tx.description.Seating == game.Duel:
		return ending(game.Stopped)(tx)
	}
	wasHost := tx.Players[seat].ID == tx.Host
	tx.Players, tx.Altered = slices.Delete(tx.Players, seat, seat+1), true
	for _, next := range slices.Concat(tx.Players[seat:], tx.Players[:seat]) {
		if next.ID != 0 && !next.Invited {
			if wasHost {
				tx.Host = next.ID
			}
			tx.Emit(game.Event{Type: game.Lobby})
			return nil
		}
	}
	return ending(game.Abandoned)(tx)
}
