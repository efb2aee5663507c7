// Package demo serves a page that plays the part of a Discord client for the
// local stand-in. It shows what the bot sends, and knows nothing of any game.
package demo

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"liarsbot/bot/internal/fakediscord"
)

//go:embed page
var page embed.FS

const (
	shownMessages = 300
	// longPoll is kept short of the time after which browsers give up.
	longPoll = 25 * time.Second
)

// Listen opens addr, which must be on loopback: whoever can reach the page can
// sit in any seat.
func Listen(addr string) (net.Listener, error) {
	host, port, err := net.SplitHostPort(addr)
	if err != nil {
		return nil, fmt.Errorf("-addr must be HOST:PORT, such as 127.0.0.1:8080: %w", err)
	}
	if host == "" || strings.EqualFold(host, "localhost") {
		host = "127.0.0.1"
	}
	if !net.ParseIP(host).IsLoopback() {
		return nil, errors.New("the demo serves only loopback addresses, such as 127.0.0.1:8080")
	}
	return net.Listen("tcp", net.JoinHostPort(host, port))
}

type server struct {
	discord *fakediscord.Server
	channel *fakediscord.Channel
	seats   []*fakediscord.User
}

// Serve serves the page until ctx ends.
func Serve(ctx context.Context, listener net.Listener, discord *fakediscord.Server) error {
	s := &server{discord: discord, channel: discord.AddChannel(discord.AddGuild(), "games")}
	for _, name := range []string{"Ana", "Ben", "Cleo", "Dev"} {
		s.seats = append(s.seats, discord.AddUser(name))
	}
	discord.Edit(func() { s.seats[0].Moderator = true })

	files, _ := fs.Sub(page, "page") // the name is a valid one
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServerFS(files))
	for pattern, h := range map[string]func(http.ResponseWriter, *http.Request, *fakediscord.User) error{
		"GET /seats/{seat}/view":               s.view,
		"GET /seats/{seat}/pictures/{message}": s.picture,
		"POST /seats/{seat}/complete":          s.complete,
		"POST /seats/{seat}/send":              s.send,
		"POST /seats/{seat}/click":             s.click,
	} {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			i := slices.IndexFunc(s.seats, func(u *fakediscord.User) bool { return u.Name == r.PathValue("seat") })
			if i < 0 {
				http.Error(w, "There is no such seat.", http.StatusNotFound)
			} else if err := h(w, r, s.seats[i]); err != nil && r.Context().Err() == nil {
				http.Error(w, err.Error(), http.StatusBadRequest)
			}
		})
	}
	web := &http.Server{Handler: guard(http.MaxBytesHandler(mux, 1<<16)), ReadHeaderTimeout: 10 * time.Second}
	defer context.AfterFunc(ctx, func() { _ = web.Close() })()
	if err := web.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// guard keeps other sites out, whether they name our address or point a name of
// their own at it.
func guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		host, _, err := net.SplitHostPort(r.Host)
		if err != nil {
			host = r.Host
		}
		origin, site := r.Header.Get("Origin"), r.Header.Get("Sec-Fetch-Site")
		foreign := origin != "" && origin != "http://"+r.Host || (site == "cross-site" || site == "same-site") && r.URL.Path != "/"
		if foreign || !strings.EqualFold(host, "localhost") && !net.ParseIP(host).IsLoopback() {
			http.Error(w, "The demo answers only its own page.", http.StatusForbidden)
			return
		}
		w.Header().Set("Content-Security-Policy", "default-src 'self'; frame-ancestors 'none'; base-uri 'none'")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-store")
		next.ServeHTTP(w, r)
	})
}

// A seatView is all that one seat is sent.
type seatView struct {
	Version  string                `json:"version"`
	Me       string                `json:"me"`
	Seats    []string              `json:"seats"`
	Names    map[string]string     `json:"names"` // of users and channels, by id
	Messages []fakediscord.Message `json:"messages"`
}

// view answers when the seat can see something other than the version it has.
func (s *server) view(w http.ResponseWriter, r *http.Request, u *fakediscord.User) error {
	v := seatView{Me: u.ID, Names: map[string]string{fakediscord.BotID: "liarsbot", s.channel.ID: s.channel.Name}}
	for _, seat := range s.seats {
		v.Seats, v.Names[seat.ID] = append(v.Seats, seat.Name), seat.Name
	}
	ctx, cancel := context.WithTimeout(r.Context(), longPoll)
	defer cancel()
	for {
		seen, changed := s.discord.Seen(u)
		changes := len(seen)
		for _, m := range seen {
			changes += m.Edits
		}
		v.Version, v.Messages = strconv.Itoa(changes), seen[max(0, len(seen)-shownMessages):]
		if v.Version != r.FormValue("have") || ctx.Err() != nil {
			return writeJSON(w, v)
		}
		select {
		case <-changed:
		case <-ctx.Done():
		}
	}
}

func writeJSON[T seatView | []fakediscord.Completion](w http.ResponseWriter, v T) error {
	w.Header().Set("Content-Type", "application/json")
	return json.NewEncoder(w).Encode(v)
}

// message returns the zero Message if the user cannot see one of that id.
func (s *server) message(u *fakediscord.User, id string) fakediscord.Message {
	seen, _ := s.discord.Seen(u)
	if i := slices.IndexFunc(seen, func(m fakediscord.Message) bool { return m.ID == id }); i >= 0 {
		return seen[i]
	}
	return fakediscord.Message{}
}

func (s *server) picture(w http.ResponseWriter, r *http.Request, u *fakediscord.User) error {
	files := s.message(u, r.PathValue("message")).Files
	if len(files) == 0 {
		http.NotFound(w, r)
		return nil
	}
	w.Header().Set("Content-Type", "image/png")
	_, err := w.Write(files[0].Data)
	return err
}

func (s *server) complete(w http.ResponseWriter, r *http.Request, u *fakediscord.User) error {
	return writeJSON(w, s.discord.Complete(r.Context(), u, s.channel, r.FormValue("text")))
}

func (s *server) send(_ http.ResponseWriter, r *http.Request, u *fakediscord.User) error {
	if err := r.ParseForm(); err != nil {
		return errors.New("that is too long to send")
	}
	text := strings.TrimSpace(r.FormValue("text"))
	if !strings.HasPrefix(text, "/") {
		return s.discord.Say(u, s.channel, text)
	}
	return answered(s.discord.Run(u, s.channel, text))
}

func (s *server) click(_ http.ResponseWriter, r *http.Request, u *fakediscord.User) error {
	m := s.message(u, r.FormValue("message"))
	return answered(s.discord.Click(u, m, r.FormValue("control"), r.Form["value"]...))
}

func answered(in *fakediscord.Interaction, err error) error {
	if err != nil {
		return err
	}
	select {
	case <-in.Answered:
		return nil
	case <-time.After(3 * time.Second):
		return fakediscord.ErrOffline
	}
}
