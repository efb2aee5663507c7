// Strength measures the computer players, and prints the tables of docs/computer.md.
package main

import (
	"flag"
	"fmt"
	"log"

	"liarsbot/rules/cards"
	"liarsbot/rules/liarscard"
	"liarsbot/rules/liarscard/computer/internal/arena"
	"liarsbot/rules/liarscard/computer/internal/duel"
	"liarsbot/rules/liarscard/computer/internal/play"
)

var (
	games = flag.Int("games", 8400, "rounds for each sampled figure; the slower variants play fewer")
	seed  = flag.Uint64("seed", 2026, "seed of the deals and the players' choices")
)

// A sampledTable is a table of results that come from playing games. It has a row
// for each number of seats, and a column for each kind of opponent.
type sampledTable struct {
	title   string
	variant liarscard.Variant
	hero    play.Player
	seats   []int
	// games is how many games are played for each figure.
	games int
}

func main() {
	flag.Parse()
	printExactTable()
	printWorstExploitability()

	round := liarscard.Variant{Deck: cards.Standard}
	spanish := liarscard.Variant{Deck: cards.Spanish, Pick: true}
	match := liarscard.Variant{Deck: cards.Standard, Match: true}
	twoAndFour := []int{2, 4}
	tables := []sampledTable{
		{title: "Hard, a round", variant: round, hero: play.Hard, seats: []int{2, 3, 4, 5, 6, 7, 8}, games: *games},
		{title: "Normal, a round", variant: round, hero: play.Normal, seats: twoAndFour, games: *games},
		{title: "Easy, a round", variant: round, hero: play.Easy, seats: twoAndFour, games: *games},
		{title: "Hard, Spanish with pick", variant: spanish, hero: play.Hard, seats: twoAndFour, games: *games / 4},
		{title: "Hard, matches won", variant: match, hero: play.Hard, seats: twoAndFour, games: *games / 20},
	}
	for _, table := range tables {
		if err := table.print(); err != nil {
			log.Fatal(err)
		}
	}
}

// printExactTable prints the exact strength of three players in a duel with full hands.
func printExactTable() {
	g := duel.New(duel.MaxHand, duel.MaxHand)
	counter := arena.Policy(g, arena.Counter)
	random := arena.Random(g)
	printRow := func(name string, policy duel.Policy) {
		againstCounter := 100 * arena.WinRate(g, policy, counter)
		againstRandom := 100 * arena.WinRate(g, policy, random)
		fmt.Printf("| %s | %.7f | %.2f%% | %.2f%% |\n", name, g.Exploitability(policy), againstCounter, againstRandom)
	}

	fmt.Println("| Five cards each, exact | Exploitability | Wins against counter | Wins against random |")
	fmt.Println("|---|---|---|---|")
	printRow("random", random)
	printRow("counter", counter)
	printRow("hard", arena.Policy(g, play.Solved))
}

func printWorstExploitability() {
	worst := 0.0
	for opener := 1; opener <= duel.MaxHand; opener++ {
		for second := 1; second <= duel.MaxHand; second++ {
			g := duel.New(opener, second)
			worst = max(worst, g.Exploitability(arena.Policy(g, play.Solved)))
		}
	}
	fmt.Printf("\nWorst exploitability over the 25 pairs of hand sizes: %.7f\n", worst)
}

func (t sampledTable) print() error {
	fmt.Printf("\n| %s | Counters | Normal | Easy | Jumpers | Bluffers |\n", t.title)
	fmt.Println("|---|---|---|---|---|---|")

	for _, seats := range t.seats {
		fmt.Printf("| %d seats |", seats)
		for _, others := range []play.Player{play.Counter, play.Normal, play.Easy, play.Jumper, play.Bluffer} {
			table := arena.Table{Variant: t.variant, Seats: seats, Hero: t.hero, Others: others}
			score, err := table.Net(t.games, *seed)
			if err != nil {
				return err
			}
			fmt.Printf(" %s |", t.format(score))
		}
		fmt.Println()
	}
	return nil
}

// format writes a score as net wins a round. The hero wins or loses every match,
// so a score for matches is written as the percentage of matches won.
func (t sampledTable) format(score arena.Score) string {
	if t.variant.Match {
		return fmt.Sprintf("%.0f%% ± %.0f", 50+50*score.Mean, 50*score.Error)
	}
	return score.String()
}
