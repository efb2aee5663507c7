package night

import (
	"errors"
	"io/fs"
	"slices"

	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/table"
	"liarsbot/storage"
)

// This file is all that passes between a night and its games.

// hearGames brings a record up to date with the game at each of its tables.
func (d *Director) hearGames(n *record, at moment) {
	for _, user := range d.Tables.Banned(n.Venue.Scope) {
		n.throwOut(user)
	}
	for i, s := range n.playing() {
		t, isDone, err := d.Tables.FindFixture(n.Venue.Scope, n.gameID(i))
		_, isDiskFault := errors.AsType[*fs.PathError](err)
		switch {
		case isDiskFault:
			d.Log.Error("a night cannot read a game; will try again", "night", n.ID, "error", err)
			s.InGame = true
		case err != nil:
			d.Log.Error("a night goes on without a game that is damaged", "night", n.ID, "error", err)
			s.finishGame(at)
		case t == nil:
			s.InGame = false
		case isDone:
			n.hearDepartures(s, t)
			n.score(t)
			if t.Ending.How == game.ChannelLost && t.Venue.Channel == s.Thread.ID {
				// The answer to the greeting will show whether the thread is lost, or a permission is missing.
				s.callAgain()
			}
			s.finishGame(at)
		default:
			s.InGame = true
			n.hearDepartures(s, t)
			d.giveUpIfCutOff(n, s, t)
		}
	}
}

// giveUpIfCutOff ends a game with no result if its thread has been lost, or refuses its posts.
func (d *Director) giveUpIfCutOff(n *record, s *seating, t *table.Table) {
	if n.Stage == final {
		return
	}
	if t.IsRefused() || t.Venue.Channel != s.Thread.ID {
		d.Tables.Outbox().Abandon(table.Change{Scope: t.Venue.Scope, Game: t.ID})
	}
}

// hearDepartures sits out whoever has left a game, or run out of time in it. Each is heard once, so they can come back.
func (n *record) hearDepartures(s *seating, t *table.Table) {
	for _, user := range t.Departed[min(s.Departures, len(t.Departed)):] {
		if e := n.entrant(user); e != nil {
			e.SitsOut = true
		}
	}
	s.Departures = len(t.Departed)

	for _, user := range t.Kicked {
		n.throwOut(user)
	}
	for seat, p := range t.Players {
		if e := n.entrant(p.ID); e != nil {
			e.LastPlayed = n.Stage
			e.ClosedDMs = t.HasClosedDMs(seat)
		}
	}
}

// score enters a finished game's result. A round scores as in a series, and the final gives the places.
func (n *record) score(t *table.Table) {
	if !t.Ending.HasResult() || t.Void {
		return
	}

	n.Doubters = n.Doubters.Plus(t.Doubters())
	for seat, p := range t.Players {
		e := n.entrant(p.ID)
		if e == nil {
			continue
		}
		e.Player = p
		finisher := t.State.Outcome(seat, t.Ending)
		switch {
		case n.Stage == final:
			e.Place = finisher.Place
		case finisher.Outcome == storage.Won:
			e.Points++
			e.Wins++
		case finisher.Outcome == storage.Lost:
			e.Points--
		}
	}
}

// finishGame moves a table on to its next game, and passes the deal.
func (s *seating) finishGame(at moment) {
	s.Played++
	s.InGame = false
	s.Departures = 0
	s.LastEnded = game.InstantOf(at.now)
	if len(s.Players) > 0 {
		s.Players = slices.Concat(s.Players[1:], s.Players[:1])
	}
}

// directGames deals each game that is due or, once the night is over, stops each game that is still on.
func (d *Director) directGames(n *record, at moment) {
	for i, s := range n.playing() {
		var c table.Change
		var err error
		switch {
		case n.isDueAGame(s, at):
			c, err = d.Tables.DealFixture(d.arrange(n, i))
		case n.isOver() && s.InGame:
			c, err = d.stopGame(n, i)
		}

		// Someone who has just been banned is unseated at the next tick.
		if err != nil && !errors.Is(err, table.ErrBanned) {
			d.Log.Error("a night cannot deal or stop a game; will try again", "night", n.ID, "error", err)
		}
		if err == nil && c.Game != 0 {
			d.deliver(c)
		}
	}
}

func (d *Director) stopGame(n *record, i int) (table.Change, error) {
	t, _, err := d.Tables.FindFixture(n.Venue.Scope, n.gameID(i))
	if t == nil || t.Over() {
		return table.Change{}, err
	}
	return d.Tables.CallOff(t)
}

// arrange describes the next game at one of the tables that are playing.
func (d *Director) arrange(n *record, i int) table.Arrangement {
	s := n.playing()[i]
	a := table.Arrangement{Info: game.Info{
		ID:       n.gameID(i),
		Venue:    n.Venue,
		Kind:     n.Kind,
		Terms:    game.Terms{Seconds: int(turnTime.Seconds())},
		Language: n.Language,
		Fixture:  &game.Fixture{Of: n.ID, Round: s.Played + 1},
	}}

	var points []int
	for _, user := range s.Players {
		e := n.entrant(user)
		a.Players = append(a.Players, e.Player)
		points = append(points, e.Points)
		if !e.hasNotPlayed() {
			a.HadHands = append(a.HadHands, user)
		}
		if e.ClosedDMs {
			a.ClosedDMs = append(a.ClosedDMs, user)
		}
	}

	games := d.gamesOf(n.Kind)
	if n.Stage == final {
		a.State = games.Final()
		return a
	}
	a.State = games.Round()
	a.Venue.Channel = s.Thread.ID
	a.Fixture.Heat = int(n.Stage)
	a.Fixture.Points = points
	return a
}

// gamesOf returns how a kind of game is played at a night, or nil if it has no nights.
func (d *Director) gamesOf(kind game.Kind) *game.NightGames {
	for _, description := range d.Games {
		if description.Kind == kind {
			return description.Night
		}
	}
	return nil
}
