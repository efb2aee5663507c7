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

	diff "github.com/google/go-cmp/cmp"

	"liarsbot/bot/internal/fakediscord"
)

var update = flag.Bool("update", false, "rewrite the transcripts; read the difference before committing")

var (
	MentionPattern   = regexp.MustCompile(`<([@#])(\d+)>`)
	TimePattern      = regexp.MustCompile(`<t:(\d+):R>`)
	countdownPattern = regexp.MustCompile(`\n-# .*<t:\d+:R>.*`)
	linkPattern      = regexp.MustCompile(`\(<https://discord.com/[^>]+>\)`)
)

// Transcribe records an action and the messages that are new or reworded since the last.
func (h *Harness) Transcribe(action string) string {
	seen, _ := h.Discord.Seen(nil)
	seen = slices.DeleteFunc(seen, func(m Message) bool {
		return h.shown[m.ID] == m.Content || countdownPattern.ReplaceAllString(h.shown[m.ID], "") == m.Content
	})
	// DMs go out together, so their order is ours to choose.
	slices.SortStableFunc(seen, func(a, b Message) int {
		rank := func(m Message) string { return map[bool]string{true: m.Only}[m.DM] }
		return cmp.Compare(rank(a), rank(b))
	})
	// So do the hands that are shown in place.
	for from, to := 0, 0; from < len(seen); from = max(to, from+1) {
		to = from + slices.IndexFunc(append(slices.Clip(seen[from:]), Message{}), func(m Message) bool { return !m.Ephemeral })
		slices.SortStableFunc(seen[from:to], func(a, b Message) int { return cmp.Compare(a.Only, b.Only) })
	}
	var b strings.Builder
	for _, m := range seen {
		where := "#" + h.Names[m.Channel]
		if m.DM {
			where = "DM to " + h.Names[m.Only]
		} else if m.Only != "" {
			where = "only " + h.Names[m.Only]
		}
		if h.shown[m.ID] != "" {
			where += ", edited"
		}
		for i, id := range m.Pings {
			where += []string{", pings ", " "}[min(i, 1)] + cmp.Or(h.Names[id], id)
		}
		h.shown[m.ID] = m.Content
		fmt.Fprintf(&b, "  %s\n    %s\n", where, strings.Join(h.describe(m), "\n    "))
	}
	fmt.Fprintf(&h.Transcript, "%s\n%s\n", action, &b)
	return b.String()
}

func (h *Harness) describe(m Message) []string {
	text := MentionPattern.ReplaceAllStringFunc(m.Content, func(s string) string { return s[1:2] + h.Names[s[2:len(s)-1]] })
	text = TimePattern.ReplaceAllStringFunc(text, func(s string) string {
		unix, _ := strconv.ParseInt(s[3:len(s)-3], 10, 64)
		return "in " + time.Unix(unix, 0).Sub(h.World.Now()).String()
	})
	lines := strings.Split(linkPattern.ReplaceAllString(text, "(link)"), "\n")
	for _, f := range m.Files {
		lines = append(lines, fmt.Sprintf("(%s: %s)", f.Name, f.Alt))
	}
	var controls []string
	for _, c := range m.Controls() {
		if c.Type == fakediscord.Menu {
			c.Label = c.Placeholder + " ▾"
		}
		if !c.Disabled {
			controls = append(controls, "["+c.Label+"]")
		}
	}
	if controls != nil {
		lines = append(lines, strings.Join(controls, " "))
	}
	return lines
}

// Golden compares the transcript with the one in testdata.
func (h *Harness) Golden(name string) {
	h.T.Helper()
	WantGolden(h.T, name, h.Transcript.String())
}

func WantGolden(t testing.TB, name, got string) {
	t.Helper()
	file, got := Testdata("transcripts/"+name+".txt"), strings.TrimSuffix(got, "\n")
	if *update {
		if err := os.WriteFile(file, []byte(got), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(file)
	if d := diff.Diff(string(want), got); err != nil || d != "" {
		t.Errorf("%s differs (-want +got): %v\n%s", file, err, d)
	}
}
