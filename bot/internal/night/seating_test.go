package night

import (
	"math/rand/v2"
	"slices"
	"testing"

	"liarsbot/bot/internal/game"
	"liarsbot/internal/proof"
)

func entrantsNumbered(count int) []entrant {
	entrants := make([]entrant, count)
	for i := range entrants {
		entrants[i] = entrant{Player: game.Player{ID: ID(i + 1)}, LastPlayed: lastHeat}
	}
	return entrants
}

func TestEveryoneIsSeatedOnceAtTheFewestEvenTables(t *testing.T) {
	t.Parallel()
	rng := rand.New(rand.NewPCG(1, 2))
	for people := 2; people <= mostEntrants; people++ {
		for draw := range 10 {
			entrants := entrantsNumbered(people)
			for i := range entrants {
				entrants[i].Points = rng.IntN(draw + 1)
			}
			inOrder := ranked(entrants, nil, proof.Secret{byte(draw)})
			tables := seat(idsOf(inOrder))

			seated := slices.Concat(tables...)
			if !slices.Equal(slices.Sorted(slices.Values(seated)), idsOf(entrants)) {
				t.Fatalf("%d people are seated as %v", people, tables)
			}
			byPoints := func(a, b ID) int { return entrants[b-1].Points - entrants[a-1].Points }
			if !slices.IsSortedFunc(seated, byPoints) {
				t.Fatalf("%v is not in order of score", tables)
			}

			bySize := func(a, b []ID) int { return len(a) - len(b) }
			largest, smallest := len(slices.MaxFunc(tables, bySize)), len(slices.MinFunc(tables, bySize))
			oneFewerWouldDo := (len(tables)-1)*5 >= people
			if largest > 5 || largest-smallest > 1 || oneFewerWouldDo {
				t.Fatalf("%d people are seated as %v", people, tables)
			}
		}
	}
}

func TestTiesGoToWinsThenDoubtsThenTheLot(t *testing.T) {
	t.Parallel()
	entrants := entrantsNumbered(6)
	entrants[5].Points = 1
	entrants[4].Wins = 1
	doubters := game.Doubters{{Player: entrants[3].Player, Points: 5}, {Player: entrants[0].Player, Points: -1}}

	fourth := map[ID]bool{}
	for draw := range byte(20) {
		order := idsOf(ranked(entrants, doubters, proof.Secret{draw}))
		if !slices.Equal(order[:3], []ID{6, 5, 4}) || order[5] != 1 {
			t.Fatalf("the order is %v", order)
		}
		fourth[order[3]] = true
	}
	if len(fourth) != 2 {
		t.Errorf("the lots always put %v fourth", fourth)
	}
}

func TestWhoReachesTheFinal(t *testing.T) {
	t.Parallel()
	entrants := entrantsNumbered(9)
	entrants[0].SitsOut = true
	entrants[1].LastPlayed = lastHeat - 1
	entrants[2].HasExpelled = true

	for people, want := range map[int][]ID{9: {4, 5, 6, 7}, 6: {4, 5, 6}, 5: {4, 5}, 4: {4}} {
		if got := idsOf(finalists(entrants[:people])); !slices.Equal(got, want) {
			t.Errorf("of %d, the finalists are %v", people, got)
		}
	}
}

func TestANewcomerGoesToTheSmallestTableWithCompany(t *testing.T) {
	t.Parallel()
	cases := []struct {
		sizes []int
		want  int
	}{
		{[]int{5, 4, 3, 0}, 2},
		{[]int{4, 1}, 1},
		{[]int{5, 0}, 1},
		{[]int{5, 5}, -1},
	}
	for _, c := range cases {
		if got := tableFor(c.sizes); got != c.want {
			t.Errorf("among %v, table %d is chosen", c.sizes, got)
		}
	}
}
