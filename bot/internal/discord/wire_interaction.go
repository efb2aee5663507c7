package discord

import (
	"cmp"
	"encoding/json"
	"strconv"
	"time"

	"github.com/bwmarrin/discordgo"

	"liarsbot/bot/internal/chat"
)

// wireInteraction is the body of an INTERACTION_CREATE event: a command, a click, a submitted modal or a half-typed
// option.
type wireInteraction struct {
	ID        chat.ID   `json:"id"`
	App       chat.ID   `json:"application_id"`
	Token     string    `json:"token"`
	Type      chat.Kind `json:"type"`
	Guild     chat.ID   `json:"guild_id"`
	ChannelID chat.ID   `json:"channel_id"`
	Channel   struct {
		Type discordgo.ChannelType `json:"type"`
	} `json:"channel"`
	// Member is the person who acted, if the interaction was made in a server.
	Member wireMember `json:"member"`
	// User is the person who acted, if the interaction was made outside any server.
	User wireUser `json:"user"`
	// Context says whether the interaction was made in a server, in the bot's DM or in some other DM.
	Context int `json:"context"`
	// Owners has the key "0" if a server's install of the application applies here, and "1" if a user's install does.
	Owners map[string]string `json:"authorizing_integration_owners"`
	// Permissions is what the bot may do in the channel.
	Permissions chat.Permissions `json:"app_permissions,string"`
	Locale      chat.Locale      `json:"locale"`
	// Message is the message whose button or menu was used, if any.
	Message wireClickedMessage  `json:"message"`
	Data    wireInteractionData `json:"data"`
}

type wireClickedMessage struct {
	ID          chat.ID                `json:"id"`
	Content     string                 `json:"content"`
	Attachments []entity               `json:"attachments"`
	Flags       discordgo.MessageFlags `json:"flags"`
}

// wireInteractionData is what the user entered. Each kind of interaction fills in only some of the fields.
type wireInteractionData struct {
	Name     string       `json:"name"`
	Options  []wireOption `json:"options"`
	CustomID string       `json:"custom_id"`
	Values   []string     `json:"values"`
	// Labels holds the inputs of a submitted modal.
	Labels []struct {
		Input wireChoice `json:"component"`
	} `json:"components"`
	// Resolved describes the users whom a command's options name by id.
	Resolved struct {
		Users   map[chat.ID]wireUser   `json:"users"`
		Members map[chat.ID]wireMember `json:"members"`
	} `json:"resolved"`
}

// wireOption is an option with the value that the user gave, or a subcommand with options of its own.
type wireOption struct {
	Name    string          `json:"name"`
	Type    chat.OptionType `json:"type"`
	Value   json.RawMessage `json:"value"`
	Options []wireOption    `json:"options"`
}

type wireMember struct {
	User        wireUser         `json:"user"`
	Nick        string           `json:"nick"`
	Permissions chat.Permissions `json:"permissions,string"`
}

type wireUser struct {
	ID         chat.ID `json:"id"`
	Username   string  `json:"username"`
	GlobalName string  `json:"global_name"`
	Bot        bool    `json:"bot"`
}

// as returns the user under the name that Discord would show. The nick is the user's nickname in a server, or empty.
func (u wireUser) as(nick string) chat.User {
	return chat.User{
		ID:     u.ID,
		Name:   cmp.Or(nick, u.GlobalName, u.Username),
		Handle: u.Username,
		Bot:    u.Bot,
	}
}

// decodeInteraction reads as much of an interaction as it can. It reports whether the interaction has an id and a
// token, which are all that the bot needs in order to give some answer.
func decodeInteraction(raw []byte) (*chat.Interaction, bool) {
	// Unmarshal skips a field of an unexpected type and still reads the other fields, so its error can be ignored.
	var w wireInteraction
	_ = json.Unmarshal(raw, &w)

	// The token is copied so that the Secret function does not keep the whole decoded event in memory.
	token := w.Token
	in := &chat.Interaction{
		ID:      w.ID,
		App:     w.App,
		Token:   chat.Token{Secret: func() string { return token }},
		Kind:    w.Type,
		Arrived: time.Now(),
		Locale:  w.Locale,
		UserMay: w.Member.Permissions,
		BotMay:  w.Permissions,
	}
	w.locate(in)
	w.readCommand(in)
	w.readControl(in)

	return in, w.ID != 0 && token != ""
}

// readCommand fills in the command's full name and its options. Every command of the bot has subcommands, so the first
// option that Discord sends is always the subcommand.
func (w *wireInteraction) readCommand(in *chat.Interaction) {
	in.Command = w.Data.Name
	if len(w.Data.Options) == 0 {
		return
	}

	subcommand := w.Data.Options[0]
	in.Command += " " + subcommand.Name
	in.Options = map[string]chat.Value{}
	for _, option := range subcommand.Options {
		in.Options[option.Name] = w.optionValue(option)
	}
}

// readControl fills in which button, menu or modal was used, what the user entered, and the message that was clicked.
func (w *wireInteraction) readControl(in *chat.Interaction) {
	in.Control = w.Data.CustomID
	in.Values = w.Data.Values
	for _, label := range w.Data.Labels {
		in.Values = append(in.Values, label.Input.Value)
	}

	in.Message = w.Message.ID
	in.MessageIsPrivate = w.Message.Flags&discordgo.MessageFlagsEphemeral != 0
	in.Content = w.Message.Content
	for _, file := range w.Message.Attachments {
		in.Files = append(in.Files, file.ID)
	}
}

// optionValue reads the value given for an option. A value that does not fit the option's type is read as zero.
func (w *wireInteraction) optionValue(option wireOption) chat.Value {
	var value chat.Value
	switch option.Type {
	case chat.Text:
		_ = json.Unmarshal(option.Value, &value.Text)
	case chat.Integer:
		value.Integer, _ = strconv.Atoi(string(option.Value))
	case chat.Boolean:
		value.Boolean = string(option.Value) == "true"
	case chat.Member:
		var id chat.ID
		_ = json.Unmarshal(option.Value, &id)
		nick := w.Data.Resolved.Members[id].Nick
		value.User = w.Data.Resolved.Users[id].as(nick)
		value.User.ID = id
	}
	return value
}
