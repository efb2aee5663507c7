package delivery

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/discord"
	"liarsbot/bot/internal/posts"
	"liarsbot/bot/internal/table"
)

// sendHand shows a hand in the channel to a player who likes it there, and DMs it to one who takes DMs.
func (s *Sender) sendHand(ctx context.Context, dm table.PendingDM, answered bool) {
	result := table.DMDelayed
	defer func() {
		if c, more := s.Outbox.MarkDM(dm, result); more {
			s.Deliver(ctx, c, nil)
		}
	}()
	unwilling, err := s.Store.NoDMs(dm.Table.Venue.Scope)
	if err != nil {
		s.Log.Error("no DMs go to this server until its preferences are mended", "error", err)
		return
	}
	takesDMs := !dm.Closed && !dm.Table.Venue.HandsInPlace() && !slices.Contains(unwilling, dm.User)
	if !answered {
		s.showInPlace(ctx, dm, takesDMs)
	}
	if !takesDMs {
		result = table.DMDelivered
		return
	}
	job := discord.Job{Scope: dm.Table.Venue.Scope, Priority: discord.DM, Wanted: dm.Wanted}
	if dm.Channel == 0 {
		dm.Channel, err = s.Client.OpenDM(ctx, job, dm.User)
	}
	if err == nil {
		_, err = s.Client.Post(ctx, job, dm.Channel, posts.HandByDM(s.Text, dm), dmNonce(dm.Table.ID, dm.Serial))
	}
	switch cause := discord.CauseOf(err); {
	case err == nil:
		result = table.DMDelivered
	case errors.Is(err, discord.ErrSuperseded):
	case cause == discord.ChannelGone:
		dm.Channel = 0
	case cause == discord.Transient || cause == discord.BadToken:
		s.Log.Warn("cannot send a DM; will try again", "game", dm.Table.ID, "error", err)
	default:
		if cause != discord.DMsClosed {
			s.Log.Warn("a DM was refused", "game", dm.Table.ID, "error", err)
		}
		result = table.DMRefused
		s.showInPlace(ctx, dm, false)
	}
}

// showInPlace is a courtesy: if it fails, the hand's button still works.
func (s *Sender) showInPlace(ctx context.Context, dm table.PendingDM, takesDMs bool) {
	if reply := s.tokens.forHand(dm, takesDMs); reply != nil && reply.MessagesLeft() > 1 { // the last is kept for the game
		if err := reply.SendPrivate(ctx, posts.HandInChannel(s.Text, dm, takesDMs)); err != nil {
			s.Log.Debug("cannot show a hand in place", "game", dm.Table.ID, "error", err)
		}
	}
}

func dmNonce(table chat.ID, serial int) string { return fmt.Sprintf("%s.%d", base36(table), serial) }
