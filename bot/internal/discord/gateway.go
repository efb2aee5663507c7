package discord

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/cenkalti/backoff/v5"
	"github.com/gorilla/websocket"

	"liarsbot/bot/internal/chat"
	"liarsbot/storage"
)

// Listener is told what happens on a shard. Interaction and ChannelGone must not block, because the shard reads no
// further event until they return.
type Listener interface {
	Connected(Connection)
	// Disconnected reports that the connection has ended, and for how long Discord had already been silent by then.
	Disconnected(silentFor time.Duration)
	Interaction(*chat.Interaction)
	// ChannelGone reports that a channel or a thread has been deleted.
	ChannelGone(guild, channel chat.ID)
	// ThreadLocked is called when a moderator has locked a thread, so that nobody can play there.
	ThreadLocked(guild, thread chat.ID)
	// Membership reports that the bot has been added to a server, or removed from a server.
	Membership(guild chat.ID, member bool)
}

// Connection describes one connection of a shard to the gateway. A Connection is of no use after Disconnected.
type Connection struct {
	App chat.ID
	// Guilds holds the servers on this shard that have the bot. Guilds is nil after a resume, because Discord then
	// sends no list.
	Guilds map[chat.ID]bool
	// Confirm reports whether every interaction that users have made up to this moment has reached the Listener.
	Confirm func(context.Context) bool
}

// A supervisor keeps one shard connected to the gateway.
type supervisor struct {
	*Client
	shard    storage.Shard
	lockDir  string
	listener Listener
	// session is the session that the next connection will resume. If session is nil, that connection must identify.
	session *session
}

// A session is a stream of gateway events that can outlive a connection. An identify starts a session, and a resume
// continues the session on a new connection.
type session struct {
	// id is empty until Discord has sent READY.
	id string
	// url is the gateway address that the next connection dials.
	url string
	app chat.ID
	// seq is the sequence number of the last event received. On a resume, Discord replays all later events.
	seq atomic.Int64
}

// Listen keeps a shard connected until ctx ends, and then returns nil. Listen returns an error only when trying again
// cannot help, and the error then tells the operator what to change. Processes that are given the same lockDir take
// turns to identify.
func (c *Client) Listen(ctx context.Context, shard storage.Shard, lockDir string, l Listener) error {
	s := &supervisor{Client: c, shard: shard, lockDir: lockDir, listener: l}
	waits := c.newBackoff()
	for {
		lasted, err := s.connect(ctx)
		if ctx.Err() != nil {
			return nil
		}
		if fatal := fatalError(err); fatal != nil {
			return fatal
		}
		if !canResume(lasted, err) {
			s.session = nil
		}

		if lasted >= c.cfg.Pace.Stable {
			waits.Reset()
		}
		pause := waits.NextBackOff()
		// Discord asks bots to reconnect as a matter of routine, and a click made during a pause would expire after
		// three seconds. The pause is kept only if the requests to reconnect are coming in quick succession.
		if errors.Is(err, errReconnect) && lasted > pause {
			pause = 0
		}

		c.cfg.Log.Warn("gateway down; will connect again",
			"shard", shard.ID, "in", pause.Round(time.Millisecond), "error", err)
		if sleep(ctx, pause) != nil {
			return nil
		}
	}
}

func (c *Client) newBackoff() *backoff.ExponentialBackOff {
	return &backoff.ExponentialBackOff{
		InitialInterval:     c.cfg.Pace.Backoff,
		MaxInterval:         c.cfg.Pace.MostBackoff,
		Multiplier:          2,
		RandomizationFactor: 0.25,
	}
}

// fatalError takes the error that ended a connection. It returns advice for the operator if connecting again cannot
// help, and nil otherwise.
func fatalError(err error) error {
	if fatal := fatalCloses[closeCode(err)]; fatal != nil {
		return fatal
	}
	if errors.Is(err, errBadToken) {
		return err
	}
	return nil
}

// canResume reports whether the session is worth resuming, after a connection that lasted so long and ended with err.
func canResume(lasted time.Duration, err error) bool {
	neverOpened := lasted == 0
	if neverOpened || errors.Is(err, errSessionOver) {
		return false
	}
	code := closeCode(err)
	return code != closeBadSequence && code != closeSessionTimedOut
}

// closeCode returns the code with which Discord closed the socket, or 0 if err is some other kind of error.
func closeCode(err error) int {
	if closed, ok := errors.AsType[*websocket.CloseError](err); ok {
		return closed.Code
	}
	return 0
}

// connect makes one connection and waits for its end. It returns how long the connection was up, and why it ended.
func (s *supervisor) connect(ctx context.Context) (time.Duration, error) {
	l, err := s.resumeOrIdentify(ctx)
	if err != nil {
		return 0, err
	}
	// Closing the link also ends discordgo's goroutines, which take up to a second to notice.
	defer l.close()

	began := time.Now()
	s.session.update(l.ready)
	s.cfg.Log.Info("connected", "shard", s.shard.ID, "resumed", l.ready.User.ID == 0)
	s.listener.Connected(Connection{
		App:     s.session.app,
		Guilds:  l.ready.guildSet(),
		Confirm: func(ctx context.Context) bool { return l.confirm(ctx, s.cfg.Pace.Confirm) },
	})

	select {
	case err := <-l.ended:
		lasted := time.Since(began)
		s.listener.Disconnected(l.silence())
		// The normal close code, 1000, would make Discord end the session that the next connection is to resume.
		l.hangUp(websocket.CloseServiceRestart)
		return lasted, err
	case <-ctx.Done():
		s.listener.Disconnected(0)
		l.hangUp(websocket.CloseNormalClosure)
		return time.Since(began), ctx.Err()
	}
}

// update copies what a READY event says about the session. A resumed connection has an empty READY, which changes
// nothing.
func (s *session) update(r ready) {
	s.id = cmp.Or(r.SessionID, s.id)
	s.url = cmp.Or(r.ResumeURL, s.url)
	s.app = cmp.Or(r.Application.ID, r.User.ID, s.app)
}

// resumeOrIdentify opens a connection that resumes the shard's session or, if there is no session, starts a new one.
func (s *supervisor) resumeOrIdentify(ctx context.Context) (*link, error) {
	if s.session != nil {
		return s.open(ctx)
	}

	url, turn, err := s.awaitIdentifyTurn(ctx)
	if err != nil {
		return nil, err
	}
	defer s.endIdentifyTurn(ctx, turn)

	s.session = &session{url: url}
	return s.open(ctx)
}

// open dials the gateway and has discordgo complete the handshake. The two steps together must fit in Pace.Attempt.
func (s *supervisor) open(ctx context.Context) (*link, error) {
	ctx, cancel := context.WithTimeout(ctx, s.cfg.Pace.Attempt)
	defer cancel()

	remote, err := s.dial(ctx)
	if err != nil {
		return nil, err
	}
	library := s.newGatewayLibrary()
	l := newLink(remote, &s.session.seq, s.session.resumeFrame(library.Token))
	library.Dialer = &websocket.Dialer{NetDialContext: l.dial}

	opened := make(chan error, 1)
	go func() { opened <- library.Open() }()
	select {
	case err = <-opened:
		if err != nil {
			l.close()
			return nil, err
		}
		return l, nil
	case err = <-l.ended:
	case <-ctx.Done():
		err = errors.New("the gateway did not get ready in time")
	}

	// Closing the link makes discordgo's Open return. Open's error would only say that the link was closed.
	l.close()
	<-opened
	return nil, err
}

func (s *supervisor) dial(ctx context.Context) (*websocket.Conn, error) {
	address := strings.TrimSuffix(s.session.url, "/") + "/?v=" + discordgo.APIVersion + "&encoding=json"
	remote, response, err := s.sockets.DialContext(ctx, address, nil) //nolint:bodyclose // The dialer closes the body.
	if err != nil && response != nil {
		return nil, fmt.Errorf("%w: the gateway answered %d", err, response.StatusCode)
	}
	return remote, err
}

// resumeFrame returns the frame that asks Discord to resume the session, or nil if the session has not begun yet.
func (s *session) resumeFrame(token string) []byte {
	if s.id == "" {
		return nil
	}
	return fmt.Appendf(nil, `{"op":%d,"d":{"token":%q,"session_id":%q,"seq":%d}}`, opResume, token, s.id, s.seq.Load())
}

// newGatewayLibrary returns the discordgo session for one connection, which passes each event to dispatch in order.
func (s *supervisor) newGatewayLibrary() *discordgo.Session {
	library := newLibrarySession(s.cfg.Token)
	library.ShardID = s.shard.ID
	library.ShardCount = s.shard.Count
	library.Compress = false
	library.SyncEvents = true
	library.Client = &http.Client{Transport: gatewayLookupStub{}}
	// Interactions need no intent. The Guilds intent tells the bot of deleted channels, and of being removed.
	library.Identify.Intents = discordgo.IntentsGuilds

	// On a resume, Discord first replays the events that the bot missed, and then sends RESUMED.
	replaying := s.session.id != ""
	library.AddHandler(func(_ *discordgo.Session, event *discordgo.Event) {
		name := strings.TrimPrefix(event.Type, rawEventPrefix)
		if name == "RESUMED" {
			replaying = false
		}
		s.dispatch(name, event.RawData, replaying)
	})
	return library
}

// gatewayLookupStub answers discordgo's REST request for the gateway's address without using the network. Any address
// will do, because discordgo's dialer always connects to the link.
type gatewayLookupStub struct{}

func (gatewayLookupStub) RoundTrip(*http.Request) (*http.Response, error) {
	body := io.NopCloser(strings.NewReader(`{"url":"ws://link"}`))
	return &http.Response{StatusCode: http.StatusOK, Body: body}, nil
}
