package chaos_test

import (
	"context"
	"math/rand/v2"
	"net/http"
	"sync"
	"time"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/fakediscord"
)

// disturb takes a backup and causes a fault after every twentieth of the run's moves, or after every thousand
// moves in a long run. Restarts and upsets take turns. The faults stop when the tables have made enough moves,
// so that the last games can end, and disturb returns when ctx ends.
func (c *chaos) disturb(ctx context.Context) {
	total := int64(*chaosMoves)
	next := total / 20
	for ; ctx.Err() == nil; time.Sleep(10 * time.Millisecond) {
		moves := c.moves.Load()
		if moves < next || moves > total {
			continue
		}
		next = moves + min(total/20, 1000)

		if len(c.backups) < mostBackups {
			c.backups = append(c.backups, backUp(c.Harness))
		}
		if c.restarts > c.upsets {
			c.upset()
		} else {
			c.restart()
		}
	}
}

// restart stops the bot, drops whatever the disk had not synced, and starts the bot again. Every third restart
// is a clean stop, and the others are power cuts.
func (c *chaos) restart() {
	c.restarting.Lock()
	defer c.restarting.Unlock()

	c.restarts++
	if c.restarts%3 != 0 {
		c.Disk.FailWhen(func(int) bool { return true })
		c.Bot.Tasks.Stop(0)
	}
	c.Stop()
	c.Disk = c.Disk.Crash()
	c.Start()
}

// upset makes Discord misbehave in the next of seven ways.
func (c *chaos) upset() {
	const (
		duration = 400 * time.Millisecond
		// The gateway's session can be resumed after the first of these close codes, but not after the second.
		unknownError    = 4000
		sessionTimedOut = 4009
		// This frame tells the bot to reconnect.
		reconnect = `{"op":7}`
	)
	n := c.upsets
	c.upsets++
	guild := c.guilds[n%len(c.guilds)]

	switch n % 7 {
	case 0:
		c.Discord.Silence()
		time.Sleep(duration)
		c.Discord.Disconnect(0)
	case 1:
		c.Discord.Filter(" bids ", "your move", "card.png")
		time.Sleep(duration)
		c.Discord.Filter()
	case 2:
		c.Discord.RemoveBot(guild)
		time.Sleep(duration)
		c.Discord.InviteBot(guild)
	case 3:
		c.Discord.GuildOutage(guild)
		c.Discord.Broadcast(reconnect)
	case 4:
		c.refuseChannelRequests()
	default:
		closeCodes := []int{unknownError, sessionTimedOut}
		c.Discord.Disconnect(closeCodes[n%2])
	}
}

// refuseChannelRequests makes the next few requests to channels fail with each of Discord's temporary refusals,
// and then with the page that says that the bot's address is banned.
func (c *chaos) refuseChannelRequests() {
	var faults []fakediscord.Fault
	for _, code := range []int{bottest.OpeningDMsTooFast, bottest.SendingDisabled, bottest.FeatureDisabled} {
		refusal := fakediscord.Refusal{Status: http.StatusForbidden, Code: code}
		faults = append(faults, fakediscord.Fault{Route: "/channels", Times: 3, Refusal: refusal})
	}
	faults = append(faults, fakediscord.Fault{Route: "/channels", Times: 1, Refusal: fakediscord.BanPage})
	c.Discord.Fail(faults...)
}

// spoilNetwork makes one request in fifteen go wrong, in one of four equally likely ways.
func (c *chaos) spoilNetwork() {
	// The tables' generators use the streams from 0 to tableCount.
	const stream = 1 << 32
	rng := rand.New(rand.NewPCG(*chaosSeed, stream))
	var mu sync.Mutex

	c.Discord.Intercept(func(_ fakediscord.Call, w http.ResponseWriter, r *http.Request, discord http.Handler) {
		mu.Lock()
		roll := rng.IntN(60)
		mu.Unlock()
		if roll >= 4 {
			discord.ServeHTTP(w, r)
			return
		}

		c.networkFaults.Add(1)
		switch roll {
		case 0:
			bottest.DropAnswer(r, discord)
		case 1:
			w.Header().Set("X-RateLimit-Scope", "user")
			http.Error(w, `{"retry_after": 0.005}`, http.StatusTooManyRequests)
		case 2:
			http.Error(w, "<html>", http.StatusBadGateway)
		case 3:
			http.Error(w, "<html>", http.StatusServiceUnavailable)
		}
	})
}
