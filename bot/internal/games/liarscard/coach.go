package liarscard

import (
	"fmt"
	"math"
	"runtime"

	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/text"
	engine "liarsbot/rules/liarscard"
	"liarsbot/rules/liarscard/computer"
	"liarsbot/storage"
)

// coaching holds the coach's searches to half the cores, so that games never wait for them.
var coaching = make(chan struct{}, max(1, runtime.GOMAXPROCS(0)/2))

func takeCore() (release func()) {
	coaching <- struct{}{}
	return func() { <-coaching }
}

func grade(d computer.Decision) computer.Grade {
	defer takeCore()()
	return computer.GradeMove(d.View, d.Move)
}

// costInPoints is a move's cost as the difference of the two percentages that a player
// reads, so that their figures add up. An estimate lost in its noise costs nothing.
func costInPoints(g computer.Grade) int {
	if g.Cost() < 0.005 || !g.Exact && g.Quality == computer.Good {
		return 0
	}
	return int(math.Round(100*g.Best.Chance) - math.Round(100*g.Made.Chance))
}

var marks = map[computer.Quality]string{computer.Good: "🟩", computer.Doubtful: "🟨", computer.Mistake: "🟥"}

func chance(p *game.Page, v computer.Value, exact bool) string {
	percent := fmt.Sprintf("%.0f%%", math.Round(100*v.Chance))
	if exact {
		return percent
	}
	return p.Say("liarscard.coach.about", text.Fields{"Chance": percent})
}

func moveName(p *game.Page, move engine.Bid) string {
	if move.Count == 0 {
		return p.Say("liarscard.coach.calling")
	}
	return "**" + bidName(p, move) + "**"
}

// describeGrade words the grade of a move in a round that has ended.
func describeGrade(p *game.Page, outcome storage.Outcome, d computer.Decision, g computer.Grade) string {
	line := marks[g.Quality] + " "
	if standing := d.View.Auction().Standing; standing.Count > 0 {
		line += p.Say("liarscard.coach.after", text.Fields{"Bid": bidName(p, standing)}) + " "
	}
	f := text.Fields{"Move": moveName(p, g.Made.Move), "Chance": chance(p, g.Made, g.Exact)}
	switch {
	case costInPoints(g) == 0 && g.Exact:
		return line + p.Say("liarscard.coach.best", f)
	case costInPoints(g) == 0:
		return line + p.Say("liarscard.coach.close", f)
	}
	f["Word"], f["Cost"] = p.Say("liarscard.quality."+text.Key(g.Quality)), costInPoints(g)
	key := text.Key("liarscard.coach.worse")
	if g.Quality != computer.Good && outcome == storage.Won {
		key = "liarscard.coach.lucky"
	}
	return line + p.Say("liarscard.coach.better", text.Fields{"Move": moveName(p, g.Best.Move), "Chance": chance(p, g.Best, g.Exact)}) + " " + p.Say(key, f)
}

// showdownOutcome is how a round's call, if it had one, went for a seat.
func showdownOutcome(round computer.Round, seat int) storage.Outcome {
	if show, called := round.Showdown(); called {
		return map[int]storage.Outcome{show.Winner(): storage.Won, show.Loser(): storage.Lost}[seat]
	}
	return storage.Played
}

// hint gives the best few moves, in a practice game only.
func hint(r *command.Request) error {
	const shown = 3
	t, err := r.Tables.Find(r.Request)
	if err != nil {
		return err
	}
	p, g, seat := r.Page, t.State.(*state).Game, t.SeatOf(r.Player.ID)
	switch {
	case !t.Practice():
		return game.Refuse("liarscard.refusal.hint_ranked")
	case g == nil || g.Phase != engine.Bidding || g.Turn != seat:
		return game.Refuse("liarscard.refusal.hint_turn")
	}
	defer takeCore()()
	values, exact := computer.Values(g.SeatView(seat))
	p.Line("liarscard.coach.hint")
	for _, v := range values[:min(shown, len(values))] {
		p.Line("liarscard.coach.choice", text.Fields{"Move": moveName(p, v.Move), "Chance": chance(p, v, exact)})
	}
	explainChances(p, exact)
	return nil
}

func explainChances(p *game.Page, exact bool) {
	if exact {
		p.Line("liarscard.coach.exact")
	} else {
		p.Line("liarscard.coach.estimated")
	}
}
