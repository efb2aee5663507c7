package demo

import (
	"errors"
	"net/http"
	"strings"
	"time"

	"liarsbot/bot/internal/fakediscord"
)

// answerWithin is how long a Discord client waits for the bot before it says that the application did not respond.
const answerWithin = 3 * time.Second

// complete responds with the completions for the text that the visitor has typed so far.
func (s *server) complete(w http.ResponseWriter, r *http.Request, me *seat) error {
	offers := s.discord.Complete(r.Context(), me.User, s.requestedChannel(r, me), r.FormValue("text"))
	return writeJSON(w, offers)
}

// send runs the visitor's text as a command if the text starts with a slash, and posts the text as chat otherwise.
func (s *server) send(_ http.ResponseWriter, r *http.Request, me *seat) error {
	if err := r.ParseForm(); err != nil {
		return errors.New("that is too long to send")
	}
	text := strings.TrimSpace(r.FormValue("text"))
	channel := s.requestedChannel(r, me)
	if !strings.HasPrefix(text, "/") {
		return s.discord.Say(me.User, channel, text)
	}

	in, err := s.discord.Run(me.User, channel, text)
	if err != nil {
		return err
	}
	return awaitAnswer(in)
}

// click uses a button or a menu. The response is the modal that the bot opened, or null if the bot opened none.
func (s *server) click(w http.ResponseWriter, r *http.Request, me *seat) error {
	message := s.findMessage(me, r.FormValue("message"))
	in, err := s.discord.Click(me.User, message, r.FormValue("control"), r.Form["value"]...)
	if err != nil {
		return err
	}
	if err := awaitAnswer(in); err != nil {
		return err
	}

	if in.Modal != nil {
		me.mu.Lock()
		me.modalOpener = in
		me.mu.Unlock()
	}
	return writeJSON(w, in.Modal)
}

// submit sends the visitor's text as the answer to the seat's latest modal.
func (s *server) submit(_ http.ResponseWriter, r *http.Request, me *seat) error {
	me.mu.Lock()
	opener := me.modalOpener
	me.mu.Unlock()
	if opener == nil {
		return errors.New("there is no form to fill in")
	}

	in, err := s.discord.Submit(opener, r.FormValue("text"))
	if err != nil {
		return err
	}
	return awaitAnswer(in)
}

func awaitAnswer(in *fakediscord.Interaction) error {
	select {
	case <-in.Answered:
		return nil
	case <-time.After(answerWithin):
		return fakediscord.ErrOffline
	}
}

// setLanguage changes the language of all the seats together, so that a whole game is played in one language.
func (s *server) setLanguage(_ http.ResponseWriter, r *http.Request, _ *seat) error {
	locale := r.FormValue("locale")
	s.discord.Edit(func() {
		for _, each := range s.seats {
			each.Locale = locale
		}
	})
	return nil
}
