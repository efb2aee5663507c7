package community_test

import (
	"fmt"
	"testing"

	"liarsbot/bot/internal/bottest"
)

// savedData returns the names and contents of all the files that the bot keeps for servers.
func savedData(h *bottest.Harness) string {
	return fmt.Sprint(h.Files("guilds"))
}

func TestErasingSomeoneWhoHasLeft(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	owner, ana, gone := h.Manager(), h.User("Ana"), h.User("Gabriel")
	h.Table("stake:3", gone, ana)
	h.Run(ana, "/liarscard leave")
	h.Table("", gone, ana)
	h.Discord.Edit(func() { gone.Left = true })

	h.Want(h.Run(owner, "/liarsadmin erase "+gone.ID), "only Owner", "@Gabriel ("+gone.Handle+")", "can't be undone")
	h.Want(h.Press(owner, "Cancel"), "Nothing was changed")

	// The permission is checked again when the button is pressed.
	h.Run(owner, "/liarsadmin erase "+gone.ID)
	h.Discord.Edit(func() { owner.Manager = false })
	h.Want(h.Press(owner, "Erase them"), "takes **Manage Server**")
	h.Want(savedData(h), gone.ID)

	h.Discord.Edit(func() { owner.Manager = true })
	h.Want(h.Press(owner, "Erase them"), "are erased", "removed A ghost", "Ana wins")
	h.Want(savedData(h), "!"+gone.ID, "!Gabriel", "!"+gone.Handle, ana.ID)
	h.Want(h.Log.String(), logEntry(h, "player erased", owner)+" player="+gone.ID, "!Gabriel")
	h.WantRecords("Ana 2/1/1/0")
}

func TestErasingAnOpponentWinsNothingAndErasingOneselfStillLoses(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	owner, ana, ben := h.Manager(), h.User("Ana"), h.User("Ben")
	h.Table("", owner, ana)
	h.Run(owner, "/liarsadmin erase Ana")
	h.Want(h.Press(owner, "Erase them"), "counts for nothing")

	h.Table("", owner, ben)
	h.Run(owner, "/liarsadmin erase Owner")
	h.Press(owner, "Erase them")
	h.WantRecords("Ben 1/1/0/0")
}

func TestForgetSaysWhatItCouldNotErase(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Table("", ana, ben)
	h.Put("guilds/"+h.Guild+"/preferences.json", `{"format": 1, "data": {"no_dms": ["`+ana.ID+`"`)

	h.Run(ana, "/liarsbot forget")
	h.Want(h.Press(ana, "Erase my records"),
		"I did what I could", "preferences.json", "Ben wins", "!nothing was changed")
}

func TestForgetLeavesNoTrace(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	bob, gabriel, alice := h.Trio()
	h.Table("stake:3", gabriel, bob)
	h.PlayOut("2", gabriel, bob)
	h.Table("stake:2", gabriel, bob, alice)
	h.Run(bob, "/shuffle draw")
	h.Press(gabriel, "Red")
	h.Run(alice, "/shuffle draw decider:Gabriel")
	h.Run(gabriel, "/liarsbot dms false")

	h.Run(gabriel, "/liarsbot forget")
	h.Want(h.Press(gabriel, "Keep them"), "Nothing was erased")
	h.Want(savedData(h), gabriel.ID)

	h.Run(gabriel, "/liarsbot forget")
	h.Want(h.Press(gabriel, "Erase my records"), "are erased", "A ghost leaves", "Bob wins")
	h.Want(savedData(h), "!"+gabriel.ID, "!Gabriel", "!"+gabriel.Handle, bob.ID)

	// Finishing a game that Gabriel was in does not bring his id back.
	h.Run(bob, "/liarscard bid 15 low")
	h.Want(h.Run(alice, "/liarscard call"), "A ghost:", "Bob owes Alice")
	h.Want(savedData(h), "!"+gabriel.ID)
}
