package bottest

import (
	"encoding/hex"
	"strings"
	"sync"

	"liarsbot/bot/internal/fakediscord"
	"liarsbot/internal/proof"
)

// LogBuffer collects output that one goroutine may read while others write.
type LogBuffer struct {
	mu   sync.Mutex
	text strings.Builder
}

// Write implements io.Writer.
func (l *LogBuffer) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(p)
}

// String returns everything that has been written so far.
func (l *LogBuffer) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}

// forbiddenInLog lists the suits, which would give away a card, and the text of both kinds of Discord token.
var forbiddenInLog = []string{"♣", "♦", "♥", "♠", "🪙", "🍷", "🗡", "🪵", "interaction-secret", fakediscord.Token}

// findSecret returns a suit, a token or a deal's secret that the log holds, or "" if the log holds none.
func findSecret(log string) string {
	for _, forbidden := range forbiddenInLog {
		if strings.Contains(log, forbidden) {
			return forbidden
		}
	}

	isNotHex := func(r rune) bool { return !strings.ContainsRune("0123456789abcdef", r) }
	for digits := range strings.FieldsFuncSeq(log, isNotHex) {
		if len(digits) >= hex.EncodedLen(len(proof.Secret{})) {
			return digits
		}
	}
	return ""
}
