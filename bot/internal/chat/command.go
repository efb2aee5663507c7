package chat

// Command describes a slash command, or one of its subcommands, for registering with Discord.
type Command struct {
	Name        string
	About       Words
	Subcommands []Command
	Options     []Option
	// ForManagers offers the command only in servers, and only to members who have ManageServer.
	ForManagers bool
}

// Option describes an argument of a subcommand.
type Option struct {
	Name     string
	About    Words
	Type     OptionType
	Required bool
	Choices  []string
	// Labels has what the user is shown for each of the Choices.
	Labels []Words
	// Suggests makes Discord ask the bot for suggestions while the user types the option.
	Suggests bool
	// Min and Max bound the value of an Integer or the length of a Text. If both are 0, there are no bounds.
	Min, Max int
}

// OptionType is the type of value that an option takes.
type OptionType int

// The option types have the numbers that Discord gives them.
const (
	Text    OptionType = 3
	Integer OptionType = 4
	Boolean OptionType = 5
	Member  OptionType = 6
)

// Words is a text in English, with its translations.
type Words struct {
	English string
	Others  map[Locale]string
}
