package table

import (
	"errors"

	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/text"
	"liarsbot/storage"
)

// These refusals are one fixed message each.
var (
	ErrBanned         = game.Refuse("table.refusal.banned")
	ErrBetweenRounds  = game.Refuse("table.refusal.between_rounds")
	ErrKicked         = game.Refuse("table.refusal.kicked")
	ErrOut            = game.Refuse("table.refusal.out")
	ErrNotShown       = game.Refuse("table.refusal.not_shown")
	ErrNotLatest      = game.Refuse("table.refusal.not_latest")
	ErrOwnGame        = game.Refuse("table.refusal.own_game")
	ErrTooManyGames   = game.Refuse("table.refusal.too_many_games", text.Fields{"Most": maxGamesPerPlayer})
	ErrScopeFull      = game.Refuse("table.refusal.server_full", text.Fields{"Most": maxGamesPerScope})
	ErrAudienceFull   = game.Refuse("table.refusal.audience_full", text.Fields{"Most": game.MaxAudience})
	ErrTheyAreNotHere = game.Refuse("table.refusal.not_here")
	ErrMayNotKick     = game.Refuse("table.refusal.may_not_kick")
	ErrHasCrowd       = game.Refuse("table.refusal.has_crowd")
	ErrNotCrowdsHost  = game.Refuse("table.refusal.not_crowds_host")
	ErrNoComputer     = game.Refuse("table.refusal.no_computer")
	ErrNotAPlayer     = game.Refuse("table.refusal.not_a_player")
	ErrNoRematch      = game.Refuse("table.refusal.no_rematch")
	ErrAnswersHidden  = game.Refuse("table.refusal.hidden")
)

// These refusals go on to say how far the game has got.
var (
	ErrInvited   = game.RefuseWithProgress("table.refusal.invited")
	ErrJustShown = game.RefuseWithProgress("table.refusal.just_shown")
	ErrStale     = game.RefuseWithProgress("table.refusal.stale")
	ErrNotDealt  = game.RefuseWithProgress("table.refusal.not_dealt")
	ErrDealt     = game.RefuseWithProgress("table.refusal.dealt")
	ErrSeated    = game.RefuseWithProgress("table.refusal.seated")
	ErrNotSeated = game.RefuseWithProgress("table.refusal.not_seated")
	ErrNoCard    = game.RefuseWithProgress("table.refusal.no_card")
)

// The words of these refusals depend on the game.
var (
	ErrNoGame = game.RefuseWith(func(p *game.Page) string { return p.SayForGame("refusal.no_game") })
	ErrBusy   = game.RefuseWith(func(p *game.Page) string { return p.SayForGame("refusal.busy") })
	ErrOver   = game.RefuseWith(func(p *game.Page) string {
		return p.Say("table.refusal.over", text.Fields{"Start": p.SayForGame("start")})
	})
	ErrNotInvited = game.RefuseWith(func(p *game.Page) string {
		return p.Say("table.refusal.not_invited", text.Fields{"Start": p.SayForGame("start")})
	})
	ErrNotHost = game.RefuseWith(func(p *game.Page) string {
		return p.Say("table.refusal.not_host", text.Fields{"Host": p.HostName()})
	})
	ErrMayNotDeal = game.RefuseWith(func(p *game.Page) string {
		return p.Say("table.refusal.may_not_deal", text.Fields{"Host": p.HostName(), "Time": p.Span(waitForHost)})
	})
	ErrNotKept = game.RefuseWith(func(p *game.Page) string {
		return p.Say("table.refusal.not_kept", text.Fields{"Time": p.Span(KeptAfterEnding)})
	})
	ErrLastRound = game.RefuseWith(func(p *game.Page) string {
		return p.Say("table.refusal.last_round", text.Fields{"Command": p.Kind})
	})
	ErrReserved = game.RefuseWith(func(p *game.Page) string {
		return p.Say("table.refusal.reserved", text.Fields{"Command": p.Kind})
	})
	ErrMayNotStop = game.RefuseWith(func(p *game.Page) string {
		return p.Say("table.refusal.may_not_stop", text.Fields{"Command": p.Kind})
	})
)

// ErrCannotPost means that no game can open because the bot may not post in the
// channel. The caller words the refusal, since only it knows which permissions are missing.
var ErrCannotPost = errors.New("the bot cannot post in the channel")

// ErrPartlyDone is joined to an error that may have come after some of the work was done.
// The player is told that asking again will finish the work.
var ErrPartlyDone = errors.New("it is partly done")

// markFailedWrite joins ErrPartlyDone to the error of a write, since a
// write that fails may still have reached the disk.
func markFailedWrite(err error) error {
	if file, ok := errors.AsType[*storage.FileError](err); ok && file.Writing {
		return errors.Join(ErrPartlyDone, err)
	}
	return err
}

// An undoneError is the failure of a change to a game, after which the game is put back as it was.
type undoneError struct{ error }

func (e undoneError) Unwrap() error { return e.error }

// WasUndone reports whether the change that failed with err is known to have had no effect.
func WasUndone(err error) bool {
	_, ok := errors.AsType[undoneError](err)
	return ok
}

// GameError is an error together with the game that it is about, so that a refusal can describe that game.
type GameError struct {
	error
	Table game.Public
}

func (e *GameError) Unwrap() error { return e.error }

// WithTable returns err as a GameError about that game.
func WithTable(err error, t game.Public) error { return &GameError{err, t} }
