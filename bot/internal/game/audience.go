package game

import (
	"slices"

	"liarsbot/bot/internal/text"
)

// People can have a say in a game without a seat. Each makes a private choice, which the table keeps secret until
// the game reveals all the choices at once. Whoever has had a choice revealed is a member of the game's audience.
// A game knows members only by their numbers, as it knows players by their seats, so the table alone can erase them.

// MaxAudience is the most people who can have a say in one game.
const MaxAudience = 1000

// A Member is a person's place in a game's Audience, from 0.
type Member = int

// A Choice is what one member chose. Only their game knows what the value means.
type Choice struct {
	Member Member
	Value  string
}

// AudienceForgetter is a State that keeps something personal of the members of its audience.
type AudienceForgetter interface {
	ForgetMember(Member)
}

// MemberOf returns a user's place in the audience, or -1.
func (t Info) MemberOf(user ID) Member {
	return slices.IndexFunc(t.Audience, func(p Player) bool { return user != 0 && p.ID == user })
}

// HasMember reports whether the audience has a member with that number.
func (t Info) HasMember(m Member) bool { return m >= 0 && m < len(t.Audience) }

// MayHonour reports whether a person may be named for doing well. That excludes anyone erased or thrown out.
func (t Public) MayHonour(person Player) bool { return person.ID != 0 && !t.IsThrownOut(person.ID) }

// MemberName names a member of the audience.
func (p *Page) MemberName(m Member) string { return p.NameAmong(p.Audience[m], p.Audience) }

// NameAmong names a person who need have no seat, and tells them apart from the players and from some others.
func (p *Page) NameAmong(person Player, others []Player) string {
	switch {
	case person.ID == 0:
		return p.Say("table.forgotten")
	case p.NoUsersText:
		return text.Mention(person.ID)
	}

	var people []text.Person
	for _, other := range slices.Concat(p.Players, others) {
		people = append(people, other.Person())
	}
	return person.Person().Among(people)
}

// AndMore writes the first few items of a list, and counts the rest.
func (p *Page) AndMore(first []string, rest int) string {
	if rest > 0 {
		first = append(slices.Clip(first), p.Count("table.more", rest))
	}
	return p.And(first)
}
