package shuffle

import (
	"fmt"
	"slices"

	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/text"
)

// Ending shows the deck that the channel made, its best cases and people, and who won.
func (v crowdView) Ending(p *game.Page) {
	if !p.Ending.HasResult() {
		return
	}
	showPiles(p, v.game)
	v.showBestCases(p)
	v.showBestDeciders(p)
	v.showBestLiar(p)
	v.showWinner(p)
}

func (v crowdView) showWinner(p *game.Page) {
	success, failure := v.game.Piles()
	key := text.Key("shuffle.crowd.drawn")
	if winner, hasWinner := v.game.Leader(); hasWinner {
		key = "shuffle.crowd.won." + text.Key(roleKeys[winner])
	}
	p.Verdict(key, text.Fields{"High": max(len(success), len(failure)), "Low": min(len(success), len(failure))})
}

// leadersBy returns the members who share the highest score, which is above 0, and that score.
// The scores are indexed by member. Anyone who has been erased or thrown out is passed over.
func leadersBy(p *game.Page, scores []int) (leaders []game.Member, best int) {
	for member, score := range scores {
		if score == 0 || score < best || !p.MayHonour(p.Audience[member]) {
			continue
		}
		if score > best {
			best = score
			leaders = nil
		}
		leaders = append(leaders, member)
	}
	return leaders, best
}

// showBestDeciders gives the first three places by right votes. People with equal scores share a place.
func (v crowdView) showBestDeciders(p *game.Page) {
	const lastPlace = 3
	remaining := slices.Clone(v.rightVotes)

	var placings []game.Placing
	for place := 1; place <= lastPlace; {
		leaders, best := leadersBy(p, remaining)
		if len(leaders) == 0 {
			break
		}
		label := fmt.Sprintf("%s (%d)", nameFirstFew(p, leaders), best)
		placings = append(placings, game.Placing{Place: place, Label: label})
		place += len(leaders)
		for _, member := range leaders {
			remaining[member] = 0
		}
	}
	if placings != nil {
		p.Line("shuffle.crowd.best_deciders", text.Fields{"Places": p.Podium(placings)})
	}
}

func (v crowdView) showBestLiar(p *game.Page) {
	fooled := make([]int, len(p.Audience))
	for _, turn := range v.turns {
		fooled[turn.Liar] += turn.Wrong
	}
	if leaders, best := leadersBy(p, fooled); len(leaders) > 0 {
		p.Line("shuffle.crowd.best_liar", text.Fields{"Players": nameFirstFew(p, leaders), "Count": best})
	}
}

// showBestCases quotes the Liar's last line about each of the cards that fooled the most voters.
func (v crowdView) showBestCases(p *game.Page) {
	type workingCase struct {
		words string
		card  int
	}
	fooledBy := func(card int) int { return v.turns[card-1].Wrong }

	var cases []workingCase
	for i, spoken := range v.lines {
		isLastOfCard := i+1 == len(v.lines) || v.lines[i+1].Card != spoken.Card
		mayCredit := p.MayHonour(p.Audience[v.turns[spoken.Card-1].Liar])
		words, mayPost := v.wordsOfLine(p, i+1)
		if isLastOfCard && mayCredit && mayPost && fooledBy(spoken.Card) > 0 {
			cases = append(cases, workingCase{words: words, card: spoken.Card})
		}
	}
	slices.SortStableFunc(cases, func(a, b workingCase) int { return fooledBy(b.card) - fooledBy(a.card) })

	for _, c := range cases[:min(len(cases), maxQuotes)] {
		fields := text.Fields{"Words": c.words, "Player": v.liarOf(p, c.card), "Voters": fooledBy(c.card)}
		p.Line("shuffle.crowd.quote", fields)
	}
}
