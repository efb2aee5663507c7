package fakediscord

import "time"

// Mishap is a way for one gateway connection to go wrong as it starts.
type Mishap struct {
	// NoHello makes the gateway send nothing when the connection opens.
	NoHello bool
	// First is a raw frame that the gateway sends after the bot's identify or resume, ahead of any other answer.
	First string
	// NoReady makes the gateway give no answer to the identify or resume, apart from First.
	NoReady bool
	// Close is a close code with which the gateway answers the identify or resume.
	Close int
}

// Spoil queues mishaps. Each of the coming gateway connections suffers one mishap, in order.
func (s *Server) Spoil(mishaps ...Mishap) {
	s.mu.Lock()
	defer s.mu.Unlock()

	s.gateway.mishaps = append(s.gateway.mishaps, mishaps...)
}

// SetBudget sets how many of today's identifies the bot has left, and how much real time passes before the refill.
func (s *Server) SetBudget(left int, refill time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()

	s.gateway.identifiesLeft = left
	s.gateway.refillAt = time.Now().Add(refill)
}

// Mute stops the gateway's answers to heartbeats, or starts the answers again. Events are still sent.
func (s *Server) Mute(mute bool) {
	s.mu.Lock()
	defer s.mu.Unlock()

	s.gateway.ignoresHeartbeats = mute
}

// Silence makes every open connection go dead without closing. The gateway sends no more events or heartbeat answers on
// those connections, but keeps the events for a resume. Later connections work as usual.
func (s *Server) Silence() {
	s.mu.Lock()
	defer s.mu.Unlock()

	for c := range s.gateway.connections {
		c.silenced = true
	}
	for _, session := range s.gateway.sessions {
		session.connection = nil
	}
}

// Broadcast sends a raw frame on every open connection.
func (s *Server) Broadcast(frame string) {
	s.mu.Lock()
	defer s.mu.Unlock()

	for c := range s.gateway.connections {
		c.send([]byte(frame))
	}
}

// Disconnect closes every open connection with a close code. With code 0 the connections are cut without a close frame.
func (s *Server) Disconnect(code int) {
	s.mu.Lock()
	defer s.mu.Unlock()

	for c := range s.gateway.connections {
		c.hangUp(code)
	}
}
