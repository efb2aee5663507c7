package bottest

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	gocmp "github.com/google/go-cmp/cmp"

	"liarsbot/bot/internal/fakediscord"
)

var update = flag.Bool("update", false, "rewrite the transcripts; read the difference before committing")

var (
	// countdownPattern matches the line of small print that says when a turn's time runs out.
	countdownPattern = regexp.MustCompile(`\n-# .*<t:\d+:R>.*`)
	// commandMentionPattern captures the name in a mention of a command.
	commandMentionPattern = regexp.MustCompile(`</([\w ]+):\d+>`)
	// linkPattern matches the target of a link to a Discord message.
	linkPattern = regexp.MustCompile(`\(<https://discord.com/[^>]+>\)`)
)

// shownContent is a message's content as the transcript last showed it.
type shownContent struct {
	whole string
	// withoutCountdown is what the bot leaves of the message when the turn ends. That edit follows every move,
	// so the transcript leaves it out.
	withoutCountdown string
}

// Transcribe adds an action to the transcript, followed by the messages that are new or reworded since the
// previous action. It returns those messages as the transcript shows them.
func (h *Harness) Transcribe(action string) string {
	messages := h.takeNewMessages()
	h.record(action, messages)
	return messages
}

func (h *Harness) record(action, messages string) {
	fmt.Fprintf(&h.Transcript, "%s\n%s\n", action, messages)
}

// takeNewMessages writes out the messages that the transcript has not yet shown, and marks them as shown.
func (h *Harness) takeNewMessages() string {
	seen, _ := h.Discord.Seen(nil)
	fresh := slices.DeleteFunc(seen, h.isShown)
	sortPrivateMessages(fresh)

	var text strings.Builder
	for _, m := range fresh {
		fmt.Fprintf(&text, "  %s\n    %s\n", h.heading(m), strings.Join(h.body(m), "\n    "))
		h.markShown(m)
	}
	return text.String()
}

func (h *Harness) isShown(m Message) bool {
	shown := h.shown[m.ID]
	return m.Content == shown.whole || m.Content == shown.withoutCountdown
}

func (h *Harness) markShown(m Message) {
	h.shown[m.ID] = shownContent{whole: m.Content, withoutCountdown: countdownPattern.ReplaceAllString(m.Content, "")}
}

// sortPrivateMessages gives a fixed order to messages that the bot sends concurrently, so that every run has the
// same transcript. DMs go last, by recipient. Each run of ephemeral messages stays in place, sorted by recipient.
func sortPrivateMessages(messages []Message) {
	dmRecipient := func(m Message) string {
		if m.DM {
			return m.Only
		}
		return ""
	}
	slices.SortStableFunc(messages, func(a, b Message) int { return cmp.Compare(dmRecipient(a), dmRecipient(b)) })

	start := 0
	for start < len(messages) {
		end := start
		for end < len(messages) && messages[end].Ephemeral {
			end++
		}
		slices.SortStableFunc(messages[start:end], func(a, b Message) int { return cmp.Compare(a.Only, b.Only) })
		start = end + 1
	}
}

// heading says who sees a message and whom it pings, as in "#games, pings Ana" or "only Ben, edited".
func (h *Harness) heading(m Message) string {
	var heading string
	switch {
	case m.DM:
		heading = "DM to " + h.Names[m.Only]
	case m.Only != "":
		heading = "only " + h.Names[m.Only]
	default:
		heading = "#" + h.nameOf(m.Channel)
	}

	if h.shown[m.ID].whole != "" {
		heading += ", edited"
	}
	if len(m.Pings) > 0 {
		heading += ", pings"
	}
	for _, id := range m.Pings {
		heading += " " + cmp.Or(h.Names[id], id)
	}
	return heading
}

// nameOf returns the name of a user or a channel. The bot names its own threads, so only Discord knows their names.
func (h *Harness) nameOf(id string) string {
	c := h.Discord.FindChannel(id)
	if c != nil && c.Parent != "" {
		return c.Name
	}
	return h.Names[id]
}

// body returns a message's lines as a user would see them: the text, each picture's description, and the controls.
func (h *Harness) body(m Message) []string {
	lines := strings.Split(h.render(m.Content), "\n")
	for _, file := range m.Files {
		lines = append(lines, fmt.Sprintf("(%s: %s)", file.Name, file.Alt))
	}

	var controls []string
	for _, control := range m.Controls() {
		switch {
		case control.Disabled:
			continue
		case control.Type == fakediscord.Menu:
			controls = append(controls, "["+control.Placeholder+" ▾]")
		default:
			controls = append(controls, "["+control.Label+"]")
		}
	}
	if controls != nil {
		lines = append(lines, strings.Join(controls, " "))
	}
	return lines
}

// render replaces the markup for mentions, countdowns and links with something readable.
func (h *Harness) render(content string) string {
	content = MentionPattern.ReplaceAllStringFunc(content, func(mention string) string {
		parts := MentionPattern.FindStringSubmatch(mention)
		sign, id := parts[1], parts[2]
		return sign + h.nameOf(id)
	})
	content = TimePattern.ReplaceAllStringFunc(content, func(countdown string) string {
		unix, _ := strconv.ParseInt(TimePattern.FindStringSubmatch(countdown)[1], 10, 64)
		return "in " + time.Unix(unix, 0).Sub(h.World.Now()).String()
	})
	content = commandMentionPattern.ReplaceAllString(content, "`/$1`")
	return linkPattern.ReplaceAllString(content, "(link)")
}

// Golden compares the transcript so far with the file NAME.txt in bot/testdata/transcripts.
func (h *Harness) Golden(name string) {
	h.T.Helper()
	WantGolden(h.T, name, h.Transcript.String())
}

// WantGolden compares a text with the file NAME.txt in bot/testdata/transcripts. With the -update flag, it
// rewrites the file first.
func WantGolden(t testing.TB, name, got string) {
	t.Helper()
	file := Testdata("transcripts/" + name + ".txt")
	got = strings.TrimSuffix(got, "\n")
	if *update {
		if err := os.WriteFile(file, []byte(got), 0o600); err != nil {
			t.Fatal(err)
		}
	}

	want, err := os.ReadFile(file)
	if err != nil {
		t.Error(err)
		return
	}
	if diff := gocmp.Diff(string(want), got); diff != "" {
		t.Errorf("%s differs (-want +got):\n%s", file, diff)
	}
}
