package bot

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/fakediscord"
	"liarsbot/internal/disk/disktest"
	"liarsbot/storage"
)

func (h *harness) manager() user {
	u := h.user("Owner")
	h.discord.Edit(func() { u.Manager = true })
	return u
}

func TestEveryAdminRouteTakesManageServerInAServer(t *testing.T) {
	d := disktest.New()
	o := newOffline(t, testWorld(storage.On(d)))
	steps, admin := d.Steps(), o.Groups()[len(o.Groups())-1]
	for _, route := range admin.Routes {
		var uses []chat.Interaction
		if route.Command != "" {
			uses = append(uses, typed("liarsadmin "+route.Command, "timer", "1m"))
		}
		if route.Action != "" {
			uses = append(uses, chat.Interaction{Kind: chat.Control, Control: fmt.Sprintf("liarsadmin/0/0/%s/1", route.Action)})
		}
		for _, in := range uses {
			in.UserMay = ^(chat.ManageServer | chat.Administrator)
			member, _ := o.do(1, in)
			in.UserMay, in.Venue = chat.ManageServer, chat.Venue{Scope: storage.DMScope(1), Channel: 1, DM: true}
			inDM, _ := o.do(1, in)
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
	h := newHarness(t)
	owner, mod, server := h.manager(), h.moderator(), h.channel
	h.discord.Edit(func() { owner.Installed = true })
	for u, c := range map[user]*fakediscord.Channel{mod: server, owner: h.discord.DM(owner)} {
		_, err := h.discord.Run(u, c, "/liarsadmin settings")
		h.want(fmt.Sprint(err), "not offered")
	}
	h.discord.Edit(func() { server.Overridden = true })
	h.want(h.run(mod, "/liarsadmin settings timer:1m"), "only Mod", "takes **Manage Server**")
	h.want(h.run(owner, "/liarsadmin settings"), "only Owner", "5 minutes a turn")
}

func TestAServersDefaults(t *testing.T) {
	h := newHarness(t)
	owner, ana, ben := h.manager(), h.user("Ana"), h.speaker("Ben", "pt-BR")
	h.run(owner, "/liarsadmin settings timer:1h currency:**rum** @everyone")
	h.want(h.run(owner, "/liarsadmin settings language:ES"), "only Owner", "Saved", "`language` es", "1 hour a turn", `\*\*rum\*\* \@everyone`)
	h.want(h.log.String(), `msg="settings changed" guild=`+h.guild+" by="+owner.ID+" language=es speech=true timer=1h")
	h.crash()
	h.want(h.run(ben, "/liarscard start stake:2"), "1 hora por turno", `2 \*\*rum`)
	h.want(h.run(ana, "/liarscard deal"), "Only the host")
	h.want(h.run(owner, "/liarsadmin settings language:en currency:Anos de servidão"), "`currency` years of servitude")
	h.want(h.run(ana, "/liarscard join"), "A bordo", "rum")

	h.channel = h.addChannel("other")
	h.want(h.run(ben, "/liarscard start timer:off"), "no timer", "!rum", "!servitude")
	h.run(owner, "/liarsadmin settings language:auto")
	h.channel = h.addChannel("third")
	h.want(h.run(ben, "/liarscard start stake:2"), "1 hora por vez", "2 anos de servidão")

	h.channel = h.discord.AddChannel(h.discord.AddGuild(), "elsewhere")
	h.want(h.run(ana, "/liarscard start"), "5 minutes a turn")
}

func TestSpeechStopsAtOnceAndStockLinesStay(t *testing.T) {
	h := newHarness(t, stacked("2♠ 3♠"))
	owner, ana, ben := h.manager(), h.user("Ana"), h.user("Ben")
	h.run(ana, "/shuffle draw cards:2")
	h.run(ana, "/shuffle say rude words")
	h.run(owner, "/liarsadmin settings speech:false")
	h.want(h.press(ana, "In my own words"), "turned off", "Swear")
	h.want(h.run(ana, "/shuffle say more"), "turned off", "!#games")
	h.press(ben, "Red")
	h.want(h.press(ana, "Draw"), "[Swear]", "![In my own words]")
	h.want(h.press(ana, "Swear"), "#games")
	h.want(h.press(ben, "Red"), "What fooled Ben", "!rude")
	h.run(owner, "/liarsadmin settings speech:true")
	h.want(h.run(ana, "/shuffle draw"), "[In my own words]")
}

func TestDamagedSettingsStartNoGameUntilTheyAreMended(t *testing.T) {
	h := newHarness(t)
	ana, ben, name := h.user("Ana"), h.user("Ben"), "guilds/"+h.guild+"/settings.json"
	h.table("", ana, ben)
	h.put(name, "{")
	h.restart(time.Second)
	h.want(h.press(ben, "1 Low"), "Ben bids")
	h.want(h.run(ana, "/shuffle draw"), "settings.json")
	h.want(h.run(h.manager(), "/liarsadmin settings timer:1m"), "settings.json")
	h.put(name, `{"format": 1, "data": {"no_speech": true}}`)
	h.want(h.run(ana, "/shuffle draw"), "[Swear]", "![In my own words]")
}

func TestErasingSomeoneWhoHasLeft(t *testing.T) {
	h := newHarness(t)
	owner, ana, gone := h.manager(), h.user("Ana"), h.user("Gabriel")
	h.table("stake:3", gone, ana)
	h.run(ana, "/liarscard leave")
	h.table("", gone, ana)
	h.discord.Edit(func() { gone.Left = true })
	traces := func() string { return fmt.Sprint(h.files("guilds")) }

	h.want(h.run(owner, "/liarsadmin erase "+gone.ID), "only Owner", "@Gabriel ("+gone.Handle+")", "can't be undone")
	h.want(h.press(owner, "Cancel"), "Nothing was changed")
	h.run(owner, "/liarsadmin erase "+gone.ID)
	h.discord.Edit(func() { owner.Manager = false })
	h.want(h.press(owner, "Erase them"), "takes **Manage Server**")
	h.want(traces(), gone.ID)
	h.discord.Edit(func() { owner.Manager = true })
	h.want(h.press(owner, "Erase them"), "are erased", "removed A ghost", "Ana wins")
	h.want(traces(), "!"+gone.ID, "!Gabriel", "!"+gone.Handle, ana.ID)
	h.want(h.log.String(), `msg="player erased" guild=`+h.guild+" by="+owner.ID+" player="+gone.ID, "!Gabriel")
	h.wantRecords("Ana 2/1/1/0")
}

func TestErasingAnOpponentWinsNothingAndErasingOneselfStillLoses(t *testing.T) {
	h := newHarness(t)
	owner, ana, ben := h.manager(), h.user("Ana"), h.user("Ben")
	h.table("", owner, ana)
	h.run(owner, "/liarsadmin erase Ana")
	h.want(h.press(owner, "Erase them"), "counts for nothing")
	h.table("", owner, ben)
	h.run(owner, "/liarsadmin erase Owner")
	h.press(owner, "Erase them")
	h.wantRecords("Ben 1/1/0/0")
}

func TestAManagerStopsAnyGameFromTheList(t *testing.T) {
	h := newHarness(t, paced)
	owner, ana, ben := h.manager(), h.user("Ana"), h.user("Ben")
	h.want(h.run(owner, "/liarsadmin games"), "No games are open")
	h.seatEverywhere(h.user("Troll"), ana, ben)
	h.table("", owner, ana)
	choose := func(n int) string {
		menu, _ := labelled(h.showing(owner, "Stop a game"), "Stop a game")
		return h.press(owner, "Stop a game", menu.Options[n].Value)
	}
	list := h.run(owner, "/liarsadmin games")
	h.want(list, "6 open games", "**1.** [Liar's Card](", "in #lobby", "**5.** [Liar's Shuffle](")
	h.want(choose(3), "Stop this game", "#shuffle", "!#lobby")
	h.want(h.press(owner, "Cancel"), "6 open games")
	choose(3)
	h.want(h.press(owner, "Stop it"), "Stopped", "5 open games", "#shuffle\n    ", "Owner stopped")
	h.want(h.log.String(), `msg="game stopped" guild=`+h.guild+" by="+owner.ID)

	h.want(choose(2), "#series")
	h.want(h.pass(10*time.Second), "Round 2 of 3")
	h.want(h.press(owner, "Stop it"), "4 open games", "Owner stopped", "🥇")
	choose(0)
	h.pass(time.Hour)
	h.want(h.press(owner, "Stop it"), "already over")

	h.run(owner, "/liarsadmin games")
	h.want(choose(2), "#office")
	h.want(h.press(owner, "Stop it"), "!Stopped", "can't call it off")
}

// The local Discord refuses whatever is too long.
func TestAdminListsFitTheLongestNames(t *testing.T) {
	for _, language := range append(translations(), "en") {
		h := newHarness(t)
		owner := h.manager()
		h.discord.Edit(func() { owner.Locale = string(language) })
		for i := range 25 {
			h.run(owner, "/liarsadmin ban "+h.user(fmt.Sprint("Troll", i)).ID)
		}
		h.run(owner, "/liarsadmin settings currency:"+strings.Repeat("*", 40))
		for i := range 6 {
			h.channel = h.addChannel(fmt.Sprint("table", i))
			for seat := range 3 {
				twin := h.user(strings.Repeat("*", 32))
				h.discord.Edit(func() { twin.Handle = strings.Repeat("_", 31) + fmt.Sprint(seat) })
				h.run(twin, []string{"/liarscard start", "/liarscard join"}[min(seat, 1)])
			}
		}
		h.want(h.run(owner, "/liarsadmin games"), "**1.**", "!**4.**")
		list, _, _ := h.discord.Newest(h.channel, func(message) bool { return true })
		h.want(h.pressOn(owner, list, list.Controls()[2].Label), "**4.**", "**6.**")
		list, _, _ = h.discord.Newest(h.channel, func(message) bool { return true })
		menu := list.Controls()[0]
		h.want(h.pressOn(owner, list, menu.Placeholder, menu.Options[1].Value), "#table4")
	}
}

func TestACurrencyIsNoWayAroundTheSpeechSwitch(t *testing.T) {
	h := newHarness(t)
	owner, troll := h.manager(), h.user("Troll")
	h.want(h.run(owner, "/liarsadmin settings currency:\u3164"), "shows as nothing")
	h.run(owner, "/liarsadmin settings speech:false currency:rum")
	h.want(h.run(troll, "/liarscard start stake:1 currency:rude words"), "turned off", "!#games")
	h.want(h.run(troll, "/liarscard start stake:1 currency:RUM"), "#games")
}

func TestAChangeThatPartlyFailsIsLogged(t *testing.T) {
	h := newHarness(t)
	owner, ana, troll := h.manager(), h.user("Ana"), h.user("Troll")
	h.table("", ana, troll)
	h.put("guilds/"+h.guild+"/settings.json", "{")
	h.want(h.run(owner, "/liarsadmin ban Troll"), "I did what I could", "Ana wins")
	h.want(h.log.String(), `msg="player banned" guild=`+h.guild+" by="+owner.ID+" player="+troll.ID+" games=1 finished=false")
}

func TestAShuffleSaysWhoRemovedItsPlayer(t *testing.T) {
	h := newHarness(t)
	owner, ana, ben, cleo := h.manager(), h.user("Ana"), h.user("Ben"), h.user("Cleo")
	h.run(ana, "/shuffle draw decider:Owner")
	h.want(h.run(owner, "/liarsadmin ban Ana"), "Owner removed Ana", "no result", "!declines")
	h.run(ben, "/shuffle draw")
	h.press(cleo, "Red")
	h.run(owner, "/liarsadmin erase Ben")
	h.want(h.press(owner, "Erase them"), "removed A ghost", "Cleo wins")
}
