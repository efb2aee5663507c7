// Package chat is what passes between the bot and Discord, as plain data: the
// interactions that come in, and the messages and commands that go out.
package chat

import (
	"time"

	"liarsbot/storage"
)

// ID names a server, channel, user or message.
type ID = storage.ID

// Discord's limits.
const (
	MaxContent = 2000 // characters in a message
	MaxChoices = 25   // in a menu, or suggested for an option
)

// Message is something to say. It pings only the users in Ping.
type Message struct {
	Content string
	Ping    []ID
	Rows    []Row
	Picture *Picture
	Silent  bool // it makes no phone buzz
}

// Modal asks for a line of text.
type Modal struct {
	ID, Title, Label string
	Max              int
}

// Picture is a PNG, drawn only if it is going to be sent.
type Picture struct {
	Name, Alt string
	Draw      func() []byte
}

// Row is a line of controls: up to five buttons, or one menu.
type Row struct {
	Buttons []Button
	Menu    *Menu
}

// Style is a button's colour. The values are Discord's.
type Style int

// The styles.
const (
	Primary Style = iota + 1
	Secondary
	Success
	Danger
	Link
)

// Button is a control with an ID, or a Link with a URL.
type Button struct {
	Label    string
	Style    Style
	ID, URL  string
	Disabled bool
}

// Menu is a control from which exactly Picks choices are taken.
type Menu struct {
	ID, Placeholder string
	Choices         []Choice
	Picks           int
}

// Choice is one of a menu's or an option's values.
type Choice struct{ Label, Value string }

// OptionType is what an option takes. The values are Discord's.
type OptionType int

// The option types.
const (
	Text    OptionType = 3
	Integer OptionType = 4
	Boolean OptionType = 5
	Member  OptionType = 6
)

// Command is a slash command, or one of its subcommands.
type Command struct {
	Name        string
	About       Words
	Subcommands []Command
	Options     []Option
	ForManagers bool // it is offered only in servers, to members with ManageServer
}

// Option is an argument of a subcommand.
type Option struct {
	Name     string
	About    Words
	Type     OptionType
	Required bool
	Choices  []string
	Labels   []Words // of the choices
	Suggests bool    // the bot completes it as it is typed
	Min, Max int     // of an Integer, or the length of a Text; both 0 for no bounds
}

// Permissions is a set of Discord's permission bits.
type Permissions uint64

// The permissions that matter here.
const (
	Administrator   Permissions = 1 << 3
	ManageServer    Permissions = 1 << 5
	ViewChannel     Permissions = 1 << 10
	SendMessages    Permissions = 1 << 11
	ManageMessages  Permissions = 1 << 13
	AttachFiles     Permissions = 1 << 15
	Connect         Permissions = 1 << 20
	ManageThreads   Permissions = 1 << 34
	SendInThreads   Permissions = 1 << 38
	UseExternalApps Permissions = 1 << 50

	// BotPermissions is all that the bot asks for.
	BotPermissions = ViewChannel | SendMessages | AttachFiles | SendInThreads
)

// Has reports whether p allows all of q.
func (p Permissions) Has(q Permissions) bool { return p&q == q || p&Administrator != 0 }

// Kind is what a user did. The values are Discord's.
type Kind int

// The kinds of interaction.
const (
	Slash   Kind = 2
	Control Kind = 3
	Typing  Kind = 4
	Submit  Kind = 5 // of a modal
)

// Locale is a language as Discord names it, such as "en-GB".
type Locale string

// Locales is all that Discord has.
var Locales = []Locale{
	"bg", "cs", "da", "de", "el", "en-GB", "en-US", "es-419", "es-ES", "fi", "fr", "hi", "hr", "hu", "id", "it",
	"ja", "ko", "lt", "nl", "no", "pl", "pt-BR", "ro", "ru", "sv-SE", "th", "tr", "uk", "vi", "zh-CN", "zh-TW",
}

// Words is a text in English, and in the other locales that have it.
type Words struct {
	English string
	Others  map[Locale]string
}

// Venue is where a game is played.
type Venue struct {
	Scope      ID   `json:"scope"` // that owns the records: a server, or one DM
	Channel    ID   `json:"channel"`
	DM         bool `json:"dm,omitzero"`
	AnswerOnly bool `json:"answer_only,omitzero"` // the bot cannot post there
}

// HandsInPlace reports whether hands are shown only in the channel, privately, and never by DM.
func (v Venue) HandsInPlace() bool { return v.DM || v.AnswerOnly }

// Interaction is a user's command or click.
type Interaction struct {
	ID, App               ID
	Token                 Token
	Kind                  Kind
	Arrived               time.Time // at Discord, as nearly as we can tell
	MayBeStale            bool      // it may be too old to answer, or have been answered already
	Venue                 Venue
	Locale                Locale // of the user's Discord
	User                  User
	UserMay               Permissions
	UserMaySend           bool // messages of their own here
	BotMay                Permissions
	BotLacks              Permissions // of those that posting here takes
	UserInstall           bool        // it came by a user's install alone
	AnswersHidden         bool        // Discord will show even a public answer to nobody else
	NeedsThreadMembership bool        // it is a private thread, which does not say whether the bot is in it

	Command string           // "liarscard bid"
	Options map[string]Value // by name

	Control string   // its id, or a modal's
	Values  []string // taken from a menu, or typed into a modal
	Message ID       // that the control is on
	Content string   // of that message
	Files   []ID     // attached to it
}

// Token lets an interaction be answered. It prints as a blank.
type Token struct{ Secret func() string }

// User is a person, or a bot.
type User struct {
	ID           ID
	Name, Handle string // as the server shows them, and their username
	Bot          bool
}

// Value is an option as given. Only the field of its type is set.
type Value struct {
	Text    string
	Integer int
	Boolean bool
	User    User
}
