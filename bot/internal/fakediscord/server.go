// Package fakediscord is a strict stand-in for Discord, which the tests and the demo run on a loopback address.
//
// The stand-in serves only the REST routes and the gateway that the bot uses, and refuses whatever Discord's
// documentation says that Discord would refuse. The exported methods of Server play the part of people at their Discord
// clients. The package shares no code with the bot, so the two cannot agree on a mistake.
package fakediscord

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"slices"
	"sync"
	"time"
)

const (
	// Token is the only bot token that the stand-in accepts.
	Token = "local.stand-in.token"
	// BotID is the id of both the bot's user and the bot's application.
	BotID = "900000000000000000"
)

// Options adjusts a stand-in. Every field may be left at its zero value.
type Options struct {
	// Now is the clock that dates messages and expires interactions. The limits on new threads and on edits
	// of old messages follow it too. The other rate limits follow the real clock.
	Now func() time.Time
	// Shards is how many shards the stand-in advises the bot to run.
	Shards int
	// Heartbeat is the interval between heartbeats that the gateway asks the bot to keep.
	Heartbeat time.Duration
	// LimitWindow is the real time in which one channel accepts five calls. The default is five seconds.
	LimitWindow time.Duration
	// GlobalLimit is how many calls with the bot's own token are accepted in each second. The default is no limit.
	GlobalLimit int
	// ThreadsPerWindow is how many threads the bot can make in one channel in five minutes. The default is no limit.
	ThreadsPerWindow int
	// ServersOnly says that the application can be added to servers, but not to a user's account.
	ServersOnly bool
	// Validate is given the JSON body of every request, and the request is refused if Validate returns an error. The
	// route is written as in Discord's API description, such as "/channels/{channel_id}/messages".
	Validate func(method, route string, body []byte) error
}

// Server is a running stand-in for the whole of Discord. One of Discord's own servers is called a guild here.
type Server struct {
	opts     Options
	listener net.Listener
	http     *http.Server

	// mu guards the fields below, and every User, Channel, Message and Interaction that the Server holds.
	mu sync.Mutex

	idsMade  int64
	users    []*User
	channels map[string]*Channel
	// hasBot says, for each guild's id, whether the bot is a member of the guild.
	hasBot map[string]bool
	// commandsOnly marks the guilds that have installed the application's commands without adding the bot.
	commandsOnly map[string]bool
	// messagesPosted counts the messages of all channels, and gives each message its Order.
	messagesPosted int
	// changed is raised whenever a message or a thread changes in any channel.
	changed signal

	// commands holds the registered commands by the id of their guild. The global commands are under everyGuild.
	commands      map[string][]Command
	hasEntryPoint bool
	// interactions holds every interaction that has been sent to the bot, by its token.
	interactions map[string]*Interaction
	gateway      gateway

	// buckets holds the rate limit of each method and route in each channel.
	buckets       map[string]bucket
	globalBucket  bucket
	faults        []Fault
	filteredWords []string
	interceptor   Interceptor

	calls    []Call
	refusals []Refusal
}

// Call is a REST request that the stand-in received.
type Call struct {
	Method, Route string
	// Global says that the request uses the bot's own token, and so counts against Discord's global rate limit.
	Global bool
}

// Start starts a stand-in on a free loopback port.
func Start(opts Options) (*Server, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	if opts.Now == nil {
		opts.Now = time.Now
	}

	s := &Server{
		opts:         opts,
		listener:     listener,
		channels:     map[string]*Channel{},
		hasBot:       map[string]bool{},
		commandsOnly: map[string]bool{},
		commands:     map[string][]Command{},
		interactions: map[string]*Interaction{},
		gateway:      newGateway(),
		buckets:      map[string]bucket{},
	}
	s.http = &http.Server{Handler: s.routes(), ReadHeaderTimeout: 10 * time.Second}
	go s.http.Serve(listener) //nolint:errcheck // Serve returns an error when Close stops the server.
	return s, nil
}

// Close stops the stand-in and drops every connection.
func (s *Server) Close() {
	_ = s.http.Close()
	s.Disconnect(0)
}

// APIURL returns the value of DISCORD_API_URL that points the bot at this stand-in.
func (s *Server) APIURL() string {
	return "http://" + s.listener.Addr().String() + "/api"
}

// Dial connects to this stand-in, and refuses any other address. A bot that uses Dial cannot reach the real Discord.
func (s *Server) Dial(ctx context.Context, network, addr string) (net.Conn, error) {
	if addr != s.listener.Addr().String() {
		return nil, fmt.Errorf("refusing to dial %s, which is not the local Discord", addr)
	}
	var dialer net.Dialer
	return dialer.DialContext(ctx, network, addr)
}

// Edit runs change while the stand-in is locked, so that change can safely read or write a User or a Channel. The
// change must not call any method of the Server.
func (s *Server) Edit(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()

	change()
}

// TakeCalls returns the REST requests that have arrived since the previous TakeCalls.
func (s *Server) TakeCalls() []Call {
	s.mu.Lock()
	defer s.mu.Unlock()

	calls := s.calls
	s.calls = nil
	return calls
}

// Refusals lists every request that the stand-in has turned down.
func (s *Server) Refusals() []Refusal {
	s.mu.Lock()
	defer s.mu.Unlock()

	return slices.Clone(s.refusals)
}

// Wipe forgets all messages, interactions, calls and events, so that a benchmark measures only the bot's memory.
func (s *Server) Wipe() {
	s.mu.Lock()
	defer s.mu.Unlock()

	s.calls = nil
	s.interactions = map[string]*Interaction{}
	for _, c := range s.channels {
		c.messages = nil
	}
	for _, session := range s.gateway.sessions {
		session.backlog = nil
	}
}
