package table_test

import (
	"fmt"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
)

func TestForgetReadsNoOtherPlayersGames(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	for range 30 {
		h.Run(ben, "/shuffle draw")
		h.Run(ben, "/shuffle stop")
	}
	h.Run(ana, "/shuffle draw")
	h.Run(ana, "/shuffle stop")
	h.Run(ana, "/liarsbot forget")
	before, _ := h.Disk.Traffic()
	h.Want(h.Press(ana, "Erase my records"), "are erased")
	if after, _ := h.Disk.Traffic(); after-before > 3 {
		t.Errorf("%d files were read", after-before)
	}
	h.Want(fmt.Sprint(h.Files("guilds")), "!"+ana.ID, ben.ID)
}

func TestForgetMidGameLeavesNothingAndTheWinCountsInFull(t *testing.T) {
	t.Parallel()
	h := bottest.New(t, bottest.Stacked("7♦ 8♦"))
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Run(ana, "/shuffle draw")
	h.Press(ben, "Red")
	h.Run(ana, "/shuffle ritual 9 zone:Madrid")
	h.Run(ana, "/liarsbot forget")
	h.Press(ana, "Erase my records")
	h.Want(fmt.Sprint(h.Files("guilds")), "!Madrid", "!8♦", "!guessed", "!"+ana.ID, "!Ana")
	h.Want(h.Run(ben, "/shuffle stats"), "Rating 1016", "!Against")
}

func TestAWinOverSomeoneErasedEarlierIsRated(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	bob, gabriel, alice := h.Trio()
	h.Table("", bob, gabriel, alice)
	h.Run(gabriel, "/liarsbot forget")
	h.Press(gabriel, "Erase my records")
	h.Run(alice, "/liarscard leave")
	h.WantRecords("Alice 1/0/1/0, Bob 1/1/0/0")
	h.Want(h.Run(alice, "/liarscard stats"), "Rating 992")
}

func TestARematchNeverBringsBackAnErasedPlayer(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ben := h.User("Ben")
	for i := range 30 {
		ana := h.User("Ana")
		h.Channel = h.AddChannel("games")
		h.Run(ana, "/shuffle draw cards:1")
		h.Press(ben, "Red")
		ending := h.Live()
		h.Run(ana, "/liarsbot forget")
		confirm := h.Showing(ana, "Erase my records")
		in, err := h.Discord.Click(ana, confirm, confirm.Controls()[0].ID)
		// The erasure gets a longer head start each time, so that the two requests meet in different orders.
		time.Sleep(time.Duration(i) * 10 * time.Microsecond)
		h.PressOn(ben, ending, "Rematch")
		h.Settle(in, err)
		h.Want(fmt.Sprint(h.Files("guilds")), "!"+ana.ID)
	}
}
