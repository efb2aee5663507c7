package table_test

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/fakediscord"
)

func TestDamageTakesOnlyItsOwnGameOrServer(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	var channels []*fakediscord.Channel
	for range 4 {
		h.Channel = h.AddChannel("games")
		channels = append(channels, h.Channel)
		h.Table("", ana, ben)
	}

	h.Stop()
	games := h.Files("guilds")
	names := slices.Sorted(maps.Keys(games))
	tallies := "guilds/" + h.Guild + "/tallies.json"
	// One game is cut short, one is from a newer release, and one is impossible. The fourth game is left whole.
	damaged := map[string]string{
		names[0]: games[names[0]][:300],
		names[1]: strings.Replace(games[names[1]], `"format": 3`, `"format": 9`, 1),
		names[2]: strings.Replace(games[names[2]], `"caller": -1`, `"caller": 9`, 1),
		tallies:  `{"format": 1, "data": {"play`,
	}
	for name, content := range damaged {
		h.Put(name, content)
	}
	h.Start()
	h.Want(h.Log.String(), append(slices.Collect(maps.Keys(damaged)), "newer liarsbot")...)
	for i, name := range names[:3] {
		h.Channel = channels[i]
		h.Want(h.Press(ben, "1 Low"), "only Ben", "I can't read `"+name)
	}
	h.Want(h.Run(ana, "/shuffle draw"), "I can't read `"+tallies)
	h.Want(h.Run(ana, "/shuffle stats"), "I can't read `"+tallies)
	h.Run(ana, "/liarsbot forget")
	h.Want(h.Press(ana, "Erase my records"), "nothing was changed", "!leaves")

	h.Channel = channels[3]
	h.Want(h.Run(ben, "/liarscard leave"), "Ana wins")
	h.Channel = h.Discord.AddChannel(h.Discord.AddGuild(), "another server")
	h.Want(h.Run(ana, "/shuffle draw"), "Card 1 of 52")

	// The bot never overwrites a damaged file.
	h.Restart(24 * time.Hour)
	for name, content := range damaged {
		if after := h.Files("guilds")[name]; after != content {
			t.Errorf("%s became %s", name, after)
		}
	}

	// The fourth game's result is counted once the damaged tallies have been removed.
	h.Must(h.Disk.Remove(tallies))
	h.Pass(time.Hour)
	h.WantRecords("Ana 1/1/0/0, Ben 1/0/1/0")
}

func TestAMendedFileLeavesAChannelOneTable(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	bob, gabriel, alice := h.Trio()
	h.Table("", bob, gabriel)
	h.Stop()
	games := h.Files("guilds/" + h.Guild + "/games")
	for name := range games {
		h.Put(name, "{")
	}
	h.Start()
	// While the first game cannot be read, a second game takes its channel.
	h.Table("", gabriel, alice)
	h.Stop()
	for name, content := range games {
		h.Put(name, content)
	}
	h.Want(h.Restart(0)+h.Pass(10*time.Second), "Liar's Card (Bob and Gabriel) is stopped")
	h.Want(h.Run(alice, "/liarscard bid 1 low"), "Alice bids")
}
