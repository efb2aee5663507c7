// Strength prints the tables of docs/computer.md.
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

func main() {
	flag.Parse()
	exact()
	round := liarscard.Variant{Deck: cards.Standard}
	net := func(s arena.Score) string { return s.String() }
	sampled("Hard, a round", round, play.Hard, []int{2, 3, 4, 5, 6, 7, 8}, *games, net)
	sampled("Normal, a round", round, play.Normal, []int{2, 4}, *games, net)
	sampled("Easy, a round", round, play.Easy, []int{2, 4}, *games, net)
	sampled("Hard, Spanish with pick", liarscard.Variant{Deck: cards.Spanish, Pick: true}, play.Hard, []int{2, 4}, *games/4, net)
	sampled("Hard, matches won", liarscard.Variant{Deck: cards.Standard, Match: true}, play.Hard, []int{2, 4}, *games/20,
		func(s arena.Score) string { return fmt.Sprintf("%.0f%% ± %.0f", 50+50*s.Mean, 50*s.Error) })
}

func exact() {
	g := duel.New(duel.MaxHand, duel.MaxHand)
	counter, random := arena.Policy(g, arena.Counter), arena.Random(g)
	fmt.Println("| Five cards each, exact | Exploitability | Wins against counter | Wins against random |\n|---|---|---|---|")
	for _, row := range []struct {
		name   string
		policy duel.Policy
	}{{"random", random}, {"counter", counter}, {"hard", arena.Policy(g, play.Solved)}} {
		fmt.Printf("| %s | %.7f | %.2f%% | %.2f%% |\n", row.name, g.Exploitability(row.policy),
			100*arena.WinRate(g, row.policy, counter), 100*arena.WinRate(g, row.policy, random))
	}
	worst := 0.0
	for opener := 1; opener <= duel.MaxHand; opener++ {
		for second := 1; second <= duel.MaxHand; second++ {
			g := duel.New(opener, second)
			worst = max(worst, g.Exploitability(arena.Policy(g, play.Solved)))
		}
	}
	fmt.Printf("\nWorst exploitability over the 25 pairs of hand sizes: %.7f\n", worst)
}

func sampled(title string, v liarscard.Variant, hero play.Player, seats []int, games int, show func(arena.Score) string) {
	fmt.Printf("\n| %s | Counters | Normal | Easy | Jumpers | Bluffers |\n|---|---|---|---|---|---|\n", title)
	for _, n := range seats {
		fmt.Printf("| %d seats |", n)
		for _, others := range []play.Player{play.Counter, play.Normal, play.Easy, play.Jumper, play.Bluffer} {
			score, err := arena.Table{Variant: v, Seats: n, Hero: hero, Others: others}.Net(games, *seed)
			if err != nil {
				log.Fatal(err)
			}
			fmt.Printf(" %s |", show(score))
		}
		fmt.Println()
	}
}
