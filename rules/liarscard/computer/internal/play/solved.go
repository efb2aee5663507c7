package play

import (
	"embed"
	"sync"

	"liarsbot/rules/liarscard"
	"liarsbot/rules/liarscard/computer/internal/duel"
)

//go:embed books/*.bin
var bookFiles embed.FS

// books holds the solved strategy for each pair of hand sizes, with the opener's
// size first. Each strategy is read from its file when it is first wanted.
var books = func() map[[2]int]func() *duel.Book {
	all := map[[2]int]func() *duel.Book{}
	for opener := 1; opener <= duel.MaxHand; opener++ {
		for second := 1; second <= duel.MaxHand; second++ {
			all[[2]int{opener, second}] = sync.OnceValue(func() *duel.Book { return readBook(opener, second) })
		}
	}
	return all
}()

// readBook reads the solved strategy for a pair of hand sizes. It panics on an
// error, because the files are built into the program and the tests read them all.
func readBook(opener, second int) *duel.Book {
	file, err := bookFiles.ReadFile("books/" + duel.FileName(opener, second))
	if err != nil {
		panic(err)
	}

	book, err := duel.New(opener, second).Read(file)
	if err != nil {
		panic(err)
	}
	return book
}

// Solved returns the moves that the solved strategy makes in this seat's position,
// and how often it makes each. It returns nil if the strategy does not cover the position.
func Solved(v liarscard.SeatView) []duel.Choice {
	book := BookFor(v)
	if book == nil {
		return nil
	}
	return book.Choices(BidsOf(v), liarscard.Count(v.Hand))
}

// Exact returns every legal move's chance of winning against the solved strategy.
// It returns nil if the strategy does not cover the position.
func Exact(v liarscard.SeatView) []duel.Choice {
	book := BookFor(v)
	if book == nil {
		return nil
	}
	return book.Values(BidsOf(v), liarscard.Count(v.Hand))
}

// BookFor returns the solved strategy for the round that a seat is to move in, or
// nil if no such round has been solved.
func BookFor(v liarscard.SeatView) *duel.Book {
	// The strategy for a single round serves a match as well, because between two
	// players a round of a match decides nothing except who loses that round.
	variant := v.Variant
	variant.Match = false
	variant.Lives = 0
	if variant != duel.Variant {
		return nil
	}

	var sizes [2]int
	mover := duel.PlayerToMove(len(v.Bids))
	players := 0
	for seat, s := range v.Seats {
		if s.Cards == 0 {
			continue
		}
		players++
		if seat == v.Seat {
			sizes[mover] = s.Cards
		} else {
			sizes[1-mover] = s.Cards
		}
	}
	if players != 2 {
		return nil
	}
	return books[sizes]()
}

// BidsOf lists the bids of the round so far.
func BidsOf(v liarscard.SeatView) []liarscard.Bid {
	bids := make([]liarscard.Bid, len(v.Bids))
	for i, claim := range v.Bids {
		bids[i] = claim.Bid
	}
	return bids
}
