package bot_test

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/fakediscord"
)

// oldMessageRefusals are Discord's answers when the bot edits a message that a sample names. The local Discord does not
// have the bot's old messages.
var oldMessageRefusals = []int{bottest.UnknownMessage, bottest.NotTheAuthor}

// skipIDs uses up some of the local Discord's ids, so that new ids come after those in a sample.
func skipIDs(h *bottest.Harness, n int) {
	for range n {
		h.Discord.AddGuild()
	}
}

// readSample returns the content of each file in a sample folder, by the file's path within the folder.
func readSample(t *testing.T, dir string) map[string]string {
	t.Helper()
	folder := os.DirFS(dir)
	files := map[string]string{}
	err := fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(folder, name)
		files[name] = string(content)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

// testdata/format-1 and the control ids below were made by the first release.
// They must keep working, so neither is ever edited or made again.
func TestTheFirstReleasesDataAndButtonsStillWork(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana, ben, cleo := h.User("Ana"), h.User("Ben"), h.User("Cleo")
	channels := map[string]*fakediscord.Channel{}
	for _, name := range []string{"finished", "lobby", "match", "shuffle", "practice", "untold"} {
		channels[name] = h.AddChannel(name)
		h.Must(h.Discord.Say(ana, channels[name], "an old message"))
	}
	skipIDs(h, 100)
	h.ExpectedRefusals = oldMessageRefusals
	old := func(u bottest.User, channel, control string) string {
		t.Helper()
		h.Channel = channels[channel]
		return h.PressOld(u, "old", control)
	}

	h.Stop()
	h.Disk = nil
	h.Must(os.CopyFS(h.Config.DataDir, os.DirFS("testdata/format-1")))
	h.Want(h.Restart(time.Hour), "#untold", "Ana calls Ben a liar on **1 Low**")
	h.Want(h.Log.String(), "games=5", "!ERROR")
	h.WantRecords("Ana 1/1/0/0, Ana 2/0/2/0, Ben 1/0/1/0, Ben 2/2/0/0")
	h.Want(h.Run(ana, "/liarscard debts"), "Ana owes Ben 5 rum")

	h.Want(old(cleo, "finished", "liarscard/1152921504665567232/6/review/"), "**Review**, from", "Ben bid **1 Low**")
	h.Want(old(ana, "finished", "liarscard/1152921504665567232/6/rematch/"), "stake: 5 rum")
	h.Want(h.Press(ben, "Join"), "DM to Ana", "!DM to Ben")
	h.Want(old(ben, "lobby", "liarscard/1152921504699121664/0/join/"), "1 hour a turn", "Aboard: Ana, Ben")
	h.Want(old(ben, "match", "liarscard/1152921504703315968/7/hand/"), "for round 3", "Choose 2 to discard")
	h.Want(old(cleo, "practice", "liarscard/1152921504812367872/2/bid/2 Mid"), "Cleo bids **2 Mid**", "Polly")
	h.Want(old(ben, "shuffle", "shuffle/1152921504795590656/4/guess/red"), "It was A♦", "Ben saw through")
	h.Want(h.Pass(20*time.Hour), "Time for today's card", "Streak: 1 day")
}

func TestTheFirstReleasesRecordsAreSeasonOne(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana, _, owner := h.User("Ana"), h.User("Ben"), h.Manager()
	h.Stop()
	old, err := os.ReadFile("testdata/format-1/guilds/" + h.Guild + "/tallies.json")
	h.Must(err)
	h.Put("guilds/"+h.Guild+"/tallies.json", string(old))
	h.Restart(0)
	before := h.Run(ana, "/liarscard leaderboard")
	allTime := h.Tallies()

	h.Want(h.EndSeason(owner), "champions of season 1", "🥇 Ben")
	h.Want(strings.Replace(h.Run(ana, "/liarscard leaderboard season:1"), " · season 1", "", 1), before)
	now := h.Tallies()
	for _, p := range allTime.Players {
		if now.Find(p.Kind, p.User).Record != p.Record || len(now.Debts) != 1 {
			t.Errorf("all time is now %+v", now)
		}
	}
}

// statesDir was written by the first release, with a channel for each state
// that a game can be saved in. It is never edited or made again.
const statesDir = "testdata/format-1-states"

// A postedMessage is the buttons that the first release left in a channel.
type postedMessage struct {
	Channel string
	// Buttons gives each button's id by its label.
	Buttons map[string]string
}

// A statesWorld has the people and channels of statesDir, under their old ids.
type statesWorld struct {
	*bottest.Harness
	users    []bottest.User
	posted   []postedMessage
	channels map[string]*fakediscord.Channel
	saved    map[string]string
}

func newStatesWorld(t *testing.T) statesWorld {
	h := bottest.New(t)
	h.ExpectedRefusals = oldMessageRefusals
	w := statesWorld{Harness: h, channels: map[string]*fakediscord.Channel{}, saved: readSample(t, statesDir)}
	w.users = []bottest.User{h.User("Ana"), h.User("Ben"), h.User("Cleo")}
	// These two never play here. They are added so that the channels get the ids that they have in the sample.
	h.User("Dev")
	h.Moderator()

	h.Must(json.Unmarshal([]byte(w.saved["posted.json"]), &w.posted))
	for _, p := range w.posted {
		w.channels[p.Channel] = h.AddChannel(p.Channel)
		for range 20 {
			h.Must(h.Discord.Say(w.users[0], w.channels[p.Channel], "an old message"))
		}
	}
	skipIDs(h, 200)
	h.Transcribe("")
	h.Transcript.Reset()
	return w
}

// install stops the bot, and gives it the saved files that pass a test.
func (w statesWorld) install(wanted func(content string) bool) {
	w.Stop()
	for name, content := range w.saved {
		if wanted(content) {
			w.Put(name, content)
		}
	}
	w.GoTo(bottest.Epoch.Add(21 * time.Hour))
}

// playOn brings whatever is open in the channel to its end.
func (w statesWorld) playOn(command string) {
	w.T.Helper()
	w.Run(w.users[0], command+" table")
	discarded := map[string]bool{}
	for moves := 0; w.OpenGames() > 0; moves++ {
		if moves > 100 {
			w.T.Fatal("the game does not end")
		}

		live := w.Live()
		switch {
		case strings.Contains(live.Content, "**Join**"):
			for _, u := range w.users {
				if slices.Contains(live.Pings, u.ID) && w.Offers("Join") {
					w.Press(u, "Join")
				}
			}
		case w.Offers("Deal"):
			// Only the host can deal, and the host is either Ana or Ben.
			w.Press(w.users[0], "Deal")
			if w.Offers("Deal") {
				w.Press(w.users[1], "Deal")
			}
		case w.Offers("Red") && live.Pings == nil:
			w.Press(w.users[0], "Red")
		default:
			w.Step("1", discarded, w.users...)
		}
	}
}

func TestTheSampleHasEveryEventEndingAndState(t *testing.T) {
	t.Parallel()
	files := readSample(t, statesDir)
	all := strings.Join(slices.Collect(maps.Values(files)), "")

	// The first release had 16 kinds of event and 6 ways for a game to end.
	for field, want := range map[string]int{"what": 16, "how": 6} {
		found := regexp.MustCompile(`"`+field+`": "\w+"`).FindAllString(all, -1)
		slices.Sort(found)
		found = slices.Compact(found)
		if len(found) != want {
			t.Errorf("found %v", found)
		}
	}

	optionalFields := []string{
		"letter", "invited", "unheard", "pick", "match", "computer",
		"ritual", "warned", "gone", "tell", "dm_closed", "rematch_of",
	}
	for _, field := range optionalFields {
		if !strings.Contains(all, `"`+field+`": `) {
			t.Errorf("no game has %s", field)
		}
	}
}

func TestAFolderOfEveryStateOpensWhole(t *testing.T) {
	t.Parallel()
	w := newStatesWorld(t)
	w.install(func(string) bool { return true })
	w.Restart(0)
	w.Want(w.Log.String(), "games=27", "!ERROR")
	w.WantRecords("Ana 2/1/1/0, Ana 2/2/0/0, Ben 2/0/1/0, Cleo 1/1/0/0, Cleo 2/0/2/0")
}

func TestEverySavedStatePlaysOnToItsEnd(t *testing.T) {
	t.Parallel()
	// The subtests add to one transcript, so they run one after another.
	var story strings.Builder
	for _, p := range newStatesWorld(t).posted {
		t.Run(p.Channel, func(t *testing.T) {
			w := newStatesWorld(t)
			w.Channel = w.channels[p.Channel]
			command := "/liarscard"
			w.install(func(content string) bool {
				here := strings.Contains(content, `"channel": "`+w.Channel.ID)
				if here && strings.Contains(content, `"kind": "shuffle"`) {
					command = "/shuffle"
				}
				hasKind := strings.Contains(content, `"kind"`)
				return here || !hasKind
			})
			w.Restart(0)
			labels := slices.Sorted(maps.Keys(p.Buttons))
			if labels != nil {
				w.Want(w.PressOld(w.users[1], labels[0], p.Buttons[labels[0]]), "!don't know", "!went wrong")
			}
			w.playOn(command)
			w.Run(w.users[0], command+" stats")
			w.Want(w.Log.String(), "!ERROR")
			story.WriteString("=== " + p.Channel + "\n" + w.Transcript.String())
		})
	}
	bottest.WantGolden(t, "format-1", story.String())
}

func TestLapsesCountFromTheUpgrade(t *testing.T) {
	t.Parallel()
	w := newStatesWorld(t)
	channelField := `"channel": "` + w.channels["challenge"].ID
	w.install(func(content string) bool { return strings.Contains(content, channelField) })
	w.GoTo(bottest.Epoch.Add(90 * 24 * time.Hour))
	now := w.World.Now().Format(time.RFC3339)
	w.Put("shards/0-of-1.json", fmt.Sprintf(`{"format": 1, "data": {"alive": %q}}`, now))
	w.Want(w.Restart(0)+w.Pass(6*24*time.Hour)+w.Restart(0), "!stood still")
	w.Want(w.Pass(24*time.Hour), "stood still")
}
