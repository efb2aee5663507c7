package liarscard

import (
	"slices"
	"strings"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/table"
	"liarsbot/bot/internal/text"
)

// A format is one choice of a lobby's Format menu. It stands for the options that set the length of a game.
type format struct {
	// name is the choice's value in posted menus, so it never changes.
	name    string
	rounds  int
	isMatch bool
	lives   int
}

const (
	seriesFormatRounds = 5
	shortMatchLives    = 2
	// seatsForSeries is the smallest table for which a series is recommended. A single
	// round is decided between two players, and a match leaves those who are out to watch.
	seatsForSeries = 4
)

var formats = []format{
	{name: "round"},
	{name: "series", rounds: seriesFormatRounds},
	{name: "short_match", isMatch: true, lives: shortMatchLives},
	{name: "match", isMatch: true},
}

// ShowLobby implements game.LobbyView.
func (v view) ShowLobby(p *game.Page) {
	menu := &chat.Menu{ID: p.Control(actionFormat, ""), Placeholder: p.Say("liarscard.button.format"), Picks: 1}
	for _, f := range formats {
		label := p.Say("liarscard.format."+text.Key(f.name), text.Fields{"Rounds": f.rounds, "Lives": f.lives})
		menu.Choices = append(menu.Choices, chat.Choice{Label: label, Value: f.name})
	}
	p.Message.Rows = append(p.Message.Rows, chat.Row{Menu: menu})

	if len(p.Players) >= seatsForSeries && p.Terms.Rounds == 0 && !v.Variant.Match {
		p.Line("liarscard.format.recommended")
	}
}

// handleFormat gives a lobby the format that its host has chosen.
func handleFormat(r *command.Request) error {
	name := strings.Join(r.In.Values, "")
	i := slices.IndexFunc(formats, func(f format) bool { return f.name == name })
	if i < 0 {
		return command.ErrUnknown
	}
	return r.Act(func(tx *table.Tx) error {
		return tx.ChangeTerms(func() bool { return formats[i].applyTo(&tx.Terms, &tx.State.(*state).options) })
	})
}

// applyTo sets a game's length, and reports whether that has changed it.
func (f format) applyTo(terms *game.Terms, chosen *options) bool {
	variant := &chosen.Variant
	before := format{name: f.name, rounds: terms.Rounds, isMatch: variant.Match, lives: variant.Lives}

	terms.Rounds = f.rounds
	variant.Match = f.isMatch
	variant.Lives = f.lives
	return before != f
}
