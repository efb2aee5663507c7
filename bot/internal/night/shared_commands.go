package night

import (
	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/table"
	"liarsbot/bot/internal/text"
)

// This file decides whether a command that tables also have is about the table or about the night.

// leaveGameOrNight gives up the game that the asker is playing in this channel, which also sits them out of the night.
func leaveGameOrNight(leaveGame command.Handler) command.Handler {
	return func(r *command.Request) error {
		t, err := r.Tables.Find(r.Request)
		if err == nil && t.IsSeated(r.Player.ID) {
			return leaveGame(r)
		}
		return inItsChannel(leave)(leaveGame)(r)
	}
}

func recapGameOrNight(recapGame command.Handler) command.Handler {
	return func(r *command.Request) error {
		nt := nightOfCommand(r)
		if _, err := r.Tables.Find(r.Request); err == nil || nt == nil {
			return recapGame(r)
		}

		n := nt.record.Load()
		p := directorOf(r).page(n)
		p.Printer = r.Page.Printer
		showBoard(p, n, directorOf(r).moment())
		showOwnPart(p, n, r.Player.ID)
		r.Page = p
		return nil
	}
}

// stopGameOrNight ends the whole night if it is typed in the night's own channel. In a thread it ends only the round.
func stopGameOrNight(stopGame command.Handler) command.Handler {
	return func(r *command.Request) error {
		nt := nightOfCommand(r)
		if nt == nil || nt.record.Load().Venue.Channel != r.Venue.Channel {
			return stopGame(r)
		}

		r.Page.Line("night.own.stopped")
		_, err := directorOf(r).act(nt, func(n *record) error {
			e := n.entrant(r.Player.ID)
			isPlaying := n.Stage != signUp && e != nil
			switch {
			case !isInCharge(r, n):
				return refuseToOthers(n)
			case isPlaying && r.Player.ID != n.Host:
				return table.ErrOwnGame
			}
			n.end(stopped, r.Tables.Now())
			return nil
		})
		return err
	}
}

// kickFromGameAndNight throws a player out of the night, and out of any game that they are playing in this channel.
func kickFromGameAndNight(kickFromGame command.Handler) command.Handler {
	return func(r *command.Request) error {
		nt := nightOfCommand(r)
		user := r.In.Options["player"].User.ID
		if nt == nil || user == r.Player.ID {
			return kickFromGame(r)
		}

		_, err := directorOf(r).act(nt, func(n *record) error {
			hostsSignUp := n.Stage == signUp && r.Player.ID == n.Host
			switch {
			case !r.Moderator && !hostsSignUp:
				return table.ErrMayNotKick
			case n.entrant(user) == nil:
				return table.ErrTheyAreNotHere
			}
			n.expel(r.Player.ID, user)
			return nil
		})
		if err != nil {
			return err
		}

		if t, err := r.Tables.Find(r.Request); err == nil && t.IsSeated(user) {
			return kickFromGame(r)
		}
		r.Page.Line("night.own.kicked", text.Fields{"Player": text.Mention(user)})
		return nil
	}
}
