// Package view holds every word that players read. Views go in and messages
// come out; nothing here has state or does I/O.
//
// A public message is made from a table.Public and public events alone, so it
// cannot hold a hidden card.
package view

import (
	"fmt"
	"strings"
	"time"
	"unicode"
	"unicode/utf16"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/legacy/table"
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

// escape keeps users' text from being read as markdown, a link or a mention.
func escape(text string) string {
	var b strings.Builder
	for _, r := range Tidy(text) {
		if strings.ContainsRune("\\*_~`|<>#-+[]()@:./", r) {
			b.WriteByte('\\')
		}
		b.WriteRune(r)
	}
	return b.String()
}

func plainName(p table.Player) string {
	switch {
	case p.Computer > 0:
		return computerName(p.Computer)
	case p.Name != "":
		return p.Name
	case p.Invited:
		return "the Decider"
	}
	return "A ghost"
}

func name(p table.Player) string {
	if p.Computer > 0 {
		return plainName(p) + " 🤖"
	}
	return escape(plainName(p))
}

func mention(id chat.ID) string { return "<@" + id.String() + ">" }

// count writes "1 card" or "2 cards".
func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// list writes "a, b and c".
func list(items []string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " and " + items[len(items)-1]
}

// span writes a length of time in its largest fitting unit.
func span(d time.Duration) string {
	switch {
	case d >= 24*time.Hour:
		return count(int(d/(24*time.Hour)), "day")
	case d >= time.Hour:
		return count(int(d/time.Hour), "hour")
	case d >= time.Minute:
		return count(int(d/time.Minute), "minute")
	}
	return "under a minute"
}

// when is a time that Discord shows to each reader as "in 5 minutes".
func when(t time.Time) string { return fmt.Sprintf("<t:%d:R>", t.Unix()) }

// percent never rounds a doubt into a certainty.
func percent(p float64) string {
	switch {
	case p > 0 && p < 0.001:
		return "under 0.1%"
	case p < 1 && p > 0.999:
		return "over 99.9%"
	}
	return strings.Replace(fmt.Sprintf("%.1f%%", 100*p), ".0%", "%", 1)
}

// link leads to a game's newest message.
func link(t table.Public) string {
	url := fmt.Sprintf("https://discord.com/channels/%s/%s", t.Guild, t.Channel)
	if t.ControlsMessage != 0 {
		url += "/" + t.ControlsMessage.String()
	}
	return url
}

// fit packs lines into as few messages as hold them, each with room to spare.
func fit(lines []string, spare int) []string {
	var pages []string
	used := 0
	for _, line := range lines {
		n := len(utf16.Encode([]rune(line))) + 1 // the stricter way to count
		if used += n; pages == nil || used > chat.MaxContent-spare {
			pages, used = append(pages, line), n
		} else {
			pages[len(pages)-1] += "\n" + line
		}
	}
	return pages
}

func say(format string, args ...any) chat.Message {
	return chat.Message{Content: fmt.Sprintf(format, args...)}
}
