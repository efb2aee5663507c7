package shuffle_test

import (
	"testing"

	"liarsbot/bot/internal/bottest"
)

func TestABystanderCannotUseUpTheDecidersRequest(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana, ben, cleo := h.User("Ana"), h.User("Ben"), h.User("Cleo")
	h.Run(ana, "/shuffle draw")
	h.Want(h.Press(cleo, "Convince me"), "wants convincing")
	h.Want(h.Press(cleo, "Convince me"), "asked about this card already")
	h.Want(h.Press(ben, "Convince me"), "wants convincing")

	h.Press(ben, "Red")
	h.Press(ana, "Draw")
	h.Want(h.Press(ben, "Convince me"), "Ben wants convincing")
	h.Want(h.Press(ben, "Convince me"), "asked about this card already")
}
