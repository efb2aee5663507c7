package bot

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

func (s *shard) keepTime(ctx context.Context) {
	ticker := time.NewTicker(s.tick)
	defer ticker.Stop()
	last, sweep := s.now().UTC(), s.now().Add(time.Minute)
	for {
		select {
		case <-ticker.C:
		case <-ctx.Done():
			return
		}
		last = s.checkClock(last)
		s.ring()
		s.tables.Checkpoint()
		if s.now().After(sweep) {
			sweep = s.now().Add(sweepEvery)
			s.tasks.Go(s.sweep)
		}
	}
}

// checkClock spares the players any time since the last tick in which they could not be served.
func (s *shard) checkClock(last time.Time) time.Time {
	now := s.now().UTC() // by the wall, which also counts a machine's sleep
	if gap := now.Sub(last); gap < 0 || gap > s.longestTick || s.client.IsAddressBanned() {
		s.tables.Clock.Skip(last)
	}
	if now.Before(last) {
		s.tables.Rewind()
	}
	return now
}

func (s *shard) sweep(ctx context.Context) {
	s.tables.Sweep(ctx)
	s.sender.Probe(ctx, s.tables.Dormant())
}

// ring wakes the games that are due. Each scope's take turns, so one with many
// keeps only one waker busy, and none is kept waiting on Discord.
func (s *shard) ring() {
	byScope := map[chat.ID][]table.Change{}
	var timeOuts []table.Change
	for _, due := range s.tables.Due() {
		if due.TimeOut {
			timeOuts = append(timeOuts, due)
		} else {
			byScope[due.Scope] = append(byScope[due.Scope], due)
		}
	}
	for _, games := range byScope {
		s.tasks.Go(func(ctx context.Context) { s.wakeAll(ctx, games) })
	}
	if timeOuts != nil {
		s.tasks.Go(func(ctx context.Context) {
			if asked, c := s.now(), s.connection.Load(); c != nil && c.Confirm(ctx) {
				s.tables.Clock.Heard(asked)
			}
			s.wakeAll(ctx, timeOuts)
		})
	}
}

func (s *shard) wakeAll(ctx context.Context, games []table.Change) {
	for _, due := range games {
		s.wake(ctx, due)
	}
}

func (s *shard) wake(ctx context.Context, due table.Change) {
	if ctx.Err() != nil || s.waking.Acquire(ctx, 1) != nil {
		return
	}
	defer s.waking.Release(1)
	defer tasks.Recover(s.Log) // so that the scope's other games still wake
	if c, send := s.tables.Wake(due); send {
		s.tasks.Go(func(ctx context.Context) { s.sender.Deliver(ctx, c, nil) })
	}
}
