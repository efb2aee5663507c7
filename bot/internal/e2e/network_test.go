package e2e_test

import (
	"fmt"
	"net/http"
	"path"
	"slices"
	"sync"

	"liarsbot/bot/internal/fakediscord"
)

// A network joins a phone to a stage. It can fall behind, as a real phone's does: the page then goes on showing the
// old messages, and a tap on one of their controls still reaches the bot.
type network struct {
	mu    sync.Mutex
	stage *stage
	// caughtUp is nil unless the network is behind, and is closed when the network catches up.
	caughtUp chan struct{}
	// oldMessages holds the messages as they were when the network fell behind.
	oldMessages []fakediscord.Message
}

func (n *network) connect(s *stage) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.stage = s
}

// fallBehind keeps all news from the page, until the returned function is first called.
func (n *network) fallBehind() (catchUp func()) {
	n.mu.Lock()
	defer n.mu.Unlock()

	n.oldMessages, _ = n.stage.h.Discord.Seen(n.stage.ana)
	n.caughtUp = make(chan struct{})
	return sync.OnceFunc(func() {
		n.mu.Lock()
		defer n.mu.Unlock()
		close(n.caughtUp)
		n.caughtUp = nil
		n.oldMessages = nil
	})
}

func (n *network) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	n.mu.Lock()
	s := n.stage
	n.mu.Unlock()

	switch path.Base(r.URL.Path) {
	case "view":
		s.site.ServeHTTP(lateWriter{ResponseWriter: w, network: n}, r)
	case "click":
		n.click(w, r, s)
	default:
		s.site.ServeHTTP(w, r)
	}
}

// click passes a click to the demo, unless the clicked message has been edited behind the page's back. The demo would
// refuse such a click, so it goes straight to the bot, as if it had crossed the edit on its way.
func (n *network) click(w http.ResponseWriter, r *http.Request, s *stage) {
	n.mu.Lock()
	oldMessages := n.oldMessages
	n.mu.Unlock()

	isClicked := func(m fakediscord.Message) bool { return m.ID == r.FormValue("message") }
	old := slices.IndexFunc(oldMessages, isClicked)
	current, _, _ := s.h.Discord.Newest(s.site.Channel, isClicked)
	if old < 0 || oldMessages[old].Edits == current.Edits {
		s.site.ServeHTTP(w, r)
		return
	}

	in, err := s.h.Discord.Click(s.ana, oldMessages[old], r.FormValue("control"), r.Form["value"]...)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	select {
	case <-in.Answered:
		fmt.Fprint(w, "null")
	case <-r.Context().Done():
	}
}

// A lateWriter holds a response back for as long as its network is behind.
type lateWriter struct {
	http.ResponseWriter
	network *network
}

func (w lateWriter) Write(body []byte) (int, error) {
	w.network.mu.Lock()
	caughtUp := w.network.caughtUp
	w.network.mu.Unlock()

	if caughtUp != nil {
		<-caughtUp
	}
	return w.ResponseWriter.Write(body)
}
