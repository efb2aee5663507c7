package view

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/legacy/table"
	"liarsbot/storage"
)

const (
	placesPerPage = 10
	rivalsShown   = 3
)

func record(r storage.Record) string {
	text := fmt.Sprintf("%d won, %d lost", r.Wins, r.Losses)
	if r.Draws > 0 {
		text += fmt.Sprintf(", %d drawn", r.Draws)
	}
	return text
}

func placeOf(ranking []storage.Tally, user chat.ID) int {
	return slices.IndexFunc(ranking, func(p storage.Tally) bool { return p.User == user })
}

// Stats is one player's standing, as shown to the asker.
func Stats(t storage.Tallies, kind table.Kind, who chat.User, asker chat.ID) chat.Message {
	ranking := t.Ranking(kind)
	place := placeOf(ranking, who.ID)
	if place < 0 {
		return say("%s has no ranked games of %s here yet. Games with computers don't count.", escape(who.Name), gameOf(kind).title)
	}
	p, d := ranking[place], &Page{}
	d.line("**%s** · %s", gameOf(kind).title, escape(cmp.Or(who.Name, p.Name)))
	d.line("%d played: %s", p.Played, record(p.Record))
	d.line("Rating %.0f, place %d of %d", p.Rating, place+1, len(ranking))
	if p.Streak > 1 {
		d.line("Won the last %d", p.Streak)
	} else if p.Streak < -1 {
		d.line("Lost the last %d", -p.Streak)
	}
	d.line("Longest winning streak: %d", p.BestStreak)
	if p.Bluffs > 0 {
		d.line("%s: %d of %d", gameOf(kind).bluffs, p.BluffsStood, p.Bluffs)
	}
	if p.Calls > 0 {
		d.line("%s: %d of %d", gameOf(kind).calls, p.CallsRight, p.Calls)
	}
	for _, role := range slices.Sorted(maps.Keys(p.Roles)) {
		d.line("As %s: %s", role, record(p.Roles[role]))
	}
	rivals := slices.SortedFunc(maps.Keys(p.Versus), func(a, b chat.ID) int {
		return cmp.Or(p.Versus[b].Played-p.Versus[a].Played, cmp.Compare(a, b))
	})
	for i, rival := range rivals {
		if i < rivalsShown || rival == asker {
			d.line("Against %s: %s", recordedName(t, kind, rival), record(p.Versus[rival]))
		}
	}
	return say("%s", strings.Join(d.lines, "\n"))
}

func recordedName(t storage.Tallies, kind table.Kind, user chat.ID) string {
	if p := t.Find(kind, user); p != nil {
		return escape(p.Name)
	}
	return mention(user)
}

// Ranking is one page of the leaderboard, with the asker's own place.
func Ranking(t storage.Tallies, kind table.Kind, asker chat.ID, page int) chat.Message {
	ranking := t.Ranking(kind)
	if len(ranking) == 0 {
		return say("No ranked games of %s here yet, so the top spot is there for the taking. Games with computers don't count.", gameOf(kind).title)
	}
	pages := (len(ranking) + placesPerPage - 1) / placesPerPage
	page = min(max(page, 0), pages-1)
	d := &Page{}
	d.line("**%s leaderboard** · by rating", gameOf(kind).title)
	for i := page * placesPerPage; i < min((page+1)*placesPerPage, len(ranking)); i++ {
		p := ranking[i]
		d.line("**%d.** %s · %.0f · %s", i+1, escape(p.Name), p.Rating, record(p.Record))
	}
	if own := placeOf(ranking, asker); own >= 0 {
		d.line("Your place: **%d** of %d · %.0f · %s", own+1, len(ranking), ranking[own].Rating, record(ranking[own].Record))
	} else {
		d.line("Finish a game to take your place.")
	}
	return turnPages(say("%s", strings.Join(d.lines, "\n")), Control{Scope: kind, Action: Leaderboard}, page, pages)
}

// DefaultCurrency is what the stakes are in the film that inspired the game.
const DefaultCurrency = "years of servitude"

func amount(n int64, currency string) string {
	if n == 1 && currency == DefaultCurrency {
		return "1 year of servitude"
	}
	return fmt.Sprintf("%d %s", n, escape(currency))
}

// Ledger lists who owes whom, the asker's own debts first.
func Ledger(t storage.Tallies, asker chat.ID, page int) chat.Message {
	if len(t.Debts) == 0 {
		return say("Nobody owes anybody. Add a `stake` to `/liarscard start` to change that.")
	}
	names := map[chat.ID]string{}
	for _, p := range t.Ranking(table.LiarsCard) {
		names[p.User] = escape(p.Name)
	}
	var own, others []string
	for _, d := range slices.SortedStableFunc(slices.Values(t.Debts), func(a, b storage.Debt) int { return cmp.Compare(b.Amount, a.Amount) }) {
		line := fmt.Sprintf("%s owes %s %s.", names[d.From], names[d.To], amount(d.Amount, d.Currency))
		if d.From == asker || d.To == asker {
			own = append(own, line)
		} else {
			others = append(others, line)
		}
	}
	return paged("**The ledger** · play debts only", append(own, others...), Control{Scope: table.LiarsCard, Action: Debts}, page)
}

// Forgiven announces that debts were let go.
func Forgiven(creditor, debtor chat.User, debts []storage.Debt) chat.Message {
	const shown = 10
	var amounts []string
	for _, d := range debts[:min(shown, len(debts))] {
		amounts = append(amounts, amount(d.Amount, d.Currency))
	}
	if len(debts) > shown {
		amounts = append(amounts, count(len(debts)-shown, "more debt"))
	}
	return say("%s forgives %s %s.", escape(creditor.Name), escape(debtor.Name), list(amounts))
}

// NothingOwed answers a creditor who has nothing to forgive.
func NothingOwed(debtor chat.User) chat.Message {
	return say("%s owes you nothing. `/liarscard debts` shows who does.", escape(debtor.Name))
}
