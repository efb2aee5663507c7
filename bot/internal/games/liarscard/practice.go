package liarscard

import (
	"cmp"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/table"
	"liarsbot/bot/internal/text"
	engine "liarsbot/rules/liarscard"
	"liarsbot/rules/liarscard/computer"
	"liarsbot/storage"
)

const mostPracticeComputers = 5

var practiceRoute = command.Route{
	Command: "practice",
	Action:  actionOpenPractice,
	Run:     handleStartPractice,
	Options: []chat.Option{
		{Name: "computers", Type: chat.Integer, Min: 1, Max: mostPracticeComputers},
		levelOption,
	},
}

var errPracticeGone = game.Refuse("liarscard.refusal.practice_gone")

// A practice is a private game that has hints, goes on for as many rounds as the player likes, and counts for nothing.
type practice struct {
	privateGame
	Won  int `json:"won"`
	Lost int `json:"lost"`
}

func (pr *practice) next(*playerRecord) error {
	if !pr.isRoundOver() {
		return command.ErrUnknown
	}
	return pr.dealRound(len(pr.Game.Seats))
}

func (pr *practice) move(_ *playerRecord, move engine.Bid) error {
	if err := pr.playMove(move); err != nil {
		return err
	}
	switch showdownOutcome(computer.RoundOf(pr.Game), pr.Seat) {
	case storage.Won:
		pr.Won++
	case storage.Lost:
		pr.Lost++
	}
	return nil
}

// handleStartPractice resumes the player's last practice, since a private message is easily dismissed or lost.
// It starts a new one if there is none, or if the player asks for different options.
func handleStartPractice(r *command.Request) error {
	level, err := requestedLevel(r)
	if err != nil {
		return err
	}
	computers := cmp.Or(r.In.Options["computers"].Integer, 1)
	if computers < 1 || computers > mostPracticeComputers {
		return game.Refuse("liarscard.refusal.practice_computers", text.Fields{"Most": mostPracticeComputers})
	}
	seats := computers + 1

	record, err := editRecord(r, func(record *playerRecord) error {
		if last := record.Practice; last != nil {
			hasSameOptions := last.Level == level && len(last.Game.Seats) == seats
			if hasSameOptions || len(r.In.Options) == 0 {
				return nil
			}
		}
		record.Practice = &practice{privateGame: privateGame{ID: r.ID, Level: level, Secret: r.Tables.NewSecret()}}
		return record.Practice.dealRound(seats)
	})
	if err != nil {
		return err
	}
	record.Practice.show(r.Page, r.Player, withoutHint)
	return nil
}

func handlePractice(r *command.Request) error {
	record, err := editRecord(r, func(record *playerRecord) error {
		if record.Practice == nil {
			return errPracticeGone
		}
		return record.play(r, record.Practice)
	})
	if err != nil {
		return err
	}
	record.Practice.show(r.Page, r.Player, withoutHint)
	return nil
}

// handlePracticeHint shows the practice again with a hint in it, so that the moves stay in view.
func handlePracticeHint(r *command.Request) error {
	record, err := table.ReadPlayerData[playerRecord](r.Tables, r.Request)
	if err != nil {
		return err
	}
	if record.Practice == nil {
		return errPracticeGone
	}

	record.Practice.show(r.Page, r.Player, withHint)
	return nil
}

// practiceHelp says whether a practice's screen has a hint.
type practiceHelp int

const (
	withoutHint practiceHelp = iota
	withHint
)

// show writes the current round: the player's turn, or else the ending of the round.
func (pr *practice) show(p *game.Page, player game.Player, help practiceHelp) {
	pr.attachTo(p, player)
	p.Line("liarscard.practice.title", text.Fields{
		"Level": levelName(p, pr.Level),
		"Won":   pr.Won,
		"Lost":  pr.Lost,
	})
	rules := privateRulesButton(p, actionPractice)

	if pr.isRoundOver() {
		pr.showEnding(p)
		p.Row(p.Button("liarscard.button.next_round", chat.Primary, actionPractice, choiceNext), rules)
		return
	}

	// A hint takes the explanation's place, since a phone's screen has no room for both.
	if pr.Step == 0 && help == withoutHint {
		explainBids(p, privateVariant.Deck)
	}
	pr.showPosition(p)
	if help == withHint {
		showHint(p, pr.coach(), pr.Game.SeatView(pr.Seat))
	}
	pr.promptMove(p, actionPractice)
	p.Row(rules, p.Button("liarscard.button.hint", chat.Secondary, actionPracticeHint, ""))
}
