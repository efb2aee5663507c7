package bottest

import (
	"net/http"
	"net/http/httptest"
	"strings"

	"liarsbot/bot/internal/fakediscord"
)

func IsChannelPost(c fakediscord.Call) bool { return c.Route == "/channels/{channel_id}/messages" }

func IsFollowUp(c fakediscord.Call) bool { return c.Route == "/webhooks/{webhook_id}/{webhook_token}" }

func IsPost(c fakediscord.Call) bool {
	return IsChannelPost(c) || IsFollowUp(c) || strings.HasSuffix(c.Route, "/callback")
}

// Outage makes those calls fail with a 503.
func (h *Harness) Outage(failing func(fakediscord.Call) bool) {
	h.Discord.Intercept(func(c fakediscord.Call, w http.ResponseWriter, r *http.Request, discord http.Handler) {
		if failing(c) {
			http.Error(w, "no healthy upstream for "+r.URL.Path, http.StatusServiceUnavailable)
		} else {
			discord.ServeHTTP(w, r)
		}
	})
}

// DropAnswer lets Discord act on a request, and loses its answer.
func DropAnswer(r *http.Request, discord http.Handler) {
	discord.ServeHTTP(httptest.NewRecorder(), r)
	panic(http.ErrAbortHandler)
}
