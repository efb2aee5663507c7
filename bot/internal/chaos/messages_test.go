package chaos_test

import "liarsbot/bot/internal/bottest"

// auditWayOn checks that no game was without a button at any moment of the run, whatever was killed or refused.
// That every message fitted needs no audit, because the local Discord refuses one that does not, which fails the test.
func auditWayOn(h *bottest.Harness) {
	cleared := h.WantAlwaysAWayOn()
	if cleared == 0 {
		h.T.Error("no message lost its buttons, so nothing was checked")
	}
}
