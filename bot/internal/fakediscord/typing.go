package fakediscord

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// This file turns what a user types into the command that a Discord client would send.

// A typedLine is a command as a user typed it, such as "/liarscard bid count:3 category:mid". The required options may
// also be given in order without their names, as in "/liarscard bid 3 mid".
type typedLine struct {
	command    *Command
	subcommand *Command
	arguments  []argument
	// locale is the language of the user's client, in which the user may name a choice.
	locale string
	// hasNamedArgument says that an option has been given with its name. No later value may then go without a name.
	hasNamedArgument bool
}

// An argument is the text that a user typed for one option.
type argument struct {
	option *Command
	value  string
}

// parseLine matches typed text against the commands that are registered for a channel. Any error is a Complaint.
func (s *Server) parseLine(u *User, c *Channel, typed string) (*typedLine, error) {
	commands := s.commandsIn(c.Guild)
	words := strings.Fields(strings.TrimPrefix(strings.TrimSpace(typed), "/"))

	// A Discord client finds "/liarscard bid" from "/bid" alone, if no other command has a subcommand of that name.
	name, words := takeWord(words)
	if owner := soleOwner(commands, strings.ToLower(name)); owner != nil {
		words = slices.Insert(words, 0, name)
		name = owner.Name
	}
	command := findCommand(commands, strings.ToLower(name))
	if command == nil {
		return nil, complain("There is no /%s. The commands are %s.", name, listNames(commands))
	}

	name, words = takeWord(words)
	subcommand := findCommand(command.Options, strings.ToLower(name))
	if subcommand == nil {
		return nil, complain("After /%s comes one of: %s.", command.Name, listNames(command.Options))
	}

	line := &typedLine{command: command, subcommand: subcommand, locale: u.Locale}
	for _, word := range words {
		if err := line.addWord(word); err != nil {
			return nil, err
		}
	}
	return line, nil
}

// takeWord splits off the first word. If there are no words, the first word is empty.
func takeWord(words []string) (first string, rest []string) {
	if len(words) == 0 {
		return "", nil
	}
	return words[0], words[1:]
}

// soleOwner returns the command that has the named subcommand, or nil unless exactly one command has it.
func soleOwner(commands []Command, subcommand string) *Command {
	var owner *Command
	for i := range commands {
		if findCommand(commands[i].Options, subcommand) == nil {
			continue
		}
		if owner != nil {
			return nil
		}
		owner = &commands[i]
	}
	return owner
}

func listNames(commands []Command) string {
	names := make([]string, len(commands))
	for i, c := range commands {
		names[i] = c.Name
	}
	return strings.Join(names, ", ")
}

// addWord takes one word after the subcommand. The word may be "option:value", or the value of the next required
// option, or more of the previous option's value.
func (l *typedLine) addWord(word string) error {
	name, value, hasColon := strings.Cut(word, ":")
	var named *Command
	if hasColon {
		named = findCommand(l.subcommand.Options, strings.ToLower(name))
	}
	if named != nil && !l.has(named) {
		l.arguments = append(l.arguments, argument{option: named, value: value})
		l.hasNamedArgument = true
		return nil
	}

	// A word such as "12:30" has a colon, but is a value, because an option's name would start with a letter.
	cannotBeName := name != "" && name[0] <= '9'
	isBareValue := !hasColon || cannotBeName
	if next := l.nextUnnamedOption(); next != nil && isBareValue {
		l.arguments = append(l.arguments, argument{option: next, value: word})
		return nil
	}

	if len(l.arguments) > 0 {
		last := &l.arguments[len(l.arguments)-1]
		continuesText := last.option.takesSeveralWords() && named == nil
		longerValue := strings.TrimSpace(last.value + " " + word)
		if last.value == "" || continuesText || last.option.hasChoiceStarting(longerValue, l.locale) {
			last.value = longerValue
			return nil
		}
	}

	options := cmp.Or(listNames(l.subcommand.Options), "none")
	return complain("%q does not fit. The options, once each, are: %s.", word, options)
}

// nextUnnamedOption returns the option that a value without a name would fill, or nil if there is no such option.
func (l *typedLine) nextUnnamedOption() *Command {
	options := l.subcommand.Options
	next := len(l.arguments)
	if l.hasNamedArgument || next >= len(options) || !options[next].Required {
		return nil
	}
	return &options[next]
}

func (l *typedLine) has(option *Command) bool {
	return slices.ContainsFunc(l.arguments, func(a argument) bool { return a.option == option })
}

// takesSeveralWords reports whether an option's value may have spaces in it, as free text and a user's name may.
func (c *Command) takesSeveralWords() bool {
	isFreeText := c.Type == optionText && len(c.Choices) == 0
	return isFreeText || c.Type == optionUser
}

// hasChoiceStarting reports whether the name of one of an option's choices starts with the words. A translated name may
// have several words, as "sin reloj" does.
func (c *Command) hasChoiceStarting(words, locale string) bool {
	return slices.ContainsFunc(c.Choices, func(choice Choice) bool {
		return strings.HasPrefix(strings.ToLower(choice.nameIn(locale)), strings.ToLower(words))
	})
}

// commandData checks a line's values, and returns the "data" of the interaction that carries the line. The focused
// option is the option that the user is still typing, and is nil for a finished command.
func (s *Server) commandData(line *typedLine, focused *Command) (object, error) {
	options := []object{}
	users := object{}
	members := object{}
	for _, a := range line.arguments {
		value, err := s.argumentValue(a, line.locale)
		if err != nil {
			return nil, err
		}
		// Discord sends only a user's id as the value, and describes the user separately.
		if u, ok := value.(*User); ok {
			value = u.ID
			users[u.ID] = u.wire()
			if !u.Left {
				members[u.ID] = object{"nick": u.Name}
			}
		}
		options = append(options, object{
			"name":    a.option.Name,
			"type":    a.option.Type,
			"value":   value,
			"focused": a.option == focused,
		})
	}

	if focused == nil {
		if err := s.checkRequiredOptions(line); err != nil {
			return nil, err
		}
	}
	return object{
		"id":       line.command.ID,
		"type":     commandSlash,
		"name":     line.command.Name,
		"options":  []object{{"type": optionSubcommand, "name": line.subcommand.Name, "options": options}},
		"resolved": object{"users": users, "members": members},
	}, nil
}

func (s *Server) checkRequiredOptions(line *typedLine) error {
	for i := range line.subcommand.Options {
		option := &line.subcommand.Options[i]
		if option.Required && !line.has(option) {
			hint := cmp.Or(strings.Join(s.choiceNames(option, line.locale), " or "), "…")
			return complain("Add %s:%s", option.Name, hint)
		}
	}
	return nil
}

// argumentValue reads an argument as an int, a *User, a bool or a string, according to the type of its option.
func (s *Server) argumentValue(a argument, locale string) (any, error) {
	option := a.option
	switch option.Type {
	case optionInteger:
		return a.integer()
	case optionUser:
		return s.findUser(a.value)
	}

	choices := s.choiceNames(option, locale)
	if choices == nil {
		if option.MaxLength > 0 && length(a.value) > option.MaxLength {
			return nil, complain("%s is at most %d characters.", option.Name, option.MaxLength)
		}
		return a.value, nil
	}

	chosen := slices.IndexFunc(choices, func(name string) bool { return strings.EqualFold(name, a.value) })
	if chosen < 0 {
		// The untranslated name works too, so that one line of text runs the same command in every language.
		chosen = slices.IndexFunc(option.Choices, func(c Choice) bool { return strings.EqualFold(c.Name, a.value) })
	}
	if chosen < 0 {
		return nil, complain("%s is one of: %s.", option.Name, strings.Join(choices, ", "))
	}
	if option.Type == optionBoolean {
		return choices[chosen] == "true", nil
	}
	return option.Choices[chosen].Value, nil
}

func (a argument) integer() (int, error) {
	option := a.option
	n, err := strconv.Atoi(a.value)
	switch {
	case err != nil:
		return 0, complain("%s is a whole number.", option.Name)
	case option.MinValue != nil && n < *option.MinValue:
		return 0, complain("%s is at least %d.", option.Name, *option.MinValue)
	case option.MaxValue != nil && n > *option.MaxValue:
		return 0, complain("%s is at most %d.", option.Name, *option.MaxValue)
	default:
		return n, nil
	}
}

// findUser finds a user by name, with or without an "@", or by id. A user who has left can be found only by id.
func (s *Server) findUser(typed string) (*User, error) {
	name := strings.TrimPrefix(typed, "@")
	for _, u := range s.users {
		matchesName := !u.Left && strings.EqualFold(u.Name, name)
		if matchesName || u.ID == typed {
			return u, nil
		}
	}
	return nil, complain("Nobody here is called %s.", typed)
}

// choiceNames lists the values that a client would offer for an option, or nil if the user may type any value.
func (s *Server) choiceNames(option *Command, locale string) []string {
	if option.Type == optionBoolean {
		return []string{"true", "false"}
	}

	var names []string
	if option.Type == optionUser {
		for _, u := range s.users {
			names = append(names, u.Name)
		}
	}
	for _, choice := range option.Choices {
		names = append(names, choice.nameIn(locale))
	}
	return names
}
