package fakediscord

import (
	"fmt"
	"net/http"
	"strings"
	"time"
)

// These are the error codes that Discord puts in the JSON body of a refusal.
const (
	codeNone                = 0
	codeUnknownChannel      = 10003
	codeUnknownMember       = 10007
	codeUnknownMessage      = 10008
	codeUnknownWebhook      = 10015
	codeUnknownInteraction  = 10062
	codeTooManyOldEdits     = 30046
	codeAlreadyAcknowledged = 40060
	codeTooManyFollowUps    = 40094
	codeBadUserAgent        = 40333
	codeMissingAccess       = 50001
	codeNotTheAuthor        = 50005
	codeEmptyMessage        = 50006
	codeCannotDM            = 50007
	codeMissingPermissions  = 50013
	codeWrongChannelType    = 50024
	codeExpiredToken        = 50027
	codeInvalidRecipient    = 50033
	codeInvalidBody         = 50035
	codeThreadArchived      = 50083
	codeInvalidJSON         = 50109
	codeEntryPointRemoved   = 50240
	codeThreadExists        = 160004
	codeThreadLocked        = 160005
	codeBlockedByAutoMod    = 200000
	codeTitleBlocked        = 200001
)

// Refusal is the stand-in's answer to a request that it turns down.
type Refusal struct {
	// Status is the HTTP status, and Code is Discord's own error code.
	Status, Code int
	// Why is the error's message. A Why that starts with "<" is sent as a bare HTML page, like a proxy's refusal.
	Why string
	// RetryAfter is how long the bot is told to wait, if the refusal is a rate limit.
	RetryAfter time.Duration
}

func (r *Refusal) isHTML() bool {
	return strings.HasPrefix(r.Why, "<")
}

func refuse(status, code int, format string, args ...any) *Refusal {
	return &Refusal{Status: status, Code: code, Why: fmt.Sprintf(format, args...)}
}

// badBody refuses a request whose body breaks one of Discord's rules.
func badBody(format string, args ...any) *Refusal {
	return refuse(http.StatusBadRequest, codeInvalidBody, format, args...)
}

func missingPermissions() *Refusal {
	return refuse(http.StatusForbidden, codeMissingPermissions, "Missing Permissions")
}

// Complaint is an error that a Discord client shows to its user. The bot never hears of a Complaint.
type Complaint string

// ErrOffline is what a user is told when an interaction cannot reach the bot.
const ErrOffline Complaint = "The application did not respond."

// errLocked is what a user is told on trying to do anything in a locked thread.
const errLocked Complaint = "This thread is locked."

func (c Complaint) Error() string {
	return string(c)
}

func complain(format string, args ...any) error {
	return Complaint(fmt.Sprintf(format, args...))
}
