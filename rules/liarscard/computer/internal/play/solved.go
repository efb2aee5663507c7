package play

import (
	"embed"
	"sync"

	"liarsbot/rules/liarscard"
	"liarsbot/rules/liarscard/computer/internal/duel"
)

//go:embed books/*.bin
var files embed.FS

// books opens each strategy when it is first wanted.
var books = func() map[[2]int]func() *duel.Book {
	all := map[[2]int]func() *duel.Book{}
	for opener := 1; opener <= duel.MaxHand; opener++ {
		for second := 1; second <= duel.MaxHand; second++ {
			all[[2]int{opener, second}] = sync.OnceValue(func() *duel.Book {
				file, err := files.ReadFile("books/" + duel.FileName(opener, second))
				if err != nil {
					panic(err) // embedded, and read by the tests
				}
				book, err := duel.New(opener, second).Read(file)
				if err != nil {
					panic(err)
				}
				return book
			})
		}
	}
	return all
}()

// Solved returns what the solved strategy does in this seat's place, or nil if
// it does not cover the position. It serves a match as well as a single round:
// between two players, all that a round decides is who loses it.
func Solved(v liarscard.SeatView) []duel.Choice {
	if book, bids := bookFor(v); book != nil {
		return book.Choices(bids, liarscard.Count(v.Hand))
	}
	return nil
}

// Exact returns every move's chance of winning against the solved strategy, or
// nil if that does not cover the position.
func Exact(v liarscard.SeatView) []duel.Choice {
	if book, bids := bookFor(v); book != nil {
		return book.Values(bids, liarscard.Count(v.Hand))
	}
	return nil
}

func bookFor(v liarscard.SeatView) (*duel.Book, []liarscard.Bid) {
	variant := v.Variant
	variant.Match, variant.Lives = false, 0
	if variant != duel.Variant {
		return nil, nil
	}
	var sizes [2]int
	me, holding := len(v.Bids)%2, 0
	for seat, s := range v.Seats {
		switch {
		case s.Cards == 0:
			continue
		case seat == v.Seat:
			sizes[me] = s.Cards
		default:
			sizes[1-me] = s.Cards
		}
		holding++
	}
	if holding != 2 {
		return nil, nil
	}
	bids := make([]liarscard.Bid, len(v.Bids))
	for i, claim := range v.Bids {
		bids[i] = claim.Bid
	}
	return books[sizes](), bids
}
