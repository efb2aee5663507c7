package shuffle

import (
	"slices"

	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/text"
	"liarsbot/rules/liarsshuffle"
)

// maxQuotes is the most lines that a game's ending quotes.
const maxQuotes = 3

// showLine announces the game's line with that number, counting from 1.
func (v view) showLine(p *game.Page, number int) {
	spoken := v.lines[number-1]
	words, _ := v.wordsOfLine(p, number)
	if spoken.Seat == decider {
		p.Line("shuffle.event.retort", text.Fields{"Player": p.Name(decider), "Words": words})
		return
	}
	p.Line("shuffle.event.case", text.Fields{
		"Player": p.Name(liar),
		"Colour": claimLabel(p, claimOf(v.game, spoken.Card)),
		"Words":  words,
	})
}

// wordsOfLine returns the text to post for the game's line with that number, counting from 1. If the line is a
// player's own words and they may not be posted, it returns a stand-in and false.
func (v view) wordsOfLine(p *game.Page, number int) (string, bool) {
	spoken := v.lines[number-1]
	return spoken.words(p, number, p.Players[spoken.Seat].ID)
}

// words is wordsOfLine for a line whose number and author are known.
func (spoken line) words(p *game.Page, number int, author game.ID) (string, bool) {
	if spoken.Manner == liarsshuffle.OwnWords {
		return p.Quote(spoken.Words, author)
	}
	return p.Pick("shuffle.case."+text.Key(spoken.Manner), stockLineChoice(p.ID, number)), true
}

// stockLineChoice returns the number that picks a stock line from the catalogue. The number depends only on the game's
// id and the line's number, so the choice of words gives away nothing about the card.
func stockLineChoice(id game.ID, lineNumber int) uint64 {
	// A Discord id holds the time of its making above its lowest 22 bits, and a counter in its lowest 12 bits.
	madeAt := uint64(id >> 22)
	counter := uint64(id & 0xfff)

	// Each manner has 12 stock lines, so steps of 5 reach every one of them before any is repeated.
	const step = 5
	return madeAt + counter + uint64(lineNumber)*step
}

// A quote is the last thing that the Liar said about a card which the Decider then guessed wrongly.
type quote struct {
	words string
	// reveal is the card that the words were about.
	reveal     liarsshuffle.Reveal
	isOwnWords bool
}

// merit ranks lies above truths and, after that, a player's own words above stock lines.
func (q quote) merit() int {
	merit := 0
	if liarsshuffle.IsLie(q.reveal.Card) {
		merit += 2
	}
	if q.isOwnWords {
		merit++
	}
	return merit
}

// showBestQuotes ends a game's summary with the best of the lines that fooled the Decider.
func (v view) showBestQuotes(p *game.Page) {
	quotes := v.quotes(p)
	if len(quotes) == 0 {
		return
	}
	slices.SortStableFunc(quotes, func(a, b quote) int { return b.merit() - a.merit() })

	p.Line("shuffle.ending.best", text.Fields{"Player": p.Name(decider)})
	for _, q := range quotes[:min(len(quotes), maxQuotes)] {
		p.Line("shuffle.ending.quote", text.Fields{"Words": q.words, "Card": q.reveal.Card})
	}
}

// quotes returns every line that could be quoted, in the order in which the lines were said.
func (v view) quotes(p *game.Page) []quote {
	var quotes []quote
	for i, spoken := range v.lines {
		wasGuessed := spoken.Card <= len(v.game.Shown)
		if !wasGuessed || !v.isLiarsLastLine(i) {
			continue
		}

		reveal := v.game.Shown[spoken.Card-1]
		if reveal.Right {
			continue
		}
		if words, mayPost := v.wordsOfLine(p, i+1); mayPost {
			quotes = append(quotes, quote{words: words, reveal: reveal, isOwnWords: !spoken.Words.IsZero()})
		}
	}
	return quotes
}

// isLiarsLastLine reports whether the line at an index is the last that the Liar said about its card.
func (v view) isLiarsLastLine(index int) bool {
	spoken := v.lines[index]
	if spoken.Seat != liar {
		return false
	}
	return !slices.ContainsFunc(v.lines[index+1:], func(later line) bool {
		return later.Card == spoken.Card && later.Seat == liar
	})
}
