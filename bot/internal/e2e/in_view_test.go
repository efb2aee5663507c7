package e2e_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/game"
)

// This file says what a player must be able to see without scrolling, in any language.

// moveRoutes lists the routes of the controls that make a move.
var moveRoutes = []string{
	"liarscard/bid", "liarscard/call", "liarscard/discard", "liarscard/daily", "liarscard/practice", "liarscard/drill",
	"shuffle/draw", "shuffle/guess",
}

// lookUpRoutes lists the routes of the controls that a player uses to decide on a move. They must not hide that move.
var lookUpRoutes = []string{
	"liarscard/hand", "liarscard/rules", "liarscard/hint", "liarscard/private_rules", "liarscard/practice_hint",
	"shuffle/hand", "shuffle/rules",
}

// readingRoutes lists the routes of the controls that open a page of their own. A player who asks for one wants it to
// fill the screen, so only these may push the standing bid or the verdict out of view.
var readingRoutes = []string{
	"liarsbot/help", "liarsbot/games", "liarscard/review", "liarscard/leaderboard", "shuffle/leaderboard",
}

// verdictKeys holds the catalogue's keys for the lines that say who was right, or who has won.
var verdictKeys = []string{
	"liarscard.verdict.round", "liarscard.verdict.card", "liarscard.verdict.out",
	"liarscard.ending.match", "liarscard.ending.round",
	"shuffle.event.shown", "shuffle.ending.won", "shuffle.ending.drawn", "shuffle.ending.conceded",
	"shuffle.ending.no_winner",
	"shuffle.crowd.right", "shuffle.crowd.fooled", "shuffle.crowd.won.Liar", "shuffle.crowd.won.Decider",
}

// claimPattern matches the bold words of a bid, such as "3 Mid", or of a Shuffle's claim, such as "RED".
var claimPattern = regexp.MustCompile(`^(\d+ \p{Lu}\p{Ll}+|\p{Lu}{3,})$`)

// verdictPattern returns a pattern that matches any verdict in a language, as the page shows it.
func verdictPattern(t *testing.T, language string) *regexp.Regexp {
	t.Helper()
	catalogue := bottest.ReadCatalogue(t, language)

	var patterns []string
	for _, key := range verdictKeys {
		entry, found := catalogue[key]
		if !found {
			t.Fatalf("the catalogue has no %s", key)
		}
		patterns = append(patterns, patternFor(entry["other"]))
	}
	return regexp.MustCompile(strings.Join(patterns, "|"))
}

// patternFor turns one of the catalogue's templates into a pattern in which each field matches any text.
func patternFor(template string) string {
	fixedParts := bottest.FieldPattern.Split(strings.ReplaceAll(template, "**", ""), -1)
	for i, part := range fixedParts {
		fixedParts[i] = regexp.QuoteMeta(part)
	}
	return strings.Join(fixedParts, ".+")
}

// lastClaim returns the last bid or claim in a message, and the line that it is on. Both are empty if there is none.
func (m shownMessage) lastClaim() (string, shownLine) {
	for _, line := range slices.Backward(m.Lines) {
		for _, bold := range slices.Backward(line.Bold) {
			if claimPattern.MatchString(bold) {
				return bold, line
			}
		}
	}
	return "", shownLine{}
}

// lastVerdict returns the last line of a message that is a verdict, and whether there is one.
func (m shownMessage) lastVerdict(verdict *regexp.Regexp) (shownLine, bool) {
	for _, line := range slices.Backward(m.Lines) {
		if verdict.MatchString(line.Text) {
			return line, true
		}
	}
	return shownLine{}, false
}

// awaitsAnswer reports whether a message has the control for calling a bid, or for guessing a card.
func (m shownMessage) awaitsAnswer() bool {
	callsInPrivate := slices.ContainsFunc(m.Controls, func(c shownControl) bool {
		control, _ := game.ParseControl(c.ID)
		return control.Arg == "call"
	})
	return callsInPrivate || m.offers("liarscard/call", "shuffle/guess")
}

// fromLatestNews returns the newest message in which a game says where it stands, followed by the private answers that
// have come since, such as a hand or the rules. It returns nothing if no game has said anything.
func (s screen) fromLatestNews(verdict *regexp.Regexp) []shownMessage {
	for i, m := range slices.Backward(s.Messages) {
		_, hasVerdict := m.lastVerdict(verdict)
		if !m.Private || hasVerdict || m.offers(moveRoutes...) {
			return s.Messages[i:]
		}
	}
	return nil
}

// newsOutOfView returns the standing bid, the claim or the verdict if it cannot be seen, and otherwise "".
func (s screen) newsOutOfView(verdict *regexp.Regexp) string {
	messages := s.fromLatestNews(verdict)
	if len(messages) == 0 {
		return ""
	}

	news := messages[0]
	verdictLine, hasVerdict := news.lastVerdict(verdict)
	if hasVerdict && !news.awaitsAnswer() {
		if verdictLine.InView {
			return ""
		}
		return verdictLine.Text
	}

	// While a computer thinks, the table's message has the standing bid but no control that answers it.
	standing, _ := news.lastClaim()
	isAtTable := !news.Private && news.offers("liarscard/hand", "shuffle/hand")
	if !news.awaitsAnswer() && !isAtTable {
		return ""
	}
	// The Liar's pinned card names the claim too.
	if strings.Contains(s.Pinned, standing) {
		return ""
	}
	for _, m := range messages {
		claim, line := m.lastClaim()
		if claim == standing && line.InView {
			return ""
		}
	}
	return standing
}

// anasMove returns the controls for the move that Ana must make, or nothing if it is not her move.
func (s screen) anasMove(verdict *regexp.Regexp) []shownControl {
	messages := s.fromLatestNews(verdict)
	if len(messages) == 0 {
		return nil
	}

	news := messages[0]
	isForAna := news.Private || news.LastMention == "" || news.LastMention == "@Ana"
	if !isForAna {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(news.Controls), func(c shownControl) bool {
		return !slices.Contains(moveRoutes, routeOf(c.ID))
	})
}

// hidesAnasMove reports whether it is Ana's move, and any of the controls for that move is out of view.
func (s screen) hidesAnasMove(verdict *regexp.Regexp) bool {
	return slices.ContainsFunc(s.anasMove(verdict), func(c shownControl) bool { return !c.InView })
}

// showsAnasMove reports whether it is Ana's move, and all of the controls for that move are in view.
func (s screen) showsAnasMove(verdict *regexp.Regexp) bool {
	return len(s.anasMove(verdict)) > 0 && !s.hidesAnasMove(verdict)
}
