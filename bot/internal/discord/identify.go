package discord

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"path/filepath"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gofrs/flock"
)

const (
	// reservedIdentifies is how many of each day's identifies (gateway logins) the bot leaves unspent. Discord resets
	// the token of a bot that spends them all.
	reservedIdentifies = 20
	// lockPollsPerIdentify is how many times in each Pace.Identify a waiting shard tries to take the identify lock.
	lockPollsPerIdentify = 20
)

var errNoGateway = errors.New("no gateway address came back: check DISCORD_API_URL")

// Shards returns how many shards Discord advises the bot to run. While Discord cannot be reached, Shards keeps trying.
func (c *Client) Shards(ctx context.Context) (int, error) {
	waits := c.newBackoff()
	for {
		info, err := c.gatewayInfo(ctx)
		misconfigured := errors.Is(err, errBadToken) || errors.Is(err, errNoGateway)
		if err == nil || misconfigured {
			return max(info.Shards, 1), err
		}

		c.cfg.Log.Warn("cannot reach Discord; will try again", "error", err)
		if err := sleep(ctx, waits.NextBackOff()); err != nil {
			return 0, err
		}
	}
}

// gatewayInfo asks Discord for the gateway's address, the advised number of shards, and the identifies left today.
func (c *Client) gatewayInfo(ctx context.Context) (discordgo.GatewayBotResponse, error) {
	info, err := do[discordgo.GatewayBotResponse](ctx, c, call{method: http.MethodGet, path: "/gateway/bot"})
	switch {
	case err == nil && info.URL == "":
		return info, errNoGateway
	case CauseOf(err) == BadToken:
		return info, errBadToken
	case hasStatus(err, http.StatusNotFound):
		return info, fmt.Errorf("%w: %w", errNoGateway, err)
	default:
		return info, err
	}
}

// awaitIdentifyTurn waits until the shard may identify, and returns the gateway's address. Discord sorts shards into
// buckets, and limits how often each bucket identifies, so the shards of a bucket take turns by locking a file. The
// caller must pass the returned lock to endIdentifyTurn.
func (s *supervisor) awaitIdentifyTurn(ctx context.Context) (url string, turn *flock.Flock, err error) {
	info, err := s.gatewayInfo(ctx)
	if err != nil {
		return "", nil, err
	}

	bucket := s.shard.ID % max(info.SessionStartLimit.MaxConcurrency, 1)
	turn = flock.New(filepath.Join(s.lockDir, fmt.Sprintf("identify-%d", bucket)))
	pollEvery := s.cfg.Pace.Identify / lockPollsPerIdentify
	began := time.Now()
	if _, err := turn.TryLockContext(ctx, pollEvery); err != nil {
		return "", nil, err
	}

	// If this shard had to wait for the lock, other shards have spent identifies since Discord gave us the count.
	if time.Since(began) > pollEvery {
		info, err = s.gatewayInfo(ctx)
	}
	for err == nil && isBudgetNearlySpent(info.SessionStartLimit) {
		info, err = s.awaitBudgetReset(ctx, info.SessionStartLimit)
	}
	if err != nil {
		return "", nil, errors.Join(err, turn.Unlock())
	}
	return info.URL, turn, nil
}

// isBudgetNearlySpent reports whether only the reserved identifies are left for today. A total of zero means that
// Discord stated no budget.
func isBudgetNearlySpent(budget discordgo.SessionInformation) bool {
	return budget.Total > 0 && budget.Remaining <= reservedIdentifies
}

// awaitBudgetReset sleeps until Discord is due to refill the day's identifies, and then asks for the new count.
func (s *supervisor) awaitBudgetReset(
	ctx context.Context, budget discordgo.SessionInformation,
) (discordgo.GatewayBotResponse, error) {
	wait := max(time.Duration(budget.ResetAfter)*time.Millisecond, s.cfg.Pace.Identify)
	s.cfg.Log.Error("today's identifies are nearly spent; waiting, so that Discord does not reset the token",
		"wait", wait)
	if err := sleep(ctx, wait); err != nil {
		return discordgo.GatewayBotResponse{}, err
	}
	return s.gatewayInfo(ctx)
}

// endIdentifyTurn returns at once, and releases the identify lock after Pace.Identify. The delay keeps the next shard's
// identify far enough from this shard's.
func (s *supervisor) endIdentifyTurn(ctx context.Context, turn *flock.Flock) {
	go func() {
		_ = sleep(ctx, s.cfg.Pace.Identify)
		_ = turn.Unlock()
	}()
}
