package delivery

import (
	"context"
	"errors"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/discord"
	"liarsbot/bot/internal/posts"
	"liarsbot/bot/internal/table"
)

// sendHand gets a new hand to its player: privately in the channel, by DM, or both.
// alreadyShown is true if the player has just seen the hand in the channel.
func (s *Sender) sendHand(ctx context.Context, dm table.PendingDM, alreadyShown bool) {
	// The outbox offers this player no other hand until it has a result, so one is reported even after a panic.
	result := table.DMDelayed
	defer func() {
		if c, more := s.Outbox.MarkDM(dm, result); more {
			s.Deliver(ctx, c, nil)
		}
	}()

	takesDMs, err := TakesDMs(s.Store, dm.Table.Venue.Scope, dm.User)
	if err != nil {
		s.Log.Error("no DMs go to this server until its preferences are mended", "error", err)
		return
	}
	goesByDM := takesDMs && !dm.Closed && !dm.Table.Venue.HandsInPlace()

	if !alreadyShown {
		s.showHandInChannel(ctx, dm, goesByDM)
	}
	if !goesByDM {
		result = table.DMDelivered
		return
	}

	dm.Channel, err = s.sendHandByDM(ctx, dm)
	result = s.resultOfDM(dm, err)
	if result == table.DMRefused {
		s.showHandInChannel(ctx, dm, false)
	}
}

// sendHandByDM posts a hand in the player's DM channel, which it opens if need be.
// It returns the channel to use next time, which is 0 if one must be opened again.
func (s *Sender) sendHandByDM(ctx context.Context, dm table.PendingDM) (channel chat.ID, err error) {
	job := discord.Job{Scope: dm.Table.Venue.Scope, Priority: discord.DM, Wanted: dm.Wanted}
	channel = dm.Channel
	if channel == 0 {
		channel, err = s.Client.OpenDM(ctx, job, dm.User)
		if err != nil {
			return 0, err
		}
	}

	_, err = s.Client.Post(ctx, job, channel, posts.HandByDM(s.Text, dm), dmNonce(dm.Table.ID, dm.Serial))
	if discord.CauseOf(err) == discord.ChannelGone {
		return 0, err
	}
	return channel, err
}

// resultOfDM turns the error from sending a hand into a result for the outbox, and logs what an operator should know.
func (s *Sender) resultOfDM(dm table.PendingDM, err error) table.DMResult {
	if err == nil {
		return table.DMDelivered
	}
	if errors.Is(err, discord.ErrSuperseded) {
		return table.DMDelayed
	}

	switch discord.CauseOf(err) {
	case discord.ChannelGone:
		return table.DMDelayed
	case discord.Transient, discord.BadToken:
		s.Log.Warn("cannot send a DM; will try again", "game", dm.Table.ID, "error", err)
		return table.DMDelayed
	case discord.DMsClosed:
		return table.DMRefused
	default:
		s.Log.Warn("a DM was refused", "game", dm.Table.ID, "error", err)
		return table.DMRefused
	}
}

// showHandInChannel shows a player their new hand privately, as a follow-up to their latest
// interaction. A failure is only logged, because the player can still press the hand's button.
func (s *Sender) showHandInChannel(ctx context.Context, dm table.PendingDM, goesByDM bool) {
	reply := s.tokens.claimForHand(dm, goesByDM)
	if reply == nil || reply.MessagesLeft() == 0 {
		return
	}
	if err := reply.SendPrivate(ctx, posts.HandInChannel(s.Text, dm, goesByDM)); err != nil {
		s.Log.Debug("cannot show a hand in place", "game", dm.Table.ID, "error", err)
	}
}
