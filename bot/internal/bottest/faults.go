package bottest

import (
	"net/http"
	"net/http/httptest"
	"strings"

	"liarsbot/bot/internal/fakediscord"
)

// These are Discord's error codes, for use in Harness.ExpectedRefusals.
const (
	UnknownChannel      = 10003
	NotInThread         = 10007
	UnknownMessage      = 10008
	UnknownInteraction  = 10062
	OpeningDMsTooFast   = 40003
	SendingDisabled     = 40004
	FeatureDisabled     = 40006
	AlreadyAcknowledged = 40060
	MissingAccess       = 50001
	NotTheAuthor        = 50005
	DMsClosed           = 50007
	MissingPermissions  = 50013
	ThreadArchived      = 50083
	ThreadExists        = 160004
	ThreadLocked        = 160005
	BlockedByAutoMod    = 200000
)

// IsChannelPost reports whether a request posts a message straight to a channel, without an interaction.
func IsChannelPost(c fakediscord.Call) bool { return c.Route == "/channels/{channel_id}/messages" }

// IsFollowUp reports whether a request adds a further message to an interaction that has been answered.
func IsFollowUp(c fakediscord.Call) bool { return c.Route == "/webhooks/{webhook_id}/{webhook_token}" }

// IsPost reports whether a request is a channel post, a follow-up, or the first answer to an interaction.
func IsPost(c fakediscord.Call) bool {
	return IsChannelPost(c) || IsFollowUp(c) || strings.HasSuffix(c.Route, "/callback")
}

// Outage makes Discord answer the chosen requests with status 503. Calling Discord.Intercept(nil) ends the outage.
func (h *Harness) Outage(fails func(fakediscord.Call) bool) {
	h.Discord.Intercept(func(c fakediscord.Call, w http.ResponseWriter, r *http.Request, discord http.Handler) {
		if fails(c) {
			// The path can hold a token, which the bot must not copy into its log.
			http.Error(w, "no healthy upstream for "+r.URL.Path, http.StatusServiceUnavailable)
			return
		}
		discord.ServeHTTP(w, r)
	})
}

// DropAnswer lets Discord carry out a request, and then cuts the connection before the bot gets the response.
// It must be called from an interceptor, and does not return.
func DropAnswer(r *http.Request, discord http.Handler) {
	discord.ServeHTTP(httptest.NewRecorder(), r)
	panic(http.ErrAbortHandler)
}
