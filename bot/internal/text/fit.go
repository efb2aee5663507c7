package text

import (
	"strings"
	"unicode/utf16"

	"liarsbot/bot/internal/chat"
)

// Fit packs lines, in order, into as few messages as Discord's length limit allows. It leaves room for spare more
// characters in each message, so that the caller can add a heading or a page number.
func Fit(lines []string, spare int) []string {
	limit := chat.MaxContent - spare

	var messages []string
	used := 0
	for _, line := range wrap(lines, limit) {
		needed := length(line) + len("\n")
		if messages == nil || used+needed > limit {
			messages = append(messages, line)
			used = needed
			continue
		}
		messages[len(messages)-1] += "\n" + line
		used += needed
	}
	return messages
}

// wrap splits any line that is too long for one message, such as a list of twenty long names. It splits only
// at spaces, so a longer run without a space stays whole.
func wrap(lines []string, limit int) []string {
	var wrapped []string
	for _, line := range lines {
		for length(line) >= limit {
			// A character's length is never more than its number of bytes, so the first limit bytes fit.
			cut := strings.LastIndexByte(line[:limit], ' ')
			if cut <= 0 {
				break
			}
			wrapped = append(wrapped, line[:cut])
			line = line[cut+1:]
		}
		wrapped = append(wrapped, line)
	}
	return wrapped
}

// length counts UTF-16 units, in which most emoji count as two. Discord may count either characters or UTF-16
// units, and a message that fits by this count fits by both.
func length(s string) int { return len(utf16.Encode([]rune(s))) }
