package posts_test

import (
	"fmt"
	"strings"
	"testing"

	"liarsbot/bot/internal/bottest"
)

func TestEachDMNamesItsGameAndLinksBack(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	for _, name := range []string{"deck", "hold"} {
		h.Channel = h.AddChannel(name)
		h.Want(h.Table("", ana, ben), "**Liar's Card** in #"+name)

		seen, _ := h.Discord.Seen(ana)
		got := seen[len(seen)-1].Controls()[0].URL
		want := fmt.Sprintf("https://discord.com/channels/%s/%s/%s", h.Guild, h.Channel.ID, h.Live().ID)
		if got != want {
			t.Errorf("the link is %s, want %s", got, want)
		}
	}

	h.Press(ben, "1 Low")
	list := h.Run(ana, "/liarsbot games")
	h.Want(list, "#hold. **It's your move.**", "#deck. Waiting for Ben.")
	if strings.Index(list, "#hold") > strings.Index(list, "#deck") {
		t.Errorf("the game that is waiting is not first:\n%s", list)
	}
}
