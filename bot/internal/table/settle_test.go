package table_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
)

func TestAGameNeverDealtLeavesNoFile(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana := h.User("Ana")
	h.Run(ana, "/liarscard start")
	h.Press(ana, "Leave")
	if files := h.Files("guilds"); len(files) > 0 {
		t.Errorf("the game left %v", files)
	}
}

func TestRematchAndReviewLastAWeek(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Table("", ana, ben)
	h.PlayOut("2", ana, ben)
	h.Restart(7 * 24 * time.Hour)
	h.Bot.Shards()[0].Tables.Sweep(t.Context())
	h.Want(h.Press(h.User("Watcher"), "Review"), "only Watcher", "'s seat", "Ana bid")
	h.Pass(time.Second)
	h.Want(h.Press(ana, "Review"), "last 7 days")
	h.Want(h.Press(ana, "Rematch"), "last 7 days")
	h.Bot.Shards()[0].Tables.Sweep(t.Context())
	if left := h.Files("guilds/" + h.Guild + "/retired"); strings.Contains(fmt.Sprint(left), ana.ID) {
		t.Errorf("the files left are %v", left)
	}
}
