package game

import (
	"fmt"
	"strings"
	"testing"
)

func TestPrintingWordsShowsNothingThatWasTyped(t *testing.T) {
	t.Parallel()
	words := WordsOf("rude")
	printed := fmt.Sprintf("%s %v %+v %q", words, words, Terms{Currency: words}, words)
	if strings.Contains(printed, "rude") {
		t.Errorf("they print as %s", printed)
	}
}

func TestWordsAreQuotedOnlyIfEveryConditionHolds(t *testing.T) {
	t.Parallel()
	const author = 7
	closeGate := map[string]func(*Page){
		"speech is off":         func(p *Page) { p.Speech.Allowed = false },
		"a filter refused them": func(p *Page) { p.NoUsersText = true },
		"the author is banned":  func(p *Page) { p.Banned = []ID{author} },
		"the author was kicked": func(p *Page) { p.Kicked = []ID{author} },
		"the author is muted":   func(p *Page) { p.Players[0].Muted = true },
	}
	for why, change := range closeGate {
		p := &Page{}
		p.Speech.Allowed = true
		p.Players = []Player{{ID: author}}
		if quoted, ok := p.Quote(WordsOf("*hi*"), author); !ok || quoted != `\*hi\*` {
			t.Errorf("words that may be posted are quoted as %q", quoted)
		}
		if quoted, ok := p.Quote(WordsOf("hi"), 0); ok {
			t.Errorf("an erased player's words are quoted as %q", quoted)
		}

		change(p)
		if quoted, ok := p.Quote(WordsOf("hi"), author); ok || quoted != "…" {
			t.Errorf("though %s, the words are quoted as %q", why, quoted)
		}
	}
}
