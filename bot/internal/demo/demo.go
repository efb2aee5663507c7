// Package demo serves a web page that plays the part of a Discord client for the local stand-in. The page shows
// whatever the bot sends, and knows the rules of no game.
package demo

import (
	"context"
	"crypto/rand"
	"embed"
	"encoding/json"
	"errors"
	"io/fs"
	"net"
	"net/http"
	"sync"
	"time"

	"liarsbot/bot/internal/fakediscord"
)

//go:embed page
var page embed.FS

const maxRequestBytes = 64 << 10

// A server answers the page's requests.
type server struct {
	discord *fakediscord.Server
	// games is the channel that every seat shares.
	games *fakediscord.Channel
	// friendsDM is a DM between the first two seats, which the bot is not in.
	friendsDM *fakediscord.Channel
	seats     []*seat
	// runID is different each time the demo starts, so that a browser can tell this run's pictures and messages from
	// those of an earlier run.
	runID string

	// mu guards practice, which lists the channels that the welcome panel has added. Every seat can see them.
	mu       sync.Mutex
	practice []*fakediscord.Channel
}

// Serve serves the page until ctx ends. The bot must already have registered its commands with the stand-in.
func Serve(ctx context.Context, listener net.Listener, discord *fakediscord.Server) error {
	web := &http.Server{Handler: NewSite(discord), ReadHeaderTimeout: 10 * time.Second}
	stopWatching := context.AfterFunc(ctx, func() { _ = web.Close() })
	defer stopWatching()

	err := web.Serve(listener)
	if errors.Is(err, http.ErrServerClosed) {
		return nil
	}
	return err
}

// A Site serves the page. It also names the page's people and channels, so that a test can arrange a game to show.
type Site struct {
	http.Handler
	// Users holds the user of each seat. The page starts as the first.
	Users []*fakediscord.User
	// Channel is the channel that the page shows first.
	Channel *fakediscord.Channel
	// FriendsDM is the DM between the first two users, which the bot is not in.
	FriendsDM *fakediscord.Channel
}

// NewSite adds the demo's channels and people to the stand-in, and returns the site that shows them.
func NewSite(discord *fakediscord.Server) Site {
	s := newServer(discord)
	site := Site{Handler: s.handler(), Channel: s.games, FriendsDM: s.friendsDM}
	for _, each := range s.seats {
		site.Users = append(site.Users, each.User)
	}
	return site
}

// newServer adds the demo's channels and people to the stand-in.
func newServer(discord *fakediscord.Server) *server {
	s := &server{discord: discord, runID: rand.Text()}
	s.games = discord.AddChannel(discord.AddGuild(), "games")
	for _, name := range seatNames {
		s.seats = append(s.seats, newSeat(discord.AddUser(name)))
	}
	s.friendsDM = discord.AddPrivateChannel(fakediscord.FriendsDM, "DM")

	// The first seat has every privilege, so that a visitor can try the commands that need one.
	ana := s.seats[0]
	discord.Edit(func() {
		ana.Moderator = true
		ana.Manager = true
		ana.Installed = true
	})
	return s
}

func (s *server) handler() http.Handler {
	files, _ := fs.Sub(page, "page") // fs.Sub fails only if the folder's name is not a valid path.

	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServerFS(files))
	mux.Handle("GET /seats/{seat}/view", s.forSeat(s.view))
	mux.Handle("GET /seats/{seat}/pictures/{message}", s.forSeat(s.picture))
	mux.Handle("POST /seats/{seat}/complete", s.forSeat(s.complete))
	mux.Handle("POST /seats/{seat}/send", s.forSeat(s.send))
	mux.Handle("POST /seats/{seat}/click", s.forSeat(s.click))
	mux.Handle("POST /seats/{seat}/submit", s.forSeat(s.submit))
	mux.Handle("POST /seats/{seat}/practice", s.forSeat(s.offerPracticeChannel))
	mux.Handle("POST /seats/{seat}/language", s.forSeat(s.setLanguage))
	return guard(http.MaxBytesHandler(mux, maxRequestBytes))
}

// A seatHandler serves a request that the page makes as one seat. The page shows the text of any error to the visitor.
type seatHandler func(http.ResponseWriter, *http.Request, *seat) error

// forSeat returns an HTTP handler that finds the seat named in the request's path, and passes the seat to h.
func (s *server) forSeat(h seatHandler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		me := s.findSeat(r.PathValue("seat"))
		if me == nil {
			http.Error(w, "There is no such seat.", http.StatusNotFound)
			return
		}

		err := h(w, r, me)
		pageIsWaiting := r.Context().Err() == nil
		if err != nil && pageIsWaiting {
			http.Error(w, err.Error(), http.StatusBadRequest)
		}
	})
}

// A responseBody is anything that the page reads as JSON.
type responseBody interface {
	string | seatView | []fakediscord.Completion | *fakediscord.Modal
}

func writeJSON[T responseBody](w http.ResponseWriter, body T) error {
	w.Header().Set("Content-Type", "application/json")
	return json.NewEncoder(w).Encode(body)
}
