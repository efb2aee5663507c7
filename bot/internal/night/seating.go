package night

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"

	"liarsbot/bot/internal/game"
	"liarsbot/internal/proof"
)

// This file decides who sits where, and who reaches the final. Its functions depend only on their arguments.

// ranked returns the entrants, best first: by points, then rounds won, then doubts, and then by lot.
// Before the first heat only the lots differ.
func ranked(entrants []entrant, doubters game.Doubters, secret proof.Secret) []entrant {
	lotOf := func(e entrant) []byte {
		lot := sha256.Sum256(fmt.Appendf(nil, "lot:%x:%d", secret[:], e.Player.ID))
		return lot[:]
	}
	return slices.SortedFunc(slices.Values(entrants), func(a, b entrant) int {
		byDoubts := doubters.PointsOf(b.Player.ID) - doubters.PointsOf(a.Player.ID)
		if byMerit := cmp.Or(b.Points-a.Points, b.Wins-a.Wins, byDoubts); byMerit != 0 {
			return byMerit
		}
		return bytes.Compare(lotOf(a), lotOf(b))
	})
}

// seat divides people, in their order, among the fewest tables that will hold them, as evenly as can be.
func seat(people []ID) [][]ID {
	var tables [][]ID
	for left := (len(people) + mostAtTable - 1) / mostAtTable; left > 0; left-- {
		size := (len(people) + left - 1) / left
		tables = append(tables, slices.Clone(people[:size]))
		people = people[size:]
	}
	return tables
}

// closedTable is the size given for a table at which nobody may be seated.
const closedTable = mostAtTable

// tableFor returns where one more person should sit, given each table's size, or -1 if every table is full.
// That is the smallest table that has company for them, or else an empty one.
func tableFor(sizes []int) int {
	best := -1
	for i, size := range sizes {
		hasCompanyAndRoom := size > 0 && size < mostAtTable
		if hasCompanyAndRoom && (best < 0 || size < sizes[best]) {
			best = i
		}
	}
	if best < 0 {
		return slices.Index(sizes, 0)
	}
	return best
}

// finalists returns who meets in the final, given the entrants in order of rank.
func finalists(inOrder []entrant) []entrant {
	eligible := slices.DeleteFunc(slices.Clone(inOrder), func(e entrant) bool {
		return e.SitsOut || e.LastPlayed != lastHeat || e.HasExpelled
	})

	// A final of four would leave out only one of a single table's players.
	seats := 4
	if played := slices.DeleteFunc(slices.Clone(inOrder), entrant.hasNotPlayed); len(played) <= mostAtTable {
		seats = 2
	}
	return eligible[:min(seats, len(eligible))]
}

func idsOf(entrants []entrant) []ID {
	var ids []ID
	for _, e := range entrants {
		ids = append(ids, e.Player.ID)
	}
	return ids
}
