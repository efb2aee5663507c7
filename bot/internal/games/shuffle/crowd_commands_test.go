package shuffle_test

import (
	"testing"

	"liarsbot/bot/internal/bottest"
)

func TestRepeatingAVoteKeepsItsPlaceInATie(t *testing.T) {
	t.Parallel()
	h, ana, ben, cleo := startCrowd(t)
	h.Press(ben, "Red")
	h.Press(cleo, "Black")
	h.Want(h.Press(ben, "Red"), "You vote **red**")
	h.Want(h.Press(ana, "Reveal"), "The crowd said red, 1 to 1")
}

func TestAButtonOfAnEarlierCardCastsNoVote(t *testing.T) {
	t.Parallel()
	h, ana, ben, cleo := startCrowd(t)
	firstCard := h.Live()
	h.Press(ben, "Red")
	h.Press(ana, "Reveal")
	h.Press(ben, "Draw")

	h.Want(h.PressOn(cleo, firstCard, "Red"), "out of date")
	h.Want(h.Press(ben, "Reveal"), "Nobody has voted")
}

func TestAVoteThatIsDeliveredAgainDoesNotCountOnTheNextCard(t *testing.T) {
	t.Parallel()
	h, ana, ben, cleo := startCrowd(t)
	vote, err := h.Discord.Run(ben, h.Channel, "/shuffle guess red")
	h.Settle(vote, err)
	h.Press(ana, "Reveal")
	h.Press(cleo, "Draw")

	h.Crash()
	h.ExpectedRefusals = []int{bottest.AlreadyAcknowledged}
	h.Discord.Redeliver(vote)
	h.Run(cleo, "/shuffle card")
	h.Want(h.Press(cleo, "Reveal"), "Nobody has voted")
}

func TestALiarWhoIsMutedBeforeTheirRevealIsNotQuoted(t *testing.T) {
	t.Parallel()
	h := bottest.New(t, bottest.Stacked(crowdDeck))
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Run(ana, "/shuffle draw crowd:true cards:1")
	h.Run(ana, "/shuffle say zebra")
	h.Press(ben, "Black")
	h.Discord.Edit(func() { ana.Muted = true })
	h.Want(h.Press(ana, "Reveal"), "Best Liar: Ana", "!zebra")
}

func TestAHostWhoIsTheLiarOnlyGivesUpTheirCard(t *testing.T) {
	t.Parallel()
	h, ana, _, _ := startCrowd(t)
	h.Want(h.Run(ana, "/shuffle stop"), "The Liar has gone", "!stopped")
}
