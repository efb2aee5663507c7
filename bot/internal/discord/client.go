// Package discord is the only place that connects to Discord.
//
// The package uses discordgo to speak the gateway protocol and to make requests. It does its own reconnecting,
// retrying and waiting on rate limits, because discordgo does those three things without any bound. No error that the
// package returns holds a token, so every error is safe to log.
package discord

import (
	"context"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"
)

// Pace holds the rates, waits and time limits of a client, so that tests can shorten them.
type Pace struct {
	// PerSecond is how many calls a second the client makes with the bot's token. Discord's global limit is 50.
	PerSecond float64
	// Patience is how long a DM may take before its player is shown the same thing in another way.
	Patience time.Duration
	// Retry is the shortest wait before a failed call is tried again. The wait doubles with each failure.
	Retry time.Duration
	// Attempt is the time allowed for one HTTP request, or for opening one gateway connection.
	Attempt time.Duration
	// Identify is the gap between two identifies (gateway logins) by shards that share a rate limit bucket.
	Identify time.Duration
	// Backoff is the first wait before a lost gateway connection is opened again.
	Backoff time.Duration
	// MostBackoff is the limit to which the wait between gateway connections grows.
	MostBackoff time.Duration
	// Confirm is how long Connection.Confirm waits for Discord to answer a heartbeat, before a player is timed out.
	Confirm time.Duration
	// Rest is how long calls stop after Discord bans our address, or refuses a call "for now" without naming a time.
	Rest time.Duration
	// Stable is how long a gateway connection must last for the wait between connections to return to Backoff.
	Stable time.Duration
}

// DiscordPace is the pace that suits the real Discord.
var DiscordPace = Pace{
	PerSecond:   40,
	Patience:    time.Second,
	Retry:       250 * time.Millisecond,
	Attempt:     10 * time.Second,
	Identify:    5 * time.Second,
	Backoff:     time.Second,
	MostBackoff: 2 * time.Minute,
	Confirm:     5 * time.Second,
	Rest:        time.Minute,
	Stable:      5 * time.Minute,
}

// Config says where and how a client connects.
type Config struct {
	Token string
	// APIURL is the address of Discord's REST API, without the version at its end.
	APIURL string
	Pace   Pace
	Log    *slog.Logger
	// Now is the clock that measures the age of interactions and of their tokens.
	Now func() time.Time
	// Dial is optional. If Dial is set, the client opens every connection with it and uses no proxy.
	Dial func(ctx context.Context, network, addr string) (net.Conn, error)
	// Observe is told the HTTP status of every request, or 0 for a request that got no response.
	Observe func(status int)
}

// Client makes REST calls and runs gateway shards.
type Client struct {
	cfg       Config
	transport *http.Transport
	sockets   websocket.Dialer
	rest      *discordgo.Session
	routes    routes
	allowance *allowance
	arrivals  arrivals
	bans      bans
}

// idleConnections is enough for the calls that a peak has on their way at once, so that a burst opens no new ones.
const idleConnections = 500

// New returns a client that has not connected to anything yet.
func New(cfg Config) *Client {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	// Discord is the only host, so it may have all of the idle connections.
	transport.MaxIdleConns = idleConnections
	transport.MaxIdleConnsPerHost = idleConnections
	if cfg.Dial != nil {
		transport.DialContext = cfg.Dial
		transport.Proxy = nil
	}

	return &Client{
		cfg:       cfg,
		transport: transport,
		sockets:   websocket.Dialer{NetDialContext: transport.DialContext, Proxy: transport.Proxy},
		rest:      newLibrarySession(cfg.Token),
		routes:    routes{byName: map[string]*route{}},
		allowance: newAllowance(cfg.Pace.PerSecond),
		bans:      newBans(),
	}
}

// Close closes the client's idle HTTP connections.
func (c *Client) Close() {
	c.transport.CloseIdleConnections()
}

// newLibrarySession returns a discordgo session that never logs, caches, reconnects or retries.
func newLibrarySession(token string) *discordgo.Session {
	// discordgo's log lines can hold tokens, so the level is set below that of its most severe lines.
	const logNothing = -1

	library, _ := discordgo.New("Bot " + token) // discordgo.New never returns an error.
	library.LogLevel = logNothing
	library.StateEnabled = false
	library.ShouldReconnectOnError = false
	library.ShouldRetryOnRateLimit = false
	library.MaxRestRetries = 0
	return library
}

// sleep waits for the duration. If ctx ends first, sleep returns the context's error.
func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
