package app_test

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

type readOnly struct{ disk.FS }

func (readOnly) OpenAppend(string) (disk.File, error) { return nil, fs.ErrPermission }

func TestAReadOnlyFolderIsRefusedAtTheStart(t *testing.T) {
	h := bottest.New(t)
	w := h.World
	w.Store = storage.On(readOnly{h.Disk})
	h.Want(fmt.Sprint(app.New(h.Config, w).Run(t.Context())), "DATA_DIR is "+h.Config.DataDir, "cannot write guilds")
}

func TestAsManyShardsAsDiscordAdvises(t *testing.T) {
	h := bottest.New(t, func(_ *bottest.Harness, opts *fakediscord.Options) { opts.Shards = 3 })
	ana := h.User("Ana")
	for _, guild := range []string{h.Discord.AddGuild(), h.Discord.AddGuild(), h.Discord.AddGuild()} {
		h.Channel = h.Discord.AddChannel(guild, "games")
		h.Run(ana, "/shuffle draw")
	}
	for _, s := range h.Bot.Shards() {
		if n := s.Tables.Count(); n != 1 || len(h.Bot.Shards()) != 3 {
			t.Errorf("shard %v has %d games", s.Shard, n)
		}
	}
}
