package delivery_test

import (
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
)

func TestAComputerTakesAMomentAndCostsNoGlobalCall(t *testing.T) {
	t.Parallel()
	h := bottest.New(t, bottest.Paced)
	ana := h.User("Ana")
	h.Want(h.Table("computers:1", ana), "is thinking", "! bids")

	h.Discord.TakeCalls()
	h.Want(h.Pass(time.Second), "Polly 🤖 bids", "in 5m0s")
	if h.GlobalCalls() != 0 {
		t.Error("the computer's bid was a global call")
	}
}
