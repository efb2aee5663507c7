package discord

import (
	"testing"
	"time"

	"liarsbot/bot/internal/chat"
)

// doubtsAmong passes interactions of the given true ages to a bot whose clock is fast. It returns a "?" for each that
// was marked MayBeStale, and a "." for each of the others.
func doubtsAmong(fast time.Duration, ages ...time.Duration) string {
	const roundTrip = 80 * time.Millisecond
	var a arrivals
	marks := ""
	sent := time.Date(2027, time.March, 1, 12, 0, 0, 0, time.UTC)
	for _, age := range ages {
		sent = sent.Add(time.Minute)
		arrived := sent.Add(fast + age)
		in := &chat.Interaction{ID: chat.ID(sent.UnixMilli()-discordEpoch) << idTimeShift}
		a.admit(in, false, arrived)
		if !in.MayBeStale {
			marks += "."
			continue
		}

		marks += "?"
		if age+roundTrip < answerWithin {
			a.noteAnswered(in, arrived.Add(roundTrip))
		}
	}
	return marks
}

func TestAClockIsLearntHoweverFastItIs(t *testing.T) {
	t.Parallel()
	const prompt, late = 50 * time.Millisecond, 3500 * time.Millisecond
	for fast := time.Duration(0); fast < 5*time.Second; fast += 50 * time.Millisecond {
		marks := doubtsAmong(fast, prompt, prompt, prompt, prompt, prompt, late, prompt)
		if marks[doubtsToLearn:] != "..?." {
			t.Errorf("with a clock %v fast, the doubts are %s", fast, marks)
		}
	}
}

func TestSlowInteractionsAmongPromptOnesAreNotTakenForAFastClock(t *testing.T) {
	t.Parallel()
	const prompt, slow, late = 50 * time.Millisecond, 2500 * time.Millisecond, 3500 * time.Millisecond
	if marks := doubtsAmong(0, slow, prompt, slow, slow, late); marks != "?.???" {
		t.Errorf("the doubts are %s", marks)
	}
}
