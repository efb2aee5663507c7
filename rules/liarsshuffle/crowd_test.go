package liarsshuffle

import (
	"errors"
	"slices"
	"testing"

	"liarsbot/rules/cards"
)

// newCrowd returns a game of two black cards, the first of which person 0 has drawn.
func newCrowd(t *testing.T) Crowd {
	t.Helper()
	deck := slices.DeleteFunc(cards.Standard.Cards(1), func(c cards.Card) bool { return ColourOf(c) == Red })
	c, err := Crowd{Game: Game{Deck: deck[:2]}}.Draw(0, false)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestTheMajorityGuessesAndTheOldestVoteBreaksATie(t *testing.T) {
	t.Parallel()
	cases := []struct {
		votes      []Vote
		isRight    bool
		turn       CrowdTurn
		rightVotes []int
	}{
		{[]Vote{{1, Red}, {2, Black}, {3, Black}}, true, CrowdTurn{Right: 2, Wrong: 1}, []int{0, 0, 1, 1}},
		{[]Vote{{1, Black}, {2, Red}, {3, Red}}, false, CrowdTurn{Right: 1, Wrong: 2}, []int{0, 1}},
		{[]Vote{{2, Black}, {1, Red}}, true, CrowdTurn{Right: 1, Wrong: 1}, []int{0, 0, 1}},
		{[]Vote{{2, Red}, {1, Black}}, false, CrowdTurn{Right: 1, Wrong: 1}, []int{0, 1}},
	}
	for _, want := range cases {
		before := newCrowd(t)
		got, err := before.Reveal(want.votes)
		if err != nil || got.Game.Right[0] != want.isRight || got.Turns[0] != want.turn {
			t.Errorf("%v gives %+v, %v", want.votes, got, err)
		}
		if !slices.Equal(got.RightVotes, want.rightVotes) || before.Turns[0] != (CrowdTurn{}) {
			t.Errorf("%v gives %v, and leaves %+v", want.votes, got.RightVotes, before)
		}
		if got.Check(4) != nil || got.Check(1) == nil {
			t.Errorf("%+v is checked wrongly", got)
		}
	}
}

func TestACrowdRefusesWhatItsRulesForbid(t *testing.T) {
	t.Parallel()
	want := func(err, refusal error) {
		t.Helper()
		if !errors.Is(err, refusal) {
			t.Errorf("got %v, want %v", err, refusal)
		}
	}
	held := newCrowd(t)
	_, err := held.Draw(1, true)
	want(err, ErrAlreadyDrawn)
	_, err = held.Reveal(nil)
	want(err, ErrNoVotes)
	_, err = held.Reveal([]Vote{{0, Black}})
	want(err, ErrNotDecider)
	want(held.CheckVote(Vote{1, "green"}), ErrNoSuchColour)

	shown, _ := held.Reveal([]Vote{{1, Red}})
	want(shown.CheckVote(Vote{1, Red}), ErrNotDrawn)
	_, err = shown.Draw(0, false)
	want(err, ErrLiedLast)
	_, err = shown.Draw(0, true)
	want(err, nil)
	_, err = shown.Draw(1, false)
	want(err, nil)
}
