package computer

import (
	"cmp"
	"slices"

	"liarsbot/rules/liarscard"
	"liarsbot/rules/liarscard/computer/internal/forecast"
	"liarsbot/rules/liarscard/computer/internal/play"
)

// A Coach judges moves against the opponents at one table, going only by what the moving seat can see.
// The zero Coach takes every opponent for a person.
type Coach struct {
	// Computers holds the level of the computer in each seat. It has no entry for a person's seat.
	Computers map[int]Level
}

func againstHard(v liarscard.SeatView) Coach {
	coach := Coach{Computers: map[int]Level{}}
	for seat := range v.Seats {
		coach.Computers[seat] = Hard
	}
	return coach
}

// Values rates the plausible moves of the seat whose turn it is, best first. The same view always gives the
// same values. Against Hard in a round that has been solved, the values are exact and cover every legal move.
func (c Coach) Values(v liarscard.SeatView) (values []Value, exact bool) { return c.rate(v, nil) }

// Grade judges a legal move by the seat whose turn it is.
func (c Coach) Grade(v liarscard.SeatView, move liarscard.Bid) Grade {
	values, exact := c.rate(v, &move)
	made := slices.IndexFunc(values, func(value Value) bool { return value.Move == move })

	grade := Grade{Made: values[made], Best: values[0], Exact: exact}
	grade.Quality = QualityOf(grade.Cost())
	return grade
}

// rate does the work of Values. If a move has been made, it rates that move too, however implausible.
func (c Coach) rate(v liarscard.SeatView, made *liarscard.Bid) (values []Value, exact bool) {
	if c.facesOnlyHard(v) {
		for _, choice := range play.Exact(v) {
			values = append(values, Value(choice))
		}
	}
	exact = values != nil
	if !exact {
		values = c.estimate(v, made)
	}

	slices.SortStableFunc(values, func(a, b Value) int { return cmp.Compare(b.Chance, a.Chance) })
	return values, exact
}

func (c Coach) facesOnlyHard(v liarscard.SeatView) bool {
	for seat, s := range v.Seats {
		if seat != v.Seat && s.Cards > 0 && c.Computers[seat] != Hard {
			return false
		}
	}
	return true
}

func (c Coach) estimate(v liarscard.SeatView, made *liarscard.Bid) []Value {
	f := forecast.New(v, c.mixOf)
	moves := f.Moves()
	if made != nil && !slices.Contains(moves, *made) {
		moves = append(moves, *made)
	}

	var values []Value
	for _, move := range moves {
		values = append(values, Value{Move: move, Chance: f.Value(move)})
	}
	return values
}

// mixOf returns how the opponent in a seat is expected to play. Outside the solved rounds Hard runs
// a search of its own, which is too slow to repeat for each hand that it may hold, so it is taken for a person.
func (c Coach) mixOf(seat int) *forecast.Mix {
	switch c.Computers[seat] {
	case Easy:
		return forecast.Easy
	case Normal:
		return forecast.Normal
	default:
		return forecast.Anyone
	}
}
