package delivery_test

import (
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
)

func TestAComputerTakesAMomentAndCostsNoGlobalCall(t *testing.T) {
	h := bottest.New(t, bottest.Paced)
	ana := h.User("Ana")
	h.Want(h.Table("computers:1", ana), "is thinking", "! bids")
	h.Discord.TakeCalls()
	if h.Want(h.Pass(time.Second), "Polly 🤖 bids", "in 5m0s"); h.GlobalCalls() != 0 {
		t.Error("its bid was a global call")
	}
}
