package fakediscord

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strconv"
	"strings"
	"time"
)

// An object is a JSON object that the stand-in sends to the bot.
type object = map[string]any

// A handler returns a created object to have it sent with the status 201 Created.
type created object

// A handler serves one REST route, and runs while the Server is locked. The handler returns either a Refusal or the
// value to send as JSON. If both are nil, the response is 204 No Content.
type handler func(request) (any, *Refusal)

func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /gateway/", s.serveGateway)

	// The routes are spelt as in Discord's API description, because Options.Validate looks them up there.
	serve := func(method, route string, h handler) {
		usesInteractionToken := strings.Contains(route, "_token}")
		call := Call{Method: method, Route: route, Global: !usesInteractionToken}
		mux.Handle(method+" /api/v9"+route, s.endpoint(call, h))
	}
	serve(http.MethodGet, "/gateway", s.getGateway)
	serve(http.MethodGet, "/gateway/bot", s.getGateway)

	serve(http.MethodGet, "/applications/@me", s.getApplication)
	serve(http.MethodGet, "/applications/{application_id}/commands", s.getCommands)
	serve(http.MethodPut, "/applications/{application_id}/commands", s.putCommands)
	serve(http.MethodPut, "/applications/{application_id}/guilds/{guild_id}/commands", s.putCommands)

	serve(http.MethodPost, "/users/@me/channels", s.createDM)
	serve(http.MethodGet, "/channels/{channel_id}", s.getChannel)
	serve(http.MethodGet, "/channels/{channel_id}/thread-members/{user_id}", s.getThreadMember)
	serve(http.MethodPost, "/channels/{channel_id}/messages", s.createMessage)
	serve(http.MethodPatch, "/channels/{channel_id}/messages/{message_id}", s.editMessage)
	serve(http.MethodDelete, "/channels/{channel_id}/messages/{message_id}", s.deleteOwnMessage)
	serve(http.MethodPost, "/channels/{channel_id}/messages/{message_id}/threads", s.createThread)
	serve(http.MethodPatch, "/channels/{channel_id}", s.archiveThread)

	serve(http.MethodPost, "/interactions/{interaction_id}/{interaction_token}/callback", s.answerInteraction)
	serve(http.MethodPost, "/webhooks/{webhook_id}/{webhook_token}", s.createFollowUp)
	serve(http.MethodPatch, "/webhooks/{webhook_id}/{webhook_token}/messages/@original", s.editOriginal)
	serve(http.MethodPatch, "/webhooks/{webhook_id}/{webhook_token}/messages/{message_id}", s.editFollowUp)

	mux.Handle("/", s.endpoint(Call{Global: true}, refuseUnknownRoute))
	return mux
}

func refuseUnknownRoute(r request) (any, *Refusal) {
	return nil, refuse(http.StatusNotFound, codeNone, "no such route for %s", r.Method)
}

// endpoint returns the HTTP handler for one route. The HTTP handler records each call, and lets any Interceptor decide
// whether the call reaches h.
func (s *Server) endpoint(call Call, h handler) http.Handler {
	discord := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.serveCall(w, r, call, h)
	})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		s.calls = append(s.calls, call)
		intercept := s.interceptor
		s.mu.Unlock()

		if intercept == nil {
			discord(w, r)
			return
		}
		intercept(call, w, r, discord)
	})
}

// serveCall writes Discord's response to one request.
func (s *Server) serveCall(w http.ResponseWriter, r *http.Request, call Call, h handler) {
	w.Header().Set("Content-Type", "application/json")
	wait := s.countAgainstGlobalLimit(call, w.Header())
	if wait == 0 {
		wait = s.countAgainstLimit(call, r.PathValue("channel_id"), w.Header())
	}
	if wait > 0 {
		s.writeRateLimit(w, call, wait)
		return
	}

	result, refusal := s.checkAndHandle(r, call, h)
	_, isCreated := result.(created)
	switch {
	case refusal != nil:
		s.writeRefusal(w, refusal)
	case result == nil:
		w.WriteHeader(http.StatusNoContent)
	case isCreated:
		writeJSON(w, http.StatusCreated, result)
	default:
		writeJSON(w, http.StatusOK, result)
	}
}

// checkAndHandle makes the checks that apply to every route, and then runs the route's own handler.
func (s *Server) checkAndHandle(r *http.Request, call Call, h handler) (any, *Refusal) {
	if refusal := s.takeFault(call); refusal != nil {
		return nil, refusal
	}
	if call.Global && r.Header.Get("Authorization") != "Bot "+Token {
		return nil, refuse(http.StatusUnauthorized, codeNone, "401: Unauthorized")
	}
	if !strings.HasPrefix(r.UserAgent(), "DiscordBot (") {
		return nil, refuse(http.StatusForbidden, codeBadUserAgent, "the User-Agent is not a bot's")
	}

	req, err := readRequest(r)
	if errors.Is(err, io.ErrUnexpectedEOF) {
		// The bot died while it was sending. The request is dropped, so that it is not recorded as a refusal.
		panic(http.ErrAbortHandler)
	}
	if err != nil {
		return nil, refuse(http.StatusBadRequest, codeInvalidJSON, "unreadable body: %v", err)
	}

	isKnownRoute := call.Route != ""
	if s.opts.Validate != nil && isKnownRoute && len(req.body) > 0 {
		if err := s.opts.Validate(call.Method, call.Route, req.body); err != nil {
			return nil, badBody("against the API description: %v", err)
		}
	}

	s.mu.Lock()
	defer s.mu.Unlock()

	return h(req)
}

func (s *Server) writeRateLimit(w http.ResponseWriter, call Call, wait time.Duration) {
	const status = http.StatusTooManyRequests

	// Discord gives a rate limit no error code. The record repeats the status, so that tests can name it by a code.
	s.recordRefusal(Refusal{Status: status, Code: status, Why: call.Route})
	writeJSON(w, status, object{
		"message":     "You are being rate limited.",
		"retry_after": wait.Seconds(),
		"global":      w.Header().Get("X-RateLimit-Global") != "",
	})
}

func (s *Server) writeRefusal(w http.ResponseWriter, refusal *Refusal) {
	// An HTML page stands for a proxy in front of Discord, so the page is not recorded among Discord's refusals.
	if refusal.isHTML() {
		http.Error(w, refusal.Why, refusal.Status)
		return
	}
	s.recordRefusal(*refusal)

	body := object{"message": refusal.Why}
	// The code of a plain rate limit is only for the record, because Discord sends none.
	if refusal.Code != http.StatusTooManyRequests {
		body["code"] = refusal.Code
	}
	if refusal.RetryAfter > 0 {
		body["retry_after"] = refusal.RetryAfter.Seconds()
		w.Header().Set("Retry-After", strconv.Itoa(int(refusal.RetryAfter.Seconds())+1))
		w.Header().Set("X-RateLimit-Scope", "shared")
	}
	writeJSON(w, refusal.Status, body)
}

func (s *Server) recordRefusal(refusal Refusal) {
	s.mu.Lock()
	defer s.mu.Unlock()

	s.refusals = append(s.refusals, refusal)
}

func writeJSON(w http.ResponseWriter, status int, body any) {
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body)
}
