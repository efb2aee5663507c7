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
)

// Gateway opcodes.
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

// undecoded goes before an event's name so that discordgo hands it over raw. It
// would otherwise build structs that we never read, of every server at each
// identify and of the whole message at each click.
const undecoded = "RAW_"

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
	remote      *websocket.Conn
	ours, its   net.Conn   // the two ends of the pipe
	ended       chan error // why Discord's side stopped
	closed      chan struct{}
	heard       atomic.Int64
	seq         *atomic.Int64 // of the session's last event to reach discordgo
	resume      []byte        // the frame to send in place of an identify, if any
	ready       ready         // written before discordgo sees READY
	heartbeat   time.Duration
	established bool

	writing sync.Mutex
	acks    []chan struct{} // one for each heartbeat that is unanswered, oldest first
}

type ready struct {
	ResumeURL   string   `json:"resume_gateway_url"`
	SessionID   string   `json:"session_id"`
	Guilds      []entity `json:"guilds"`
	User        entity   `json:"user"`
	Application entity   `json:"application"`
}

func newLink(remote *websocket.Conn, seq *atomic.Int64, resume []byte) *link {
	l := &link{remote: remote, seq: seq, resume: resume, ended: make(chan error, 1), closed: make(chan struct{})}
	l.ours, l.its = net.Pipe()
	go func() {
		local, err := accept(l.ours)
		if err == nil {
			go l.upstream(local)
			err = l.downstream(local)
		}
		l.ended <- err
		close(l.closed)
	}()
	return l
}

func (l *link) dial(context.Context, string, string) (net.Conn, error) { return l.its, nil }

// upstream passes on all that discordgo says, except its close frame.
func (l *link) upstream(local *websocket.Conn) {
	local.SetCloseHandler(func(int, string) error { return nil })
	for {
		_, frame, err := local.ReadMessage()
		if err != nil {
			// Reading on keeps a later write of discordgo's from blocking.
			_, _ = io.Copy(io.Discard, l.ours)
			return
		}
		var f struct{ Op int }
		if _ = json.Unmarshal(frame, &f); f.Op == opIdentify && l.resume != nil {
			frame = l.resume
		}
		l.write(f.Op, frame)
	}
}

// write returns, for a heartbeat, a channel that its ack will close.
func (l *link) write(op int, frame []byte) <-chan struct{} {
	l.writing.Lock()
	defer l.writing.Unlock()
	ack := make(chan struct{})
	if op == opHeartbeat {
		l.acks, frame = append(l.acks, ack), fmt.Appendf(nil, `{"op":%d,"d":%d}`, opHeartbeat, l.seq.Load())
	}
	_ = l.remote.WriteMessage(websocket.TextMessage, frame) // downstream will hear of a dead socket
	return ack
}

func (l *link) acknowledged() {
	l.writing.Lock()
	defer l.writing.Unlock()
	if len(l.acks) > 0 {
		close(l.acks[0])
		l.acks = l.acks[1:]
	}
}

// confirm reports whether Discord answers a heartbeat in time, and so has sent
// all that came before it. If not, the link is cut.
func (l *link) confirm(ctx context.Context, within time.Duration) bool {
	select {
	case <-l.write(opHeartbeat, nil):
		return true
	case <-time.After(within):
		_ = l.remote.Close()
	case <-l.closed:
	case <-ctx.Done():
	}
	return false
}

func (l *link) downstream(local *websocket.Conn) error {
	for {
		_, frame, err := l.remote.ReadMessage()
		if err != nil {
			return err
		}
		l.heard.Store(time.Now().UnixNano())
		if err := l.vet(local, frame); err != nil {
			return err
		}
		// Every heartbeat is answered, so a longer silence is a dead link.
		if l.heartbeat > 0 {
			_ = l.remote.SetReadDeadline(time.Now().Add(l.heartbeat * 3 / 2))
		}
	}
}

// vet passes a frame on to discordgo, drops it, or ends the link.
func (l *link) vet(local *websocket.Conn, frame []byte) error {
	var f *struct {
		Op   int             `json:"op"`
		Seq  int64           `json:"s"`
		Type string          `json:"t"`
		Data json.RawMessage `json:"d"`
	}
	if err := json.Unmarshal(frame, &f); err != nil || f == nil {
		return errors.New("the gateway sent something that is not an event")
	}
	switch {
	case f.Op == opReconnect, f.Op == opInvalidSession && string(f.Data) == "true":
		return errReconnect
	case f.Op == opInvalidSession:
		return errSessionOver
	case f.Op == opHello && l.heartbeat == 0:
		var hello struct {
			Interval int64 `json:"heartbeat_interval"`
		}
		if json.Unmarshal(f.Data, &hello) != nil || hello.Interval <= 0 {
			return errors.New("the gateway gave no heartbeat interval")
		}
		l.heartbeat = time.Duration(hello.Interval) * time.Millisecond
	case f.Op == opDispatch:
		if f.Type != "READY" {
			frame = fmt.Appendf(nil, `{"op":0,"s":%d,"t":%q,"d":%s}`, f.Seq, undecoded+f.Type, cmp.Or(string(f.Data), "null"))
		} else if !l.established {
			_ = json.Unmarshal(f.Data, &l.ready)
		}
		l.established = true
	case f.Op == opAck:
		if l.acknowledged(); !l.established {
			return nil
		}
	case !l.established:
		return nil
	}
	err := local.WriteMessage(websocket.TextMessage, frame)
	if err == nil && f.Op == opDispatch {
		l.seq.Store(f.Seq)
	}
	return err
}

// silence is how long ago Discord was last heard.
func (l *link) silence() time.Duration { return time.Since(time.Unix(0, l.heard.Load())) }

func (l *link) hangUp(code int) {
	_ = l.remote.WriteControl(websocket.CloseMessage, websocket.FormatCloseMessage(code, ""), time.Now().Add(time.Second))
	_ = l.remote.Close()
}

func (l *link) close() {
	_ = l.remote.Close()
	_ = l.ours.Close()
}

// accept plays the server's part of the websocket handshake on a pipe.
func accept(conn net.Conn) (*websocket.Conn, error) {
	buffered := bufio.NewReadWriter(bufio.NewReader(conn), bufio.NewWriter(conn))
	request, err := http.ReadRequest(buffered.Reader)
	if err != nil {
		return nil, err
	}
	return new(websocket.Upgrader).Upgrade(hijacked{conn: conn, buffered: buffered}, request, nil)
}

// hijacked is all of an http.ResponseWriter that a sound handshake uses.
type hijacked struct {
	http.ResponseWriter
	conn     net.Conn
	buffered *bufio.ReadWriter
}

func (h hijacked) Hijack() (net.Conn, *bufio.ReadWriter, error) { return h.conn, h.buffered, nil }
