package series_test

import (
	"fmt"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
)

func TestErasureReachesSomeoneWhoOnlyDoubtedInAnEarlierRound(t *testing.T) {
	t.Parallel()
	h := bottest.New(t, bottest.Stacked(bottest.ExampleDeck))
	ana, ben, cleo := h.User("Ana"), h.User("Ben"), h.User("Cleo")
	h.Table("rounds:2", ana, ben)
	h.Bid(ben, "10 Low")
	h.Press(cleo, "Liar!")
	h.Want(h.Press(ana, "Liar!"), "Doubted rightly: Cleo")
	h.Pass(8 * time.Second)

	h.Run(cleo, "/liarsbot forget")
	h.Want(h.Press(cleo, "Erase my records"), "are erased")
	h.Bid(ana, "10 Low")
	h.Want(h.Press(ben, "Liar!"), "[Rematch]", "!Sharpest")
	h.Want(fmt.Sprint(h.Files("guilds")), "!"+cleo.ID, "!Cleo")
}
