package fakediscord

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"slices"
	"strings"
	"time"
)

// An object is JSON on its way out.
type object = map[string]any

// nonceLife is the documentation's "past few minutes".
const nonceLife = 3 * time.Minute

type request struct {
	*http.Request
	body    []byte
	uploads []File
}

// A handler runs with the server locked. A nil answer is 204.
type handler func(request) (any, *Refusal)

func refuse(status, code int, format string, args ...any) *Refusal {
	return &Refusal{status, code, fmt.Sprintf(format, args...)}
}

func badBody(format string, args ...any) *Refusal {
	return refuse(http.StatusBadRequest, 50035, format, args...)
}

func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /gateway/", s.serveGateway)
	for pattern, h := range map[string]handler{
		"GET /gateway":     s.getGateway,
		"GET /gateway/bot": s.getGateway,
		"PUT /applications/{application_id}/commands":                        s.putCommands,
		"PUT /applications/{application_id}/guilds/{guild_id}/commands":      s.putCommands,
		"GET /applications/{application_id}/commands":                        s.getCommands,
		"GET /applications/@me":                                              s.getApplication,
		"GET /channels/{channel_id}/thread-members/{user_id}":                s.getThreadMember,
		"GET /channels/{channel_id}":                                         s.getChannel,
		"POST /users/@me/channels":                                           s.createDM,
		"POST /channels/{channel_id}/messages":                               s.createMessage,
		"PATCH /channels/{channel_id}/messages/{message_id}":                 s.editMessage,
		"POST /interactions/{interaction_id}/{interaction_token}/callback":   s.callback,
		"POST /webhooks/{webhook_id}/{webhook_token}":                        s.followUp,
		"PATCH /webhooks/{webhook_id}/{webhook_token}/messages/@original":    s.editOriginal,
		"PATCH /webhooks/{webhook_id}/{webhook_token}/messages/{message_id}": s.editFollowUp,
	} {
		method, route, _ := strings.Cut(pattern, " ")
		mux.Handle(method+" /api/v9"+route, s.endpoint(Call{method, route, !strings.Contains(route, "_token}")}, h))
	}
	mux.Handle("/", s.endpoint(Call{Global: true}, func(r request) (any, *Refusal) {
		return nil, refuse(http.StatusNotFound, 0, "no such route for %s", r.Method)
	}))
	return mux
}

func (s *Server) endpoint(call Call, h handler) http.Handler {
	discord := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		if wait := s.limit(call, w, r); wait > 0 {
			s.Edit(func() {
				s.refusals = append(s.refusals, Refusal{http.StatusTooManyRequests, http.StatusTooManyRequests, call.Route})
			})
			w.WriteHeader(http.StatusTooManyRequests)
			_ = json.NewEncoder(w).Encode(object{"message": "You are being rate limited.", "retry_after": wait.Seconds(), "global": false})
			return
		}
		answer, refusal := s.handle(call, r, h)
		switch {
		case refusal != nil && strings.HasPrefix(refusal.Why, "<"):
			http.Error(w, refusal.Why, refusal.Status)
			return
		case refusal != nil:
			s.Edit(func() { s.refusals = append(s.refusals, *refusal) })
			w.WriteHeader(refusal.Status)
			answer = object{"code": refusal.Code, "message": refusal.Why}
		case answer == nil:
			w.WriteHeader(http.StatusNoContent)
			return
		}
		_ = json.NewEncoder(w).Encode(answer)
	})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var intercept Interceptor
		s.Edit(func() { s.calls, intercept = append(s.calls, call), s.intercept })
		if intercept == nil {
			discord(w, r)
		} else {
			intercept(call, w, r, discord)
		}
	})
}

func (s *Server) handle(call Call, r *http.Request, h handler) (any, *Refusal) {
	if refusal := s.fault(call); refusal != nil {
		return nil, refusal
	}
	if call.Global && r.Header.Get("Authorization") != "Bot "+Token {
		return nil, refuse(http.StatusUnauthorized, 0, "401: Unauthorized")
	}
	if !strings.HasPrefix(r.UserAgent(), "DiscordBot (") {
		return nil, refuse(http.StatusForbidden, 40333, "the User-Agent is not a bot's")
	}
	req, err := read(r)
	if errors.Is(err, io.ErrUnexpectedEOF) {
		panic(http.ErrAbortHandler) // the sender died mid-request, and there is nobody to refuse
	}
	if err != nil {
		return nil, refuse(http.StatusBadRequest, 50109, "unreadable body: %v", err)
	}
	if s.opts.Validate != nil && len(req.body) > 0 && call.Route != "" {
		if err := s.opts.Validate(call.Method, call.Route, req.body); err != nil {
			return nil, badBody("against the API description: %v", err)
		}
	}
	defer s.lock()()
	return h(req)
}

func read(r *http.Request) (request, error) {
	req := request{Request: r}
	kind, params, _ := mime.ParseMediaType(r.Header.Get("Content-Type"))
	raw, err := io.ReadAll(http.MaxBytesReader(nil, r.Body, 25<<20))
	if err != nil || len(raw) == 0 || kind == "application/json" {
		req.body = raw
		return req, err
	}
	for parts := multipart.NewReader(bytes.NewReader(raw), params["boundary"]); ; {
		part, err := parts.NextPart()
		if err == io.EOF { //nolint:errorlint // a wrapped EOF is a body cut short
			return req, nil
		}
		if err != nil {
			return req, err
		}
		data, err := io.ReadAll(part)
		switch {
		case err != nil:
			return req, err
		case part.FormName() == "payload_json":
			req.body = data
		case part.FormName() == fmt.Sprintf("files[%d]", len(req.uploads)):
			req.uploads = append(req.uploads, File{Name: part.FileName(), Data: data})
		default:
			return req, fmt.Errorf("unexpected part %q", part.FormName())
		}
	}
}

// decode is stricter than Discord, which would ignore a misspelt key.
func decode[T any](data []byte) (v T, _ *Refusal) {
	d := json.NewDecoder(bytes.NewReader(data))
	d.DisallowUnknownFields()
	if err := d.Decode(&v); err != nil {
		return v, badBody("%v", err)
	}
	return v, nil
}

func (s *Server) createDM(r request) (any, *Refusal) {
	body, refusal := decode[struct {
		Recipient string `json:"recipient_id"`
	}](r.body)
	dm := s.channels[offset(body.Recipient, 1)]
	if refusal != nil || dm == nil || dm.recipient == nil {
		return nil, cmp.Or(refusal, refuse(http.StatusBadRequest, 50033, "Invalid Recipient(s)"))
	}
	return object{"id": dm.ID, "type": 1}, nil
}

func (s *Server) channel(r request) (*Channel, *Refusal) {
	switch c := s.channels[r.PathValue("channel_id")]; {
	case c == nil:
		return nil, refuse(http.StatusNotFound, 10003, "Unknown Channel")
	case !s.reaches(c):
		return nil, refuse(http.StatusForbidden, 50001, "Missing Access")
	default:
		return c, nil
	}
}

func (s *Server) getChannel(r request) (any, *Refusal) {
	_, refusal := s.channel(r)
	return object{"id": r.PathValue("channel_id")}, refusal
}

func (s *Server) createMessage(r request) (any, *Refusal) {
	c, refusal := s.channel(r)
	if refusal != nil {
		return nil, refusal
	}
	needs := int64(Send)
	if c.Thread {
		needs = SendInThreads
	}
	switch {
	case c.recipient != nil && (c.recipient.ClosedDMs || c.recipient.Bot):
		return nil, refuse(http.StatusForbidden, 50007, "Cannot send messages to this user")
	case c.Locked:
		return nil, refuse(http.StatusForbidden, 160005, "Thread is locked")
	case c.recipient == nil && c.BotMay&needs == 0:
		return nil, refuse(http.StatusForbidden, 50013, "Missing Permissions")
	}
	m := &Message{Author: BotID}
	body, refusal := s.apply(m, c, r.body, r.uploads)
	switch {
	case refusal != nil:
		return nil, refusal
	case body.Flags&ephemeral != 0:
		return nil, badBody("only an interaction's message can be ephemeral")
	}
	for _, old := range slices.Backward(c.messages) {
		if s.opts.Now().Sub(old.At) > nonceLife || !body.EnforceNonce {
			break
		}
		if old.nonce == body.Nonce {
			return old.wire(), nil
		}
	}
	m.nonce = body.Nonce
	return s.add(c, m).wire(), nil
}

func (s *Server) editMessage(r request) (any, *Refusal) {
	c, refusal := s.channel(r)
	if refusal != nil {
		return nil, refusal
	}
	m := c.message(r.PathValue("message_id"))
	if m != nil && m.Ephemeral {
		m = nil // only its interaction can reach an ephemeral message
	}
	return s.edit(c, m, r.body, r.uploads)
}

func (s *Server) edit(c *Channel, m *Message, body []byte, uploads []File) (any, *Refusal) {
	switch {
	case m == nil || c.message(m.ID) == nil:
		return nil, refuse(http.StatusNotFound, 10008, "Unknown Message")
	case m.Author != BotID:
		return nil, refuse(http.StatusForbidden, 50005, "Cannot edit a message authored by another user")
	case c.Archived:
		return nil, refuse(http.StatusBadRequest, 50083, "Thread is archived")
	}
	edited := *m
	if _, refusal := s.apply(&edited, c, body, uploads); refusal != nil {
		return nil, refusal
	}
	edited.Pings = m.Pings // an edit notifies nobody
	edited.Edits++
	*m = edited
	s.touch(c)
	return m.wire(), nil
}

func (m *Message) wire() object {
	attachments := []object{}
	for _, f := range m.Files {
		attachments = append(attachments, object{"id": f.id, "filename": f.Name})
	}
	return object{
		"flags": map[bool]int{true: ephemeral}[m.Ephemeral],
		"id":    m.ID, "channel_id": m.Channel, "content": m.Content, "components": m.Components, "attachments": attachments,
		"author": object{"id": m.Author, "username": "liarsbot", "bot": true},
	}
}
