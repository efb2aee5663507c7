package text

import (
	"strings"
	"unicode/utf16"

	"liarsbot/bot/internal/chat"
)

// leastRoom is how many characters Fit puts in a message, however much room its caller asks it to spare.
const leastRoom = 10

// separators lists the places at which a long line may be split, from the best to the worst. Splitting between the
// entries of a list keeps each name, and each bold bid, in one piece.
var separators = []string{" · ", " → ", ", ", " "}

// Fit packs lines, in order, into as few messages as Discord's length limit allows. It leaves room for spare more
// characters in each message, so that the caller can add a heading or a page number.
func Fit(lines []string, spare int) []string {
	limit := max(chat.MaxContent-spare, leastRoom)

	var messages []string
	used := 0
	for _, line := range wrap(lines, limit-len("\n")) {
		needed := Length(line) + len("\n")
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

// wrap splits any line that is longer than the limit, such as a list of twenty long names.
func wrap(lines []string, limit int) []string {
	var wrapped []string
	for _, line := range lines {
		for Length(line) > limit {
			first := firstPart(line, limit)
			wrapped = append(wrapped, strings.TrimSuffix(first, " "))
			line = line[len(first):]
		}
		wrapped = append(wrapped, line)
	}
	return wrapped
}

// firstPart returns the start of a long line, up to and including the best separator within the limit.
func firstPart(line string, limit int) string {
	// A space just past the limit will do, because the space is not sent.
	reach := prefix(line, limit+len(" "))
	for _, separator := range separators {
		at := strings.LastIndex(reach, separator)
		if at > 0 {
			return line[:at+len(separator)]
		}
	}

	// The line has no space. A backslash must stay with the character that it escapes.
	first := prefix(line, limit)
	backslashes := len(first) - len(strings.TrimRight(first, `\`))
	return first[:len(first)-backslashes%2]
}

// Shorten returns plain text that is no longer than the limit. It ends with an ellipsis if anything was left out.
func Shorten(text string, limit int) string {
	if Length(text) <= limit {
		return text
	}
	return prefix(text, limit-1) + "…"
}

// prefix returns as many whole characters from the start of a text as fit within the limit.
func prefix(text string, limit int) string {
	for i, r := range text {
		limit -= utf16.RuneLen(r)
		if limit < 0 {
			return text[:i]
		}
	}
	return text
}

// Length counts UTF-16 units, in which most emoji count as two. Discord may count either characters or UTF-16
// units, and a text that fits by this count fits by both.
func Length(text string) int {
	units := 0
	for _, r := range text {
		units += utf16.RuneLen(r)
	}
	return units
}
