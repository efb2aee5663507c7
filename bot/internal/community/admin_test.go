package community_test

import (
	"testing"

	"liarsbot/bot/internal/bottest"
)

func TestAChangeThatPartlyFailsIsLogged(t *testing.T) {
	h := bottest.New(t)
	owner, ana, troll := h.Manager(), h.User("Ana"), h.User("Troll")
	h.Table("", ana, troll)
	h.Put("guilds/"+h.Guild+"/settings.json", "{")
	h.Want(h.Run(owner, "/liarsadmin ban Troll"), "I did what I could", "Ana wins")
	h.Want(h.Log.String(), `msg="player banned" guild=`+h.Guild+" by="+owner.ID+" player="+troll.ID+" games=1 finished=false")
}
