package discord

import (
	"regexp"

	"github.com/bwmarrin/discordgo"

	"liarsbot/bot/internal/chat"
)

// wireMessage is the body that posts or edits a message. An edit leaves alone any field that the JSON omits.
type wireMessage struct {
	Content      string                 `json:"content,omitempty"`
	Mentions     wireMentions           `json:"allowed_mentions"`
	Components   []wireComponent        `json:"components"`
	Attachments  []wireAttachment       `json:"attachments,omitzero"`
	Flags        discordgo.MessageFlags `json:"flags,omitzero"`
	Nonce        string                 `json:"nonce,omitempty"`
	EnforceNonce bool                   `json:"enforce_nonce,omitzero"`

	// drawPNG returns the picture that is uploaded beside the JSON. It is nil if the message has no picture.
	drawPNG func() []byte
}

// isPrivate reports whether the message asks to be shown only to the user who made the interaction.
func (m *wireMessage) isPrivate() bool {
	return m.Flags&discordgo.MessageFlagsEphemeral != 0
}

type wireMentions struct {
	// Parse is always sent as an empty list, which stops Discord from pinging anyone who is not in Users.
	Parse [0]string `json:"parse"`
	Users []chat.ID `json:"users,omitempty"`
}

type wireAttachment struct {
	// ID is the id of a file that the message already has, or the index of a file that is being uploaded.
	ID          string `json:"id"`
	Filename    string `json:"filename,omitempty"`
	Description string `json:"description,omitempty"`
}

// wireComponent is a row, a button or a menu, according to its Type.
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

// encodeMessage turns a message into Discord's form, and draws the message's picture if there is one.
func encodeMessage(m fitted) *wireMessage {
	encoded := &wireMessage{
		Content:  m.Content,
		Mentions: wireMentions{Users: m.Ping},
		// The two lists are sent even when they are empty, or an edit would keep the old controls and the old picture.
		Components:  []wireComponent{},
		Attachments: []wireAttachment{},
		// Suppressing embeds stops Discord from adding a preview below any link.
		Flags: discordgo.MessageFlagsSuppressEmbeds,
	}
	if m.Silent {
		encoded.Flags |= discordgo.MessageFlagsSuppressNotifications
	}

	for _, row := range m.Rows {
		encoded.Components = append(encoded.Components, encodeRow(row))
	}
	if m.Picture != nil {
		encoded.Attachments = []wireAttachment{{ID: "0", Filename: m.Picture.Name, Description: m.Picture.Alt}}
		encoded.drawPNG = m.Picture.Draw
	}
	return encoded
}

func encodeRow(row chat.Row) wireComponent {
	encoded := wireComponent{Type: discordgo.ActionsRowComponent}
	for _, button := range row.Buttons {
		encoded.Components = append(encoded.Components, wireComponent{
			Type:     discordgo.ButtonComponent,
			ID:       button.ID,
			Label:    button.Label,
			Style:    button.Style,
			URL:      button.URL,
			Disabled: button.Disabled,
		})
	}
	if row.Menu != nil {
		encoded.Components = append(encoded.Components, encodeMenu(row.Menu))
	}
	return encoded
}

func encodeMenu(menu *chat.Menu) wireComponent {
	encoded := wireComponent{
		Type:        discordgo.SelectMenuComponent,
		ID:          menu.ID,
		Placeholder: menu.Placeholder,
		MinValues:   menu.Picks,
		MaxValues:   menu.Picks,
	}
	for _, choice := range menu.Choices {
		encoded.Options = append(encoded.Options, wireChoice{Label: choice.Label, Value: choice.Value})
	}
	return encoded
}

// countdownLine matches a line of small print ("-# ...") that holds a relative time, such as "in 30 seconds".
var countdownLine = regexp.MustCompile(`(?m)\n-# .*<t:\d+:R>.*$`)

// encodeClearedControls returns an edit that removes a message's controls and its countdown, and changes nothing else.
// The content is the message's present text.
func encodeClearedControls(content string) *wireMessage {
	edit := &wireMessage{Components: []wireComponent{}}
	if shortened := countdownLine.ReplaceAllString(content, ""); shortened != content {
		edit.Content = shortened
	}
	return edit
}

// labelComponent is the type of component that wraps an input in a modal. discordgo v0.28.1 has no name for the type.
const labelComponent discordgo.ComponentType = 18

type wireModal struct {
	ID     string      `json:"custom_id"`
	Title  string      `json:"title"`
	Labels []wireLabel `json:"components"`
}

type wireLabel struct {
	Type  discordgo.ComponentType `json:"type"`
	Label string                  `json:"label"`
	Input wireTextInput           `json:"component"`
}

type wireTextInput struct {
	Type      discordgo.ComponentType  `json:"type"`
	ID        string                   `json:"custom_id"`
	Style     discordgo.TextInputStyle `json:"style"`
	MaxLength int                      `json:"max_length"`
}

func encodeModal(m chat.Modal) *wireModal {
	m = fitModal(m)
	input := wireTextInput{
		Type:      discordgo.TextInputComponent,
		ID:        "text",
		Style:     discordgo.TextInputShort,
		MaxLength: m.Max,
	}
	label := wireLabel{Type: labelComponent, Label: m.Label, Input: input}
	return &wireModal{ID: m.ID, Title: m.Title, Labels: []wireLabel{label}}
}
