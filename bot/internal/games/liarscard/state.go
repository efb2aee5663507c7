package liarscard

import (
	"slices"

	"liarsbot/bot/internal/game"
	engine "liarsbot/rules/liarscard"
	"liarsbot/rules/liarscard/computer"
	"liarsbot/storage"
)

const dealerSeat = 0

// The options of a game are the host's choices that only Liar's Card understands. A rematch keeps the same options.
type options struct {
	Variant engine.Variant `json:"variant"`
	Level   computer.Level `json:"level,omitempty"`
}

// A state is everything that is saved about one game of Liar's Card, including the hidden hands. It implements
// game.State.
type state struct {
	options
	// Game is nil while the table is still a lobby.
	Game *engine.Game `json:"liarscard,omitempty"`
	// Bluffs counts each player's bluffs and calls for the standings, and is indexed by seat.
	Bluffs []storage.BluffStats `json:"bluffs,omitempty"`
	// MissedLastTurn holds the seats whose players ran out of time on their latest turn of a match. A second missed
	// turn in a row puts a player out.
	MissedLastTurn seatSet `json:"missed,omitzero"`
	// PastRounds keeps the earlier rounds of a match, so that the Review button can grade their moves.
	PastRounds []computer.Round `json:"past,omitempty"`
	// Doubts holds the points that each member of the audience has scored by doubting. A move replaces the whole list.
	Doubts []int `json:"doubts,omitempty"`
}

// A seatSet is a set of seats. Seat n is in the set if bit n is 1.
type seatSet uint32

func (set seatSet) has(seat int) bool { return set&(1<<seat) != 0 }
func (set *seatSet) add(seat int)     { *set |= 1 << seat }
func (set *seatSet) remove(seat int)  { *set &^= 1 << seat }

// Clone returns a copy that a move can change without affecting the original. The two can share the engine's game,
// which a move replaces whole, and the past rounds, which a move only appends to.
func (s *state) Clone() game.State {
	clone := *s
	clone.Bluffs = slices.Clone(s.Bluffs)
	clone.PastRounds = slices.Clip(s.PastRounds)
	return &clone
}

func (s *state) Rematch() game.State {
	return &state{options: s.options}
}

// CheckSeats refuses a lobby whose variant cannot be dealt to n players. A lobby with too few players is not refused,
// since more players may join.
func (s *state) CheckSeats(n int) error {
	return s.explainRefusal(s.Variant.Check(max(n, engine.MinSeats)))
}

// Deal seats the players and chooses who opens the bidding. The cards themselves are dealt by Advance, which runs next.
func (s *state) Deal(tx game.Tx) error {
	players := tx.Info().Players
	s.Bluffs = make([]storage.BluffStats, len(players))
	if err := s.applyResult(engine.New(s.Variant, len(players))); err != nil {
		return err
	}

	// At most one computer may move before a person does, or the game could be over before any person had played.
	isComputer := func(seat int) bool { return players[seat%len(players)].Computer > 0 }
	for isComputer(s.Game.Turn) && isComputer(s.Game.Turn+1) {
		s.Game.Turn = (s.Game.Turn + 1) % len(players)
	}
	return nil
}

// applyResult takes the two values that an engine move returns. It keeps the new game if the move was legal, and
// otherwise returns the engine's refusal in words for the player.
func (s *state) applyResult(next engine.Game, err error) error {
	if err != nil {
		return s.explainRefusal(err)
	}
	s.Game = &next
	return nil
}

// isCall reports whether a move is a call of "Liar!". Computers and the coach write a call as a bid of no cards.
func isCall(move engine.Bid) bool {
	return move.Count == 0
}

func (s *state) bid(tx game.Tx, seat int, bid engine.Bid) error {
	if err := s.applyResult(s.Game.Bid(seat, bid)); err != nil {
		return err
	}
	s.MissedLastTurn.remove(seat)

	if s.Game.SeatView(seat).Bluff(bid) {
		s.Bluffs[seat].Bluffs++
		// Every bluff is counted as having stood. If a call catches the bluff, countCall takes the count back.
		s.Bluffs[seat].BluffsStood++
	}

	detail := eventDetail{Bid: bid, IsFirstBid: s.Game.Round == 1 && len(s.Game.Bids) == 1}
	tx.NextTurn()
	tx.Emit(game.Event{Type: eventBid, Seat: seat, Detail: game.Detail(detail)})
	return nil
}

func (s *state) call(tx game.Tx, seat int) error {
	before := s.Game
	if err := s.applyResult(s.Game.Call(seat)); err != nil {
		return err
	}
	s.MissedLastTurn.remove(seat)

	showdown, _ := s.Game.Showdown()
	s.countCall(showdown)

	loser := showdown.Loser()
	detail := eventDetail{
		Showdown:     &showdown,
		LoserHadLeft: before.Seats[loser].Out,
		LoserIsOut:   s.Game.Seats[loser].Out,
		Doubts:       s.scoreDoubts(tx, showdown),
	}
	tx.NextTurn()
	tx.Emit(game.Event{Type: eventCall, Detail: game.Detail(detail)})
	return nil
}

// countCall adds a call to the caller's statistics and, if the call caught a bluff, corrects the bidder's statistics.
func (s *state) countCall(showdown engine.Showdown) {
	caller := showdown.Caller
	s.Bluffs[caller].Calls++
	if showdown.Winner() != caller {
		return
	}
	s.Bluffs[caller].CallsRight++

	bidder := showdown.Claim.Seat
	if s.Game.SeatView(bidder).Bluff(showdown.Claim.Bid) {
		s.Bluffs[bidder].BluffsStood--
	}
}

// discard throws away the cards at the given positions in a seat's hand.
func (s *state) discard(tx game.Tx, seat int, positions []int) error {
	if err := s.applyResult(s.Game.Discard(seat, positions)); err != nil {
		return err
	}
	tx.SendHand(seat)

	// The turn changes only after the last player has discarded, because a new turn would put the other players'
	// discard menus out of date.
	if s.Game.Phase == engine.Bidding {
		tx.NextTurn()
		tx.Emit(game.Event{Type: eventDiscardsMade})
	}
	return nil
}

func (s *state) Status() game.Status {
	return game.Status{Waiting: s.Game.Public().Waiting()}
}

// Outcome returns a seat's result for the standings. A player who is neither the winner nor out has only played.
func (s *state) Outcome(seat int, _ game.Ending) storage.Finisher {
	finisher := storage.Finisher{Nerve: s.Bluffs[seat], Unearned: !s.hasHadBid()}
	if s.Game.Phase == engine.Over {
		finisher.Place = s.Game.Public().Seats[seat].Place
	}

	switch {
	case s.Game.Winner == seat:
		finisher.Outcome = storage.Won
	case s.Game.Seats[seat].Out:
		finisher.Outcome = storage.Lost
	}
	return finisher
}

// hasHadBid reports whether anyone has made a bid, in any round of the game.
func (s *state) hasHadBid() bool {
	// A match that an early release began did not keep its first rounds, which are taken to have had bids.
	lacksRounds := len(s.PastRounds) < s.Game.Round-1
	hadBid := func(round computer.Round) bool { return len(round.Bids) > 0 }
	return lacksRounds || len(s.Game.Bids) > 0 || slices.ContainsFunc(s.PastRounds, hadBid)
}

func (s *state) Public() game.View {
	if s.Game == nil {
		return view{options: s.options}
	}
	v := view{options: s.options, game: s.Game.Public(), doubtPoints: s.Doubts}
	if showdown, wasCalled := s.Game.Showdown(); wasCalled {
		v.showdown = &showdown
	}
	return v
}
