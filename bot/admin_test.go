package bot

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/fakediscord"
	"liarsbot/internal/disk/disktest"
	"liarsbot/storage"
)

func TestEveryAdminRouteTakesManageServerInAServer(t *testing.T) {
	d := disktest.New()
	o := bottest.NewOffline(t, bottest.OfflineWorld(storage.On(d)))
	steps, admin := d.Steps(), o.Groups()[len(o.Groups())-1]
	for _, route := range admin.Routes {
		var uses []chat.Interaction
		if route.Command != "" {
			uses = append(uses, bottest.Typed("liarsadmin "+route.Command, "timer", "1m"))
		}
		if route.Action != "" {
			uses = append(uses, chat.Interaction{Kind: chat.Control, Control: fmt.Sprintf("liarsadmin/0/0/%s/1", route.Action)})
		}
		for _, in := range uses {
			in.UserMay = ^(chat.ManageServer | chat.Administrator)
			member, _ := o.Do(1, in)
			in.UserMay, in.Venue = chat.ManageServer, chat.Venue{Scope: storage.DMScope(1), Channel: 1, DM: true}
			inDM, _ := o.Do(1, in)
			if !strings.Contains(member.Content, "takes **Manage Server**") || inDM.Content != member.Content {
				t.Errorf("%s%s: %q, and in a DM %q", in.Command, in.Control, member.Content, inDM.Content)
			}
		}
	}
	if admin.Kind != "liarsadmin" || d.Steps() != steps {
		t.Errorf("%s took %d steps on the disk", admin.Kind, d.Steps()-steps)
	}
}

func TestAdminCommandsAreOfferedOnlyToManagersInServers(t *testing.T) {
	h := bottest.New(t)
	owner, mod, server := h.Manager(), h.Moderator(), h.Channel
	h.Discord.Edit(func() { owner.Installed = true })
	for u, c := range map[bottest.User]*fakediscord.Channel{mod: server, owner: h.Discord.DM(owner)} {
		_, err := h.Discord.Run(u, c, "/liarsadmin settings")
		h.Want(fmt.Sprint(err), "not offered")
	}
	h.Discord.Edit(func() { server.Overridden = true })
	h.Want(h.Run(mod, "/liarsadmin settings timer:1m"), "only Mod", "takes **Manage Server**")
	h.Want(h.Run(owner, "/liarsadmin settings"), "only Owner", "5 minutes a turn")
}

func TestAServersDefaults(t *testing.T) {
	h := bottest.New(t)
	owner, ana, ben := h.Manager(), h.User("Ana"), h.Speaker("Ben", "pt-BR")
	h.Run(owner, "/liarsadmin settings timer:1h currency:**rum** @everyone")
	h.Want(h.Run(owner, "/liarsadmin settings language:ES"), "only Owner", "Saved", "`language` es", "1 hour a turn", `\*\*rum\*\* \@everyone`)
	h.Want(h.Log.String(), `msg="settings changed" guild=`+h.Guild+" by="+owner.ID+" language=es speech=true timer=1h")
	h.Crash()
	h.Want(h.Run(ben, "/liarscard start stake:2"), "1 hora por turno", `2 \*\*rum`)
	h.Want(h.Run(ana, "/liarscard deal"), "Only the host")
	h.Want(h.Run(owner, "/liarsadmin settings language:en currency:Anos de servidão"), "`currency` years of servitude")
	h.Want(h.Run(ana, "/liarscard join"), "A bordo", "rum")

	h.Channel = h.AddChannel("other")
	h.Want(h.Run(ben, "/liarscard start timer:off"), "no timer", "!rum", "!servitude")
	h.Run(owner, "/liarsadmin settings language:auto")
	h.Channel = h.AddChannel("third")
	h.Want(h.Run(ben, "/liarscard start stake:2"), "1 hora por vez", "2 anos de servidão")

	h.Channel = h.Discord.AddChannel(h.Discord.AddGuild(), "elsewhere")
	h.Want(h.Run(ana, "/liarscard start"), "5 minutes a turn")
}

func TestSpeechStopsAtOnceAndStockLinesStay(t *testing.T) {
	h := bottest.New(t, bottest.Stacked("2♠ 3♠"))
	owner, ana, ben := h.Manager(), h.User("Ana"), h.User("Ben")
	h.Run(ana, "/shuffle draw cards:2")
	h.Run(ana, "/shuffle say rude words")
	h.Run(owner, "/liarsadmin settings speech:false")
	h.Want(h.Press(ana, "In my own words"), "turned off", "Swear")
	h.Want(h.Run(ana, "/shuffle say more"), "turned off", "!#games")
	h.Press(ben, "Red")
	h.Want(h.Press(ana, "Draw"), "[Swear]", "![In my own words]")
	h.Want(h.Press(ana, "Swear"), "#games")
	h.Want(h.Press(ben, "Red"), "What fooled Ben", "!rude")
	h.Run(owner, "/liarsadmin settings speech:true")
	h.Want(h.Run(ana, "/shuffle draw"), "[In my own words]")
}

func TestDamagedSettingsStartNoGameUntilTheyAreMended(t *testing.T) {
	h := bottest.New(t)
	ana, ben, name := h.User("Ana"), h.User("Ben"), "guilds/"+h.Guild+"/settings.json"
	h.Table("", ana, ben)
	h.Put(name, "{")
	h.Restart(time.Second)
	h.Want(h.Press(ben, "1 Low"), "Ben bids")
	h.Want(h.Run(ana, "/shuffle draw"), "settings.json")
	h.Want(h.Run(h.Manager(), "/liarsadmin settings timer:1m"), "settings.json")
	h.Put(name, `{"format": 1, "data": {"no_speech": true}}`)
	h.Want(h.Run(ana, "/shuffle draw"), "[Swear]", "![In my own words]")
}

func TestErasingSomeoneWhoHasLeft(t *testing.T) {
	h := bottest.New(t)
	owner, ana, gone := h.Manager(), h.User("Ana"), h.User("Gabriel")
	h.Table("stake:3", gone, ana)
	h.Run(ana, "/liarscard leave")
	h.Table("", gone, ana)
	h.Discord.Edit(func() { gone.Left = true })
	traces := func() string { return fmt.Sprint(h.Files("guilds")) }

	h.Want(h.Run(owner, "/liarsadmin erase "+gone.ID), "only Owner", "@Gabriel ("+gone.Handle+")", "can't be undone")
	h.Want(h.Press(owner, "Cancel"), "Nothing was changed")
	h.Run(owner, "/liarsadmin erase "+gone.ID)
	h.Discord.Edit(func() { owner.Manager = false })
	h.Want(h.Press(owner, "Erase them"), "takes **Manage Server**")
	h.Want(traces(), gone.ID)
	h.Discord.Edit(func() { owner.Manager = true })
	h.Want(h.Press(owner, "Erase them"), "are erased", "removed A ghost", "Ana wins")
	h.Want(traces(), "!"+gone.ID, "!Gabriel", "!"+gone.Handle, ana.ID)
	h.Want(h.Log.String(), `msg="player erased" guild=`+h.Guild+" by="+owner.ID+" player="+gone.ID, "!Gabriel")
	h.WantRecords("Ana 2/1/1/0")
}

func TestErasingAnOpponentWinsNothingAndErasingOneselfStillLoses(t *testing.T) {
	h := bottest.New(t)
	owner, ana, ben := h.Manager(), h.User("Ana"), h.User("Ben")
	h.Table("", owner, ana)
	h.Run(owner, "/liarsadmin erase Ana")
	h.Want(h.Press(owner, "Erase them"), "counts for nothing")
	h.Table("", owner, ben)
	h.Run(owner, "/liarsadmin erase Owner")
	h.Press(owner, "Erase them")
	h.WantRecords("Ben 1/1/0/0")
}

func TestAManagerStopsAnyGameFromTheList(t *testing.T) {
	h := bottest.New(t, bottest.Paced)
	owner, ana, ben := h.Manager(), h.User("Ana"), h.User("Ben")
	h.Want(h.Run(owner, "/liarsadmin games"), "No games are open")
	h.SeatEverywhere(h.User("Troll"), ana, ben)
	h.Table("", owner, ana)
	choose := func(n int) string {
		menu, _ := bottest.Labelled(h.Showing(owner, "Stop a game"), "Stop a game")
		return h.Press(owner, "Stop a game", menu.Options[n].Value)
	}
	list := h.Run(owner, "/liarsadmin games")
	h.Want(list, "6 open games", "**1.** [Liar's Card](", "in #lobby", "**5.** [Liar's Shuffle](")
	h.Want(choose(3), "Stop this game", "#shuffle", "!#lobby")
	h.Want(h.Press(owner, "Cancel"), "6 open games")
	choose(3)
	h.Want(h.Press(owner, "Stop it"), "Stopped", "5 open games", "#shuffle\n    ", "Owner stopped")
	h.Want(h.Log.String(), `msg="game stopped" guild=`+h.Guild+" by="+owner.ID)

	h.Want(choose(2), "#series")
	h.Want(h.Pass(10*time.Second), "Round 2 of 3")
	h.Want(h.Press(owner, "Stop it"), "4 open games", "Owner stopped", "🥇")
	choose(0)
	h.Pass(time.Hour)
	h.Want(h.Press(owner, "Stop it"), "already over")

	h.Run(owner, "/liarsadmin games")
	h.Want(choose(2), "#office")
	h.Want(h.Press(owner, "Stop it"), "!Stopped", "can't call it off")
}

// The local Discord refuses whatever is too long.
func TestAdminListsFitTheLongestNames(t *testing.T) {
	for _, language := range append(bottest.Translations(), "en") {
		h := bottest.New(t)
		owner := h.Manager()
		h.Discord.Edit(func() { owner.Locale = string(language) })
		for i := range 25 {
			h.Run(owner, "/liarsadmin ban "+h.User(fmt.Sprint("Troll", i)).ID)
		}
		h.Run(owner, "/liarsadmin settings currency:"+strings.Repeat("*", 40))
		for i := range 6 {
			h.Channel = h.AddChannel(fmt.Sprint("table", i))
			for seat := range 3 {
				twin := h.User(strings.Repeat("*", 32))
				h.Discord.Edit(func() { twin.Handle = strings.Repeat("_", 31) + fmt.Sprint(seat) })
				h.Run(twin, []string{"/liarscard start", "/liarscard join"}[min(seat, 1)])
			}
		}
		h.Want(h.Run(owner, "/liarsadmin games"), "**1.**", "!**4.**")
		list, _, _ := h.Discord.Newest(h.Channel, func(bottest.Message) bool { return true })
		h.Want(h.PressOn(owner, list, list.Controls()[2].Label), "**4.**", "**6.**")
		list, _, _ = h.Discord.Newest(h.Channel, func(bottest.Message) bool { return true })
		menu := list.Controls()[0]
		h.Want(h.PressOn(owner, list, menu.Placeholder, menu.Options[1].Value), "#table4")
	}
}

func TestACurrencyIsNoWayAroundTheSpeechSwitch(t *testing.T) {
	h := bottest.New(t)
	owner, troll := h.Manager(), h.User("Troll")
	h.Want(h.Run(owner, "/liarsadmin settings currency:\u3164"), "shows as nothing")
	h.Run(owner, "/liarsadmin settings speech:false currency:rum")
	h.Want(h.Run(troll, "/liarscard start stake:1 currency:rude words"), "turned off", "!#games")
	h.Want(h.Run(troll, "/liarscard start stake:1 currency:RUM"), "#games")
}

func TestAChangeThatPartlyFailsIsLogged(t *testing.T) {
	h := bottest.New(t)
	owner, ana, troll := h.Manager(), h.User("Ana"), h.User("Troll")
	h.Table("", ana, troll)
	h.Put("guilds/"+h.Guild+"/settings.json", "{")
	h.Want(h.Run(owner, "/liarsadmin ban Troll"), "I did what I could", "Ana wins")
	h.Want(h.Log.String(), `msg="player banned" guild=`+h.Guild+" by="+owner.ID+" player="+troll.ID+" games=1 finished=false")
}

func TestAShuffleSaysWhoRemovedItsPlayer(t *testing.T) {
	h := bottest.New(t)
	owner, ana, ben, cleo := h.Manager(), h.User("Ana"), h.User("Ben"), h.User("Cleo")
	h.Run(ana, "/shuffle draw decider:Owner")
	h.Want(h.Run(owner, "/liarsadmin ban Ana"), "Owner removed Ana", "no result", "!declines")
	h.Run(ben, "/shuffle draw")
	h.Press(cleo, "Red")
	h.Run(owner, "/liarsadmin erase Ben")
	h.Want(h.Press(owner, "Erase them"), "removed A ghost", "Cleo wins")
}
