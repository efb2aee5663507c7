package demo

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"path"
	"slices"
	"strings"
	"time"

	"liarsbot/bot/internal/fakediscord"
)

const (
	shownMessages = 300
	// longPoll is kept short of the time after which browsers give up.
	longPoll = 25 * time.Second
)

type seatView struct {
	Version  string                `json:"version"`
	Run      string                `json:"run"`
	Me       string                `json:"me"`
	Seats    []string              `json:"seats"`
	Channels []string              `json:"channels"`
	Channel  string                `json:"channel"`
	Locales  []string              `json:"locales"`
	Locale   string                `json:"locale"`
	Names    map[string]string     `json:"names"`
	Messages []fakediscord.Message `json:"messages"`
	Held     string                `json:"held"` // the DM whose game is still on, if any
}

func (s *server) channels(u *seat) []*fakediscord.Channel {
	u.mu.Lock()
	defer u.mu.Unlock()
	all := []*fakediscord.Channel{s.games}
	if slices.Contains(s.seats[:2], u) {
		all = append(all, s.friends)
	}
	if u.practice != nil {
		all = append(all, u.practice)
	}
	return all
}

// channel is the one that a request names.
func (s *server) channel(r *http.Request, u *seat) *fakediscord.Channel {
	all := s.channels(u)
	return all[max(0, slices.IndexFunc(all, func(c *fakediscord.Channel) bool { return c.Name == r.FormValue("channel") }))]
}

// view waits until the seat has something new to see.
func (s *server) view(w http.ResponseWriter, r *http.Request, u *seat) error {
	ctx, cancel := context.WithTimeout(r.Context(), longPoll)
	defer cancel()
	for {
		seen, changed := s.discord.Seen(u.User)
		if v := s.compose(u, s.channel(r, u), seen); v.Version != r.FormValue("have") || ctx.Err() != nil {
			return writeJSON(w, v)
		}
		select {
		case <-changed:
		case <-ctx.Done():
		}
	}
}

func (s *server) compose(u *seat, here *fakediscord.Channel, seen []fakediscord.Message) seatView {
	v := seatView{Run: s.run, Me: u.ID, Channel: here.Name, Names: map[string]string{fakediscord.BotID: "liarsbot"}}
	v.Locales = s.locales()
	s.discord.Edit(func() { v.Locale = u.Locale })
	for _, other := range s.seats {
		v.Seats, v.Names[other.ID] = append(v.Seats, other.Name), other.Name
	}
	for _, c := range s.channels(u) {
		v.Channels, v.Names[c.ID] = append(v.Channels, c.Name), c.Name
	}
	changes := len(seen)
	for i, m := range seen {
		// Chat never pushes out the bot's buttons or a hand.
		if changes += m.Edits; m.DM || m.Channel == here.ID && (i >= len(seen)-shownMessages || len(m.Components) > 0) {
			v.Messages = append(v.Messages, m)
		}
		if m.DM && isHeld(m, seen) {
			v.Held = m.ID
		}
	}
	v.Version = fmt.Sprint(s.run, here.ID, changes)
	return v
}

// isHeld reports whether the message that a DM links to is of a game that still offers to show a hand.
func isHeld(dm fakediscord.Message, seen []fakediscord.Message) bool {
	links := dm.Controls()
	i := slices.IndexFunc(seen, func(m fakediscord.Message) bool { return len(links) > 0 && path.Base(links[0].URL) == m.ID })
	if i < 0 || seen[i].FirstControl == "" {
		return false
	}
	game := strings.Join(strings.Split(seen[i].FirstControl, "/")[:2], "/")
	return slices.ContainsFunc(seen[i:], func(m fakediscord.Message) bool {
		return m.Only == "" && slices.ContainsFunc(m.Controls(), func(c fakediscord.Component) bool {
			return strings.HasPrefix(c.ID, game) && strings.Contains(c.ID, "/hand/")
		})
	})
}

func writeJSON[T seatView | []fakediscord.Completion | *fakediscord.Modal](w http.ResponseWriter, v T) error {
	w.Header().Set("Content-Type", "application/json")
	return json.NewEncoder(w).Encode(v)
}

// message returns the zero Message if the seat cannot see one of that id.
func (s *server) message(u *seat, id string) fakediscord.Message {
	seen, _ := s.discord.Seen(u.User)
	if i := slices.IndexFunc(seen, func(m fakediscord.Message) bool { return m.ID == id }); i >= 0 {
		return seen[i]
	}
	return fakediscord.Message{}
}

func (s *server) picture(w http.ResponseWriter, r *http.Request, u *seat) error {
	files := s.message(u, r.PathValue("message")).Files
	if len(files) == 0 {
		http.NotFound(w, r)
		return nil
	}
	w.Header().Set("Content-Type", "image/png")
	_, err := w.Write(files[0].Data)
	return err
}
