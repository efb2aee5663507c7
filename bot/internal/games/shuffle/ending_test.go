package shuffle_test

import (
	"testing"

	"liarsbot/bot/internal/bottest"
)

func TestAShuffleSaysWhoRemovedItsPlayer(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	owner, ana, ben, cleo := h.Manager(), h.User("Ana"), h.User("Ben"), h.User("Cleo")
	h.Run(ana, "/shuffle draw decider:Owner")
	h.Want(h.Run(owner, "/liarsadmin ban Ana"), "Owner removed Ana", "no result", "!declines")

	h.Run(ben, "/shuffle draw")
	h.Press(cleo, "Red")
	h.Run(owner, "/liarsadmin erase Ben")
	h.Want(h.Press(owner, "Erase them"), "removed A ghost", "Cleo wins")
}
