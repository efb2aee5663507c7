package command_test

import (
	"fmt"
	"strings"
	"testing"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/fakediscord"
	"liarsbot/internal/disk/disktest"
	"liarsbot/storage"
)

func TestEveryAdminRouteTakesManageServerInAServer(t *testing.T) {
	t.Parallel()
	d := disktest.New()
	o := bottest.NewOffline(t, bottest.OfflineWorld(storage.On(d)))
	stepsBefore := d.Steps()
	groups := o.Groups()
	admin := groups[len(groups)-1]
	if admin.Kind != "liarsadmin" {
		t.Fatalf("the last group of commands is %s", admin.Kind)
	}

	for _, route := range admin.Routes {
		var uses []chat.Interaction
		if route.Command != "" {
			uses = append(uses, bottest.Typed("liarsadmin "+route.Command, "timer", "1m"))
		}
		if route.Action != "" {
			control := fmt.Sprintf("liarsadmin/0/0/%s/1", route.Action)
			uses = append(uses, chat.Interaction{Kind: chat.Control, Control: control})
		}

		for _, in := range uses {
			in.UserMay = ^(chat.ManageServer | chat.Administrator)
			member, _ := o.Do(1, in)

			in.UserMay = chat.ManageServer
			in.Venue = chat.Venue{Scope: storage.DMScope(1), Channel: 1, DM: true}
			inDM, _ := o.Do(1, in)

			if !strings.Contains(member.Content, "takes **Manage Server**") || inDM.Content != member.Content {
				t.Errorf("%s%s: %q, and in a DM %q", in.Command, in.Control, member.Content, inDM.Content)
			}
		}
	}
	if steps := d.Steps() - stepsBefore; steps != 0 {
		t.Errorf("the refused requests took %d steps on the disk", steps)
	}
}

func TestAdminCommandsAreOfferedOnlyToManagersInServers(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	owner, mod, server := h.Manager(), h.Moderator(), h.Channel
	h.Discord.Edit(func() { owner.Installed = true })
	for u, c := range map[bottest.User]*fakediscord.Channel{mod: server, owner: h.Discord.DM(owner)} {
		_, err := h.Discord.Run(u, c, "/liarsadmin settings")
		h.Want(fmt.Sprint(err), "not offered")
	}

	// A server can offer the command to everyone, so the bot must check the permission itself.
	h.Discord.Edit(func() { server.Overridden = true })
	h.Want(h.Run(mod, "/liarsadmin settings timer:1m"), "only Mod", "takes **Manage Server**")
	h.Want(h.Run(owner, "/liarsadmin settings"), "only Owner", "5 minutes a turn")
}
