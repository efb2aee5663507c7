package liarsshuffle

import (
	"errors"
	"slices"
)

// Crowd is a game in which many people vote in the Decider's place, and each card has its own Liar.
// The caller numbers the people from 0. Like a Game, a Crowd is a value that holds the deck.
type Crowd struct {
	Game Game `json:"game"`
	// Turns has an entry for each card that has been drawn.
	Turns []CrowdTurn `json:"turns,omitempty"`
	// RightVotes counts each person's right votes. People past its end have had none.
	RightVotes []int `json:"right_votes,omitempty"`
}

// CrowdTurn is who drew a card and, once the card is shown, how many people voted rightly and wrongly on it.
type CrowdTurn struct {
	Liar  int `json:"liar"`
	Right int `json:"right,omitzero"`
	Wrong int `json:"wrong,omitzero"`
}

// Vote is one person's guess at a card's true colour.
type Vote struct {
	Voter  int
	Colour Colour
}

// A Crowd's moves return these refusals, as well as a Game's.
const (
	ErrLiedLast Refusal = "the last Liar must give the others a chance to draw"
	ErrNoVotes  Refusal = "nobody has voted"
)

// Draw makes a person the Liar of the next card. The last card's Liar may draw only if they have waited for the others.
func (c Crowd) Draw(person int, hasWaited bool) (Crowd, error) {
	drawn, err := c.Game.Draw(Liar)
	if err != nil {
		return c, err
	}
	if c.drewLatest(person) && !hasWaited {
		return c, ErrLiedLast
	}

	c.Game = drawn
	c.Turns = append(slices.Clip(c.Turns), CrowdTurn{Liar: person})
	return c, nil
}

func (c Crowd) drewLatest(person int) bool {
	return len(c.Turns) > 0 && c.Turns[len(c.Turns)-1].Liar == person
}

// CheckVote returns a refusal unless a vote could be counted for the card in play.
func (c Crowd) CheckVote(v Vote) error {
	if _, err := c.Game.Guess(Decider, v.Colour); err != nil {
		return err
	}
	if c.drewLatest(v.Voter) {
		return ErrNotDecider
	}
	return nil
}

// Reveal shows the card in play, given one vote for each voter, oldest
// first. The majority is the crowd's guess, and a tie goes to the oldest vote.
func (c Crowd) Reveal(votes []Vote) (Crowd, error) {
	card, isDrawn := c.Game.Held()
	if !isDrawn {
		return c, ErrNotDrawn
	}
	if len(votes) == 0 {
		return c, ErrNoVotes
	}

	next := Crowd{Turns: slices.Clone(c.Turns), RightVotes: slices.Clone(c.RightVotes)}
	turn := &next.Turns[len(next.Turns)-1]
	for _, v := range votes {
		if err := c.CheckVote(v); err != nil {
			return c, err
		}
		if v.Colour != ColourOf(card) {
			turn.Wrong++
			continue
		}
		turn.Right++
		for len(next.RightVotes) <= v.Voter {
			next.RightVotes = append(next.RightVotes, 0)
		}
		next.RightVotes[v.Voter]++
	}

	guess := votes[0].Colour
	if turn.Right > turn.Wrong {
		guess = ColourOf(card)
	} else if turn.Wrong > turn.Right {
		guess = ColourOf(card).Other()
	}

	var err error
	next.Game, err = c.Game.Guess(Decider, guess)
	return next, err
}

// Check reports whether a Crowd from outside, such as a file, is safe to play on among that many people.
func (c Crowd) Check(people int) error {
	drawn := len(c.Game.Right)
	if c.Game.Drawn {
		drawn++
	}
	hasUnknownLiar := slices.ContainsFunc(c.Turns, func(t CrowdTurn) bool { return t.Liar < 0 || t.Liar >= people })
	if len(c.Turns) != drawn || hasUnknownLiar || len(c.RightVotes) > people {
		return errors.New("the cards and the people disagree")
	}
	return c.Game.Check()
}
