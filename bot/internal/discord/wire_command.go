package discord

import "liarsbot/bot/internal/chat"

const (
	// typeSlashCommand is Discord's type for a slash command. Discord uses the same number for a subcommand.
	typeSlashCommand = 1
	// typeEntryPoint is Discord's type for the command that launches an application's Activity.
	typeEntryPoint = 4
)

// wireCommand is a command, a subcommand or an option, in the form in which it is registered.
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

func encodeCommand(command chat.Command) wireCommand {
	encoded := wireCommand{
		Type:         typeSlashCommand,
		Name:         command.Name,
		Description:  command.About.English,
		Descriptions: command.About.Others,
	}
	if command.ForManagers {
		encoded.Needs = chat.ManageServer
	}

	for _, subcommand := range command.Subcommands {
		encoded.Options = append(encoded.Options, encodeCommand(subcommand))
	}
	for _, option := range command.Options {
		encoded.Options = append(encoded.Options, encodeOption(option))
	}
	return encoded
}

func encodeOption(option chat.Option) wireCommand {
	encoded := wireCommand{
		Type:         int(option.Type),
		Name:         option.Name,
		Description:  option.About.English,
		Descriptions: option.About.Others,
		Required:     option.Required,
		Autocomplete: option.Suggests,
	}
	for i, label := range option.Labels {
		choice := wireChoice{Name: label.English, Names: label.Others, Value: option.Choices[i]}
		encoded.Choices = append(encoded.Choices, choice)
	}

	if option.Type == chat.Integer {
		encoded.MinValue = &option.Min
		encoded.MaxValue = option.Max
	} else {
		encoded.MaxLength = option.Max
	}
	return encoded
}
