package delivery

import (
	"context"
	"errors"
	"time"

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

	if alreadyShown {
		s.tokens.noteSeen(dm)
	}
	takesDMs, err := TakesDMs(s.Store, dm.Table.Venue.Scope, dm.User)
	if err != nil {
		s.Log.Error("no DMs go to this server until its preferences are mended", "error", err)
		s.showHandInChannel(ctx, dm, false)
		return
	}
	if !takesDMs || dm.Closed || dm.Table.Venue.HandsInPlace() {
		s.showHandInChannel(ctx, dm, false)
		result = table.DMDelivered
		return
	}

	goesBothWays := dm.Table.Description.HandsGoBothWays
	readsInChannel := s.tokens.wantsHands(dm)
	dmWouldWait := s.Client.WouldWait(dm.Table.Venue.Scope, dm.Channel)
	if goesBothWays || readsInChannel || dmWouldWait {
		s.showHandInChannel(ctx, dm, true)
	}

	wasSeen := s.tokens.wasSeen(dm)
	expectsDM := goesBothWays || dm.IsFirst || !readsInChannel
	if wasSeen && !expectsDM {
		result = table.DMDelivered
		return
	}

	// When DMs are queueing, one that repeats what its player has seen gives way to those that are needed for play.
	priority := discord.DM
	if wasSeen && dmWouldWait {
		priority = discord.Copy
		if s.copying.Acquire(dm.Wanted, 1) != nil {
			return
		}
		defer s.copying.Release(1)
	}

	stopWatching := s.showHandIfDMIsSlow(dm)
	defer stopWatching()
	dm.Channel, err = s.sendHandByDM(ctx, dm, priority)
	result = s.resultOfDM(dm, err)
	if result != table.DMDelivered {
		s.showHandInChannel(ctx, dm, result == table.DMDelayed)
	}
}

// showHandIfDMIsSlow shows a hand in the channel unless stop is called in time. It covers the delays that nobody could
// foresee, such as a slow network, or a crowd of DMs that all joined the queue together.
func (s *Sender) showHandIfDMIsSlow(dm table.PendingDM) (stop func()) {
	stopped := make(chan struct{})
	s.Tasks.Go(func(ctx context.Context) {
		select {
		case <-time.After(s.Client.Patience()):
			s.showHandInChannel(ctx, dm, true)
		case <-stopped:
		}
	})
	return func() { close(stopped) }
}

// sendHandByDM posts a hand in the player's DM channel, which it opens if need be.
// It returns the channel to use next time, which is 0 if one must be opened again.
func (s *Sender) sendHandByDM(
	ctx context.Context, dm table.PendingDM, priority discord.Priority,
) (channel chat.ID, err error) {
	job := discord.Job{Scope: dm.Table.Venue.Scope, Priority: priority, Wanted: dm.Wanted}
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

// showHandInChannel shows a player their new hand privately, as a follow-up to their latest interaction. It does
// nothing if that has been tried already, or if the hand is out of date. A failure is only logged, because the DM or
// the hand's button can still show the hand.
func (s *Sender) showHandInChannel(ctx context.Context, dm table.PendingDM, takesDMs bool) {
	if dm.Wanted.Err() != nil {
		return
	}
	reply := s.tokens.claimForHand(dm)
	if reply == nil {
		return
	}
	if err := reply.SendPrivate(ctx, posts.HandInChannel(s.Text, dm, takesDMs)); err != nil {
		s.Log.Debug("cannot show a hand in place", "game", dm.Table.ID, "error", err)
		return
	}
	s.tokens.noteSeen(dm)
}
