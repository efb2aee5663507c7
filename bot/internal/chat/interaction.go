package chat

import "time"

// Interaction is a user's command or click.
type Interaction struct {
	ID    ID
	App   ID
	Token Token
	Kind  Kind
	// Made is when Discord received the interaction from the user, by Discord's own clock.
	Made time.Time
	// Arrived is our best estimate of when Discord received the interaction from the user.
	Arrived time.Time
	// MayBeStale is true if the interaction may be too old to answer, or may have been answered already.
	MayBeStale bool
	Venue      Venue

	User User
	// Locale is the language in which the user has their Discord.
	Locale Locale
	// UserMay is the user's permissions in this channel.
	UserMay Permissions
	// UserMaySend is true if the user is allowed to send messages of their own in this channel.
	UserMaySend bool
	// AnswersHidden is true if Discord will show the bot's answers to this user alone, even the public answers.
	AnswersHidden bool

	// BotMay is the bot's permissions in this channel.
	BotMay Permissions
	// BotLacks is the permissions that the bot would need to post in this channel, and does not have.
	BotLacks Permissions
	// InTextChannel is true in an ordinary text channel of a server, which is where the bot can make threads.
	InTextChannel bool
	// UserInstall is true if the interaction reached the bot only because the user has installed it on their account.
	UserInstall bool
	// InOthersDM is true in a DM or group DM between people, which the bot is not part of.
	InOthersDM bool
	// BotCannotConnect is true in the chat of a voice channel that the bot may not join, and so may not post in.
	BotCannotConnect bool
	// NeedsThreadMembership is true in a private thread, where the bot can post only if it has been
	// added. The interaction does not say whether it has.
	NeedsThreadMembership bool

	// Command is the command and its subcommand, such as "liarscard bid".
	Command string
	// Options holds the command's options by name.
	Options map[string]Value

	// Control is the id of the button, menu or modal that was used.
	Control string
	// Values is what the user chose from a menu, or typed into a modal.
	Values []string
	// Message is the message that the control is on.
	Message ID
	// MessageIsPrivate is true if only this user can see the message that the control is on.
	MessageIsPrivate bool
	// Content is the text of the message that the control is on.
	Content string
	// Files lists the attachments of the message that the control is on.
	Files []ID
}

// Kind says what a user did to cause an interaction.
type Kind int

// The kinds of interaction have the numbers that Discord gives them.
const (
	// Slash means that the user sent a command.
	Slash Kind = 2
	// Control means that the user pressed a button or chose from a menu.
	Control Kind = 3
	// Typing means that the user is typing an option, and Discord wants suggestions.
	Typing Kind = 4
	// Submit means that the user filled in a modal.
	Submit Kind = 5
)

// Venue is where a game is played.
type Venue struct {
	// Scope is the server, or the single DM, that owns the game's records.
	Scope   ID   `json:"scope"`
	Channel ID   `json:"channel"`
	DM      bool `json:"dm,omitzero"`
	// AnswerOnly is true where the bot cannot post by itself, and so can speak only by answering an interaction.
	// The router decides it for each interaction, and a game keeps it once it has been true.
	AnswerOnly bool `json:"answer_only,omitzero"`
}

// HandsInPlace reports whether hands are shown only in the channel, privately, and never sent by DM.
func (v Venue) HandsInPlace() bool { return v.DM || v.AnswerOnly }

// Token lets an interaction be answered. The secret is behind a function so that printing a Token cannot show it.
type Token struct{ Secret func() string }

// User is a person or a bot.
type User struct {
	ID ID
	// Name is the name that the server shows for the user.
	Name string
	// Handle is the user's unique username.
	Handle string
	Bot    bool
}

// Value is an option as the user gave it. Only the field for the option's type is set.
type Value struct {
	Text    string
	Integer int
	Boolean bool
	User    User
}
