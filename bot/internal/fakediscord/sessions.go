package fakediscord

import (
	"encoding/json"
	"maps"
	"slices"
	"time"
)

// backlogSize is about how many of a session's latest events are kept for a resume.
const backlogSize = 256

// A session is one shard's stream of gateway events. An identify starts a session, and a resume continues the session
// on a new connection.
type session struct {
	shard      int
	shardCount int
	// connection is nil while the session is waiting to be resumed.
	connection *connection
	// seq is the sequence number of the session's latest event.
	seq int
	// backlog holds the frames of the latest events, so that a resume can replay the events that the bot missed.
	backlog [][]byte
}

// Handshake is the record of an identify or a resume that the bot sent.
type Handshake struct {
	// At is the real time of arrival, whatever Options.Now says.
	At     time.Time
	Resume bool
	// Path is the path of the gateway URL that the bot dialled.
	Path    string
	Intents int
}

// Handshakes lists every identify and resume that the bot has sent, oldest first.
func (s *Server) Handshakes() []Handshake {
	s.mu.Lock()
	defer s.mu.Unlock()

	return slices.Clone(s.gateway.handshakes)
}

// handshakeBody is the data of an identify or of a resume. Each of the two fills in only some of the fields.
type handshakeBody struct {
	Token   string `json:"token"`
	Intents int    `json:"intents"`
	// Shard holds the shard's number, followed by the number of shards.
	Shard   *[2]int `json:"shard"`
	Session string  `json:"session_id"`
	Seq     int     `json:"seq"`
}

// handleHandshake answers an identify or a resume.
func (s *Server) handleHandshake(c *connection, frame botFrame) {
	// A bot that names no shard is shard 0 of 1.
	body := handshakeBody{Shard: &[2]int{0, 1}}
	if err := json.Unmarshal(frame.Data, &body); err != nil || body.Shard == nil {
		c.hangUp(closeDecodeError)
		return
	}
	isResume := frame.Op == opResume
	record := Handshake{At: time.Now(), Resume: isResume, Path: c.path, Intents: body.Intents}
	s.gateway.handshakes = append(s.gateway.handshakes, record)

	if c.mishap.First != "" {
		c.send([]byte(c.mishap.First))
	}
	if c.mishap.NoReady {
		return
	}
	if c.mishap.Close != 0 {
		c.hangUp(c.mishap.Close)
		return
	}
	if code := s.closeCodeFor(body, isResume); code != 0 {
		c.hangUp(code)
		return
	}

	if isResume {
		s.resume(c, body)
	} else {
		s.identify(c, body)
	}
}

// closeCodeFor returns the close code with which Discord would refuse a handshake, or 0 if Discord would accept it.
func (s *Server) closeCodeFor(body handshakeBody, isResume bool) int {
	tokenMatches := body.Token == Token || body.Token == "Bot "+Token
	// Discord resets the token of a bot that identifies after spending all of the day's identifies.
	tokenWasReset := !isResume && s.gateway.identifiesLeft <= 0
	shard, shardCount := body.Shard[0], body.Shard[1]

	switch {
	case !tokenMatches || tokenWasReset:
		return closeBadToken
	case body.Intents&privilegedIntents != 0:
		return closeDisallowedIntent
	case shard < 0 || shard >= shardCount:
		return closeInvalidShard
	default:
		return 0
	}
}

// identify starts a new session on the connection.
func (s *Server) identify(c *connection, body handshakeBody) {
	g := &s.gateway
	g.identifiesLeft--
	id := addToID(BotID, len(g.handshakes))
	started := &session{shard: body.Shard[0], shardCount: body.Shard[1], connection: c}
	g.sessions[id] = started

	// Discord marks every guild in READY as unavailable, because the guilds' details come in later events.
	guilds := []object{}
	for guild, hasBot := range s.hasBot {
		if hasBot && started.covers(guild) {
			guilds = append(guilds, object{"id": guild, "unavailable": true})
		}
	}
	started.emit("READY", object{
		"v":                  9,
		"session_id":         id,
		"resume_gateway_url": s.socketURL("/gateway/resume"),
		"guilds":             guilds,
		"user":               object{"id": BotID, "username": "liarsbot", "bot": true},
		"application":        object{"id": BotID},
	})
}

// resume moves an old session to the connection, and replays the events that the bot has missed. If the session or any
// of those events is no longer kept, the bot is told to identify instead.
func (s *Server) resume(c *connection, body handshakeBody) {
	old := s.gateway.sessions[body.Session]
	if old == nil || !old.canReplayAfter(body.Seq) {
		c.send(marshal(object{"op": opInvalidSession, "d": false}))
		return
	}

	old.connection = c
	missed := old.seq - body.Seq
	for _, frame := range old.backlog[len(old.backlog)-missed:] {
		c.send(frame)
	}
	old.emit("RESUMED", object{})
}

// dispatch sends an event to the newest session whose shard covers the guild. It reports whether there is such a
// session, even if that session is waiting to be resumed.
func (s *Server) dispatch(guild, name string, data any) bool {
	oldestFirst := slices.Sorted(maps.Keys(s.gateway.sessions))
	for _, id := range slices.Backward(oldestFirst) {
		session := s.gateway.sessions[id]
		if session.covers(guild) {
			session.emit(name, data)
			return true
		}
	}
	return false
}

func (s *session) covers(guild string) bool {
	return shardOf(guild, s.shardCount) == s.shard
}

func (s *session) canReplayAfter(seq int) bool {
	missed := s.seq - seq
	return missed >= 0 && missed <= len(s.backlog)
}

// emit adds an event to the session's backlog, and sends the event to the bot if the session is connected.
func (s *session) emit(name string, data any) {
	s.seq++
	frame := marshal(object{"op": opDispatch, "s": s.seq, "t": name, "d": data})

	excess := max(0, len(s.backlog)-backlogSize)
	s.backlog = s.backlog[excess:]
	s.backlog = append(s.backlog, frame)

	if s.connection != nil {
		s.connection.send(frame)
	}
}
