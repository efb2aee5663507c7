package discord

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"

	"liarsbot/bot/internal/chat"
)

// These are the opcodes that say what kind of frame the gateway or the bot is sending.
const (
	opDispatch       = 0
	opHeartbeat      = 1
	opIdentify       = 2
	opResume         = 6
	opReconnect      = 7
	opInvalidSession = 9
	opHello          = 10
	opAck            = 11
)

// rawEventPrefix is put before an event's name, so that discordgo does not recognise the event and hands over its raw
// JSON. discordgo would otherwise build structs that the bot never reads: of every server after each identify, and of
// the whole message at each click.
const rawEventPrefix = "RAW_"

var (
	errReconnect   = errors.New("asked by Discord to reconnect")
	errSessionOver = errors.New("the session was ended by Discord")
)

// A link stands between Discord's socket and discordgo, which talks to it over
// a pipe. Left alone with the socket, discordgo v0.28.1 deadlocks for good if a
// reconnect or a heartbeat ack comes before READY, identifies at once on an
// invalid session, hides close codes, and closes with the code that forbids a
// resume. The link keeps all of those from it, and closing the link always
// frees it. A discordgo session also takes a second to close, so each connection
// has a new one, whose identify the link turns into a resume.
type link struct {
	// remote is the socket to Discord.
	remote *websocket.Conn
	// linkEnd and libraryEnd are the two ends of the pipe between the link and discordgo.
	linkEnd, libraryEnd net.Conn
	// ended receives the reason why the link stopped reading from Discord.
	ended chan error
	// closed is closed when the link has stopped reading from Discord, for waiters that do not need the reason.
	closed chan struct{}
	// lastHeard is when the latest frame came from Discord, in Unix nanoseconds.
	lastHeard atomic.Int64
	// seq points at the session's record of the sequence number of the last event that reached discordgo.
	seq *atomic.Int64
	// resumeFrame is sent to Discord in place of discordgo's identify. If resumeFrame is nil, the identify is sent.
	resumeFrame []byte
	// ready is written before discordgo sees the READY event, so it is safe to read once discordgo's Open has returned.
	ready ready
	// heartbeat is the interval between heartbeats that Discord asked for. The interval is zero until Discord's hello.
	heartbeat time.Duration
	// established says that Discord has sent its first event, after which discordgo can safely be given any frame.
	established bool

	// writing guards acks and every write to Discord's socket.
	writing sync.Mutex
	// acks holds a channel for each heartbeat that Discord has not answered yet, oldest first.
	acks []chan struct{}
}

// ready is the body of the READY event, with which Discord starts a new session.
type ready struct {
	ResumeURL   string   `json:"resume_gateway_url"`
	SessionID   string   `json:"session_id"`
	Guilds      []entity `json:"guilds"`
	User        entity   `json:"user"`
	Application entity   `json:"application"`
}

// guildSet returns the servers that READY lists, or nil if there was no list.
func (r ready) guildSet() map[chat.ID]bool {
	if r.Guilds == nil {
		return nil
	}
	guilds := map[chat.ID]bool{}
	for _, guild := range r.Guilds {
		guilds[guild.ID] = true
	}
	return guilds
}

// wireFrame is one message on the gateway's socket.
type wireFrame struct {
	Op   int             `json:"op"`
	Seq  int64           `json:"s"`
	Type string          `json:"t"`
	Data json.RawMessage `json:"d"`
}

// newLink returns a link that starts to relay frames as soon as discordgo dials it.
func newLink(remote *websocket.Conn, seq *atomic.Int64, resumeFrame []byte) *link {
	l := &link{
		remote:      remote,
		seq:         seq,
		resumeFrame: resumeFrame,
		ended:       make(chan error, 1),
		closed:      make(chan struct{}),
	}
	l.linkEnd, l.libraryEnd = net.Pipe()

	go func() {
		l.ended <- l.relay()
		close(l.closed)
	}()
	return l
}

// dial is discordgo's dial function. It returns the pipe to the link, whatever address discordgo asks for.
func (l *link) dial(context.Context, string, string) (net.Conn, error) {
	return l.libraryEnd, nil
}

// relay passes frames in both directions, and returns the reason why the connection ended.
func (l *link) relay() error {
	library, err := acceptWebSocket(l.linkEnd)
	if err != nil {
		return err
	}
	go l.relayToDiscord(library)
	return l.relayFromDiscord(library)
}

// relayToDiscord passes on discordgo's frames, except for its close frame, whose code would end the session.
func (l *link) relayToDiscord(library *websocket.Conn) {
	library.SetCloseHandler(func(int, string) error { return nil })
	for {
		_, raw, err := library.ReadMessage()
		if err != nil {
			// A pipe has no buffer, so discordgo would block on its next write if the link stopped reading.
			_, _ = io.Copy(io.Discard, l.linkEnd)
			return
		}

		var frame wireFrame
		_ = json.Unmarshal(raw, &frame)
		switch {
		case frame.Op == opHeartbeat:
			l.sendHeartbeat()
		case frame.Op == opIdentify && l.resumeFrame != nil:
			l.send(l.resumeFrame)
		default:
			l.send(raw)
		}
	}
}

// send writes a frame to Discord. A write error is ignored, because relayFromDiscord will find the socket dead too.
func (l *link) send(raw []byte) {
	l.writing.Lock()
	defer l.writing.Unlock()

	_ = l.remote.WriteMessage(websocket.TextMessage, raw)
}

// sendHeartbeat sends Discord a heartbeat with the session's sequence number. The returned channel is closed when
// Discord answers the heartbeat.
func (l *link) sendHeartbeat() <-chan struct{} {
	l.writing.Lock()
	defer l.writing.Unlock()

	ack := make(chan struct{})
	l.acks = append(l.acks, ack)
	raw := fmt.Appendf(nil, `{"op":%d,"d":%d}`, opHeartbeat, l.seq.Load())
	_ = l.remote.WriteMessage(websocket.TextMessage, raw)
	return ack
}

// noteAck marks the oldest unanswered heartbeat as answered. An ack does not say which heartbeat it is for.
func (l *link) noteAck() {
	l.writing.Lock()
	defer l.writing.Unlock()

	if len(l.acks) > 0 {
		close(l.acks[0])
		l.acks = l.acks[1:]
	}
}

// confirm sends a heartbeat and reports whether Discord answers in time. Frames arrive in order, so an answer proves
// that every earlier event has arrived too. If the time runs out, confirm cuts the connection to Discord.
func (l *link) confirm(ctx context.Context, within time.Duration) bool {
	ack := l.sendHeartbeat()
	select {
	case <-ack:
		return true
	case <-time.After(within):
		_ = l.remote.Close()
		return false
	case <-l.closed:
		return false
	case <-ctx.Done():
		return false
	}
}

// relayFromDiscord reads Discord's frames until the connection ends, and returns the reason for the end.
func (l *link) relayFromDiscord(library *websocket.Conn) error {
	for {
		_, raw, err := l.remote.ReadMessage()
		if err != nil {
			return err
		}
		l.lastHeard.Store(time.Now().UnixNano())
		if err := l.handleFrame(library, raw); err != nil {
			return err
		}

		// Discord answers every heartbeat, so a silence of one and a half intervals means that the connection is dead.
		if l.heartbeat > 0 {
			_ = l.remote.SetReadDeadline(time.Now().Add(l.heartbeat * 3 / 2))
		}
	}
}

// handleFrame passes one of Discord's frames on to discordgo, or drops the frame. An error ends the connection.
func (l *link) handleFrame(library *websocket.Conn, raw []byte) error {
	var frame *wireFrame
	if err := json.Unmarshal(raw, &frame); err != nil || frame == nil {
		return errors.New("the gateway sent something that is not an event")
	}

	switch frame.Op {
	case opReconnect:
		return errReconnect
	case opInvalidSession:
		// The frame's data says whether the session may be resumed.
		if string(frame.Data) == "true" {
			return errReconnect
		}
		return errSessionOver
	case opDispatch:
		return l.forwardEvent(library, frame, raw)
	case opHello:
		if l.heartbeat == 0 {
			return l.forwardHello(library, frame, raw)
		}
	case opAck:
		l.noteAck()
	}

	// Between the hello and the first event, discordgo can deadlock on any other frame.
	if !l.established {
		return nil
	}
	return library.WriteMessage(websocket.TextMessage, raw)
}

// forwardHello notes the heartbeat interval in Discord's opening frame, and passes the frame to discordgo.
func (l *link) forwardHello(library *websocket.Conn, frame *wireFrame, raw []byte) error {
	var hello struct {
		Milliseconds int64 `json:"heartbeat_interval"`
	}
	if err := json.Unmarshal(frame.Data, &hello); err != nil || hello.Milliseconds <= 0 {
		return errors.New("the gateway gave no heartbeat interval")
	}
	l.heartbeat = time.Duration(hello.Milliseconds) * time.Millisecond
	return library.WriteMessage(websocket.TextMessage, raw)
}

// forwardEvent passes an event to discordgo, and records the event's sequence number once discordgo has the event.
// Every event but READY is renamed, so that discordgo leaves the event undecoded.
func (l *link) forwardEvent(library *websocket.Conn, frame *wireFrame, raw []byte) error {
	if frame.Type != "READY" {
		data := cmp.Or(string(frame.Data), "null")
		raw = fmt.Appendf(nil, `{"op":%d,"s":%d,"t":%q,"d":%s}`, opDispatch, frame.Seq, rawEventPrefix+frame.Type, data)
	} else if !l.established {
		_ = json.Unmarshal(frame.Data, &l.ready)
	}
	l.established = true

	if err := library.WriteMessage(websocket.TextMessage, raw); err != nil {
		return err
	}
	l.seq.Store(frame.Seq)
	return nil
}

// silence returns the time since the latest frame came from Discord.
func (l *link) silence() time.Duration {
	return time.Since(time.Unix(0, l.lastHeard.Load()))
}

// hangUp sends Discord a close frame with the given code, and closes the socket.
func (l *link) hangUp(code int) {
	deadline := time.Now().Add(time.Second)
	_ = l.remote.WriteControl(websocket.CloseMessage, websocket.FormatCloseMessage(code, ""), deadline)
	_ = l.remote.Close()
}

// close cuts both the socket to Discord and the pipe to discordgo.
func (l *link) close() {
	_ = l.remote.Close()
	_ = l.linkEnd.Close()
}

// acceptWebSocket plays the server's part of the websocket handshake on a connection that no HTTP server is serving.
func acceptWebSocket(conn net.Conn) (*websocket.Conn, error) {
	buffered := bufio.NewReadWriter(bufio.NewReader(conn), bufio.NewWriter(conn))
	request, err := http.ReadRequest(buffered.Reader)
	if err != nil {
		return nil, err
	}
	var upgrader websocket.Upgrader
	return upgrader.Upgrade(hijackOnlyWriter{conn: conn, buffered: buffered}, request, nil)
}

// hijackOnlyWriter is an http.ResponseWriter of which only Hijack works. The websocket upgrader calls no other method
// when the request is a valid handshake, as discordgo's always is.
type hijackOnlyWriter struct {
	http.ResponseWriter
	conn     net.Conn
	buffered *bufio.ReadWriter
}

func (w hijackOnlyWriter) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	return w.conn, w.buffered, nil
}
