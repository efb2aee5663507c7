package liarscard

import (
	"slices"

	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/table"
	"liarsbot/rules/liarscard/computer"
	"liarsbot/storage"
)

// A history is one player's part in a finished game, or in the finished rounds of a series, as a review needs it.
type history struct {
	// subject says whether the review calls the player "you", or uses their name.
	subject    subject
	moves      []pastMove
	roundsWon  int
	roundsLost int
	// hadDiscards is true if the players discarded before bidding. A review does not grade discards.
	hadDiscards bool
	// isPartial is true if some earlier rounds were not kept, so that their moves are missing from the history.
	isPartial bool
}

// A pastMove is a bid or a call in a round that has ended.
type pastMove struct {
	computer.Decision
	// coach knows who the opponents were, which can change from one round of a series to the next.
	coach computer.Coach
	// roundNumber counts from 1 through the match or the series that the move was made in.
	roundNumber int
	// outcome is how the move's round ended for the player who made the move.
	outcome storage.Outcome
}

func (m pastMove) grade() gradedMove { return gradeMove(m.coach, m.Decision) }

// playerHistory collects a player's moves from one finished table, or from the tables of a series, oldest first.
func playerHistory(tables []*table.Table, player game.Player, who subject) history {
	h := history{subject: who}
	for _, t := range tables {
		s := t.State.(*state)
		h.hadDiscards = s.Variant.Pick

		lacksMatchRounds := len(s.PastRounds) < s.Game.Round-1
		lacksSeriesRounds := len(tables) < t.Competition.Round
		if lacksMatchRounds || lacksSeriesRounds {
			h.isPartial = true
		}

		if seat := findSeat(t.Players, player); seat >= 0 {
			h.addTable(t, seat)
		}
	}
	return h
}

// findSeat returns the seat of a person or a computer, or -1 if the player is not among the players.
func findSeat(players []game.Player, wanted game.Player) int {
	return slices.IndexFunc(players, func(player game.Player) bool {
		return player.ID == wanted.ID && player.Computer == wanted.Computer
	})
}

// addTable adds the rounds that one seat played at a finished table.
func (h *history) addTable(t *table.Table, seat int) {
	s := t.State.(*state)
	rounds := s.roundsDealtTo(seat)
	coach := coachFor(t.Players, s.Level)

	for i, round := range rounds {
		outcome := showdownOutcome(round, seat)
		// A player's last round takes the game's result, because a departure or the timer may have decided the round
		// without a call.
		if i == len(rounds)-1 && t.Ending.HasResult() {
			outcome = s.Outcome(seat, t.Ending).Outcome
		}
		if t.InCompetition() {
			round.Number = t.Competition.Round
		}

		for _, decision := range round.Decisions(s.Game.Variant, seat) {
			move := pastMove{Decision: decision, coach: coach, roundNumber: round.Number, outcome: outcome}
			h.moves = append(h.moves, move)
		}
		switch outcome {
		case storage.Won:
			h.roundsWon++
		case storage.Lost:
			h.roundsLost++
		}
	}
}

// roundsDealtTo lists the rounds of the game in which a seat held cards, oldest first.
func (s *state) roundsDealtTo(seat int) []computer.Round {
	rounds := append(slices.Clone(s.PastRounds), computer.RoundOf(*s.Game))
	return slices.DeleteFunc(rounds, func(round computer.Round) bool { return len(round.Hands[seat]) == 0 })
}

// showdownOutcome says whether a seat won or lost the call that ended a round. The outcome is storage.Played if the
// round had no call, or if the call was between two other seats.
func showdownOutcome(round computer.Round, seat int) storage.Outcome {
	showdown, wasCalled := round.Showdown()
	switch {
	case wasCalled && seat == showdown.Loser():
		return storage.Lost
	case wasCalled && seat == showdown.Winner():
		return storage.Won
	default:
		return storage.Played
	}
}
