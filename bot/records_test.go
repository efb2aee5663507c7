package bot

import (
	"encoding/json"
	"fmt"
	"path"
	"regexp"
	"strings"
	"testing"
	"time"

	"liarsbot/bot/internal/chat"
	"liarsbot/internal/disk"
	"liarsbot/storage"
)

func (h *harness) folder() disk.FS {
	if h.disk == nil {
		return disk.Dir(h.cfg.DataDir)
	}
	return h.disk
}

func (h *harness) put(name, content string) {
	h.t.Helper()
	h.must(disk.MakeDir(h.folder(), path.Dir(name)))
	h.must(disk.Replace(h.folder(), name, []byte(content)))
}

// files returns everything under dir, by name.
func (h *harness) files(dir string) map[string]string {
	all := map[string]string{}
	names, _ := h.folder().List(dir)
	for _, name := range names {
		if name = dir + "/" + name; strings.Contains(name, ".json") {
			content, err := h.folder().ReadFile(name)
			h.must(err)
			all[name] = string(content)
		}
		for inner, content := range h.files(name) {
			all[inner] = content
		}
	}
	return all
}

const firstVeteran storage.ID = 1 << 50

// veterans gives a server that many tallies, all better than a newcomer's. Each
// player has met so many rivals, and owes every tenth.
func (h *harness) veterans(guild string, n, rivals int) {
	var t storage.Tallies
	for i := range n {
		p := storage.Tally{
			User: firstVeteran + storage.ID(i), Kind: "liarscard", Name: fmt.Sprintf("%s%05d", strings.Repeat("*", 27), i),
			Record: storage.Record{Played: 20, Wins: 15, Losses: 5}, Rating: float64(1100 + i), Versus: map[storage.ID]storage.Record{},
		}
		for r := range rivals {
			rival := firstVeteran + storage.ID((i+1+r)%n)
			if p.Versus[rival] = (storage.Record{Played: 1, Wins: 1}); r%10 == 0 {
				t.Debts = append(t.Debts, storage.Debt{From: p.User, To: rival, Amount: int64(1 + i), Currency: strings.Repeat("*", 40)})
			}
		}
		t.Players = append(t.Players, p)
	}
	data, err := json.Marshal(t)
	h.must(err)
	h.put("guilds/"+guild+"/tallies.json", fmt.Sprintf(`{"format": 1, "data": %s}`, data))
}

// crowd opens that many Shuffles in a server, in channels out of sight.
func (h *harness) crowd(guild string, n int) {
	o := &offline{Shard: h.bot.Shards()[0], t: h.t}
	for i := range storage.ID(n) {
		in := typed("shuffle draw")
		in.Venue = chat.Venue{Scope: id(guild), Channel: i + 1}
		o.do(i+1, in)
	}
}

func TestLongListsArePaged(t *testing.T) {
	h := newHarness(t)
	ana, ben := h.user("Ana"), h.user("Ben")
	h.veterans(h.guild, 499, 1)
	h.table("stake:1", ana, ben)
	h.run(ben, "/liarscard leave")
	h.want(h.run(ana, "/liarscard leaderboard"), "**10.**", "!**11.**", "Your place: **500** of 501", "Page 1 of 51", "![Previous]")
	h.want(h.press(ana, "Next"), "edited", "**11.**", "Page 2 of 51")
	ledger := h.run(ana, "/liarscard debts")
	h.want(ledger, "play debts only\n    Ben owes Ana 1 year of servitude.")
	for page := ledger; strings.Contains(page, "[Next]"); ledger += page {
		page = h.press(ana, "Next")
	}
	if n := strings.Count(ledger, " owes "); n != 500 {
		t.Errorf("the ledger's pages hold %d debts", n)
	}
}

func TestStakesAcrossAQuitAStopAMatchAndARestart(t *testing.T) {
	h := newHarness(t)
	bob, gabriel, alice := h.trio()
	h.table("stake:10", bob, gabriel, alice)
	h.run(bob, "/liarscard leave")
	h.bid(gabriel, "15 Low")
	h.restart(time.Hour)
	h.want(h.press(alice, "Liar!"), "Bob and Gabriel each owe Alice 10 years of servitude.")

	h.table("stake:1000", bob, gabriel, alice)
	h.run(h.moderator(), "/liarscard stop")

	h.table("stake:4 format:match", alice, bob)
	h.press(bob, "1 Low")
	for held := 5; held > 0; held-- {
		h.run(alice, fmt.Sprintf("/liarscard bid %d low", 5+held))
		h.press(bob, "Liar!")
		h.crash()
	}
	h.want(h.run(bob, "/liarscard debts"), "Bob owes Alice 6 years", "Gabriel owes Alice 10 years", "!Alice owes")
	h.wantRecords("Alice 2/1/1/0, Bob 2/1/1/0, Gabriel 1/0/1/0")
}

var (
	fingerprintPattern = regexp.MustCompile("fingerprint: `(\\w+)`")
	proofPattern       = regexp.MustCompile("`liarsbot verify (.*)`")
	cardPattern        = regexp.MustCompile(`\w+[♣♦♥♠🪙🍷🗡🪵]`)
)

func TestALoserCanCheckTheDeal(t *testing.T) {
	h := newHarness(t)
	users := []user{h.user("Ana"), h.user("Ben"), h.user("Cleo")}
	h.table("deck:spanish pick:true format:match", users...)
	h.playOut("1", users...)
	story := h.transcript.String()
	deal, err := Verify(proofPattern.FindStringSubmatch(story)[1] + " fingerprint=" + fingerprintPattern.FindStringSubmatch(story)[1])
	h.must(err)
	rounds := strings.Split(deal, "\nRound ")
	dms := regexp.MustCompile(`DM to (\w+)\n.*\n.*round (\d+): (.*)`).FindAllStringSubmatch(story, -1)
	for _, dm := range dms {
		var round int
		_, _ = fmt.Sscan(dm[2], &round)
		dealt := strings.Split(rounds[round], "\n")[1+strings.Index("ABC", dm[1][:1])]
		h.want(dealt, cardPattern.FindAllString(dm[3], -1)...)
	}
	if len(dms) < 50 || strings.Count(story, "secret=") != 1 {
		t.Errorf("%d DMs were checked, and the secret was shown %d times", len(dms), strings.Count(story, "secret="))
	}
}

func TestRematchAndReviewLastAWeek(t *testing.T) {
	h := newHarness(t)
	ana, ben := h.user("Ana"), h.user("Ben")
	h.table("", ana, ben)
	h.playOut("2", ana, ben)
	h.restart(7 * 24 * time.Hour)
	h.bot.Shards()[0].Tables.Sweep(t.Context())
	h.want(h.press(h.user("Watcher"), "Review"), "only Watcher", "'s seat", "gave you")
	h.pass(time.Second)
	h.want(h.press(ana, "Review"), "last 7 days")
	h.want(h.press(ana, "Rematch"), "last 7 days")
	h.bot.Shards()[0].Tables.Sweep(t.Context())
	if left := h.files("guilds/" + h.guild + "/retired"); strings.Contains(fmt.Sprint(left), ana.ID) {
		t.Errorf("the files left are %v", left)
	}
}

func TestBothPlayersPressingRematchStartIt(t *testing.T) {
	h := newHarness(t)
	ana, ben := h.user("Ana"), h.user("Ben")
	h.table("decks:3", ana, ben)
	h.run(ana, "/liarscard leave")
	h.press(ana, "Rematch")
	h.want(h.press(ben, "Rematch"), "Ben dealt 5 cards each from 3 decks", "@Ana opens")
}

func TestTurningDMsOff(t *testing.T) {
	h := newHarness(t)
	ana, ben := h.user("Ana"), h.user("Ben")
	h.run(ana, "/liarsbot dms false")
	h.restart(0)
	h.want(h.table("", ana, ben), "DM to Ben", "!DM to Ana", "!can't DM")
	h.run(ana, "/liarsbot dms true")
	h.want(h.run(ana, "/shuffle draw"), "DM to Ana")
}

func TestForgetLeavesNoTrace(t *testing.T) {
	h := newHarness(t)
	bob, gabriel, alice := h.trio()
	h.table("stake:3", gabriel, bob)
	h.playOut("2", gabriel, bob)
	h.table("stake:2", gabriel, bob, alice)
	h.run(bob, "/shuffle draw")
	h.press(gabriel, "Red")
	h.run(alice, "/shuffle draw decider:Gabriel")
	h.run(gabriel, "/liarsbot dms false")
	traces := func() string { return fmt.Sprint(h.files("guilds")) }

	h.run(gabriel, "/liarsbot forget")
	h.want(h.press(gabriel, "Keep them"), "Nothing was erased")
	h.want(traces(), gabriel.ID)
	h.run(gabriel, "/liarsbot forget")
	h.want(h.press(gabriel, "Erase my records"), "are erased", "A ghost leaves", "Bob wins")
	h.want(traces(), "!"+gabriel.ID, "!Gabriel", "!"+gabriel.Handle, bob.ID)
	h.run(bob, "/liarscard bid 15 low")
	h.want(h.run(alice, "/liarscard call"), "A ghost:", "Bob owes Alice")
	h.want(traces(), "!"+gabriel.ID)
}

// A currency is free text, and could name real money.
func TestEveryMessageWithAnAmountCallsItAPlayDebt(t *testing.T) {
	for language, label := range map[chat.Locale]string{"en": "play debt", "pt-BR": "de brincadeira", "es": "de mentira"} {
		h := newHarness(t)
		ana, ben := h.speaker("Ana", language), h.speaker("Ben", language)
		h.run(ana, "/liarscard start stake:5 currency:euros rounds:2")
		h.pressOn(ben, h.live(), h.live().Controls()[len(h.live().Controls())-1].Label) // the rules
		for i, command := range []string{"join", "deal", "bid 10 low", "call", "table", "debts", "hand", "forgive Ben"} {
			h.run([]user{ben, ana}[i%2], "/liarscard "+command)
		}
		amounts, last := 0, ""
		for line := range strings.Lines(strings.ToLower(h.transcript.String())) {
			if strings.Contains(line, "euros") && strings.HasPrefix(line, " ") {
				amounts++
				h.want(last+line, label) // the ledger says so in its heading
			}
			last = line
		}
		if amounts < 5 {
			t.Errorf("%d lines have an amount", amounts)
		}
	}
}
