package bot

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"testing"
	"time"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/fakediscord"
	"liarsbot/bot/internal/game"
)

// format2Dir is what a power cut left of the second release's data folder, with
// every kind of file and field, and the controls that it had posted. It is never
// edited or made again.
const format2Dir = "testdata/format-2"

const format2Channels = `office finished timed blocked lobby rematch pick match practice series between stopped
	open ritual solo challenge conceded unsent kicked spanish`

// A postedControl is a button or menu, and whoever would use it.
type postedControl struct{ Channel, User, Label, ID string }

// A format2World has the people and places of format2Dir, under their old ids.
type format2World struct {
	*harness
	people map[string]user
	places map[string]*fakediscord.Channel
}

func newFormat2World(t *testing.T) format2World {
	h := newHarness(t, paced)
	w := format2World{h, map[string]user{"Owner": h.manager(), "Mod": h.moderator(), "Ana": h.installer(), "Eva": h.speaker("Eva", "es-ES")}, map[string]*fakediscord.Channel{}}
	for _, name := range []string{"Ben", "Cleo", "Dev", "Troll"} {
		w.people[name] = h.user(name)
	}
	for name := range strings.FieldsSeq(format2Channels) {
		w.places[name] = h.addChannel(name)
	}
	w.places["dm"], w.places["friends"] = h.discord.DM(w.people["Ana"]), h.discord.AddPrivateChannel(fakediscord.FriendsDM, "friends")
	w.places["guest"] = h.discord.AddChannel(h.discord.AddGuildWithoutBot(false), "guest")
	w.places["removed"] = h.discord.AddChannel(h.discord.AddGuild(), "removed")
	h.refused = []int{10008, 50001, 50005, 50007, 50013}
	return w
}

func openFormat2(t *testing.T) format2World {
	w := newFormat2World(t)
	w.stop()
	w.must(fs.WalkDir(os.DirFS(format2Dir), ".", func(name string, d fs.DirEntry, err error) error {
		if err == nil && !d.IsDir() {
			var content []byte
			content, err = os.ReadFile(format2Dir + "/" + name)
			w.put(name, string(content))
		}
		return err
	}))
	for _, c := range w.places {
		for range 60 { // so that new messages come after the old ones
			w.must(w.discord.Say(w.people["Ana"], c, "an old message"))
		}
	}
	w.transcribe("")
	w.transcript.Reset()
	w.restart(27 * time.Hour)
	return w
}

func TestTheSecondReleasesFolderOpensWhole(t *testing.T) {
	w := openFormat2(t)
	w.want(w.log.String(), "games=24", "!ERROR")
	w.wantRecords("Ana 1/1/0/0, Ana 11/8/1/0, Ben 10/1/9/0, Ben 3/1/2/0, Cleo 1/0/1/0, Cleo 3/1/2/0, Dev 1/1/0/0, Troll 1/1/0/0")
	owner, ana := w.people["Owner"], w.people["Ana"]
	w.enter(w.places["office"])
	w.want(w.run(owner, "/liarsadmin settings"), "`language` en", "`speech` off", "1 hour a turn", "doubloons", "Banned: @Troll")
	w.want(w.run(ana, "/liarscard stats"), "season 3", "All time", "2 titles")
	w.want(w.run(ana, "/liarscard leaderboard season:1"), "**1.** Ana")
	w.want(w.run(ana, "/liarscard debts"), "Ben owes Ana 5 rum", "Cleo owes Ben 1 year", "!Cleo owes Ana")
	w.want(w.run(ana, "/liarscard daily"), "streak 2", "best here: Ana")
	w.want(w.run(w.people["Ben"], "/liarscard daily"), "Ben", "[Liar!]")
	w.enter(w.places["ritual"])
	w.want(w.run(ana, "/shuffle table"), "Streak")
	w.enter(w.places["friends"])
	w.want(w.run(ana, "/shuffle stats"), "1 played")
}

func TestTheSecondReleasesButtonsStillWork(t *testing.T) {
	w := openFormat2(t)
	var posted []postedControl
	content, err := os.ReadFile(format2Dir + "/posted.json")
	w.must(err)
	w.must(json.Unmarshal(content, &posted))
	for _, c := range posted {
		w.enter(w.places[c.Channel])
		w.discord.Edit(func() { w.people[c.User].Installed = true }) // pressOld takes a command
		w.want(w.pressOld(w.people[c.User], c.Label, c.ID), "!don't know", "!went wrong", "!can't read")
	}
	if w.want(w.log.String(), "!ERROR", "!route=unknown"); len(posted) < 40 {
		t.Errorf("%d controls were pressed", len(posted))
	}
}

func TestEveryReleasedGamePlaysToItsEnd(t *testing.T) {
	for from, content := range releasedGames(t) {
		o, _, _, c := withGame(t, content)
		if o == nil {
			t.Fatalf("%s does not load", from)
		}
		g := o.Tables.Outbox().Pending(c).Table
		for moves := 0; g.ID != 0 && !g.Over(); moves++ {
			o.drain(c)
			o.later += 5 * time.Second
			if o.Tables.Wake(c); moves > 200 {
				t.Fatalf("%s does not end", from)
			}
			o.do(g.Host, chat.Interaction{Kind: chat.Control, Venue: g.Venue, Control: fmt.Sprintf("%s/%s/-1/computer/", g.Kind, g.ID)})
			for _, p := range append(g.Players, game.Player{ID: 1}) {
				for _, action := range []string{"join/", "deal/", "discard/", "call/", "bid/1 Low", "case/swear", "guess/red", "draw/"} {
					in := chat.Interaction{Kind: chat.Control, Venue: g.Venue, Control: fmt.Sprintf("%s/%s/-1/%s", g.Kind, g.ID, action)}
					if action == "discard/" {
						in.Values = []string{"0", "1"}
					}
					o.do(p.ID, in)
				}
			}
			g = o.Tables.Outbox().Pending(c).Table
		}
	}
}
