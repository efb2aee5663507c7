package app

import (
	"context"
	"time"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/table"
	"liarsbot/bot/internal/tasks"
)

const (
	sweepEvery = 6 * time.Hour
	// wakers bounds the games being saved by alarms at once, since a ritual hour can wake thousands.
	wakers = 64
)

func (s *Shard) keepTime(ctx context.Context) {
	ticker := time.NewTicker(s.Tick)
	defer ticker.Stop()
	last, sweep := s.Now().UTC(), s.Now().Add(time.Minute)
	for {
		select {
		case <-ticker.C:
		case <-ctx.Done():
			return
		}
		last = s.CheckClock(last)
		s.Ring()
		s.Tables.Checkpoint()
		if s.Now().After(sweep) {
			sweep = s.Now().Add(sweepEvery)
			s.Tasks.Go(s.Sweep)
		}
	}
}

// CheckClock spares the players any time since the last tick in which they could not be served.
func (s *Shard) CheckClock(last time.Time) time.Time {
	now := s.Now().UTC() // by the wall, which also counts a machine's sleep
	if gap := now.Sub(last); gap < 0 || gap > s.LongestTick || s.Client.IsAddressBanned() {
		s.Tables.Clock.Skip(last)
	}
	if now.Before(last) {
		s.Tables.Rewind()
	}
	return now
}

func (s *Shard) Sweep(ctx context.Context) {
	s.Tables.Sweep(ctx)
	s.Sender.Probe(ctx, s.Tables.Dormant())
}

// Ring wakes the games that are due. Each scope's take turns, so one with many
// keeps only one waker busy, and none is kept waiting on Discord.
func (s *Shard) Ring() {
	byScope := map[chat.ID][]table.Change{}
	var timeOuts []table.Change
	for _, due := range s.Tables.Due() {
		if due.TimeOut {
			timeOuts = append(timeOuts, due)
		} else {
			byScope[due.Scope] = append(byScope[due.Scope], due)
		}
	}
	for _, games := range byScope {
		s.Tasks.Go(func(ctx context.Context) { s.wakeAll(ctx, games) })
	}
	if timeOuts != nil {
		s.Tasks.Go(func(ctx context.Context) {
			if asked, c := s.Now(), s.connection.Load(); c != nil && c.Confirm(ctx) {
				s.Tables.Clock.Heard(asked)
			}
			s.wakeAll(ctx, timeOuts)
		})
	}
}

func (s *Shard) wakeAll(ctx context.Context, games []table.Change) {
	for _, due := range games {
		s.wake(ctx, due)
	}
}

func (s *Shard) wake(ctx context.Context, due table.Change) {
	if ctx.Err() != nil || s.waking.Acquire(ctx, 1) != nil {
		return
	}
	defer s.waking.Release(1)
	defer tasks.Recover(s.Log) // so that the scope's other games still wake
	if c, send := s.Tables.Wake(due); send {
		s.Tasks.Go(func(ctx context.Context) { s.Sender.Deliver(ctx, c, nil) })
	}
}
