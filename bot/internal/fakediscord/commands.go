package fakediscord

import (
	"cmp"
	"net/http"
	"regexp"
	"slices"
	"strings"
)

// These are Discord's numbers for the types of a whole command.
const (
	commandSlash      = 1
	commandEntryPoint = 4
)

// These are Discord's numbers for the types of a command's options. Discord counts a subcommand as an option.
const (
	optionSubcommand = 1
	optionText       = 3
	optionInteger    = 4
	optionBoolean    = 5
	optionUser       = 6
)

// These are Discord's limits on commands. The limits on text count characters.
const (
	maxOptions     = 25
	maxChoices     = 25
	maxDescription = 100
	maxChoiceText  = 100
	// maxCommandSize limits all the text of one command, with its subcommands, options and choices.
	maxCommandSize = 8000
)

// everyGuild takes the place of a guild's id for the global commands.
const everyGuild = ""

// Command is a command, a subcommand or an option, as the bot registered it.
type Command struct {
	Type         int       `json:"type"`
	Name         string    `json:"name"`
	Description  string    `json:"description"`
	Options      []Command `json:"options"`
	Required     bool      `json:"required"`
	Choices      []Choice  `json:"choices"`
	Autocomplete bool      `json:"autocomplete"`
	MinValue     *int      `json:"min_value"`
	MaxValue     *int      `json:"max_value"`
	MaxLength    int       `json:"max_length"`
	Handler      int       `json:"handler,omitempty"`
	ID           string    `json:"id,omitempty"`
	// Needs holds the permission bits that a member must have to be offered the command.
	Needs int64 `json:"default_member_permissions,string"`
	// Contexts lists the kinds of place where the command is offered: guilds, the bot's DM and other DMs.
	Contexts []int `json:"contexts"`
	// Installs lists the installs that bring the command with them: a guild's, a user's or both.
	Installs []int `json:"integration_types"`
	// Descriptions holds the translations of Description, by locale.
	Descriptions map[string]string `json:"description_localizations"`
}

// Choice is a value that an option offers.
type Choice struct {
	Name  string `json:"name"`
	Value string `json:"value"`
	// Names holds the translations of Name, by locale.
	Names map[string]string `json:"name_localizations,omitempty"`
}

// descriptionIn returns the description that a client in the given locale shows.
func (c *Command) descriptionIn(locale string) string {
	return cmp.Or(c.Descriptions[locale], c.Description)
}

// nameIn returns the name that a client in the given locale shows for the choice.
func (c Choice) nameIn(locale string) string {
	return cmp.Or(c.Names[locale], c.Name)
}

// entryPoint is the command that Discord gives to an application that has Activities switched on. Handler 2 means that
// Discord launches the Activity without asking the bot.
var entryPoint = Command{Type: commandEntryPoint, Name: "launch", Description: "Launch an activity", Handler: 2}

// AddEntryPoint gives the application an Entry Point command, as switching on Activities does. Discord then refuses any
// list of global commands that leaves the Entry Point out.
func (s *Server) AddEntryPoint() {
	s.mu.Lock()
	defer s.mu.Unlock()

	s.hasEntryPoint = true
}

// Commands lists a guild's own commands, followed by the global commands.
func (s *Server) Commands(guild string) []Command {
	s.mu.Lock()
	defer s.mu.Unlock()

	return s.commandsIn(guild)
}

func (s *Server) commandsIn(guild string) []Command {
	return slices.Concat(s.commands[guild], s.commands[everyGuild])
}

// findCommand returns the command, subcommand or option that has the given name, or nil.
func findCommand(commands []Command, name string) *Command {
	for i := range commands {
		if commands[i].Name == name {
			return &commands[i]
		}
	}
	return nil
}

func (s *Server) getCommands(request) (any, *Refusal) {
	listed := []object{}
	for _, c := range s.commands[everyGuild] {
		listed = append(listed, object{"id": c.ID, "type": c.Type, "name": c.Name})
	}
	if s.hasEntryPoint {
		listed = append(listed, object{
			"id":          BotID,
			"type":        entryPoint.Type,
			"name":        entryPoint.Name,
			"description": entryPoint.Description,
			"handler":     entryPoint.Handler,
		})
	}
	return listed, nil
}

// putCommands replaces all of one guild's commands or, if the path names no guild, all of the global commands.
func (s *Server) putCommands(r request) (any, *Refusal) {
	if r.PathValue("application_id") != BotID {
		return nil, refuse(http.StatusForbidden, codeMissingAccess, "Missing Access")
	}
	commands, refusal := decode[[]Command](r.body)
	if refusal != nil {
		return nil, refusal
	}
	if refusal := checkCommands(commands); refusal != nil {
		return nil, refusal
	}

	guild := r.PathValue("guild_id")
	if s.hasEntryPoint && guild == everyGuild && !keepsEntryPoint(commands) {
		return nil, refuse(http.StatusBadRequest, codeEntryPointRemoved,
			"You cannot remove this app's Entry Point command in a bulk update operation.")
	}
	commands = slices.DeleteFunc(commands, func(c Command) bool { return c.Type == commandEntryPoint })

	registered := []object{}
	for i, c := range commands {
		if refusal := s.checkInstalls(c, guild); refusal != nil {
			return nil, refusal
		}
		if c.size() > maxCommandSize {
			return nil, badBody("/%s is over %d characters", c.Name, maxCommandSize)
		}
		commands[i].ID = addToID(BotID, i+1)
		registered = append(registered, object{"id": commands[i].ID, "name": c.Name})
	}
	s.commands[guild] = commands
	return registered, nil
}

func keepsEntryPoint(commands []Command) bool {
	kept := findCommand(commands, entryPoint.Name)
	return kept != nil && kept.Handler == entryPoint.Handler
}

// checkCommands checks a list of commands, subcommands or options, and everything that is nested inside them.
func checkCommands(siblings []Command) *Refusal {
	if len(siblings) > maxOptions {
		return badBody("%d options at one level", len(siblings))
	}
	for i, c := range siblings {
		if refusal := c.check(siblings[:i]); refusal != nil {
			return refusal
		}
		if refusal := checkCommands(c.Options); refusal != nil {
			return refusal
		}
	}
	return nil
}

var namePattern = regexp.MustCompile(`^[-_'\p{Ll}\p{N}]{1,32}$`)

// check checks one command, subcommand or option. The earlier commands are those that come before c in the same list.
func (c Command) check(earlier []Command) *Refusal {
	isDescribed := isFilled(c.Description, maxDescription) && areValidTranslations(c.Descriptions, maxDescription)
	if !namePattern.MatchString(c.Name) || !isDescribed {
		return badBody("%q has a bad name or description", c.Name)
	}
	for _, option := range c.Options {
		if option.Needs != 0 {
			return badBody("only a whole command takes permissions")
		}
	}
	if findCommand(earlier, c.Name) != nil {
		return badBody("%q is there twice", c.Name)
	}

	followsOptional := len(earlier) > 0 && !earlier[len(earlier)-1].Required
	if c.Required && followsOptional {
		return badBody("required %q follows an optional one", c.Name)
	}

	hasChoicesAndAutocomplete := c.Autocomplete && len(c.Choices) > 0
	if hasChoicesAndAutocomplete || !areValidChoices(c.Choices) {
		return badBody("%q has bad choices, or choices and autocomplete", c.Name)
	}
	return nil
}

func areValidChoices(choices []Choice) bool {
	if len(choices) > maxChoices {
		return false
	}
	for _, c := range choices {
		isNamed := isFilled(c.Name, maxChoiceText) && areValidTranslations(c.Names, maxChoiceText)
		if !isNamed || length(c.Value) > maxChoiceText {
			return false
		}
	}
	return true
}

// discordLocales lists every locale that Discord accepts a translation for.
var discordLocales = strings.Fields(`
	bg cs da de el en-GB en-US es-419 es-ES fi fr hi hr hu id it
	ja ko lt nl no pl pt-BR ro ru sv-SE th tr uk vi zh-CN zh-TW`)

func areValidTranslations(byLocale map[string]string, maxLength int) bool {
	for locale, text := range byLocale {
		if !slices.Contains(discordLocales, locale) || !isFilled(text, maxLength) {
			return false
		}
	}
	return true
}

// size counts a command's characters towards maxCommandSize. Of each text, only the longest translation counts.
func (c Command) size() int {
	total := length(c.Name) + longestLength(c.Description, c.Descriptions)
	for _, choice := range c.Choices {
		total += longestLength(choice.Name, choice.Names) + length(choice.Value)
	}
	for _, option := range c.Options {
		total += option.size()
	}
	return total
}

func longestLength(text string, translations map[string]string) int {
	longest := length(text)
	for _, translation := range translations {
		longest = max(longest, length(translation))
	}
	return longest
}
