package game

import (
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Every podium, and every trophy in a verdict, passes through this file, so that nobody is shown with an honour that
// they did not earn.

// trophy is what a catalogue puts before the name of a winner.
const trophy = "🏆 "

var medals = map[int]string{1: "🥇", 2: "🥈", 3: "🥉"}

// A Placing is where one player finished. Several players may share a place.
type Placing struct {
	Place int
	// User lets Podium leave out a player who has been thrown out. A placing whose User is 0 is always shown.
	User ID
	// Label is what is shown after the medal, such as the player's name.
	Label string
}

// Podium writes the placings in order, and leaves out anyone who has been thrown out.
func (p *Page) Podium(placings []Placing) string {
	labelsByPlace := map[int][]string{}
	for _, placing := range placings {
		if !p.IsThrownOut(placing.User) {
			labelsByPlace[placing.Place] = append(labelsByPlace[placing.Place], placing.Label)
		}
	}

	var parts []string
	for _, place := range slices.Sorted(maps.Keys(labelsByPlace)) {
		mark, hasMedal := medals[place]
		if !hasMedal || p.Void {
			mark = "**" + strconv.Itoa(place) + ".**"
		}
		parts = append(parts, mark+" "+strings.Join(labelsByPlace[place], ", "))
	}
	return strings.Join(parts, " · ")
}

func (p *Page) withoutUnearnedTrophy(verdict string) string {
	if p.Void {
		return strings.Replace(verdict, trophy, "", 1)
	}
	return verdict
}
