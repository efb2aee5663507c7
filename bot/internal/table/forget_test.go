package table_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
)

const erased, notFinished = "are erased", "would not let me finish"

func forget(h *bottest.Harness, u bottest.User) string {
	h.T.Helper()
	h.Run(u, "/liarsbot forget")
	return h.Press(u, "Erase my records")
}

// wantErased has a user erase their records, and checks that no file names them, even after a power cut.
func wantErased(h *bottest.Harness, u bottest.User) {
	h.T.Helper()
	h.Want(forget(h, u), erased)
	h.Want(fmt.Sprint(h.Files("guilds")), "!"+u.ID, "!"+u.Name)
	h.Crash()
	h.Want(fmt.Sprint(h.Files("guilds")), "!"+u.ID, "!"+u.Name)
}

func TestForgetDeletesOnlyTheGamesThatNobodyElsePlayed(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	for _, u := range []bottest.User{ana, ben} {
		h.Run(u, "/shuffle draw")
		h.Run(u, "/shuffle stop")
	}
	wantErased(h, ana)
	if games := strings.Count(fmt.Sprint(h.Files("guilds")), `"secret"`); games != 1 {
		t.Errorf("%d games are kept", games)
	}
}

func TestForgetFindsAModeratorWhoOnlyStoppedAGame(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	mod := h.Moderator()
	h.Table("", h.User("Ana"), h.User("Ben"))
	h.Run(mod, "/liarscard stop")
	wantErased(h, mod)
}

func TestForgetFindsSomeoneWhoLeftALobby(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana, ben, cleo := h.User("Ana"), h.User("Ben"), h.User("Cleo")
	h.Run(ana, "/liarscard start")
	h.Press(cleo, "Join")
	h.Press(ben, "Join")
	h.Press(ben, "Leave")
	wantErased(h, ben)
}

func TestForgetSaysWhichFileItCouldNotErase(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana, ben, cleo := h.User("Ana"), h.User("Ben"), h.User("Cleo")
	h.Table("", ana, ben)
	h.Stop()
	var name, whole string
	for name, whole = range h.Files("guilds/" + h.Guild + "/games") {
		h.Put(name, whole[:len(whole)/2])
	}
	h.Start()

	h.Want(forget(h, ana), notFinished, name, "!"+erased)
	h.Want(forget(h, cleo), erased)

	h.Put(name, whole)
	h.Restart(0)
	wantErased(h, ana)
	h.WantRecords("Ben 1/1/0/0")
}

func TestForgetNoticesAFileThatNoCodeErases(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana := h.User("Ana")
	record := fmt.Sprintf(`{"user": %q}`, ana.ID)
	h.Put("guilds/"+h.Guild+"/prizes/1.json.tmp", record)
	h.Want(forget(h, ana), erased)
	if _, err := h.Disk.Stat("guilds/" + h.Guild + "/prizes/1.json.tmp"); err == nil {
		t.Error("an unfinished write was left")
	}

	h.Put("guilds/"+h.Guild+"/prizes/1.json", record)
	h.Want(forget(h, ana), notFinished, "prizes/1.json")
}

func TestTheOthersKeepTheirReviewWithoutTheErasedName(t *testing.T) {
	t.Parallel()
	for _, when := range []string{"during the game", "after the game"} {
		t.Run(when, func(t *testing.T) {
			t.Parallel()
			h := bottest.New(t)
			bob, gabriel, alice := h.Trio()
			h.Table("", bob, gabriel, alice)
			if when == "during the game" {
				forget(h, bob)
			}
			h.PlayRound(gabriel, alice)
			wantErased(h, bob)

			h.Want(h.Press(alice, "Review"), "Your", "You called", "!Bob", "!no longer kept")
			h.Want(h.Press(alice, "Rematch"), "@Gabriel", "!Bob", "!ghost")
		})
	}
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
	h.Want(fmt.Sprint(h.Files("guilds")), "!Madrid", `!"guessed":`, "!"+ana.ID, "!Ana")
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
