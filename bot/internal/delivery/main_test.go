package delivery_test

import (
	"testing"

	"liarsbot/bot/internal/bottest"
)

// These are the error codes with which the tests expect Discord to refuse a call.
const (
	codeUnknownMessage     = 10008
	codeOpeningDMsTooFast  = 40003
	codeSendingSwitchedOff = 40004
	codeFeatureSwitchedOff = 40006
	codeCannotDM           = 50007
	codeThreadLocked       = 160005
	codeBlockedByAutoMod   = 200000
)

func TestMain(m *testing.M) { bottest.Main(m) }
