package fakediscord

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Complaint is what a Discord client would tell its user, without troubling the bot.
type Complaint string

func (c Complaint) Error() string { return string(c) }

func errorf(format string, args ...any) error { return Complaint(fmt.Sprintf(format, args...)) }

// A line is a command as typed: /liarscard bid count:3 category:mid. Required
// options may also be given bare and in order: /liarscard bid 3 mid.
type line struct {
	command, sub *Command
	given        []argument
}

type argument struct {
	option *Command
	value  string
}

func (s *Server) parse(guild, typed string) (l line, err error) {
	words := append(strings.Fields(strings.TrimPrefix(strings.TrimSpace(typed), "/")), "", "")
	// A client finds /help by its last word, if only one command has it.
	if owners := slices.DeleteFunc(s.usable(guild), func(c Command) bool { return find(c.Options, strings.ToLower(words[0])) == nil }); len(owners) == 1 {
		words = slices.Insert(words, 0, owners[0].Name)
	}
	if l.command = find(s.usable(guild), strings.ToLower(words[0])); l.command == nil {
		return l, errorf("There is no /%s. The commands are %s.", words[0], names(s.usable(guild)))
	}
	if l.sub = find(l.command.Options, strings.ToLower(words[1])); l.sub == nil {
		return l, errorf("After /%s comes one of: %s.", l.command.Name, names(l.command.Options))
	}
	named := false
	for _, word := range words[2 : len(words)-2] {
		name, value, hasColon := strings.Cut(word, ":")
		option, n := find(l.sub.Options, strings.ToLower(name)), len(l.given)
		switch {
		case hasColon && option != nil && !l.has(option):
			l.given, named = append(l.given, argument{option, value}), true
		case !named && (!hasColon || name != "" && name[0] <= '9') && n < len(l.sub.Options) && l.sub.Options[n].Required:
			l.given = append(l.given, argument{&l.sub.Options[n], word})
		case n > 0 && (l.given[n-1].value == "" || l.given[n-1].option.isFreeText() && (!hasColon || option == nil)):
			l.given[n-1].value = strings.TrimSpace(l.given[n-1].value + " " + word)
		default:
			return l, errorf("%q does not fit. The options, once each, are: %s.", word, cmp.Or(names(l.sub.Options), "none"))
		}
	}
	return l, nil
}

func names(level []Command) string {
	all := make([]string, len(level))
	for i, c := range level {
		all[i] = c.Name
	}
	return strings.Join(all, ", ")
}

func (c *Command) isFreeText() bool { return c.Type == text && len(c.Choices) == 0 || c.Type == member }

func (l line) has(option *Command) bool {
	return slices.ContainsFunc(l.given, func(a argument) bool { return a.option == option })
}

// data is the interaction's account of the line.
func (s *Server) data(l line, focused *Command) (object, error) {
	options, users, members := []object{}, object{}, object{}
	for _, a := range l.given {
		value, err := s.value(a)
		if err != nil {
			return nil, err
		}
		if u, ok := value.(*User); ok {
			if value, users[u.ID] = u.ID, u.wire(); !u.Left {
				members[u.ID] = object{"nick": u.Name}
			}
		}
		options = append(options, object{"name": a.option.Name, "type": a.option.Type, "value": value, "focused": a.option == focused})
	}
	for i, o := range l.sub.Options {
		if o.Required && focused == nil && !l.has(&l.sub.Options[i]) {
			return nil, errorf("Add %s:%s", o.Name, cmp.Or(strings.Join(s.choices(&o), " or "), "…"))
		}
	}
	return object{
		"id": BotID, "type": 1, "name": l.command.Name, "resolved": object{"users": users, "members": members},
		"options": []object{{"type": subcommand, "name": l.sub.Name, "options": options}},
	}, nil
}

func (s *Server) value(a argument) (any, error) {
	o := a.option
	switch o.Type {
	case integer:
		n, err := strconv.Atoi(a.value)
		switch {
		case err != nil:
			return nil, errorf("%s is a whole number.", o.Name)
		case o.MinValue != nil && n < *o.MinValue:
			return nil, errorf("%s is at least %d.", o.Name, *o.MinValue)
		case o.MaxValue != nil && n > *o.MaxValue:
			return nil, errorf("%s is at most %d.", o.Name, *o.MaxValue)
		}
		return n, nil
	case member:
		for _, u := range s.users {
			if !u.Left && strings.EqualFold(u.Name, strings.TrimPrefix(a.value, "@")) || u.ID == a.value {
				return u, nil
			}
		}
		return nil, errorf("Nobody here is called %s.", a.value)
	}
	choices := s.choices(o)
	switch i := slices.IndexFunc(choices, func(c string) bool { return strings.EqualFold(c, a.value) }); {
	case choices != nil && i < 0:
		return nil, errorf("%s is one of: %s.", o.Name, strings.Join(choices, ", "))
	case o.Type == boolean:
		return i == 0, nil
	case choices != nil:
		return o.Choices[i].Value, nil
	case o.MaxLength > 0 && length(a.value) > o.MaxLength:
		return nil, errorf("%s is at most %d characters.", o.Name, o.MaxLength)
	}
	return a.value, nil
}

func (s *Server) choices(o *Command) (offered []string) {
	switch o.Type {
	case boolean:
		return []string{"true", "false"}
	case member:
		for _, u := range s.users {
			offered = append(offered, u.Name)
		}
	}
	for _, c := range o.Choices {
		offered = append(offered, c.Name)
	}
	return offered
}

// Completion is a way to go on with what has been typed.
type Completion struct {
	Text  string `json:"text"` // the whole line, with it
	Label string `json:"label"`
	About string `json:"about"`
}

// Complete offers commands, options or values, asking the bot where it registered to be asked.
func (s *Server) Complete(ctx context.Context, u *User, c *Channel, typed string) []Completion {
	offers, asked := s.complete(u, c, typed)
	if asked == nil {
		return offers
	}
	select {
	case <-asked.Answered:
	case <-ctx.Done():
		return nil
	}
	for _, choice := range asked.choices {
		offers = append(offers, Completion{Text: typed[:strings.LastIndex(typed, ":")+1] + choice.Value + " ", Label: choice.Name})
	}
	return offers
}

func (s *Server) complete(u *User, c *Channel, typed string) (offers []Completion, asked *Interaction) {
	defer s.lock()()
	for _, command := range s.usable(c.Guild) {
		if command.Needs != 0 && !s.offers(&command, u, c) {
			continue
		}
		for _, sub := range command.Options {
			name := "/" + command.Name + " " + sub.Name
			if strings.HasPrefix(name, strings.ToLower(typed)) || strings.HasPrefix("/"+sub.Name, strings.ToLower(typed)) {
				offers = append(offers, Completion{name + " ", name, sub.Description})
			}
		}
	}
	cut := strings.LastIndex(typed, " ") + 1
	l, err := s.parse(c.Guild, typed[:cut])
	if err != nil {
		return offers, nil
	}
	name, value, hasColon := strings.Cut(strings.ToLower(typed[cut:]), ":")
	for i, o := range l.sub.Options {
		switch option := &l.sub.Options[i]; {
		case l.has(option):
		case !hasColon && name != "" && o.Required && i == len(l.given) && slices.ContainsFunc(s.choices(option), starting(name)):
			for _, choice := range s.choices(option) {
				if starting(name)(choice) {
					offers = append(offers, Completion{Text: typed[:cut] + choice + " ", Label: choice})
				}
			}
		case !hasColon && strings.HasPrefix(o.Name, name):
			offers = append(offers, Completion{typed[:cut] + o.Name + ":", o.Name, o.Description})
		case hasColon && o.Name == name && o.Autocomplete:
			l.given = append(l.given, argument{option, value})
			if data, err := s.data(l, option); err == nil {
				asked, _ = s.interact(u, c, autocomplete, data, nil)
			}
		case hasColon && o.Name == name:
			for _, choice := range s.choices(option) {
				if starting(value)(choice) {
					offers = append(offers, Completion{Text: typed[:cut] + o.Name + ":" + choice + " ", Label: choice})
				}
			}
		}
	}
	return offers, asked
}

func starting(typed string) func(string) bool {
	return func(choice string) bool { return strings.HasPrefix(strings.ToLower(choice), typed) }
}
