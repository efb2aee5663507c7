package community

import (
	"cmp"
	"slices"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/text"
	"liarsbot/storage"
)

// A roster holds everyone who is named in one message, so that two people with the same name can be told apart.
type roster []text.Person

// newRoster looks up the newest known name of each user.
func newRoster(r *command.Request, current *storage.Standings, kind game.Kind, users ...chat.ID) roster {
	asker := r.In.User
	named := r.In.Options["player"].User

	// Discord sends the present names of the asker and of a player named in the command. Everyone else is known by the
	// name that they had in their latest game.
	var people roster
	for _, user := range users {
		switch user {
		case named.ID:
			people = append(people, command.Player(named).Person())
		case asker.ID:
			people = append(people, command.Player(asker).Person())
		default:
			career := current.Career(kind, user)
			people = append(people, text.Person{ID: user, Name: career.Name, Handle: career.Handle})
		}
	}
	return people
}

// name returns a user's name, ready for a message. The user must be on the roster.
func (people roster) name(user chat.ID) string { return people.find(user).Among(people) }

// plainName returns a user's name and username without markdown, for a menu. The user must be on the roster.
func (people roster) plainName(user chat.ID) string {
	person := people.find(user)
	if person.Handle == "" || person.Handle == person.Label() {
		return cmp.Or(person.Label(), user.String())
	}
	return person.Label() + " (" + person.Handle + ")"
}

func (people roster) find(user chat.ID) text.Person {
	i := slices.IndexFunc(people, func(person text.Person) bool { return person.ID == user })
	return people[i]
}

func usersOf(tallies []*storage.Tally) []chat.ID {
	var users []chat.ID
	for _, tally := range tallies {
		users = append(users, tally.User)
	}
	return users
}
