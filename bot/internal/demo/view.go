package demo

import (
	"cmp"
	"context"
	"fmt"
	"hash/fnv"
	"maps"
	"net/http"
	"slices"
	"time"

	"liarsbot/bot/internal/fakediscord"
)

const (
	// recentMessages is how many of a seat's newest messages count as recent. The page drops older plain messages.
	recentMessages = 300
	// longestPoll is how long a request for a view waits for a change. The wait must end before a browser gives up.
	longestPoll = 25 * time.Second
	// defaultLocale is the language of every seat until the visitor chooses another.
	defaultLocale = "en-GB"
)

// A seatView is everything that the page needs in order to draw one channel as one seat sees it.
type seatView struct {
	// Version changes whenever the seat has something new to see. Version starts with Run.
	Version string `json:"version"`
	// Run is the id of this run of the demo.
	Run string `json:"run"`
	// Me is the id of the seat's user.
	Me string `json:"me"`
	// Seats lists the names of the seats that the visitor can switch to.
	Seats    []string      `json:"seats"`
	Channels []channelView `json:"channels"`
	// Channel is the key of the channel that is being shown.
	Channel string   `json:"channel"`
	Locales []string `json:"locales"`
	Locale  string   `json:"locale"`
	// Names gives the name of each user and channel by id, for drawing authors and mentions.
	Names map[string]string `json:"names"`
	// Messages holds the channel's messages and the seat's DMs from the bot, oldest first.
	Messages []fakediscord.Message `json:"messages"`
	// Quotes gives, by id, the content of each message that one of Messages replies to. A message that the seat cannot
	// see is left out, and the page then says that it was deleted, as Discord does.
	Quotes map[string]string `json:"quotes"`
	// Pinned is the id of the DM that a phone shows above the channel, or empty.
	Pinned string `json:"pinned"`
}

// view responds with the seat's view as soon as its version differs from the version that the page already has. If
// nothing changes within longestPoll, view responds with the unchanged view.
func (s *server) view(w http.ResponseWriter, r *http.Request, me *seat) error {
	ctx, cancel := context.WithTimeout(r.Context(), longestPoll)
	defer cancel()

	for {
		seen, changed := s.discord.Seen(me.User)
		here := s.requestedChannel(r, me)
		// A page that has moved on to another channel will never show these messages.
		if r.Context().Err() == nil {
			me.markRead(here, seen)
		}
		view := s.buildView(me, here, seen)
		if view.Version != r.FormValue("have") || ctx.Err() != nil {
			return writeJSON(w, view)
		}

		select {
		case <-changed:
		case <-ctx.Done():
		}
	}
}

// buildView makes a seat's view of one channel, from all the messages that the seat can see in any channel.
func (s *server) buildView(me *seat, here *fakediscord.Channel, seen []fakediscord.Message) seatView {
	view := seatView{
		Run:      s.runID,
		Me:       me.ID,
		Channels: s.describeChannels(me, seen),
		Channel:  keyOf(here),
		Locales:  s.locales(),
		Names:    map[string]string{fakediscord.BotID: "liarsbot"},
		Messages: messagesToShow(here, seen),
		Pinned:   dmToPin(here, seen),
	}
	s.discord.Edit(func() { view.Locale = cmp.Or(me.Locale, defaultLocale) })
	view.Quotes = quotesFor(view.Messages, seen)
	view.Version = fmt.Sprint(s.runID, here.ID, view.Locale, fingerprint(seen), fingerprintChannels(view.Channels))

	for _, each := range s.seats {
		view.Seats = append(view.Seats, each.Name)
		view.Names[each.ID] = each.Name
	}
	for _, c := range view.Channels {
		view.Names[c.ID] = c.Name
	}
	return view
}

// fingerprint returns a number that changes whenever a message is posted, edited or deleted.
func fingerprint(seen []fakediscord.Message) uint64 {
	hash := fnv.New64a()
	for _, m := range seen {
		fmt.Fprintln(hash, m.ID, m.Edits)
	}
	return hash.Sum64()
}

// fingerprintChannels returns a number that changes whenever the list of channels would be drawn differently.
func fingerprintChannels(channels []channelView) uint64 {
	hash := fnv.New64a()
	fmt.Fprint(hash, channels)
	return hash.Sum64()
}

// messagesToShow picks the seat's DMs and the messages of one channel. An old message is dropped only if it is not a DM
// and has no controls, so that no amount of chat can push a hand or the bot's buttons off the page.
func messagesToShow(here *fakediscord.Channel, seen []fakediscord.Message) []fakediscord.Message {
	firstRecent := len(seen) - recentMessages

	var shown []fakediscord.Message
	for i, m := range seen {
		worthKeeping := i >= firstRecent || len(m.Components) > 0
		belongsInChannel := m.Channel == here.ID && worthKeeping
		if m.DM || belongsInChannel {
			shown = append(shown, m)
		}
	}
	return shown
}

// quotesFor returns the content of each seen message that one of the shown messages replies to, by its id.
func quotesFor(shown, seen []fakediscord.Message) map[string]string {
	isRepliedTo := map[string]bool{}
	for _, m := range shown {
		isRepliedTo[m.RepliesTo] = true
	}

	quotes := map[string]string{}
	for _, m := range seen {
		if isRepliedTo[m.ID] {
			quotes[m.ID] = m.Content
		}
	}
	return quotes
}

// locales lists one Discord locale for each language that the bot speaks. The languages are found from the translations
// of the first command's description. Locales that share a translation, such as es-ES and es-419, are listed once.
func (s *server) locales() []string {
	translations := s.discord.Commands("")[0].Descriptions
	localeByTranslation := map[string]string{}
	for _, locale := range slices.Sorted(maps.Keys(translations)) {
		localeByTranslation[translations[locale]] = locale
	}

	others := slices.Sorted(maps.Values(localeByTranslation))
	return append([]string{defaultLocale}, others...)
}

// picture responds with the first picture of a message, if the seat can see the message.
func (s *server) picture(w http.ResponseWriter, r *http.Request, me *seat) error {
	files := s.findMessage(me, r.PathValue("message")).Files
	if len(files) == 0 {
		http.NotFound(w, r)
		return nil
	}

	w.Header().Set("Content-Type", "image/png")
	_, err := w.Write(files[0].Data)
	return err
}
