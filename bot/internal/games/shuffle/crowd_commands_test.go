package shuffle_test

import "testing"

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
