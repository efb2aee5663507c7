package text

import (
	"fmt"
	"strings"
	"time"
	"unicode"
	"unicode/utf16"

	"liarsbot/bot/internal/chat"
)

// Tidy makes users' text one line, without what would reorder the text around it.
func Tidy(text string) string {
	return strings.Join(strings.Fields(strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Bidi_Control, r) || unicode.IsControl(r) && !unicode.IsSpace(r) {
			return -1
		}
		return r
	}, text)), " ")
}

// Escape keeps users' text from being read as markdown, a link or a mention.
func Escape(text string) string {
	var b strings.Builder
	for _, r := range Tidy(text) {
		if strings.ContainsRune("\\*_~`|<>#-+[]()@:./", r) {
			b.WriteByte('\\')
		}
		b.WriteRune(r)
	}
	return isolate(b.String())
}

// Mention is a user's name as Discord shows it, which pings them if the message allows.
func Mention(id chat.ID) string { return "<@" + id.String() + ">" }

// When is a time that Discord shows to each reader as "in 5 minutes".
func When(t time.Time) string { return fmt.Sprintf("<t:%d:R>", t.Unix()) }

// Fit packs lines into as few messages as hold them, each with room to spare.
func Fit(lines []string, spare int) []string {
	var pages []string
	used := 0
	for _, line := range wrap(lines, chat.MaxContent-spare) {
		n := length(line) + 1
		if used += n; pages == nil || used > chat.MaxContent-spare {
			pages, used = append(pages, line), n
		} else {
			pages[len(pages)-1] += "\n" + line
		}
	}
	return pages
}

// wrap breaks any line that is too long at a space, such as a list of twenty long names.
func wrap(lines []string, most int) (wrapped []string) {
	for _, line := range lines {
		for length(line) >= most {
			cut := strings.LastIndexByte(line[:most], ' ') // no character takes fewer bytes than it counts for
			if cut <= 0 {
				break
			}
			wrapped, line = append(wrapped, line[:cut]), line[cut+1:]
		}
		wrapped = append(wrapped, line)
	}
	return wrapped
}

// length counts in the stricter of the ways that Discord might.
func length(s string) int { return len(utf16.Encode([]rune(s))) }
