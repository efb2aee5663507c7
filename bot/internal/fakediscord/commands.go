package fakediscord

import (
	"net/http"
	"regexp"
	"slices"
	"strings"
)

// Option types.
const (
	subcommand = 1
	text       = 3
	integer    = 4
	boolean    = 5
	member     = 6
)

// Command is a registered command, subcommand or option.
type Command struct {
	Type         int               `json:"type"`
	Name         string            `json:"name"`
	Description  string            `json:"description"`
	Options      []Command         `json:"options"`
	Required     bool              `json:"required"`
	Choices      []Choice          `json:"choices"`
	Autocomplete bool              `json:"autocomplete"`
	MinValue     *int              `json:"min_value"`
	MaxValue     *int              `json:"max_value"`
	MaxLength    int               `json:"max_length"`
	Handler      int               `json:"handler,omitempty"`
	ID           string            `json:"id,omitempty"`
	Needs        int64             `json:"default_member_permissions,string"`
	Contexts     []int             `json:"contexts"`
	Installs     []int             `json:"integration_types"`
	Descriptions map[string]string `json:"description_localizations"`
}

// Choice is a value that an option offers.
type Choice struct {
	Name  string            `json:"name"`
	Value string            `json:"value"`
	Names map[string]string `json:"name_localizations,omitempty"`
}

var namePattern = regexp.MustCompile(`^[-_'\p{Ll}\p{N}]{1,32}$`)

func (s *Server) putCommands(r request) (any, *Refusal) {
	if r.PathValue("application_id") != BotID {
		return nil, refuse(http.StatusForbidden, 50001, "Missing Access")
	}
	commands, refusal := decode[[]Command](r.body)
	if refusal == nil {
		refusal = checkCommands(commands)
	}
	if refusal != nil {
		return nil, refusal
	}
	if kept := find(commands, entryPoint.Name); s.entryPoint && r.PathValue("guild_id") == "" && (kept == nil || kept.Handler != entryPoint.Handler) {
		return nil, refuse(http.StatusBadRequest, 50240, "You cannot remove this app's Entry Point command in a bulk update operation.")
	}
	commands = slices.DeleteFunc(commands, func(c Command) bool { return c.Type == entryPoint.Type })
	registered := []object{}
	for i, c := range commands {
		if refusal := s.checkInstalls(c, r.PathValue("guild_id")); refusal != nil {
			return nil, refusal
		}
		if c.size() > 8000 {
			return nil, badBody("/%s is over 8000 characters", c.Name)
		}
		registered = append(registered, object{"id": offset(BotID, i+1), "name": c.Name})
	}
	s.commands[r.PathValue("guild_id")] = commands
	return registered, nil
}

func (s *Server) getCommands(r request) (any, *Refusal) {
	listed := []object{}
	for i, c := range s.commands[r.PathValue("guild_id")] {
		listed = append(listed, object{"id": offset(BotID, i+1), "type": c.Type, "name": c.Name})
	}
	if c := entryPoint; s.entryPoint && r.PathValue("guild_id") == "" {
		listed = append(listed, object{"id": BotID, "type": c.Type, "name": c.Name, "description": c.Description, "handler": c.Handler})
	}
	return listed, nil
}

func checkCommands(level []Command) *Refusal {
	if len(level) > 25 {
		return badBody("%d options at one level", len(level))
	}
	for i, c := range level {
		switch {
		case !namePattern.MatchString(c.Name) || !filled(c.Description, 100) || !validTranslations(c.Descriptions):
			return badBody("%q has a bad name or description", c.Name)
		case slices.ContainsFunc(c.Options, func(o Command) bool { return o.Needs != 0 }):
			return badBody("only a whole command takes permissions")
		case find(level[:i], c.Name) != nil:
			return badBody("%q is there twice", c.Name)
		case i > 0 && c.Required && !level[i-1].Required:
			return badBody("required %q follows an optional one", c.Name)
		case !validChoices(c.Choices) || c.Autocomplete && len(c.Choices) > 0:
			return badBody("%q has bad choices, or choices and autocomplete", c.Name)
		}
		if refusal := checkCommands(c.Options); refusal != nil {
			return refusal
		}
	}
	return nil
}

func validChoices(choices []Choice) bool {
	return len(choices) <= 25 && !slices.ContainsFunc(choices, func(c Choice) bool {
		return !filled(c.Name, 100) || !validTranslations(c.Names) || length(c.Value) > 100
	})
}

func (c Command) size() int {
	n := length(c.Name) + longest(c.Description, c.Descriptions)
	for _, choice := range c.Choices {
		n += longest(choice.Name, choice.Names) + length(choice.Value)
	}
	for _, o := range c.Options {
		n += o.size()
	}
	return n
}

func find(level []Command, name string) *Command {
	if i := slices.IndexFunc(level, func(c Command) bool { return c.Name == name }); i >= 0 {
		return &level[i]
	}
	return nil
}

// Commands lists those that can be used in a server.
func (s *Server) Commands(guild string) []Command {
	defer s.lock()()
	return s.usable(guild)
}

func (s *Server) usable(guild string) []Command {
	return slices.Concat(s.commands[guild], s.commands[""])
}

var locales = strings.Fields("bg cs da de el en-GB en-US es-419 es-ES fi fr hi hr hu id it ja ko lt nl no pl pt-BR ro ru sv-SE th tr uk vi zh-CN zh-TW")

func validTranslations(words map[string]string) bool {
	for locale, text := range words {
		if !slices.Contains(locales, locale) || !filled(text, 100) {
			return false
		}
	}
	return true
}

func longest(text string, translations map[string]string) int {
	n := length(text)
	for _, other := range translations {
		n = max(n, length(other))
	}
	return n
}
