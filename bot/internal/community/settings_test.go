package community_test

import (
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
)

func TestAServersDefaults(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	owner, ana, ben := h.Manager(), h.User("Ana"), h.Speaker("Ben", "pt-BR")
	h.Run(owner, "/liarsadmin settings timer:1h currency:**rum** @everyone")
	h.Want(h.Run(owner, "/liarsadmin settings language:ES"),
		"only Owner", "Saved", "`language` es", "1 hour a turn", `\*\*rum\*\* \@everyone`)
	h.Want(h.Log.String(), logEntry(h, "settings changed", owner)+" language=es speech=true timer=1h")

	// A game takes the server's language, but a private answer is in the language of the player who asks.
	h.Crash()
	h.Want(h.Run(ben, "/liarscard start stake:2"), "1 hora por turno", `2 \*\*rum`)
	h.Want(h.Run(ana, "/liarscard deal"), "Ben or a moderator deals")

	// A game that is already open keeps its language and currency.
	h.Want(h.Run(owner, "/liarsadmin settings language:en currency:Anos de servidão"), "`currency` years of servitude")
	h.Want(h.Run(ana, "/liarscard join"), "A bordo", "rum")

	h.Channel = h.AddChannel("other")
	h.Want(h.Run(ben, "/liarscard start timer:off"), "no timer", "!rum", "!servitude")

	h.Run(owner, "/liarsadmin settings language:auto")
	h.Channel = h.AddChannel("third")
	h.Want(h.Run(ben, "/liarscard start stake:2"), "1 hora por vez", "2 anos de servidão")

	// Another server has its own settings.
	h.Channel = h.Discord.AddChannel(h.Discord.AddGuild(), "elsewhere")
	h.Want(h.Run(ana, "/liarscard start"), "5 minutes a turn")
}

func TestSpeechStopsAtOnceAndStockLinesStay(t *testing.T) {
	t.Parallel()
	h := bottest.New(t, bottest.Stacked("2♠ 3♠"))
	owner, ana, ben := h.Manager(), h.User("Ana"), h.User("Ben")
	h.Run(ana, "/shuffle draw cards:2")
	h.Run(ana, "/shuffle say rude words")
	h.Run(owner, "/liarsadmin settings speech:false")
	h.Want(h.Press(ana, "In my own words"), "turned off", "Swear")
	h.Want(h.Run(ana, "/shuffle say more"), "turned off", "!#games")

	// The ending quotes the stock line, but not the words that Ana typed before speech was turned off.
	h.Press(ben, "Red")
	h.Want(h.Press(ana, "Draw"), "[Swear]", "![In my own words]")
	h.Want(h.Press(ana, "Swear"), "#games")
	h.Want(h.Press(ben, "Red"), "What fooled Ben", "!rude")

	h.Run(owner, "/liarsadmin settings speech:true")
	h.Want(h.Run(ana, "/shuffle draw"), "[In my own words]")
}

func TestDamagedSettingsStartNoGameUntilTheyAreMended(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	name := "guilds/" + h.Guild + "/settings.json"
	h.Table("", ana, ben)

	h.Put(name, "{")
	h.Restart(time.Second)
	h.Want(h.Press(ben, "1 Low"), "Ben bids")
	h.Want(h.Run(ana, "/shuffle draw"), "settings.json")
	h.Want(h.Run(h.Manager(), "/liarsadmin settings timer:1m"), "settings.json")

	h.Put(name, `{"format": 1, "data": {"no_speech": true}}`)
	h.Want(h.Run(ana, "/shuffle draw"), "[Swear]", "![In my own words]")
}
