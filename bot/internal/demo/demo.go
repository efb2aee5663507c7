// Package demo serves a page that plays the part of a Discord client for the
// local stand-in. It shows what the bot sends, and knows nothing of any game.
package demo

import (
	"context"
	"crypto/rand"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"liarsbot/bot/internal/fakediscord"
)

//go:embed page
var page embed.FS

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
	games   *fakediscord.Channel
	friends *fakediscord.Channel // the DM of the first two seats
	seats   []*seat
	run     string // tells this demo's pictures from an earlier one's
}

// A seat is one of the people that the page can play as.
type seat struct {
	*fakediscord.User

	mu       sync.Mutex
	practice *fakediscord.Channel     // their own, once they have had one
	form     *fakediscord.Interaction // that a modal last answered
}

// Serve serves the page until ctx ends.
func Serve(ctx context.Context, listener net.Listener, discord *fakediscord.Server) error {
	s := &server{discord: discord, games: discord.AddChannel(discord.AddGuild(), "games"), run: rand.Text()}
	for _, name := range []string{"Ana", "Ben", "Cleo", "Dev"} {
		s.seats = append(s.seats, &seat{User: discord.AddUser(name)})
	}
	s.friends = discord.AddPrivateChannel(fakediscord.FriendsDM, "DM")
	discord.Edit(func() { s.seats[0].Moderator, s.seats[0].Manager, s.seats[0].Installed = true, true, true })

	files, _ := fs.Sub(page, "page") // the name is a valid one
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServerFS(files))
	for pattern, h := range map[string]func(http.ResponseWriter, *http.Request, *seat) error{
		"GET /seats/{seat}/view":               s.view,
		"GET /seats/{seat}/pictures/{message}": s.picture,
		"POST /seats/{seat}/complete":          s.complete,
		"POST /seats/{seat}/send":              s.send,
		"POST /seats/{seat}/click":             s.click,
		"POST /seats/{seat}/submit":            s.submit,
		"POST /seats/{seat}/practice":          s.practise,
		"POST /seats/{seat}/language":          s.setLanguage,
	} {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			i := slices.IndexFunc(s.seats, func(u *seat) bool { return strings.EqualFold(u.Name, r.PathValue("seat")) })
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
