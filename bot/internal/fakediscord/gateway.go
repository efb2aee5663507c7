package fakediscord

import (
	"cmp"
	"encoding/json"
	"net/http"
	"time"

	"github.com/gorilla/websocket"
)

// These are the opcodes that say what kind of frame the gateway or the bot is sending.
const (
	opDispatch       = 0
	opHeartbeat      = 1
	opIdentify       = 2
	opResume         = 6
	opInvalidSession = 9
	opHello          = 10
	opAck            = 11
)

// These are the codes with which Discord closes a gateway connection.
const (
	closeDecodeError      = 4002
	closeBadToken         = 4004
	closeInvalidShard     = 4010
	closeDisallowedIntent = 4014
)

const (
	// dailyIdentifies is how many new sessions Discord lets a bot start each day.
	dailyIdentifies = 1000
	// privilegedIntents holds the Guild Members, Presence and Message Content intents, which the bot is not allowed.
	privilegedIntents            = 1<<1 | 1<<8 | 1<<15
	defaultHeartbeatMilliseconds = 41250
	maxFrameBytes                = 4096
)

// gateway is the state of the stand-in's websocket gateway.
type gateway struct {
	connections map[*connection]bool
	// sessions holds, by id, the sessions that are connected or can still be resumed.
	sessions   map[string]*session
	handshakes []Handshake
	// identifiesLeft is how many sessions the bot may start until refillAt, when the count returns to dailyIdentifies.
	identifiesLeft int
	refillAt       time.Time

	// mishaps holds the ways in which the coming connections will go wrong, in order.
	mishaps           []Mishap
	ignoresHeartbeats bool
}

func newGateway() gateway {
	return gateway{
		connections:    map[*connection]bool{},
		sessions:       map[string]*session{},
		identifiesLeft: dailyIdentifies,
	}
}

// A connection is one open websocket between the bot and the gateway.
type connection struct {
	socket *websocket.Conn
	// path is the path of the URL that the bot dialled.
	path   string
	mishap Mishap
	// silenced says that Server.Silence has stopped the connection's answers to heartbeats.
	silenced bool
}

// send writes a frame to the bot. A write error is ignored, because the connection's reader will meet the error too.
func (c *connection) send(frame []byte) {
	_ = c.socket.SetWriteDeadline(time.Now().Add(5 * time.Second))
	_ = c.socket.WriteMessage(websocket.TextMessage, frame)
}

// hangUp closes the connection with a close code. With code 0 the connection is cut, and no close frame is sent.
func (c *connection) hangUp(code int) {
	if code != 0 {
		deadline := time.Now().Add(time.Second)
		_ = c.socket.WriteControl(websocket.CloseMessage, websocket.FormatCloseMessage(code, ""), deadline)
	}
	_ = c.socket.Close()
}

// marshal cannot fail, because the stand-in builds its objects only from values that JSON can hold.
func marshal(o object) []byte {
	data, _ := json.Marshal(o)
	return data
}

func (s *Server) socketURL(path string) string {
	return "ws://" + s.listener.Addr().String() + path
}

// getGateway tells the bot where the gateway is, how many shards to run, and how many identifies are left today.
func (s *Server) getGateway(request) (any, *Refusal) {
	g := &s.gateway
	if time.Now().After(g.refillAt) {
		g.identifiesLeft = dailyIdentifies
		g.refillAt = time.Now().Add(24 * time.Hour)
	}
	return object{
		"url":    s.socketURL("/gateway"),
		"shards": max(s.opts.Shards, 1),
		"session_start_limit": object{
			"total":           dailyIdentifies,
			"remaining":       g.identifiesLeft,
			"reset_after":     time.Until(g.refillAt).Milliseconds(),
			"max_concurrency": 1,
		},
	}, nil
}

// botFrame is a frame that the bot sends to the gateway.
type botFrame struct {
	Op   int             `json:"op"`
	Data json.RawMessage `json:"d"`
}

// serveGateway serves one websocket connection until the connection ends.
func (s *Server) serveGateway(w http.ResponseWriter, r *http.Request) {
	var upgrader websocket.Upgrader
	socket, err := upgrader.Upgrade(w, r, nil)
	if err != nil {
		return
	}
	socket.SetReadLimit(maxFrameBytes)

	c := &connection{socket: socket, path: r.URL.Path}
	s.greet(c)
	for {
		var frame botFrame
		if err := socket.ReadJSON(&frame); err != nil {
			s.forget(c, err)
			return
		}
		s.handleFrame(c, frame)
	}
}

// greet registers a new connection, gives the connection the next mishap in the queue, and sends Discord's hello.
func (s *Server) greet(c *connection) {
	s.mu.Lock()
	defer s.mu.Unlock()

	g := &s.gateway
	g.connections[c] = true
	if len(g.mishaps) > 0 {
		c.mishap = g.mishaps[0]
		g.mishaps = g.mishaps[1:]
	}

	if !c.mishap.NoHello {
		interval := cmp.Or(s.opts.Heartbeat.Milliseconds(), defaultHeartbeatMilliseconds)
		c.send(marshal(object{"op": opHello, "d": object{"heartbeat_interval": interval}}))
	}
}

// forget drops a connection that ended with err. The connection's session can be resumed, unless the bot closed the
// connection with code 1000 or 1001, which Discord takes as the end of the session.
func (s *Server) forget(c *connection, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()

	_ = c.socket.Close()
	delete(s.gateway.connections, c)

	endsSession := websocket.IsCloseError(err, websocket.CloseNormalClosure, websocket.CloseGoingAway)
	for id, session := range s.gateway.sessions {
		if session.connection != c {
			continue
		}
		session.connection = nil
		if endsSession {
			delete(s.gateway.sessions, id)
		}
	}
}

func (s *Server) handleFrame(c *connection, frame botFrame) {
	s.mu.Lock()
	defer s.mu.Unlock()

	switch frame.Op {
	case opHeartbeat:
		if !s.gateway.ignoresHeartbeats && !c.silenced {
			c.send(marshal(object{"op": opAck}))
		}
	case opIdentify, opResume:
		s.handleHandshake(c, frame)
	default:
		c.hangUp(closeDecodeError)
	}
}
