package discord

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/bwmarrin/discordgo"

	"liarsbot/bot/internal/chat"
	"liarsbot/storage"
)

// These are Discord's numbers for the kinds of place in which a command can be used.
const (
	inServer  = 0
	inBotDM   = 1
	inOtherDM = 2
)

// ErrNoToken means that a message cannot be sent, because the bot can only answer there and has nothing to answer.
var ErrNoToken = errors.New("no interaction is left to answer")

// ErrHidden means that Discord showed a public message to the asker alone.
var ErrHidden = errors.New("the answer was made private")

// locate copies what an interaction says of its user and its channel. It leaves
// Venue.AnswerOnly unset, because package command decides that from these facts.
func (w *wireInteraction) locate(in *chat.Interaction) {
	// The keys of Owners are the numbers toServer and toUser.
	_, byServerInstall := w.Owners["0"]
	in.UserInstall = w.Owners["1"] != "" && !byServerInstall

	if w.Guild == 0 {
		in.Venue = chat.Venue{Scope: storage.DMScope(w.ChannelID), Channel: w.ChannelID, DM: true}
		in.User = w.User.as("")
		in.UserMaySend = true
		in.InOthersDM = w.Context != inBotDM && !byServerInstall
		return
	}

	in.Venue = chat.Venue{Scope: w.Guild, Channel: w.ChannelID}
	in.User = w.Member.User.as(w.Member.Nick)
	in.UserMaySend = w.lacks(in.UserMay) == 0
	in.BotLacks = w.lacks(in.BotMay)
	mayPostByApp := in.UserMaySend && in.UserMay.Has(chat.UseExternalApps)
	in.AnswersHidden = in.UserInstall && !mayPostByApp

	switch w.Channel.Type {
	case discordgo.ChannelTypeGuildText:
		in.InTextChannel = true
	case discordgo.ChannelTypeGuildPrivateThread:
		in.NeedsThreadMembership = !in.BotMay.Has(chat.ManageThreads)
	case discordgo.ChannelTypeGuildVoice, discordgo.ChannelTypeGuildStageVoice:
		in.BotCannotConnect = !in.BotMay.Has(chat.Connect)
	}
}

// lacks returns the permissions that posting in this channel needs, and that are not among those given.
func (w *wireInteraction) lacks(granted chat.Permissions) chat.Permissions {
	if granted.Has(chat.Administrator) {
		return 0
	}
	needed := chat.ViewChannel | chat.SendMessages
	channel := discordgo.Channel{Type: w.Channel.Type}
	if channel.IsThread() {
		needed = chat.ViewChannel | chat.SendInThreads
	}
	return needed &^ granted
}

// IsInThread asks Discord whether the bot is a member of the private thread that an interaction comes from.
func (c *Client) IsInThread(ctx context.Context, in *chat.Interaction) (bool, error) {
	// A bot's user has the same id as its application.
	path := fmt.Sprintf("/channels/%s/thread-members/%s", in.Venue.Channel, in.App)
	lookup := call{method: http.MethodGet, path: path, once: true, job: Job{Scope: in.Venue.Scope}}
	_, err := do[entity](ctx, c, lookup)
	if err != nil && CauseOf(err) == Transient {
		return false, err
	}
	return err == nil, nil
}
