package discord

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"
)

// Error is a refusal from Discord's REST API. It holds no URL, since those can
// hold an interaction's token.
type Error struct {
	Status  int
	Code    int
	Message string
	Fields  []string // that a body was refused for

	wait time.Duration // that a 429 asks for
}

func (e *Error) Error() string {
	return fmt.Sprintf("Discord answered %d (code %d: %s)", e.Status, e.Code, strings.Join(append([]string{e.Message}, e.Fields...), "; "))
}

// faultyFields gives paths and codes, and not the messages, which can quote a card.
func faultyFields(path string, raw json.RawMessage) (fields []string) {
	var inner map[string]json.RawMessage
	_ = json.Unmarshal(raw, &inner)
	for _, name := range slices.Sorted(maps.Keys(inner)) {
		var faults []struct{ Code string }
		if name != "_errors" || json.Unmarshal(inner[name], &faults) != nil {
			fields = append(fields, faultyFields(strings.TrimPrefix(path+"."+name, "."), inner[name])...)
		}
		for _, fault := range faults {
			fields = append(fields, path+" "+fault.Code)
		}
	}
	return fields
}

// notNow is DMs being opened too fast, and sending or a feature being switched off for a while.
var notNow = []int{40003, 40004, 40006}

// Cause is what a failed call means for the caller.
type Cause int

// The causes.
const (
	Transient   Cause = iota // worth trying again later
	Rejected                 // this message will never be accepted
	ChannelGone              // or its server
	Forbidden                // the bot lacks a permission, or the thread is locked
	DMsClosed
	BadToken
)

const (
	codeAcknowledged = 40060
	codeUnknownToken = 10015 // an interaction's, not the bot's
	codeExpiredToken = 50027
	codeEntryPoint   = 50240
	codeOldEdits     = 30046
)

// CauseOf classifies an error from this package.
func CauseOf(err error) Cause {
	e, ok := errors.AsType[*Error](err)
	if !ok {
		return Transient
	}
	switch e.Code {
	case 10003, 10004:
		return ChannelGone
	case 50001, 50013, 50083, 160005:
		return Forbidden
	case 50007, 50278:
		return DMsClosed
	case 40003, 40004, 40006, 130000:
		return Transient
	case codeUnknownToken, codeExpiredToken, codeOldEdits:
		return Rejected
	}
	switch {
	case e.Status == http.StatusUnauthorized:
		return BadToken
	case e.Status == http.StatusTooManyRequests, e.Status == http.StatusRequestTimeout, e.Status >= 500:
		return Transient
	case e.Code == 0 && e.Status != http.StatusRequestEntityTooLarge:
		return Transient // not Discord's own answer, but a proxy's or a ban's
	}
	return Rejected
}

func hasCode(err error, code int) bool {
	e, ok := errors.AsType[*Error](err)
	return ok && e.Code == code
}

func hasStatus(err error, status int) bool {
	e, ok := errors.AsType[*Error](err)
	return ok && e.Status == status
}

func isRateLimit(err error) bool { return hasStatus(err, http.StatusTooManyRequests) }

var errBadToken = errors.New("the token was refused by Discord: reset it on the Bot page of the developer portal, and put the new one in DISCORD_TOKEN")

// fatalCloses are the gateway close codes after which reconnecting cannot help.
var fatalCloses = map[int]error{
	4004: errBadToken,
	4010: errors.New("the shard was refused by Discord (4010): check SHARD_COUNT and SHARD_IDS"),
	4011: errors.New("the bot is in too many servers for its shards (4011): raise SHARD_COUNT, or unset it"),
	4012: errors.New("this API version is no longer served by Discord (4012): upgrade liarsbot"),
	4013: errors.New("the intents were refused by Discord (4013): upgrade liarsbot"),
	4014: errors.New("an intent is not allowed for this application (4014): liarsbot needs no privileged one, so check DISCORD_API_URL and upgrade"),
}

// faultsBody reports whether a call failed for what it said, so that its token is still good.
func faultsBody(err error) bool {
	e, ok := errors.AsType[*Error](err)
	return ok && (slices.Contains([]int{50035, 50006, 50013, 50045, 40005, 20009, 200000, 240000}, e.Code) || e.Status == http.StatusRequestEntityTooLarge)
}
