package community_test

import (
	"testing"

	"liarsbot/bot/internal/bottest"
)

func TestACurrencyIsNoWayAroundTheSpeechSwitch(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	owner, troll := h.Manager(), h.User("Troll")
	h.Want(h.Run(owner, "/liarsadmin settings currency:\u3164"), "shows as nothing")

	// With speech off, a player can name the server's currency but cannot invent a currency.
	h.Run(owner, "/liarsadmin settings speech:false currency:rum")
	h.Want(h.Run(troll, "/liarscard start stake:1 currency:rude words"), "turned off", "!#games")
	h.Want(h.Run(troll, "/liarscard start stake:1 currency:RUM"), "#games")
}

func TestCurrenciesInUseAreSuggested(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	for currency, want := range map[string]string{"beer": "1 × beer.", "Years of Servitude": "1 year of servitude."} {
		h.Table("stake:1 currency:"+currency, ana, ben)
		h.Want(h.Run(ben, "/liarscard leave"), want)
	}

	for _, typed := range []string{"be", "Beers"} {
		got := h.Discord.Complete(t.Context(), ana, h.Channel, "/liarscard start stake:1 currency:"+typed)
		if len(got) != 1 || got[0].Label != "beer" {
			t.Errorf("%s completes to %v", typed, got)
		}
	}
}
