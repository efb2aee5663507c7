package bot

import (
	"fmt"
	"io/fs"
	"testing"

	"liarsbot/bot/internal/app"
	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/fakediscord"
	"liarsbot/internal/disk"
	"liarsbot/storage"
)

func TestCommandsShowOnceWhateverTheLastStartsServerWas(t *testing.T) {
	h := bottest.New(t)
	h.Want(h.Log.String(), "the data folder is new", h.Config.DataDir)
	for _, guild := range []storage.ID{bottest.ID(h.Guild), 0} {
		h.Config.GuildID = guild
		if h.Restart(0); len(h.Discord.Commands(h.Guild)) != len(h.Bot.Groups()) {
			t.Errorf("with %s, there are %d commands", guild, len(h.Discord.Commands(h.Guild)))
		}
	}
}

func TestHelpShowsTheOperatorsContact(t *testing.T) {
	h := bottest.New(t, func(h *bottest.Harness, _ *fakediscord.Options) {
		h.Config.Contact, h.Config.PrivacyURL = "a_b@example.org", "https://example.org/privacy"
	})
	h.Want(h.Run(h.User("Ana"), "/liarsbot help"), `Contact: a\_b`, "Privacy: <https://example.org/privacy>")
}

type readOnly struct{ disk.FS }

func (readOnly) OpenAppend(string) (disk.File, error) { return nil, fs.ErrPermission }

func TestAReadOnlyFolderIsRefusedAtTheStart(t *testing.T) {
	h := bottest.New(t)
	w := h.World
	w.Store = storage.On(readOnly{h.Disk})
	h.Want(fmt.Sprint(app.New(h.Config, w).Run(t.Context())), "DATA_DIR is "+h.Config.DataDir, "cannot write guilds")
}
