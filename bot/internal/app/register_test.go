package app_test

import (
	"fmt"
	"net/http"
	"regexp"
	"sync/atomic"
	"testing"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/fakediscord"
	"liarsbot/internal/disk/disktest"
	"liarsbot/storage"
)

func TestCommandsShowOnceWhateverTheLastStartsServerWas(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	h.Want(h.Log.String(), "the data folder is new", h.Config.DataDir)
	for _, guild := range []storage.ID{bottest.ID(h.Guild), 0} {
		h.Config.GuildID = guild
		h.Restart(0)
		if n := len(h.Discord.Commands(h.Guild)); n != len(h.Bot.Groups()) {
			t.Errorf("with %s, there are %d commands", guild, n)
		}
	}
}

func TestOnlyTheInstallsThatAreAllowedAreRegistered(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	h.Want(h.Log.String(), "scope=bot", "integration_type=1")

	h = bottest.New(t, func(_ *bottest.Harness, opts *fakediscord.Options) { opts.ServersOnly = true })
	h.Want(h.Log.String(), "scope=bot", "tick User Install", "!integration_type=1")
	// Contexts 0 and 1 are servers and the bot's own DM. Install 0 is an install in a server.
	registered := h.Discord.Commands("")[0]
	h.Want(fmt.Sprint(registered.Contexts, registered.Installs), "[0 1] [0]")
}

func TestANewFolderRemovesNoCommands(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	h.Stop()

	h.Disk = disktest.New()
	h.Config.GuildID = bottest.ID(h.Guild)
	h.Start()
	h.Restart(0)

	if n := len(h.Discord.Commands(h.Discord.AddGuild())); n != len(h.Bot.Groups()) {
		t.Errorf("%d global commands are left", n)
	}
}

func TestAFailedRegistrationBlamesItsOwnCause(t *testing.T) {
	t.Parallel()
	const invalidBody = 50035
	cases := []struct {
		inOneServer  bool
		status, code int
		advice       string
	}{
		{false, http.StatusBadRequest, invalidBody, "Discord refused them"},
		{true, http.StatusBadRequest, invalidBody, "Discord refused them"},
		{false, http.StatusForbidden, bottest.MissingAccess, "Discord refused them"},
		{true, http.StatusForbidden, bottest.MissingAccess, "check DISCORD_GUILD_ID"},
	}
	for _, c := range cases {
		h := bottest.New(t)
		h.Stop()
		if c.inOneServer {
			h.Config.GuildID = bottest.ID(h.Guild)
		}
		var refused atomic.Bool
		h.Discord.Intercept(func(_ fakediscord.Call, w http.ResponseWriter, r *http.Request, discord http.Handler) {
			if r.Method == http.MethodPut && refused.CompareAndSwap(false, true) {
				http.Error(w, fmt.Sprintf(`{"code": %d}`, c.code), c.status)
				return
			}
			discord.ServeHTTP(w, r)
		})

		h.Start()

		h.Want(h.Log.String(), "cannot register the commands; "+c.advice, fmt.Sprint(c.code))
	}
}

func TestADamagedRecordOfCommandsIsNamedAndKept(t *testing.T) {
	t.Parallel()
	const name, damaged = "shards/0-of-1-commands.json", `{"format": 1, "data": []}`
	h := bottest.New(t)
	h.Put(name, damaged)
	h.Config.GuildID = bottest.ID(h.Guild)

	h.Restart(0)

	h.Want(h.Log.String(), "cannot read "+name)
	h.Want(h.Files("shards")[name], damaged)
}

func TestMessagesMentionTheCommandsThatDiscordHas(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana := h.User("`/shuffle draw`")

	h.Run(ana, "/shuffle rules")
	mentions := regexp.MustCompile("</shuffle draw:(\\d+)> `cards:30` .* </shuffle ritual:(\\d+)>")
	ids := mentions.FindStringSubmatch(h.PrivateScreen(ana).Content)
	if ids == nil || ids[1] != ids[2] || ids[1] == "0" {
		t.Errorf("the mentions are %q, in:\n%s", ids, h.PrivateScreen(ana).Content)
	}

	h.Run(ana, "/liarscard start")
	h.Want(h.Live().Content, "shuffle draw", "!</shuffle")

	h.Bot.Catalogue.SetCommandIDs(nil)
	h.Run(ana, "/shuffle rules")
	h.Want(h.PrivateScreen(ana).Content, "`/shuffle draw cards:30`")
}
