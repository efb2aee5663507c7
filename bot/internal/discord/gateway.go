package discord

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/cenkalti/backoff/v5"
	"github.com/gofrs/flock"
	"github.com/gorilla/websocket"

	"liarsbot/bot/internal/chat"
	"liarsbot/storage"
)

// reserve is how many of the day's identifies are left unspent. Discord resets
// the token of a bot that uses them all.
const reserve = 20

// Listener hears what happens on a shard. Interaction and ChannelGone must not block.
type Listener interface {
	Connected(Connection)
	Disconnected(silentFor time.Duration)
	Interaction(*chat.Interaction)
	ChannelGone(guild, channel chat.ID)
	// Membership says that the bot has been added to a server, or removed.
	Membership(guild chat.ID, member bool)
}

// Connection is a shard's, for as long as it lasts.
type Connection struct {
	App chat.ID
	// Guilds is the shard's servers that have the bot, or nil if Discord has not said.
	Guilds map[chat.ID]bool
	// Confirm reports whether every interaction made until now has arrived.
	Confirm func(context.Context) bool
}

// Shards returns how many shards Discord advises, waiting for it if need be.
func (c *Client) Shards(ctx context.Context) (int, error) {
	for wait := c.backoff(); ; {
		advice, err := c.advice(ctx)
		if err == nil || errors.Is(err, errBadToken) || errors.Is(err, errNoGateway) {
			return max(advice.Shards, 1), err
		}
		c.cfg.Log.Warn("cannot reach Discord; will try again", "error", err)
		if err := sleep(ctx, wait.NextBackOff()); err != nil {
			return 0, err
		}
	}
}

var errNoGateway = errors.New("no gateway address came back: check DISCORD_API_URL")

func (c *Client) advice(ctx context.Context) (discordgo.GatewayBotResponse, error) {
	advice, err := do[discordgo.GatewayBotResponse](ctx, c, call{method: http.MethodGet, path: "/gateway/bot"})
	switch {
	case err == nil && advice.URL == "":
		err = errNoGateway
	case CauseOf(err) == BadToken:
		err = errBadToken
	case hasStatus(err, http.StatusNotFound):
		err = fmt.Errorf("%w: %w", errNoGateway, err)
	}
	return advice, err
}

func (c *Client) backoff() *backoff.ExponentialBackOff {
	return &backoff.ExponentialBackOff{InitialInterval: c.cfg.Pace.Backoff, MaxInterval: c.cfg.Pace.MostBackoff, Multiplier: 2, RandomizationFactor: 0.25}
}

// A supervisor keeps one shard connected.
type supervisor struct {
	*Client
	shard    storage.Shard
	lockDir  string
	listener Listener
	session  *session // nil when the next connection must identify
}

// A session is what a resume continues.
type session struct {
	id, url string
	app     chat.ID
	seq     atomic.Int64
}

// Listen keeps a shard connected until ctx ends, and then returns nil. An error
// means that trying again cannot help, and says what might. Processes that share
// lockDir take turns to identify.
func (c *Client) Listen(ctx context.Context, shard storage.Shard, lockDir string, l Listener) error {
	s := &supervisor{Client: c, shard: shard, lockDir: lockDir, listener: l}
	for wait := c.backoff(); ; {
		lasted, err := s.connect(ctx)
		if ctx.Err() != nil {
			return nil
		}
		if closed, ok := errors.AsType[*websocket.CloseError](err); ok {
			if fatal := fatalCloses[closed.Code]; fatal != nil {
				return fatal
			}
			if closed.Code == 4007 || closed.Code == 4009 {
				s.session = nil
			}
		}
		if errors.Is(err, errBadToken) {
			return err
		}
		if lasted == 0 || errors.Is(err, errSessionOver) {
			s.session = nil
		}
		if lasted >= c.cfg.Pace.Stable {
			wait.Reset()
		}
		pause := wait.NextBackOff()
		if errors.Is(err, errReconnect) && lasted > pause {
			pause = 0 // it is routine, and clicks made meanwhile have only three seconds
		}
		c.cfg.Log.Warn("gateway down; will connect again", "shard", shard.ID, "in", pause.Round(time.Millisecond), "error", err)
		if sleep(ctx, pause) != nil {
			return nil
		}
	}
}

// connect makes one connection, and returns how long it was up and why it ended.
func (s *supervisor) connect(ctx context.Context) (time.Duration, error) {
	identified := func() {}
	if s.session == nil {
		advice, done, err := s.mayIdentify(ctx)
		if err != nil {
			return 0, err
		}
		s.session, identified = &session{url: advice.URL}, done
	}
	library := s.start()
	l, err := s.open(ctx, library)
	identified()
	if err != nil {
		return 0, err
	}
	began := time.Now()
	s.session.id, s.session.url = cmp.Or(l.ready.SessionID, s.session.id), cmp.Or(l.ready.ResumeURL, s.session.url)
	s.session.app = cmp.Or(l.ready.Application.ID, l.ready.User.ID, s.session.app)
	s.cfg.Log.Info("connected", "shard", s.shard.ID, "resumed", l.ready.User.ID == 0)
	c := Connection{App: s.session.app, Confirm: func(ctx context.Context) bool { return l.confirm(ctx, s.cfg.Pace.Confirm) }}
	if l.ready.Guilds != nil {
		c.Guilds = map[chat.ID]bool{}
	}
	for _, g := range l.ready.Guilds {
		c.Guilds[g.ID] = true
	}
	s.listener.Connected(c)

	select {
	case err = <-l.ended:
		lasted := time.Since(began)
		s.listener.Disconnected(l.silence())
		l.hangUp(websocket.CloseServiceRestart) // 1000 would end the session
		l.close()
		return lasted, err
	case <-ctx.Done():
		s.listener.Disconnected(0)
		l.hangUp(websocket.CloseNormalClosure)
		l.close() // discordgo notices, and winds itself down within a second
		return time.Since(began), ctx.Err()
	}
}

// open dials Discord and has discordgo identify or resume, all within one attempt's time.
func (s *supervisor) open(ctx context.Context, library *discordgo.Session) (*link, error) {
	ctx, cancel := context.WithTimeout(ctx, s.cfg.Pace.Attempt)
	defer cancel()
	address := strings.TrimSuffix(s.session.url, "/") + "/?v=" + discordgo.APIVersion + "&encoding=json"
	remote, answer, err := s.sockets.DialContext(ctx, address, nil) //nolint:bodyclose // gorilla has closed it
	if err != nil && answer != nil {
		return nil, fmt.Errorf("%w: the gateway answered %d", err, answer.StatusCode)
	}
	if err != nil {
		return nil, err
	}
	var resume []byte
	if s.session.id != "" {
		resume = fmt.Appendf(nil, `{"op":%d,"d":{"token":%q,"session_id":%q,"seq":%d}}`, opResume, library.Token, s.session.id, s.session.seq.Load())
	}
	l := newLink(remote, &s.session.seq, resume)
	library.Dialer = &websocket.Dialer{NetDialContext: l.dial}
	opened := make(chan error, 1)
	go func() { opened <- library.Open() }()
	select {
	case err = <-opened:
		if err == nil {
			return l, nil
		}
		l.close()
		return nil, err
	case err = <-l.ended:
	case <-ctx.Done():
		err = errors.New("the gateway did not get ready in time")
	}
	l.close()
	<-opened // it only echoes the closing of the link
	return nil, err
}

func (s *supervisor) start() *discordgo.Session {
	d := s.newSession()
	d.ShardID, d.ShardCount, d.Compress = s.shard.ID, s.shard.Count, false
	d.Identify.Intents = discordgo.IntentsGuilds // to hear of deleted channels, and of being removed
	d.SyncEvents = true
	// discordgo asks where the gateway is, but only ever dials the link.
	d.Client = &http.Client{Transport: roundTripper(func(*http.Request) (*http.Response, error) {
		return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(strings.NewReader(`{"url":"ws://link"}`))}, nil
	})}
	replaying := s.session.id != ""
	d.AddHandler(func(_ *discordgo.Session, e *discordgo.Event) {
		replaying = replaying && e.Type != undecoded+"RESUMED"
		s.dispatch(e, replaying)
	})
	return d
}

func (s *supervisor) dispatch(e *discordgo.Event, replayed bool) {
	name := strings.TrimPrefix(e.Type, undecoded)
	if name == "INTERACTION_CREATE" {
		if in, ok := decode(e.RawData); ok && s.arrivals.admit(in, replayed, s.cfg.Now()) {
			s.listener.Interaction(in)
		}
		return
	}
	var subject struct {
		entity
		Guild       chat.ID `json:"guild_id"`
		Unavailable bool    `json:"unavailable"`
	}
	switch {
	case json.Unmarshal(e.RawData, &subject) != nil:
	case name == "CHANNEL_DELETE" || name == "THREAD_DELETE":
		s.listener.ChannelGone(subject.Guild, subject.ID)
	case name == "GUILD_CREATE" || name == "GUILD_DELETE" && !subject.Unavailable:
		s.listener.Membership(subject.ID, name == "GUILD_CREATE")
	}
}

// mayIdentify waits for the daily budget and for the shard's bucket. The bucket
// comes free a while after done.
func (s *supervisor) mayIdentify(ctx context.Context) (advice discordgo.GatewayBotResponse, done func(), err error) {
	if advice, err = s.advice(ctx); err != nil {
		return advice, nil, err
	}
	bucket := s.shard.ID % max(advice.SessionStartLimit.MaxConcurrency, 1)
	turn := flock.New(filepath.Join(s.lockDir, fmt.Sprintf("identify-%d", bucket)))
	waited := time.Now()
	if _, err = turn.TryLockContext(ctx, s.cfg.Pace.Identify/20); err != nil {
		return advice, nil, err
	}
	if time.Since(waited) > s.cfg.Pace.Identify/20 {
		advice, err = s.advice(ctx) // others have spent from the budget meanwhile
	}
	for limit := &advice.SessionStartLimit; err == nil && limit.Total > 0 && limit.Remaining <= reserve; {
		wait := max(time.Duration(limit.ResetAfter)*time.Millisecond, s.cfg.Pace.Identify)
		s.cfg.Log.Error("today's identifies are nearly spent; waiting, so that Discord does not reset the token", "wait", wait)
		if err = sleep(ctx, wait); err == nil {
			advice, err = s.advice(ctx)
		}
	}
	if err != nil {
		return advice, nil, errors.Join(err, turn.Unlock())
	}
	return advice, func() {
		go func() {
			_ = sleep(ctx, s.cfg.Pace.Identify)
			_ = turn.Unlock()
		}()
	}, nil
}
