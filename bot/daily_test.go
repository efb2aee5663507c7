package bot

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

// dailyScreen is the newest message that only this user sees.
func (h *harness) dailyScreen(u user) message {
	m, _, _ := h.discord.Newest(h.channel, func(m message) bool { return m.Only == u.ID })
	return m
}

// stepDaily calls if it can, and otherwise presses the first button. It reports whether the try goes on.
func (h *harness) stepDaily(u user) (string, bool) {
	m := h.dailyScreen(u)
	label := m.Components[0].Components[0].Label
	if _, ok := labelled(m, "Liar!"); ok {
		label = "Liar!"
	}
	got := h.pressOn(u, m, label)
	return got, !strings.Contains(got, "[Share]")
}

func (h *harness) finishDaily(u user) (story string) {
	h.t.Helper()
	story = h.run(u, "/liarscard daily")
	for range 20 {
		got, more := h.stepDaily(u)
		if story += got; !more {
			return story
		}
	}
	h.t.Fatal("the daily does not end")
	return ""
}

func TestTheDailyIsTheSameForEveryone(t *testing.T) {
	h := newHarness(t)
	ana, ben := h.user("Ana"), h.user("Ben")
	story := h.finishDaily(ana)
	h.want(story, "round 5 of 5", "streak 1", "!#games")
	cost := 0
	for _, c := range numbers(`Cost (\d+)`, story) {
		cost += c
	}
	shared := h.press(ana, "Share")
	h.want(shared, "#games", fmt.Sprintf(" cost %d · streak 1", cost), "!Low", "!%")
	h.want(h.press(ana, "Share"), "just shared", "!#games")
	h.want(h.run(ana, "/liarscard daily"), fmt.Sprintf("best here: Ana **%d**", cost), "![Liar!]")
	h.golden("daily")

	other, _, _ := strings.Cut(h.finishDaily(ben), "best here")
	h.want(story, strings.ReplaceAll(other, "Ben", "Ana"))
	h.want(h.run(ana, "/liarscard daily"), fmt.Sprintf("Ana **%d** · Ben **%d**", cost, cost))
	h.wantRecords("")

	h.run(ana, "/liarsbot forget")
	h.press(ana, "Erase my records")
	h.want(fmt.Sprint(h.files("guilds")), "!"+ana.ID, "!Ana")
	h.want(h.run(ben, "/liarscard daily"), "best here: Ben", "!Ana")
}

func TestATrySurvivesACrashASecondTapAndMidnight(t *testing.T) {
	h := newHarness(t)
	ana := h.user("Ana")
	h.run(ana, "/liarscard daily")
	first := h.dailyScreen(ana)
	h.stepDaily(ana)
	second := h.dailyScreen(ana).Content
	h.pressOn(ana, first, "1 Low")
	h.crash()
	h.pass(24 * time.Hour)
	if h.run(ana, "/liarscard daily"); h.dailyScreen(ana).Content != second || second == first.Content {
		t.Errorf("the try went from\n%s\nto\n%s", second, h.dailyScreen(ana).Content)
	}
	h.want(h.finishDaily(ana), "Daily "+epoch.Format(time.DateOnly), "streak 1", "Today's is ready")
	h.want(h.finishDaily(ana), "Daily "+epoch.AddDate(0, 0, 1).Format(time.DateOnly), "streak 2", "New deals")
	h.pass(48 * time.Hour)
	h.want(h.finishDaily(ana), "streak 1")
}

func TestTheDailysStoreDoesNotGrow(t *testing.T) {
	h := newHarness(t)
	ana := h.user("Ana")
	var sizes []int
	for day := range 12 {
		h.want(h.finishDaily(ana), fmt.Sprint("streak ", day+1))
		sizes = append(sizes, len(fmt.Sprint(h.files("guilds"))))
		h.pass(24 * time.Hour)
	}
	if sizes[11] > sizes[1]+300 { // the last round's bids vary
		t.Errorf("its size went %v", sizes)
	}
}

func TestASecondTapInTheDailyFindsTheOldButtons(t *testing.T) {
	h := newHarness(t, paced)
	ana := h.user("Ana")
	h.run(ana, "/liarscard daily")
	first := h.dailyScreen(ana)
	button, _ := labelled(first, "1 Low")
	in, err := h.discord.Click(ana, first, button.ID)
	time.Sleep(100 * time.Millisecond)
	if now := h.dailyScreen(ana).Content; now != first.Content {
		t.Errorf("the screen is already:\n%s", now)
	}
	h.settle(in, err)
	h.want(h.dailyScreen(ana).Content, "!You open")
}
