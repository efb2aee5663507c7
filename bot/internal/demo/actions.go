package demo

import (
	"errors"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"

	"liarsbot/bot/internal/fakediscord"
)

func (s *server) complete(w http.ResponseWriter, r *http.Request, u *seat) error {
	return writeJSON(w, s.discord.Complete(r.Context(), u.User, s.channel(r, u), r.FormValue("text")))
}

func (s *server) send(_ http.ResponseWriter, r *http.Request, u *seat) error {
	if err := r.ParseForm(); err != nil {
		return errors.New("that is too long to send")
	}
	text := strings.TrimSpace(r.FormValue("text"))
	if !strings.HasPrefix(text, "/") {
		return s.discord.Say(u.User, s.channel(r, u), text)
	}
	return answered(s.discord.Run(u.User, s.channel(r, u), text))
}

// click answers with the modal that the control opened, or null.
func (s *server) click(w http.ResponseWriter, r *http.Request, u *seat) error {
	in, err := s.discord.Click(u.User, s.message(u, r.FormValue("message")), r.FormValue("control"), r.Form["value"]...)
	if err := answered(in, err); err != nil {
		return err
	}
	u.mu.Lock()
	defer u.mu.Unlock()
	if in.Modal != nil {
		u.form = in
	}
	return writeJSON(w, in.Modal)
}

func (s *server) submit(_ http.ResponseWriter, r *http.Request, u *seat) error {
	u.mu.Lock()
	form := u.form
	u.mu.Unlock()
	if form == nil {
		return errors.New("there is no form to fill in")
	}
	return answered(s.discord.Submit(form, r.FormValue("text")))
}

// practise gives the seat an empty channel of its own, so that nothing can be in a new game's way.
func (s *server) practise(_ http.ResponseWriter, _ *http.Request, u *seat) error {
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.practice != nil {
		s.discord.DeleteChannel(u.practice, true)
	}
	u.practice = s.discord.AddChannel(s.games.Guild, "practice")
	return nil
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

// setLanguage changes every seat's, so that a whole game is in one.
func (s *server) setLanguage(_ http.ResponseWriter, r *http.Request, _ *seat) error {
	s.discord.Edit(func() {
		for _, u := range s.seats {
			u.Locale = r.FormValue("locale")
		}
	})
	return nil
}

// locales lists one of Discord's for each language that the commands were registered in.
func (s *server) locales() []string {
	byWords := map[string]string{}
	about := s.discord.Commands("")[0].Descriptions
	for _, locale := range slices.Sorted(maps.Keys(about)) {
		byWords[about[locale]] = locale
	}
	return append([]string{"en-GB"}, slices.Sorted(maps.Values(byWords))...)
}
