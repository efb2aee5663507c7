package bot

import (
	"encoding/json"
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

// statesDir was written by the first release, with a channel for each state
// that a game can be saved in. It is never edited or made again.
const statesDir = "testdata/format-1-states"

// A postedMessage is the buttons that the first release left in a channel.
type postedMessage struct {
	Channel string
	Buttons map[string]string // ids by label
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
	h.ExpectedRefusals = []int{10008, 50005} // the old messages are not here to be edited
	w := statesWorld{Harness: h, channels: map[string]*fakediscord.Channel{}, saved: map[string]string{}}
	w.users = []bottest.User{h.User("Ana"), h.User("Ben"), h.User("Cleo"), h.User("Dev"), h.Moderator()}[:3]
	h.Must(fs.WalkDir(os.DirFS(statesDir), ".", func(name string, d fs.DirEntry, err error) error {
		if err == nil && !d.IsDir() {
			var content []byte
			content, err = os.ReadFile(statesDir + "/" + name)
			w.saved[name] = string(content)
		}
		return err
	}))
	h.Must(json.Unmarshal([]byte(w.saved["posted.json"]), &w.posted))
	for _, p := range w.posted {
		w.channels[p.Channel] = h.AddChannel(p.Channel)
		for range 20 {
			h.Must(h.Discord.Say(w.users[0], w.channels[p.Channel], "an old message"))
		}
	}
	for range 200 {
		h.Discord.AddGuild() // moves new ids past the sample's
	}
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
	for picked, moves := map[string]bool{}, 0; w.OpenGames() > 0; moves++ {
		switch guests := w.Live().Pings; {
		case moves > 100:
			w.Must(fakediscord.Complaint("the game does not end"))
		case strings.Contains(w.Live().Content, "**Join**"):
			for _, u := range w.users {
				if slices.Contains(guests, u.ID) && w.Offers("Join") {
					w.Press(u, "Join")
				}
			}
		case w.Offers("Deal"):
			if w.Press(w.users[0], "Deal"); w.Offers("Deal") {
				w.Press(w.users[1], "Deal")
			}
		case w.Offers("Red") && guests == nil:
			w.Press(w.users[0], "Red")
		default:
			w.Step("1", picked, w.users...)
		}
	}
}

func TestTheSampleHasEveryEventEndingAndState(t *testing.T) {
	all := strings.Join(slices.Collect(maps.Values(newStatesWorld(t).saved)), "")
	for field, want := range map[string]int{"what": 16, "how": 6} {
		found := slices.Compact(slices.Sorted(slices.Values(regexp.MustCompile(`"`+field+`": "\w+"`).FindAllString(all, -1))))
		if len(found) != want {
			t.Errorf("found %v", found)
		}
	}
	for _, field := range []string{"letter", "invited", "unheard", "pick", "match", "computer", "ritual", "warned", "gone", "tell", "dm_closed", "rematch_of"} {
		if !strings.Contains(all, `"`+field+`": `) {
			t.Errorf("no game has %s", field)
		}
	}
}

func TestAFolderOfEveryStateOpensWhole(t *testing.T) {
	w := newStatesWorld(t)
	w.install(func(string) bool { return true })
	w.Restart(0)
	w.Want(w.Log.String(), "games=27", "!ERROR")
	w.WantRecords("Ana 2/1/1/0, Ana 2/2/0/0, Ben 2/0/1/0, Cleo 1/1/0/0, Cleo 2/0/2/0")
}

func TestEverySavedStatePlaysOnToItsEnd(t *testing.T) {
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
				return here || !strings.Contains(content, `"kind"`)
			})
			w.Restart(0)
			if labels := slices.Sorted(maps.Keys(p.Buttons)); labels != nil {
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
