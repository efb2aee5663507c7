package table

import (
	"errors"

	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/text"
)

const (
	maxGamesPerPlayer = 25 // in one scope
	maxGamesPerScope  = 1000
)

// The refusals that any game can meet.
var (
	ErrNoGame = game.RefuseWith(func(p *game.Page) string { return p.SayForGame("refusal.no_game") })
	ErrBusy   = game.RefuseWith(func(p *game.Page) string { return p.SayForGame("refusal.busy") })
	ErrOver   = game.RefuseWith(func(p *game.Page) string {
		return p.Say("table.refusal.over", text.Fields{"Start": p.SayForGame("start")})
	})
	ErrNotInvited = game.RefuseWith(func(p *game.Page) string {
		return p.Say("table.refusal.not_invited", text.Fields{"Start": p.SayForGame("start")})
	})
	ErrNotHost    = game.RefuseWith(func(p *game.Page) string { return p.Say("table.refusal.not_host", text.Fields{"Host": p.HostName()}) })
	ErrNotKept    = game.RefuseWith(func(p *game.Page) string { return p.Say("table.refusal.not_kept", text.Fields{"Time": p.Span(keep)}) })
	ErrMayNotStop = game.RefuseWith(func(p *game.Page) string { return p.Say("table.refusal.may_not_stop", text.Fields{"Command": p.Kind}) })

	ErrBanned         = game.Refuse("table.refusal.banned")
	ErrBetweenRounds  = game.Refuse("table.refusal.between_rounds")
	ErrInvited        = game.RefuseWithProgress("table.refusal.invited")
	ErrKicked         = game.Refuse("table.refusal.kicked")
	ErrOut            = game.Refuse("table.refusal.out")
	ErrNotShown       = game.Refuse("table.refusal.not_shown")
	ErrNotLatest      = game.Refuse("table.refusal.not_latest")
	ErrOwnGame        = game.Refuse("table.refusal.own_game")
	ErrTooManyGames   = game.Refuse("table.refusal.too_many_games", text.Fields{"Most": maxGamesPerPlayer})
	ErrScopeFull      = game.Refuse("table.refusal.server_full", text.Fields{"Most": maxGamesPerScope})
	ErrTheyAreNotHere = game.Refuse("table.refusal.not_here")
	ErrMayNotKick     = game.Refuse("table.refusal.may_not_kick")
	ErrNoComputer     = game.Refuse("table.refusal.no_computer")
	ErrNotAPlayer     = game.Refuse("table.refusal.not_a_player")
	ErrNoRematch      = game.Refuse("table.refusal.no_rematch")

	ErrJustShown = game.RefuseWithProgress("table.refusal.just_shown")
	ErrStale     = game.RefuseWithProgress("table.refusal.stale")
	ErrNotDealt  = game.RefuseWithProgress("table.refusal.not_dealt")
	ErrDealt     = game.RefuseWithProgress("table.refusal.dealt")
	ErrSeated    = game.RefuseWithProgress("table.refusal.seated")
	ErrNotSeated = game.RefuseWithProgress("table.refusal.not_seated")
	ErrNoCard    = game.RefuseWithProgress("table.refusal.no_card")
)

// ErrCannotPost is for the caller to explain, since it knows what the bot lacks.
var ErrCannotPost = errors.New("the bot cannot post in the channel")

// TableError is an error, and the game as it stands after it.
type TableError struct {
	error
	Table game.Public
}

func (e *TableError) Unwrap() error { return e.error }

// WithTable returns an error with the game as it stands.
func WithTable(err error, t game.Public) error { return &TableError{err, t} }
