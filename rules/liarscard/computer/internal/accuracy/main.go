// Accuracy compares the chances that the coach gives with what then happens, and prints the tables of docs/computer.md.
package main

import (
	"flag"
	"fmt"
	"log"
	"runtime"
	"strings"

	"golang.org/x/sync/errgroup"

	"liarsbot/rules/cards"
	"liarsbot/rules/liarscard"
	"liarsbot/rules/liarscard/computer"
	"liarsbot/rules/liarscard/computer/internal/arena"
	"liarsbot/rules/liarscard/computer/internal/forecast"
	"liarsbot/rules/liarscard/computer/internal/play"
)

var (
	calls  = flag.Int("calls", 10000, "calls for each figure; hard's searches at larger tables get a fifth as many")
	bids   = flag.Int("bids", 2000, "bids for each figure")
	rounds = flag.Int("rounds", 10000, "rounds for each player who follows hints")
	seats  = flag.Int("seats", 0, "the one size of table to measure, instead of 2, 3 and 5")
	seed   = flag.Uint64("seed", 2026, "seed of the deals and the players' choices")
)

var singleRound = liarscard.Variant{Deck: cards.Standard}

// An opponent is who sits in every other seat, and what the coach is told about them.
type opponent struct {
	name   string
	player play.Player
	// level is empty if the coach takes the opponent for a person.
	level computer.Level
	mix   *forecast.Mix
}

var (
	easy   = opponent{name: "easy", player: play.Easy, level: computer.Easy, mix: forecast.Easy}
	normal = opponent{name: "normal", player: play.Normal, level: computer.Normal, mix: forecast.Normal}
	hard   = opponent{name: "hard", player: play.Hard, level: computer.Hard, mix: forecast.Anyone}
)

func asPerson(name string, player play.Player) opponent {
	return opponent{name: name + ", as a person", player: player, mix: forecast.Anyone}
}

var opponents = []opponent{
	easy,
	normal,
	hard,
	asPerson("easy", play.Easy),
	asPerson("normal", play.Normal),
	asPerson("hard", play.Hard),
	asPerson("counter", play.Counter),
	asPerson("jumper", play.Jumper),
	asPerson("bluffer", play.Bluffer),
}

func main() {
	flag.Parse()
	sizes := []int{2, 3, 5}
	if *seats > 0 {
		sizes = []int{*seats}
	}

	for _, size := range sizes {
		if err := printTable(size); err != nil {
			log.Fatal(err)
		}
	}
	if err := printHintFollowers(); err != nil {
		log.Fatal(err)
	}
}

// printTable prints a row for each opponent at one size of table.
func printTable(size int) error {
	rows := make([]string, len(opponents))
	var measuring errgroup.Group
	measuring.SetLimit(runtime.GOMAXPROCS(0))
	for i, o := range opponents {
		measuring.Go(func() (err error) {
			rows[i], err = measureRow(size, o)
			return err
		})
	}
	if err := measuring.Wait(); err != nil {
		return err
	}

	fmt.Printf("| %d seats | Calls, normal | Calls, beginner | Bids, normal | Bids, beginner |\n", size)
	fmt.Println("|---|---|---|---|---|")
	fmt.Printf("%s\n\n", strings.Join(rows, "\n"))
	return nil
}

func measureRow(size int, o opponent) (string, error) {
	callCount := *calls
	if size > 2 && strings.HasPrefix(o.name, hard.name) {
		callCount /= 5
	}

	var callCells, bidCells []string
	for _, graded := range []play.Player{play.Normal, beginner} {
		t := trial{seats: size, opponent: o, graded: graded}
		ofCalls, ofBids, err := t.run(callCount, *bids, *seed)
		if err != nil {
			return "", err
		}
		callCells = append(callCells, ofCalls.String())
		bidCells = append(bidCells, ofBids.String())
	}
	return fmt.Sprintf("| %s | %s | %s |", o.name, strings.Join(callCells, " | "), strings.Join(bidCells, " | ")), nil
}

// printHintFollowers prints how often two players beat normal: one who follows the
// hints that are meant for normal, and one who follows those that are meant for hard.
func printHintFollowers() error {
	if *rounds == 0 {
		return nil
	}
	for _, meantFor := range []opponent{normal, hard} {
		table := arena.Table{Variant: singleRound, Seats: 2, Hero: meantFor.followHints, Others: play.Normal}
		score, err := table.Net(*rounds, *seed)
		if err != nil {
			return err
		}
		fmt.Printf("Hints meant for %s beat normal %.1f%% ± %.1f\n", meantFor.name, 50+50*score.Mean, 50*score.Error)
	}
	return nil
}
