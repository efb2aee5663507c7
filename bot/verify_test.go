package bot_test

import (
	"strings"
	"testing"

	"liarsbot/bot"
	"liarsbot/bot/internal/bottest"
)

// This is the test vector of docs/fair-deal.md. Its values come from a separate implementation, in Python.
const (
	vector      = "id=1234567890123456789 secret=000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f"
	fingerprint = "6c86c6aac5fb24bcf5d9939cb7d7d5645ce39418f449e03b262dd4fa14b4b92b"
)

func TestVector(t *testing.T) {
	t.Parallel()
	dealByOptions := map[string]string{
		"seats=3": "Seat 1: A♥ 7♦ 9♦ 9♠ K♣\n" +
			"Seat 2: 7♠ 2♣ A♠ 5♦ J♣\n" +
			"Seat 3: 5♣ 4♥ J♦ 6♥ 10♦\n",
		"draws=52": "7♠ 5♣ A♥ 2♣ 4♥ 7♦ A♠ J♦ 9♦ 5♦ 6♥ 9♠ J♣ " +
			"10♦ K♣ 8♣ K♠ 5♥ 4♣ K♥ 9♣ 4♠ J♠ K♦ 4♦ A♦ " +
			"2♠ J♥ 8♦ Q♦ 3♥ 6♠ 9♥ 3♦ 7♣ 3♣ 3♠ 6♣ " +
			"8♠ 10♠ 7♥ Q♥ 10♥ 2♥ 10♣ 8♥ A♣ Q♣ Q♠ 5♠ 2♦ 6♦\n",
		"seats=2 deck=spanish decks=2 rounds=2":   "Seat 2: 7🪙 Rey🪵 As🗡 7🍷",
		"seats=3 fingerprint=" + fingerprint:      "It matches.",
		"seats=3 fingerprint=" + fingerprint[:32]: "It matches.",
	}
	for options, want := range dealByOptions {
		got, err := bot.Verify(options + " " + vector)
		if err != nil || !strings.Contains(got, want) || !strings.Contains(got, fingerprint) {
			t.Errorf("%s: got %v\n%s", options, err, got)
		}
	}
}

func TestAProofIsReadHoweverItIsPasted(t *testing.T) {
	t.Parallel()
	want, _ := bot.Verify("seats=3 " + vector)
	pastes := []string{
		"-# Check the deal: `liarsbot verify seats=3 " + vector + "`",
		"`liarsbot verify seats=3 " + vector + "`",
		strings.ToUpper(vector) + "\r\n SEATS=3 ",
		"\ufeff“seats=3\u00a0" + vector + "”.",
	}
	for _, text := range pastes {
		got, err := bot.Verify(text)
		if err != nil || got != want {
			t.Errorf("%q: got %v\n%s", text, err, got)
		}
	}
}

func TestBadProofsNameTheCause(t *testing.T) {
	t.Parallel()
	causeByProof := map[string]string{
		"":                             "needs id=",
		vector:                         "either seats= or draws=",
		"seats=3 " + vector[:60]:       "64 hexadecimal digits",
		"seats=3 seats=4 " + vector:    "seats is given twice",
		"seats=21 " + vector:           "from 1 to 20",
		"seats=11 " + vector:           "too few cards",
		"draws=3 pick=true " + vector:  "no such part",
		"seats=3 colour=red " + vector: "no such part",
		"seats=3 " + vector + " fingerprint=" + strings.Repeat("0", 64): "does not match",
		"seats=3 " + vector + " fingerprint=" + fingerprint[:31]:        "does not match",
	}
	for text, want := range causeByProof {
		_, err := bot.Verify(text)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzVerify(f *testing.F) {
	f.Add("seats=3 " + vector)
	f.Add("draws=30 " + vector)
	f.Add("seats=4 deck=spanish decks=2 pick=true rounds=3 " + vector)
	f.Fuzz(func(t *testing.T, line string) {
		deal, err := bot.Verify(line)
		if err == nil && !bottest.CardPattern.MatchString(deal) {
			t.Errorf("%q is accepted and deals nothing", line)
		}
	})
}
