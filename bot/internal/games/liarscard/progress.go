package liarscard

import (
	"math"
	"strconv"
	"strings"
	"time"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/picture"
	"liarsbot/bot/internal/table"
	"liarsbot/bot/internal/text"
)

const (
	oneWeek = 7 * oneDay
	// movesPerFigure is how many moves a mean cost is shown for, so that the figure needs no decimals.
	movesPerFigure = 10
)

func progressButton(p *game.Page) chat.Button {
	return p.Button("liarscard.button.progress", chat.Secondary, actionProgress, "")
}

// handleProgress privately shows what the asker's latest dailies say about their play.
func handleProgress(r *command.Request) error {
	record, err := table.ReadPlayerData[playerRecord](r.Tables, r.Request)
	if err != nil {
		return err
	}
	if len(record.Dailies) == 0 {
		return errDailyGone
	}

	p := r.Page
	today := dailyDate(r)
	all := playBetween(record.Dailies, time.Time{}, today)
	p.Line("liarscard.progress.title", text.Fields{"Count": len(record.Dailies)})
	showLevel(p, all)
	showTrend(p, record.Dailies, today)
	showWeakness(p, all)
	showCosts(p, record.Dailies)

	if len(record.CostlyMoves) > 0 {
		p.Line("liarscard.progress.drill", text.Fields{"Count": len(record.CostlyMoves)})
		p.Row(p.Button("liarscard.button.drill", chat.Primary, actionDrill, ""))
	}
	return nil
}

// shownCost returns what movesPerFigure moves cost, at a given mean cost.
func shownCost(meanCost float64) int { return int(math.Round(meanCost * movesPerFigure)) }

func (s playSummary) shownCost() int {
	mean, _ := s.meanCost()
	return shownCost(mean)
}

func showLevel(p *game.Page, all playSummary) {
	level, isClear := all.level()
	if !isClear {
		p.Line("liarscard.progress.level.unknown")
		return
	}
	p.Line("liarscard.progress.level." + text.Key(level.name))

	// The levels are far apart, so the figures show where between two of them the player stands.
	p.Line("liarscard.progress.scale", text.Fields{
		"Moves":  movesPerFigure,
		"Own":    all.shownCost(),
		"Random": shownCost(randomSkill.meanCost),
		"Easy":   shownCost(easySkill.meanCost),
		"Normal": shownCost(normalSkill.meanCost),
		"Hard":   shownCost(hardSkill.meanCost),
	})
}

func showTrend(p *game.Page, dailies []dailySummary, today time.Time) {
	weekAgo := today.Add(-oneWeek)
	lastWeek := playBetween(dailies, weekAgo, today)
	weekBefore := playBetween(dailies, weekAgo.Add(-oneWeek), weekAgo)

	change := trendOf(weekBefore, lastWeek)
	key := "liarscard.progress.trend." + text.Key(change)
	if change == tooFewToCompare {
		p.Line(key)
		return
	}
	p.Line(key, text.Fields{"Now": lastWeek.shownCost(), "Before": weekBefore.shownCost(), "Moves": movesPerFigure})
}

func showWeakness(p *game.Page, all playSummary) {
	kind, isClear := all.weakness()
	if !isClear {
		p.Line("liarscard.progress.weakness.unknown")
		return
	}
	share := 100 * all.Losses[kind].Cost / all.totalLoss().Cost
	p.Line("liarscard.progress.weakness."+text.Key(kind), text.Fields{"Percent": share})
}

// showCosts gives the cost of each daily, both as text and as a chart.
func showCosts(p *game.Page, dailies []dailySummary) {
	var bars []picture.Bar
	var costs []string
	for _, daily := range dailies {
		bars = append(bars, picture.Bar{Label: daily.Day.Format(time.DateOnly), Height: daily.Cost})
		costs = append(costs, strconv.Itoa(daily.Cost))
	}

	p.Line("liarscard.progress.costs", text.Fields{"Costs": strings.Join(costs, " ")})
	title := p.Say("liarscard.progress.chart")
	p.Message.Picture = &chat.Picture{
		Name: "progress.png",
		Alt:  title + ": " + strings.Join(costs, ", "),
		Draw: func() []byte { return picture.Chart(title, bars) },
	}
}
