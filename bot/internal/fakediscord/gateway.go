package fakediscord

import (
	"cmp"
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/gorilla/websocket"
)

const (
	dailyIdentifies = 1000
	privileged      = 1<<1 | 1<<8 | 1<<15
	backlogSize     = 256
)

type gateway struct {
	sockets    map[*websocket.Conn]bool // false for one that has gone silent
	sessions   map[string]*session
	mishaps    []Mishap
	handshakes []Handshake
	budget     int
	refill     time.Time
	mute       bool
}

func newGateway() gateway {
	return gateway{sockets: map[*websocket.Conn]bool{}, sessions: map[string]*session{}, budget: dailyIdentifies}
}

type session struct {
	shard   [2]int
	socket  *websocket.Conn // nil until it is resumed
	seq     int
	backlog [][]byte // the newest events, for a resume
}

// Handshake is an identify or a resume that arrived.
type Handshake struct {
	At      time.Time // by the real clock
	Resume  bool
	Path    string // that was dialled
	Intents int
}

// Mishap is a way for the next connection to go wrong.
type Mishap struct {
	NoHello bool
	First   string // a frame sent in answer to the handshake, before any READY
	NoReady bool
	Close   int // a close code sent in answer to the handshake
}

// Spoil queues mishaps, one for each coming connection.
func (s *Server) Spoil(mishaps ...Mishap) {
	defer s.lock()()
	s.gateway.mishaps = append(s.gateway.mishaps, mishaps...)
}

// Handshakes lists every identify and resume.
func (s *Server) Handshakes() []Handshake {
	defer s.lock()()
	return slices.Clone(s.gateway.handshakes)
}

// SetBudget leaves that many identifies, until they are refilled after a while.
func (s *Server) SetBudget(left int, refill time.Duration) {
	defer s.lock()()
	s.gateway.budget, s.gateway.refill = left, time.Now().Add(refill)
}

// Mute stops or restarts the answers to heartbeats.
func (s *Server) Mute(mute bool) {
	defer s.lock()()
	s.gateway.mute = mute
}

// Broadcast sends a raw frame on every connection.
func (s *Server) Broadcast(frame string) {
	defer s.lock()()
	for socket := range s.gateway.sockets {
		send(socket, []byte(frame))
	}
}

// Disconnect closes every connection with a code, or for 0 just cuts it.
func (s *Server) Disconnect(code int) {
	defer s.lock()()
	for socket := range s.gateway.sockets {
		hangUp(socket, code)
	}
}

func hangUp(socket *websocket.Conn, code int) {
	if code != 0 {
		_ = socket.WriteControl(websocket.CloseMessage, websocket.FormatCloseMessage(code, ""), time.Now().Add(time.Second))
	}
	_ = socket.Close()
}

// send ignores errors, since the connection's reader hears of them.
func send(socket *websocket.Conn, frame []byte) {
	_ = socket.SetWriteDeadline(time.Now().Add(5 * time.Second))
	_ = socket.WriteMessage(websocket.TextMessage, frame)
}

func marshal(o object) []byte {
	frame, _ := json.Marshal(o) // objects hold only strings, numbers and each other
	return frame
}

func (s *Server) socketURL(path string) string { return "ws://" + s.listener.Addr().String() + path }

func (s *Server) getGateway(request) (any, *Refusal) {
	g := &s.gateway
	if time.Now().After(g.refill) {
		g.budget, g.refill = dailyIdentifies, time.Now().Add(24*time.Hour)
	}
	return object{"url": s.socketURL("/gateway"), "shards": max(s.opts.Shards, 1), "session_start_limit": object{
		"total": dailyIdentifies, "remaining": g.budget, "reset_after": time.Until(g.refill).Milliseconds(), "max_concurrency": 1,
	}}, nil
}

// dispatch sends an event to the newest session that covers a server, and
// reports whether there is one.
func (s *Server) dispatch(guild, name string, data object) bool {
	for _, key := range slices.Backward(slices.Sorted(maps.Keys(s.gateway.sessions))) {
		if session := s.gateway.sessions[key]; session.covers(guild) {
			session.emit(name, data)
			return true
		}
	}
	return false
}

func (session *session) covers(guild string) bool {
	id, _ := strconv.ParseInt(guild, 10, 64)
	return int(id>>22%int64(session.shard[1])) == session.shard[0]
}

func (s *Server) guildsOf(session *session) []object {
	guilds := []object{}
	for id, hasBot := range s.guilds {
		if hasBot && session.covers(id) {
			guilds = append(guilds, object{"id": id, "unavailable": true})
		}
	}
	return guilds
}

func (session *session) emit(name string, data object) {
	session.seq++
	frame := marshal(object{"op": 0, "s": session.seq, "t": name, "d": data})
	session.backlog = append(session.backlog[max(0, len(session.backlog)-backlogSize):], frame)
	if session.socket != nil {
		send(session.socket, frame)
	}
}

type handshakeBody struct {
	Token   string  `json:"token"`
	Intents int     `json:"intents"`
	Shard   *[2]int `json:"shard"`
	Session string  `json:"session_id"`
	Seq     int     `json:"seq"`
}

func (s *Server) serveGateway(w http.ResponseWriter, r *http.Request) {
	socket, err := new(websocket.Upgrader).Upgrade(w, r, nil)
	if err != nil {
		return
	}
	g := &s.gateway
	var mishap Mishap
	s.Edit(func() {
		if g.sockets[socket] = true; len(g.mishaps) > 0 {
			mishap, g.mishaps = g.mishaps[0], g.mishaps[1:]
		}
		if !mishap.NoHello {
			send(socket, marshal(object{"op": 10, "d": object{"heartbeat_interval": cmp.Or(s.opts.Heartbeat.Milliseconds(), 41250)}}))
		}
	})
	socket.SetReadLimit(4096)
	for err == nil {
		var frame struct {
			Op   int             `json:"op"`
			Data json.RawMessage `json:"d"`
		}
		if err = socket.ReadJSON(&frame); err == nil {
			s.Edit(func() { s.hear(socket, frame.Op, frame.Data, r.URL.Path, mishap) })
		}
	}
	defer s.lock()()
	_ = socket.Close()
	delete(g.sockets, socket)
	for id, session := range g.sessions {
		if session.socket != socket {
			continue
		}
		if session.socket = nil; websocket.IsCloseError(err, websocket.CloseNormalClosure, websocket.CloseGoingAway) {
			delete(g.sessions, id)
		}
	}
}

func (s *Server) hear(socket *websocket.Conn, op int, data []byte, path string, mishap Mishap) {
	const heartbeat, identify, resume = 1, 2, 6
	g := &s.gateway
	if op == heartbeat {
		if !g.mute && g.sockets[socket] {
			send(socket, []byte(`{"op":11}`))
		}
		return
	}
	body := handshakeBody{Shard: &[2]int{0, 1}}
	if op != identify && op != resume || json.Unmarshal(data, &body) != nil || body.Shard == nil {
		hangUp(socket, 4002)
		return
	}
	g.handshakes = append(g.handshakes, Handshake{time.Now(), op == resume, path, body.Intents})
	if mishap.First != "" {
		send(socket, []byte(mishap.First))
	}
	switch old := g.sessions[body.Session]; {
	case mishap.NoReady:
	case mishap.Close != 0:
		hangUp(socket, mishap.Close)
	case body.Token != "Bot "+Token && body.Token != Token, op == identify && g.budget <= 0:
		hangUp(socket, 4004)
	case body.Intents&privileged != 0:
		hangUp(socket, 4014)
	case body.Shard[0] < 0 || body.Shard[0] >= body.Shard[1]:
		hangUp(socket, 4010)
	case op == identify:
		g.budget--
		id, fresh := offset(BotID, len(g.handshakes)), &session{shard: *body.Shard, socket: socket}
		g.sessions[id] = fresh
		fresh.emit("READY", object{
			"v": 9, "session_id": id, "resume_gateway_url": s.socketURL("/gateway/resume"), "guilds": s.guildsOf(fresh),
			"user": object{"id": BotID, "username": "liarsbot", "bot": true}, "application": object{"id": BotID},
		})
	case old == nil || body.Seq > old.seq || old.seq-body.Seq > len(old.backlog):
		send(socket, []byte(`{"op":9,"d":false}`))
	default:
		old.socket = socket
		for _, frame := range old.backlog[len(old.backlog)-(old.seq-body.Seq):] {
			send(socket, frame)
		}
		old.emit("RESUMED", object{})
	}
}
