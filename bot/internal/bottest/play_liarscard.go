package bottest

import (
	"errors"
	"slices"
	"strings"
)

// ExampleDeck deals the worked example of Liar's Card to Bob, Gabriel and Alice, seated in that order.
const ExampleDeck = "2♥ 4♦ 2♦ 5♦ 4♣ 5♥ 9♥ 5♣ 6♠ Q♣ 10♠ 10♣ Q♦ J♠ K♥"

// Table starts a game of Liar's Card with the given options, seats the users and deals. The first user is the host.
// It returns the messages that followed the deal.
func (h *Harness) Table(options string, users ...User) string {
	h.T.Helper()
	host := users[0]
	h.Run(host, strings.TrimSpace("/liarscard start "+options))
	for _, u := range users[1:] {
		h.Press(u, "Join")
	}
	return h.Press(host, "Deal")
}

// Bid makes a bid such as "3 Low". It uses the bid's button if there is one, and otherwise the menu.
func (h *Harness) Bid(u User, bid string) {
	h.T.Helper()
	if h.Offers(bid) {
		h.Press(u, bid)
	} else {
		h.Press(u, "Another bid", bid)
	}
}

// Mover returns the user whose turn it is, going by whom the newest message with controls pinged.
func (h *Harness) Mover(users ...User) User {
	h.T.Helper()
	pings := h.Live().Pings
	for _, u := range users {
		if slices.Contains(pings, u.ID) {
			return u
		}
	}
	h.Must(errors.New("the table waits for nobody"))
	return nil
}

// Step makes the next move for whichever user has the turn, without looking at any hidden card. In Liar's Card it
// discards when asked to, makes the lowest raise, and calls once the bid's count has reached callAt. In any other
// game it presses the first button.
//
// Step uses discarded to remember who has discarded in each round. The map may be nil if the game has no discards.
func (h *Harness) Step(callAt string, discarded map[string]bool, users ...User) string {
	h.T.Helper()
	prompt := h.Live()
	if strings.Contains(prompt.Content, "discard 2") {
		for _, u := range users {
			key := prompt.ID + u.ID
			if slices.Contains(prompt.Pings, u.ID) && !discarded[key] {
				discarded[key] = true
				return h.discardLastTwo(u)
			}
		}
		h.Must(errors.New("every player has discarded, and the table still waits"))
	}

	label := prompt.Controls()[0].Label
	if label == "Rules" {
		// Between two cards of Liar's Shuffle, the button that makes the move comes after Rules.
		label = "Draw"
	}
	bids := BidPattern.FindAllStringSubmatch(prompt.Content, -1)
	if len(bids) > 0 {
		standingCount := bids[len(bids)-1][1]
		if standingCount >= callAt {
			label = "Liar!"
		}
	}
	return h.Press(h.Mover(users...), label)
}

// discardLastTwo discards the last two cards that the user was dealt.
func (h *Harness) discardLastTwo(u User) string {
	h.T.Helper()
	const label = "Choose 2 to discard"
	h.Press(u, "My hand")
	menu, _ := Labelled(h.Showing(u, label), label)

	// An option's value is its card's position in the deal, whereas the order of the options depends on the cards.
	var positions []string
	for _, option := range menu.Options {
		positions = append(positions, option.Value)
	}
	slices.Sort(positions)
	return h.Press(u, label, positions[len(positions)-2:]...)
}

// PlayOut repeats Step until the game has ended.
func (h *Harness) PlayOut(callAt string, users ...User) {
	h.T.Helper()
	discarded := map[string]bool{}
	for !h.Offers("Rematch") {
		h.Step(callAt, discarded, users...)
	}
}

// PlayRound has one player make the lowest bid, and the next player call. It returns the messages after the call.
func (h *Harness) PlayRound(users ...User) string {
	h.T.Helper()
	h.Step("1", nil, users...)
	return h.Step("1", nil, users...)
}

// WinRound lets the caller win a round, by having the opener make a bid that is far too high.
func (h *Harness) WinRound(opener, caller User) {
	h.T.Helper()
	h.Run(opener, "/liarscard bid 10 low")
	h.Run(caller, "/liarscard call")
}

// Beat records a ranked win at Liar's Card: the two users are dealt a game, and the loser bids and then leaves.
func (h *Harness) Beat(options string, winner, loser User) {
	h.T.Helper()
	h.Table(options, winner, loser)
	h.Run(loser, "/liarscard bid 1 low")
	h.Run(loser, "/liarscard leave")
}

// StepPrivateGame makes one move in a daily, practice or drill: a call if possible, and otherwise the first button.
// It returns the messages that followed, and false if the move has finished a daily.
func (h *Harness) StepPrivateGame(u User) (messages string, goesOn bool) {
	screen := h.PrivateScreen(u)
	label := screen.Controls()[0].Label
	if _, canCall := Labelled(screen, "Liar!"); canCall {
		label = "Liar!"
	}
	messages = h.PressOn(u, screen, label)
	return messages, !strings.Contains(messages, "[Share]")
}

// FinishDaily plays the daily challenge to its end, and returns all the messages that the user got.
func (h *Harness) FinishDaily(u User) string {
	h.T.Helper()
	const mostMoves = 20
	story := h.Run(u, "/liarscard daily")
	for range mostMoves {
		messages, goesOn := h.StepPrivateGame(u)
		story += messages
		if !goesOn {
			return story
		}
	}
	h.T.Fatal("the daily does not end")
	return ""
}
