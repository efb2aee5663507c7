package community_test

import (
	"fmt"
	"testing"

	"liarsbot/bot/internal/bottest"
)

func TestAChangeThatPartlyFailsIsLogged(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	owner, ana, troll := h.Manager(), h.User("Ana"), h.User("Troll")
	h.Table("", ana, troll)

	// The ban takes Troll out of the game, but cannot be saved in the damaged settings.
	h.Put("guilds/"+h.Guild+"/settings.json", "{")
	h.Want(h.Run(owner, "/liarsadmin ban Troll"), "I did what I could", "Ana wins")
	h.Want(h.Log.String(), logEntry(h, "player banned", owner)+" player="+troll.ID+" games=1 finished=false")
}

// logEntry returns the start of the line that is logged when a manager makes a change.
func logEntry(h *bottest.Harness, what string, manager bottest.User) string {
	return fmt.Sprintf("msg=%q guild=%s by=%s", what, h.Guild, manager.ID)
}
