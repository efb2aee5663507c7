// Package fakediscord is a strict stand-in for Discord, on loopback, for the
// tests and the demo.
//
// It serves the REST routes and the gateway that the bot uses, and no others,
// and refuses what Discord's documentation says Discord would. Its exported
// methods play the part of people at their Discord clients. It shares no code
// with the bot, so the two cannot agree on a mistake.
package fakediscord

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"slices"
	"strconv"
	"sync"
	"time"
)

// The bot's credentials here.
const (
	Token = "local.stand-in.token"
	BotID = "900000000000000000"
)

// Options are all optional.
type Options struct {
	Now       func() time.Time
	Shards    int           // that it advises
	Heartbeat time.Duration // that it asks for
	// LimitWindow is the real time in which a channel takes five calls; by default 5 s.
	LimitWindow time.Duration
	ServersOnly bool // the application allows no user installs
	// Validate is given every JSON request body, with its route as the API
	// description writes it, and may refuse it.
	Validate func(method, route string, body []byte) error
}

// Server is a running stand-in.
type Server struct {
	opts     Options
	listener net.Listener
	http     *http.Server

	mu           sync.Mutex
	ids          int64
	users        []*User
	guilds       map[string]bool // whether each has the bot
	commandsOnly map[string]bool // the servers that have the commands and no bot
	filtered     []string
	faults       []Fault
	entryPoint   bool
	channels     map[string]*Channel
	commands     map[string][]Command // by server; "" for all
	interactions map[string]*Interaction
	buckets      map[string]bucket
	order        int // of the newest message
	changed      signal
	calls        []Call
	refusals     []Refusal
	intercept    Interceptor
	gateway      gateway
}

// Call is a REST request that arrived.
type Call struct {
	Method, Route string
	Global        bool // it counts against the global rate limit
}

// Refusal is a request that was turned down.
type Refusal struct {
	Status, Code int
	Why          string
}

// Interceptor stands in front of the REST routes, to play a faulty network.
type Interceptor func(call Call, w http.ResponseWriter, r *http.Request, discord http.Handler)

// Start listens on a free loopback port.
func Start(opts Options) (*Server, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	if opts.Now == nil {
		opts.Now = time.Now
	}
	s := &Server{
		opts: opts, listener: listener, channels: map[string]*Channel{}, commands: map[string][]Command{},
		interactions: map[string]*Interaction{}, guilds: map[string]bool{}, commandsOnly: map[string]bool{}, buckets: map[string]bucket{}, gateway: newGateway(),
	}
	s.http = &http.Server{Handler: s.routes(), ReadHeaderTimeout: 10 * time.Second}
	go s.http.Serve(listener) //nolint:errcheck // it ends with Close
	return s, nil
}

// Close stops the server and drops every connection.
func (s *Server) Close() {
	_ = s.http.Close()
	s.Disconnect(0)
}

// APIURL is the value for DISCORD_API_URL.
func (s *Server) APIURL() string { return "http://" + s.listener.Addr().String() + "/api" }

// Dial connects to this server, and refuses any other address.
func (s *Server) Dial(ctx context.Context, network, addr string) (net.Conn, error) {
	if addr != s.listener.Addr().String() {
		return nil, fmt.Errorf("refusing to dial %s, which is not the local Discord", addr)
	}
	return new(net.Dialer).DialContext(ctx, network, addr)
}

// Intercept sets the interceptor, or with nil removes it.
func (s *Server) Intercept(i Interceptor) {
	defer s.lock()()
	s.intercept = i
}

// TakeCalls returns the calls since it was last asked.
func (s *Server) TakeCalls() []Call {
	defer s.lock()()
	calls := s.calls
	s.calls = nil
	return calls
}

// Refusals lists every request turned down.
func (s *Server) Refusals() []Refusal {
	defer s.lock()()
	return slices.Clone(s.refusals)
}

// Wipe drops all history, so that a benchmark can weigh the bot alone.
func (s *Server) Wipe() {
	defer s.lock()()
	s.calls, s.interactions = nil, map[string]*Interaction{}
	for _, c := range s.channels {
		c.messages = nil
	}
	for _, session := range s.gateway.sessions {
		session.backlog = nil
	}
}

func (s *Server) lock() (unlock func()) {
	s.mu.Lock()
	return s.mu.Unlock
}

// newID counts in the bits that choose a shard, and leaves the low ones for a
// channel's messages, so that ids do not depend on the timing of other channels.
func (s *Server) newID() string {
	s.ids++
	return strconv.FormatInt(1<<60+s.ids<<22, 10)
}

// newTimedID is an id that holds the time, as an interaction's does.
func (s *Server) newTimedID() string {
	const discordEpoch = 1420070400000
	s.ids++
	return strconv.FormatInt((s.opts.Now().UnixMilli()-discordEpoch)<<22+s.ids%(1<<22), 10)
}

func offset(id string, by int) string {
	n, _ := strconv.ParseInt(id, 10, 64)
	return strconv.FormatInt(n+int64(by), 10)
}

// A signal wakes whoever is waiting for something to change.
type signal struct{ next chan struct{} }

func (s *signal) wait() <-chan struct{} {
	if s.next == nil {
		s.next = make(chan struct{})
	}
	return s.next
}

func (s *signal) raise() {
	if s.next != nil {
		close(s.next)
		s.next = nil
	}
}
