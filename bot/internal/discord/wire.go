package discord

import (
	"cmp"
	"encoding/json"
	"regexp"
	"strconv"
	"time"

	"github.com/bwmarrin/discordgo"

	"liarsbot/bot/internal/chat"
)

// The JSON here is our own because discordgo v0.28.1 lacks nonces, alt text and
// command contexts, sends empty fields that erase a message, and panics on or
// drops interactions that it does not expect.

type wireMessage struct {
	Content      string           `json:"content,omitempty"`
	Mentions     wireMentions     `json:"allowed_mentions"`
	Components   []wireComponent  `json:"components"`
	Attachments  []wireAttachment `json:"attachments,omitzero"`
	Flags        int              `json:"flags,omitzero"`
	Nonce        string           `json:"nonce,omitempty"`
	EnforceNonce bool             `json:"enforce_nonce,omitzero"`

	png []byte
}

type wireMentions struct {
	Parse [0]string `json:"parse"` // nothing pings but the users listed
	Users []chat.ID `json:"users,omitempty"`
}

type wireAttachment struct {
	ID          string `json:"id"`
	Filename    string `json:"filename,omitempty"`
	Description string `json:"description,omitempty"`
}

type wireComponent struct {
	Type        discordgo.ComponentType `json:"type"`
	Components  []wireComponent         `json:"components,omitempty"`
	ID          string                  `json:"custom_id,omitempty"`
	Label       string                  `json:"label,omitempty"`
	Style       chat.Style              `json:"style,omitzero"`
	URL         string                  `json:"url,omitempty"`
	Disabled    bool                    `json:"disabled,omitzero"`
	Placeholder string                  `json:"placeholder,omitempty"`
	Options     []wireChoice            `json:"options,omitempty"`
	MinValues   int                     `json:"min_values,omitzero"`
	MaxValues   int                     `json:"max_values,omitzero"`
}

type wireChoice struct {
	Label string                 `json:"label,omitempty"` // in a menu
	Name  string                 `json:"name,omitempty"`  // of an option
	Names map[chat.Locale]string `json:"name_localizations,omitempty"`
	Value string                 `json:"value"`
}

// countdown is a line of small print that holds a relative time.
var countdown = regexp.MustCompile(`(?m)\n-# .*<t:\d+:R>.*$`)

// spent is an edit that leaves a message as it was, less its controls and countdown.
func spent(content string) *wireMessage {
	w := &wireMessage{Components: []wireComponent{}}
	if left := countdown.ReplaceAllString(content, ""); left != content {
		w.Content = left
	}
	return w
}

func encode(m chat.Message) *wireMessage {
	w := &wireMessage{Content: m.Content, Mentions: wireMentions{Users: m.Ping}, Components: []wireComponent{}}
	if w.Flags = int(discordgo.MessageFlagsSuppressEmbeds); m.Silent { // no link ever unfurls
		w.Flags |= int(discordgo.MessageFlagsSuppressNotifications)
	}
	for _, r := range m.Rows {
		row := wireComponent{Type: discordgo.ActionsRowComponent}
		for _, b := range r.Buttons {
			row.Components = append(row.Components, wireComponent{
				Type: discordgo.ButtonComponent, ID: b.ID, Label: b.Label, Style: b.Style, URL: b.URL, Disabled: b.Disabled,
			})
		}
		if r.Menu != nil {
			menu := wireComponent{
				Type: discordgo.SelectMenuComponent, ID: r.Menu.ID, Placeholder: r.Menu.Placeholder,
				MinValues: r.Menu.Picks, MaxValues: r.Menu.Picks,
			}
			for _, c := range r.Menu.Choices {
				menu.Options = append(menu.Options, wireChoice{Label: c.Label, Value: c.Value})
			}
			row.Components = append(row.Components, menu)
		}
		w.Components = append(w.Components, row)
	}
	w.Attachments = []wireAttachment{} // or an edit would keep the old picture
	if p := m.Picture; p != nil {
		w.Attachments, w.png = []wireAttachment{{"0", p.Name, p.Alt}}, p.Draw()
	}
	return w
}

type wireModal struct {
	ID     string      `json:"custom_id"`
	Title  string      `json:"title"`
	Labels []wireLabel `json:"components"`
}

type wireLabel struct {
	Type  int    `json:"type"`
	Label string `json:"label"`
	Input struct {
		Type      discordgo.ComponentType  `json:"type"`
		ID        string                   `json:"custom_id"`
		Style     discordgo.TextInputStyle `json:"style"`
		MaxLength int                      `json:"max_length"`
	} `json:"component"`
}

func encodeModal(m chat.Modal) *wireModal {
	l := wireLabel{Type: 18, Label: m.Label}
	l.Input.Type, l.Input.ID, l.Input.Style, l.Input.MaxLength = discordgo.TextInputComponent, "text", discordgo.TextInputShort, m.Max
	return &wireModal{m.ID, m.Title, []wireLabel{l}}
}

type wireCommand struct {
	Type         int                    `json:"type"`
	Name         string                 `json:"name"`
	Description  string                 `json:"description"`
	Descriptions map[chat.Locale]string `json:"description_localizations,omitempty"`
	Options      []wireCommand          `json:"options,omitempty"`
	Required     bool                   `json:"required,omitzero"`
	Choices      []wireChoice           `json:"choices,omitempty"`
	Autocomplete bool                   `json:"autocomplete,omitzero"`
	MinValue     *int                   `json:"min_value,omitempty"`
	MaxValue     int                    `json:"max_value,omitzero"`
	MaxLength    int                    `json:"max_length,omitzero"`
	Needs        chat.Permissions       `json:"default_member_permissions,omitzero,string"`
	Contexts     []int                  `json:"contexts,omitempty"`
	Installs     []int                  `json:"integration_types,omitempty"`
}

func encodeCommand(c chat.Command) wireCommand {
	w := wireCommand{Type: 1, Name: c.Name, Description: c.About.English, Descriptions: c.About.Others} // 1 is both a slash command and a subcommand
	if c.ForManagers {
		w.Needs = chat.ManageServer
	}
	for _, sub := range c.Subcommands {
		w.Options = append(w.Options, encodeCommand(sub))
	}
	for _, o := range c.Options {
		option := wireCommand{
			Type: int(o.Type), Name: o.Name, Description: o.About.English, Descriptions: o.About.Others,
			Required: o.Required, Autocomplete: o.Suggests,
		}
		for i, label := range o.Labels {
			option.Choices = append(option.Choices, wireChoice{Name: label.English, Names: label.Others, Value: o.Choices[i]})
		}
		if o.Type == chat.Integer {
			option.MinValue, option.MaxValue = &o.Min, o.Max
		} else {
			option.MaxLength = o.Max
		}
		w.Options = append(w.Options, option)
	}
	return w
}

// entity is any object of which only the id is wanted.
type entity struct {
	ID chat.ID `json:"id"`
}

type wireUser struct {
	ID         chat.ID `json:"id"`
	Username   string  `json:"username"`
	GlobalName string  `json:"global_name"`
	Bot        bool    `json:"bot"`
}

type wireMember struct {
	User        wireUser         `json:"user"`
	Nick        string           `json:"nick"`
	Permissions chat.Permissions `json:"permissions,string"`
}

func (u wireUser) as(nick string) chat.User {
	return chat.User{ID: u.ID, Name: cmp.Or(nick, u.GlobalName, u.Username), Handle: u.Username, Bot: u.Bot}
}

type wireOption struct {
	Name    string          `json:"name"`
	Type    chat.OptionType `json:"type"`
	Value   json.RawMessage `json:"value"`
	Options []wireOption    `json:"options"`
}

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
	Member      wireMember        `json:"member"`
	User        wireUser          `json:"user"` // outside a server
	Context     int               `json:"context"`
	Owners      map[string]string `json:"authorizing_integration_owners"`
	Permissions chat.Permissions  `json:"app_permissions,string"`
	Locale      chat.Locale       `json:"locale"`
	Message     struct {
		entity
		Content     string   `json:"content"`
		Attachments []entity `json:"attachments"`
	} `json:"message"`
	Data struct {
		Name     string       `json:"name"`
		Options  []wireOption `json:"options"`
		CustomID string       `json:"custom_id"`
		Values   []string     `json:"values"`
		Labels   []struct {
			Input wireChoice `json:"component"`
		} `json:"components"`
		Resolved struct {
			Users   map[chat.ID]wireUser   `json:"users"`
			Members map[chat.ID]wireMember `json:"members"`
		} `json:"resolved"`
	} `json:"data"`
}

// decode reads what it can of an interaction. Whatever has an id and a token
// can at least be answered.
func decode(raw []byte) (*chat.Interaction, bool) {
	var w wireInteraction
	_ = json.Unmarshal(raw, &w) // a field of an unexpected type is skipped, and the rest are read
	token := w.Token
	in := &chat.Interaction{
		ID: w.ID, App: w.App, Token: chat.Token{Secret: func() string { return token }}, Kind: w.Type, Arrived: time.Now(),
		Locale: w.Locale, UserMay: w.Member.Permissions, BotMay: w.Permissions,
		Command: w.Data.Name, Control: w.Data.CustomID, Values: w.Data.Values, Message: w.Message.ID, Content: w.Message.Content,
	}
	w.locate(in)
	for _, file := range w.Message.Attachments {
		in.Files = append(in.Files, file.ID)
	}
	if len(w.Data.Options) > 0 {
		sub := w.Data.Options[0]
		in.Command, in.Options = in.Command+" "+sub.Name, map[string]chat.Value{}
		for _, o := range sub.Options {
			in.Options[o.Name] = w.value(o)
		}
	}
	for _, label := range w.Data.Labels {
		in.Values = append(in.Values, label.Input.Value)
	}
	return in, w.ID != 0 && token != ""
}

func (w *wireInteraction) value(o wireOption) (v chat.Value) {
	switch o.Type {
	case chat.Text:
		_ = json.Unmarshal(o.Value, &v.Text)
	case chat.Integer:
		v.Integer, _ = strconv.Atoi(string(o.Value))
	case chat.Boolean:
		v.Boolean = string(o.Value) == "true"
	case chat.Member:
		var id chat.ID
		_ = json.Unmarshal(o.Value, &id)
		v.User = w.Data.Resolved.Users[id].as(w.Data.Resolved.Members[id].Nick)
		v.User.ID = id
	}
	return v
}
