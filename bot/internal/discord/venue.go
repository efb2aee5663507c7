package discord

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	"github.com/bwmarrin/discordgo"

	"liarsbot/bot/internal/chat"
	"liarsbot/storage"
)

// Discord's numbers for where a command is used, and for how an application is installed.
const (
	inServer, inBotDM, inOtherDM = 0, 1, 2
	toServer, toUser             = 0, 1
)

// ErrNoToken is why a message cannot be sent where the bot can only answer.
var ErrNoToken = errors.New("no interaction is left to answer")

// ErrHidden says that Discord showed a public message to one person alone.
var ErrHidden = errors.New("the answer was made private")

// locate reads who made an interaction, and what can be done there.
func (w *wireInteraction) locate(in *chat.Interaction) {
	_, installed := w.Owners["0"]
	in.UserInstall = w.Owners["1"] != "" && !installed
	if w.Guild == 0 {
		in.User, in.UserMaySend = w.User.as(""), true
		in.Venue = chat.Venue{Scope: storage.DMScope(w.ChannelID), Channel: w.ChannelID, DM: true, AnswerOnly: w.Context != inBotDM && !installed}
		return
	}
	in.User, in.UserMaySend, in.BotLacks = w.Member.User.as(w.Member.Nick), w.lacks(in.UserMay) == 0, w.lacks(in.BotMay)
	in.AnswersHidden = in.UserInstall && (!in.UserMaySend || !in.UserMay.Has(chat.UseExternalApps))
	in.NeedsThreadMembership = w.Channel.Type == discordgo.ChannelTypeGuildPrivateThread && !in.BotMay.Has(chat.ManageThreads)
	isVoice := w.Channel.Type == discordgo.ChannelTypeGuildVoice || w.Channel.Type == discordgo.ChannelTypeGuildStageVoice
	in.Venue = chat.Venue{Scope: w.Guild, Channel: w.ChannelID, AnswerOnly: isVoice && !in.BotMay.Has(chat.Connect)}
}

// lacks is what posting here takes beyond those permissions.
func (w *wireInteraction) lacks(may chat.Permissions) chat.Permissions {
	switch {
	case may.Has(chat.Administrator):
		return 0
	case (&discordgo.Channel{Type: w.Channel.Type}).IsThread():
		return (chat.ViewChannel | chat.SendInThreads) &^ may
	}
	return (chat.ViewChannel | chat.SendMessages) &^ may
}

// IsInThread asks whether the bot, whose user has its application's id, is a member of a private thread.
func (c *Client) IsInThread(ctx context.Context, in *chat.Interaction) (bool, error) {
	path := fmt.Sprintf("/channels/%s/thread-members/%s", in.Venue.Channel, in.App)
	_, err := do[entity](ctx, c, call{method: http.MethodGet, path: path, once: true, job: Job{Scope: in.Venue.Scope}})
	if err != nil && CauseOf(err) == Transient {
		return false, err
	}
	return err == nil, nil
}

// Installs is the ways in which the developer portal lets the application be installed.
type Installs struct{ Servers, Users bool }

// Installs reads the application's settings.
func (c *Client) Installs(ctx context.Context) (Installs, error) {
	app, err := do[struct {
		Types map[int]json.RawMessage `json:"integration_types_config"`
	}](ctx, c, call{method: http.MethodGet, path: "/applications/@me"})
	if err != nil && CauseOf(err) == Transient && !hasStatus(err, http.StatusNotFound) {
		return Installs{}, err
	}
	return Installs{Servers: app.Types[toServer] != nil || app.Types[toUser] == nil, Users: app.Types[toUser] != nil}, nil
}

func (i Installs) encode(c chat.Command) (contexts, types []int) {
	if contexts = []int{inServer, inBotDM}; i.Servers {
		types = append(types, toServer)
	}
	if i.Users {
		contexts, types = append(contexts, inOtherDM), append(types, toUser)
	}
	if c.ForManagers {
		contexts = []int{inServer}
	}
	return contexts, types
}

// InviteURL is the link that adds the bot to a server.
func InviteURL(app chat.ID) string {
	return fmt.Sprintf("https://discord.com/oauth2/authorize?client_id=%s&scope=bot+applications.commands&permissions=%d", app, chat.BotPermissions)
}

// UserInstallURL is the link that adds the commands to a person's account.
func UserInstallURL(app chat.ID) string {
	return fmt.Sprintf("https://discord.com/oauth2/authorize?client_id=%s&integration_type=1&scope=applications.commands", app)
}
