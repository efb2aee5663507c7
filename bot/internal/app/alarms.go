package app

import (
	"context"
	"time"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/table"
	"liarsbot/bot/internal/tasks"
)

const (
	// firstSweepAfter is how long a shard runs before it first clears away expired games and data.
	firstSweepAfter = time.Minute
	sweepEvery      = 6 * time.Hour
	// maxWaking limits how many games the timers may wake, and so save, at the same moment. A popular hour
	// for daily reminders can make thousands of games due together.
	maxWaking = 64
	// pauseChecksPerTick is how often in each tick a shard looks for pauses that have ended. If a whole tick's deals
	// came together, drawing their hands would hold up the moves that were made at that moment. Other timers wait for
	// the tick, because a time-out needs a heartbeat, and the gateway takes only about two frames a second.
	pauseChecksPerTick = 10
)

// keepTime does the shard's timed work at every tick, until ctx ends.
func (s *Shard) keepTime(ctx context.Context) {
	ticker := time.NewTicker(s.Tick)
	defer ticker.Stop()
	pauseTicker := time.NewTicker(s.Tick / pauseChecksPerTick)
	defer pauseTicker.Stop()

	lastTick := s.Now().UTC()
	nextSweep := s.Now().Add(firstSweepAfter)
	for {
		select {
		case <-ticker.C:
		case <-pauseTicker.C:
			s.wakeInBackground(s.Tables.DueAfterPause())
			continue
		case <-ctx.Done():
			return
		}

		lastTick = s.CheckClock(lastTick)
		s.WakeDue()
		s.Tables.Checkpoint()
		if s.Now().After(nextSweep) {
			nextSweep = s.Now().Add(sweepEvery)
			s.Tasks.Go(s.Sweep)
		}
	}
}

// CheckClock keeps the time since the last tick off the players' timers, if the bot could not serve the
// players during that time. It returns the time of this tick.
func (s *Shard) CheckClock(lastTick time.Time) time.Time {
	// UTC drops the monotonic reading, so that the gap includes any time for which the machine slept.
	now := s.Now().UTC()
	wentBack := now.Before(lastTick)
	froze := now.Sub(lastTick) > s.LongestTick

	if wentBack || froze || s.Client.AreAnswersBanned() {
		s.Tables.Clock.Skip(lastTick)
	}
	if wentBack {
		s.Tables.Rewind()
	}
	return now
}

// Sweep clears away expired games and data, and asks Discord whether the channels of idle games still exist.
func (s *Shard) Sweep(ctx context.Context) {
	s.Tables.Sweep(ctx)
	s.Sender.Probe(ctx, s.Tables.Dormant())
}

// WakeDue wakes, in the background, every game whose timer is due.
func (s *Shard) WakeDue() {
	s.Nights.Tick()
	s.wakeInBackground(s.Tables.Due())
}

// wakeInBackground wakes games that are due. The games of one server or DM are woken
// one after another, so that a server with many games cannot hold up the other servers.
func (s *Shard) wakeInBackground(allDue []table.Change) {
	byScope := map[chat.ID][]table.Change{}
	var timeOuts []table.Change
	for _, due := range allDue {
		if due.TimeOut {
			timeOuts = append(timeOuts, due)
		} else {
			byScope[due.Scope] = append(byScope[due.Scope], due)
		}
	}

	for _, games := range byScope {
		s.Tasks.Go(func(ctx context.Context) { s.wakeAll(ctx, games) })
	}
	if len(timeOuts) > 0 {
		s.Tasks.Go(func(ctx context.Context) {
			s.confirmConnection(ctx)
			s.wakeAll(ctx, timeOuts)
		})
	}
}

// confirmConnection asks the gateway for a sign of life, and records the answer on the games' clock. Nobody
// may lose on time while a silent connection could be holding back their move.
func (s *Shard) confirmConnection(ctx context.Context) {
	askedAt := s.Now()
	connection := s.connection.Load()
	if connection != nil && connection.Confirm(ctx) {
		s.Tables.Clock.Heard(askedAt)
	}
}

func (s *Shard) wakeAll(ctx context.Context, games []table.Change) {
	for _, due := range games {
		s.wake(ctx, due)
	}
}

// wake wakes one game. The game's messages are sent by another task, so the next game never waits for Discord.
func (s *Shard) wake(ctx context.Context, due table.Change) {
	if ctx.Err() != nil {
		return
	}
	if err := s.waking.Acquire(ctx, 1); err != nil {
		return
	}
	defer s.waking.Release(1)
	// A panic in one game must not keep the server's other games from waking.
	defer tasks.Recover(s.Log)

	change, hasMessages := s.Tables.Wake(due)
	if hasMessages {
		s.Tasks.Go(func(ctx context.Context) { s.Sender.Deliver(ctx, change, nil) })
	}
}
