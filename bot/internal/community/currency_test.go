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

func TestAnEarlierCurrencyIsNotPostedOnceItsWordsAreForbidden(t *testing.T) {
	t.Parallel()
	forbid := map[string]func(h *bottest.Harness, troll bottest.User){
		"speech is off": func(h *bottest.Harness, _ bottest.User) {
			h.Run(h.Manager(), "/liarsadmin settings speech:false")
		},
		"they are muted": func(h *bottest.Harness, troll bottest.User) {
			h.Discord.Edit(func() { troll.Muted = true })
		},
	}
	for why, change := range forbid {
		t.Run(why, func(t *testing.T) {
			t.Parallel()
			h := bottest.New(t)
			troll, ben := h.User("Troll"), h.User("Ben")
			h.Beat("stake:2 currency:insults", troll, ben)
			h.Want(h.Live().Content, "2 insults")
			change(h, troll)

			h.Want(h.Run(troll, "/liarscard start stake:1 currency:insults"), "only Troll", "!#games")
			if got := h.Discord.Complete(t.Context(), troll, h.Channel, "/liarscard start currency:ins"); len(got) > 0 {
				t.Errorf("a refused currency is suggested: %v", got)
			}

			rematch := h.Press(troll, "Rematch")
			h.Press(ben, "Join")
			recap := h.Run(ben, "/liarscard table")
			ending := h.Run(ben, "/liarscard leave")
			forgiven := h.Run(troll, "/liarscard forgive Ben")
			for _, post := range []string{rematch, recap, ending, forgiven} {
				h.Want(post, " tokens", "!insults")
			}
		})
	}
}

func TestABannedPlayersCurrencyIsNotPostedForOthers(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	troll, ana, ben := h.User("Troll"), h.User("Ana"), h.User("Ben")
	h.Table("stake:2 currency:insults", troll, ana, ben)
	h.PlayRound(troll, ana, ben)
	h.Run(h.Manager(), "/liarsadmin ban Troll")
	h.Want(h.Press(ana, "Rematch"), "2 tokens", "!insults")
}

func TestForgivingDoesNotPostACurrencyThatABannedThirdPlayerNamed(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	troll, ana, ben := h.User("Troll"), h.User("Ana"), h.User("Ben")
	h.Table("stake:2 currency:insults", troll, ana, ben)
	h.Run(troll, "/liarscard leave")
	h.Run(ben, "/liarscard leave")
	h.Run(h.Manager(), "/liarsadmin ban Troll")

	h.Want(h.Run(ana, "/liarscard forgive Ben"), "#games", "2 tokens", "!insults")

	// The ledger is private, so a ban leaves the other players' currencies in it.
	h.Beat("stake:1 currency:beer", ana, ben)
	h.Want(h.Run(ana, "/liarscard debts"), "only Ana", "1 × beer")
}
