package night

import (
	"slices"

	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/table"
	"liarsbot/bot/internal/text"
)

var (
	errFull    = game.Refuse("night.refusal.full", text.Fields{"Most": mostEntrants})
	errTooLate = game.Refuse("night.refusal.too_late")
	errRemoved = game.Refuse("night.refusal.removed")
	errNotIn   = game.Refuse("night.refusal.not_in")
	errInFinal = game.Refuse("night.refusal.in_final")
)

// enter signs a person up, or brings them back. It changes nothing for someone who is in already.
func (n *record) enter(person game.Player) error {
	e := n.entrant(person.ID)
	hasPlayToCome := n.Stage < lastHeat || n.Stage == lastHeat && !n.TimeIsUp
	// Someone who was dealt in during the last heat can still come back for the final.
	mayQualify := n.Stage == lastHeat && e != nil && e.LastPlayed == lastHeat
	switch {
	case e != nil && e.Removed:
		return errRemoved
	case n.isIn(person.ID):
		return nil
	case !hasPlayToCome && !mayQualify:
		return errTooLate
	case e != nil:
		e.SitsOut = false
	case len(n.Entrants) >= mostEntrants:
		return errFull
	default:
		n.Entrants = append(n.Entrants, entrant{Player: person})
	}

	n.HostLeft = n.HostLeft && person.ID != n.Host
	return nil
}

// withdraw sits a user out, from the end of any round that they are playing.
func (n *record) withdraw(user ID) error {
	e := n.entrant(user)
	switch {
	case n.Stage == final && slices.Contains(n.Final.Players, user):
		return errInFinal
	case e == nil && user != n.Host:
		return errNotIn
	}

	n.HostLeft = n.HostLeft || user == n.Host
	if e != nil {
		e.SitsOut = true
	}
	if n.Stage == signUp && e != nil && !e.Removed {
		n.dropEntrant(user)
	}
	return nil
}

func (n *record) dropEntrant(user ID) {
	n.Entrants = slices.DeleteFunc(n.Entrants, func(e entrant) bool { return e.Player.ID == user })
	for i := range n.Tables {
		n.Tables[i].remove(user)
	}
	n.Final.remove(user)
}

// throwOut sits a user out for the rest of the night.
func (n *record) throwOut(user ID) {
	n.HostLeft = n.HostLeft || user == n.Host
	if e := n.entrant(user); e != nil {
		e.SitsOut = true
		e.Removed = true
	}
}

// expel throws a user out on another's authority. Nobody gains by authority, so if the two were rivals the other can
// no longer reach the final. In the final itself, the game's own rule makes it count for nothing.
func (n *record) expel(by, user ID) {
	remover, removed := n.entrant(by), n.entrant(user)
	wereRivals := by != user && remover != nil && removed != nil && !removed.hasNotPlayed() && !removed.Removed
	if wereRivals {
		remover.HasExpelled = true
	}
	n.throwOut(user)
}

// Expel implements table.Arranger.
func (d *Director) Expel(scope, by, user ID) error {
	return d.changeEach(scope, func(n *record) { n.expel(by, user) })
}

// Forget implements table.Arranger.
func (d *Director) Forget(scope, user ID) error {
	return d.changeEach(scope, func(n *record) {
		n.dropEntrant(user)
		n.Doubters = n.Doubters.Without(user)
		if n.Host == user {
			n.Host = 0
		}
	})
}

// recordWin adds a night that has a champion to that player's file. Adding it again changes nothing.
func (d *Director) recordWin(nt *night) error {
	// The lock keeps this write from bringing back the file of a champion who has just been erased.
	nt.lock.Lock()
	defer nt.lock.Unlock()
	n := nt.record.Load()
	champion := n.champion()
	if champion == nil {
		return nil
	}

	return d.Tables.PlayerFile(n.Venue.Scope, champion.Player.ID).Edit(func(data *table.PlayerData) error {
		if data.NightsWon == nil {
			data.NightsWon = map[game.Kind][]ID{}
		}
		if !slices.Contains(data.NightsWon[n.Kind], n.ID) {
			data.NightsWon[n.Kind] = append(data.NightsWon[n.Kind], n.ID)
		}
		return nil
	})
}

// champion returns who won the night. It is nil if nobody has, or if they have been erased.
func (n *record) champion() *entrant {
	i := slices.IndexFunc(n.Entrants, func(e entrant) bool { return e.Place == 1 })
	if i < 0 || n.Ending != crowned {
		return nil
	}
	return &n.Entrants[i]
}
