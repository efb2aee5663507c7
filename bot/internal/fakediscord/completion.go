package fakediscord

import (
	"context"
	"slices"
	"strings"
)

// Completion is one entry in the list that a Discord client shows while a user types a command.
type Completion struct {
	// Text is the whole line as it will read if the user picks this entry.
	Text  string `json:"text"`
	Label string `json:"label"`
	About string `json:"about"`
}

// Complete lists the commands, options or values that could come next in a half-typed line. For an option that was
// registered with autocomplete, Complete asks the bot, and waits for the bot's answer until ctx ends.
func (s *Server) Complete(ctx context.Context, u *User, c *Channel, typed string) []Completion {
	s.mu.Lock()
	commands := s.completeCommand(u, c, typed)
	options, question := s.completeLastWord(u, c, typed)
	s.mu.Unlock()

	offers := slices.Concat(commands, options)
	if question == nil {
		return offers
	}
	select {
	case <-question.Answered:
	case <-ctx.Done():
		return nil
	}

	upToColon := typed[:strings.LastIndex(typed, ":")+1]
	for _, choice := range question.suggestions {
		offers = append(offers, Completion{Text: upToColon + choice.Value + " ", Label: choice.Name})
	}
	return offers
}

// completeCommand lists the subcommands that start with the typed text, with or without the name of their command.
func (s *Server) completeCommand(u *User, c *Channel, typed string) []Completion {
	typed = strings.ToLower(typed)

	var offers []Completion
	for _, command := range s.commandsIn(c.Guild) {
		if command.Needs != 0 && !s.isOffered(&command, u, c) {
			continue
		}
		for _, subcommand := range command.Options {
			fullName := "/" + command.Name + " " + subcommand.Name
			if strings.HasPrefix(fullName, typed) || strings.HasPrefix("/"+subcommand.Name, typed) {
				offer := Completion{Text: fullName + " ", Label: fullName, About: subcommand.descriptionIn(u.Locale)}
				offers = append(offers, offer)
			}
		}
	}
	return offers
}

// completeLastWord lists the options and values that start with the line's last word. If only the bot knows the values,
// completeLastWord also returns the interaction with which it has asked the bot.
func (s *Server) completeLastWord(u *User, c *Channel, typed string) (offers []Completion, question *Interaction) {
	lastWordStart := strings.LastIndex(typed, " ") + 1
	before := typed[:lastWordStart]
	line, err := s.parseLine(u, c, before)
	if err != nil {
		return nil, nil
	}

	word := strings.ToLower(typed[lastWordStart:])
	name, value, hasColon := strings.Cut(word, ":")
	if !hasColon {
		return s.completeBareWord(line, before, word), nil
	}

	option := findCommand(line.subcommand.Options, name)
	if option == nil || line.has(option) {
		return nil, nil
	}
	if !option.Autocomplete {
		return s.completeValue(option, u.Locale, before+option.Name+":", value), nil
	}

	// A client shows no error while the user is still typing, so a failure only means that nothing is suggested.
	line.arguments = append(line.arguments, argument{option: option, value: value})
	data, err := s.commandData(line, option)
	if err != nil {
		return nil, nil
	}
	question, _ = s.sendInteraction(u, c, kindAutocomplete, data, nil)
	return nil, question
}

// completeBareWord completes a word that has no colon. The word may be the start of an option's name, or the start of a
// value for the next required option. The text before the word is put at the start of each Completion.
func (s *Server) completeBareWord(line *typedLine, before, word string) []Completion {
	var offers []Completion
	for i := range line.subcommand.Options {
		option := &line.subcommand.Options[i]
		if line.has(option) {
			continue
		}

		var values []Completion
		isNextRequired := option.Required && i == len(line.arguments)
		if isNextRequired && word != "" {
			values = s.completeValue(option, line.locale, before, word)
		}
		if len(values) > 0 {
			offers = append(offers, values...)
		} else if strings.HasPrefix(option.Name, word) {
			text := before + option.Name + ":"
			about := option.descriptionIn(line.locale)
			offers = append(offers, Completion{Text: text, Label: option.Name, About: about})
		}
	}
	return offers
}

// completeValue lists those of an option's values that begin with start, which must be in lower case.
func (s *Server) completeValue(option *Command, locale, before, start string) []Completion {
	var offers []Completion
	for _, name := range s.choiceNames(option, locale) {
		if strings.HasPrefix(strings.ToLower(name), start) {
			offers = append(offers, Completion{Text: before + name + " ", Label: name})
		}
	}
	return offers
}
