package delivery

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/discord"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/table"
	"liarsbot/bot/internal/text"
)

func (s *Sender) sendDM(ctx context.Context, dm table.PendingDM) {
	result := table.Delayed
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
	if slices.Contains(unwilling, dm.User) {
		result = table.Delivered
		return
	}
	job := discord.Job{Scope: dm.Table.Venue.Scope, Priority: discord.DM, Wanted: dm.Wanted}
	if dm.Channel == 0 {
		dm.Channel, err = s.Client.OpenDM(ctx, job, dm.User)
	}
	if err == nil {
		_, err = s.Client.Post(ctx, job, dm.Channel, s.wordDM(dm), fmt.Sprintf("%s.%d", base36(dm.Table.ID), dm.Serial))
	}
	switch cause := discord.CauseOf(err); {
	case err == nil:
		result = table.Delivered
	case errors.Is(err, discord.ErrSuperseded):
	case cause == discord.ChannelGone:
		dm.Channel = 0
	case cause == discord.Transient || cause == discord.BadToken:
		s.Log.Warn("cannot send a DM; will try again", "game", dm.Table.ID, "error", err)
	default:
		if cause != discord.DMsClosed {
			s.Log.Warn("a DM was refused", "game", dm.Table.ID, "error", err)
		}
		result = table.Barred
	}
}

// wordDM shows a hand, names its game and links back.
func (s *Sender) wordDM(dm table.PendingDM) chat.Message {
	p := &game.Page{Printer: s.Text, Public: dm.Table}
	p.Line("table.dm.title", text.Fields{"Game": p.Own("title"), "Channel": p.Venue.Channel})
	dm.Hand(p, true)
	p.Row(chat.Button{Label: p.Say("table.dm.back"), Style: chat.Link, URL: p.Link()})
	return p.Done()
}
