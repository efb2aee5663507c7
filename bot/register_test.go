package bot

import (
	"fmt"
	"io/fs"
	"testing"

	"liarsbot/bot/internal/app"
	"liarsbot/bot/internal/fakediscord"
	"liarsbot/internal/disk"
	"liarsbot/storage"
)

func TestCommandsShowOnceWhateverTheLastStartsServerWas(t *testing.T) {
	h := newHarness(t)
	h.want(h.log.String(), "the data folder is new", h.cfg.DataDir)
	for _, guild := range []storage.ID{id(h.guild), 0} {
		h.cfg.GuildID = guild
		if h.restart(0); len(h.discord.Commands(h.guild)) != len(h.bot.Groups()) {
			t.Errorf("with %s, there are %d commands", guild, len(h.discord.Commands(h.guild)))
		}
	}
}

func TestHelpShowsTheOperatorsContact(t *testing.T) {
	h := newHarness(t, func(h *harness, _ *fakediscord.Options) {
		h.cfg.Contact, h.cfg.PrivacyURL = "a_b@example.org", "https://example.org/privacy"
	})
	h.want(h.run(h.user("Ana"), "/liarsbot help"), `Contact: a\_b`, "Privacy: <https://example.org/privacy>")
}

type readOnly struct{ disk.FS }

func (readOnly) OpenAppend(string) (disk.File, error) { return nil, fs.ErrPermission }

func TestAReadOnlyFolderIsRefusedAtTheStart(t *testing.T) {
	h := newHarness(t)
	w := h.world
	w.Store = storage.On(readOnly{h.disk})
	h.want(fmt.Sprint(app.New(h.cfg, w).Run(t.Context())), "DATA_DIR is "+h.cfg.DataDir, "cannot write guilds")
}
