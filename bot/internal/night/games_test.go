package night_test

import (
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/table"
)

// nextRound plays on until a night of one table has been dealt a later game, and returns that game.
func (p *party) nextRound(earlier *table.Table) *table.Table {
	p.T.Helper()
	for range 200 {
		if games := p.games(); len(games) == 1 && games[0].ID != earlier.ID {
			return games[0]
		}
		p.step()
	}
	p.T.Fatal("no later game was dealt")
	return nil
}

// runAt has the player in a seat type a command in their game's thread.
func (p *party) runAt(t *table.Table, seat int, command string) {
	p.in(p.channelOf(t), func() string { return p.Run(p.at(t, seat), command) })
}

func TestClosedDMsAreNotTriedAgainInLaterRounds(t *testing.T) {
	t.Parallel()
	p := newParty(t, 4, "")
	p.isHasty = true
	p.ExpectedRefusals = []int{bottest.DMsClosed}
	p.Discord.Edit(func() { p.people[0].ClosedDMs = true })
	p.start()

	second := p.nextRound(p.games()[0])
	if !second.HasClosedDMs(second.SeatOf(bottest.ID(p.people[0].ID))) {
		t.Error("the second round does not know of the closed DMs")
	}
	if refusals := p.Discord.Refusals(); len(refusals) != 1 {
		t.Errorf("Discord refused %v, want one DM", refusals)
	}
}

func TestADepartureIsHeardAfterAnotherInTheRoundBefore(t *testing.T) {
	t.Parallel()
	p := newParty(t, 5, "")
	p.isHasty = true
	p.start()
	first := p.games()[0]
	p.runAt(first, 0, "/liarscard leave")

	// This player leaves before the night has looked at the new round.
	second := p.nextRound(first)
	p.runAt(second, 0, "/liarscard leave")

	if third := p.nextRound(second); len(third.Players) != 3 {
		t.Errorf("the third round is dealt to %v", third.Players)
	}
}

func TestEqualScoresAreRankedByRoundsWon(t *testing.T) {
	t.Parallel()
	p := newParty(t, 4, "")
	p.start()
	first := p.games()[0]
	// The lot puts the first dealer ahead of everyone, and that player neither wins nor loses here.
	bystander, winner := p.at(first, 0), p.at(first, 2)

	// The winner of the first round opens the second, and loses it.
	p.runAt(first, 1, "/liarscard bid 19 low")
	p.runAt(first, 2, "/liarscard call")
	second := p.nextRound(first)
	p.runAt(second, 1, "/liarscard bid 19 low")
	p.runAt(second, 2, "/liarscard call")

	p.playFor(15 * time.Second)
	p.Want(p.Live().Content, winner.Name+" 0 · "+bystander.Name+" 0")
}
