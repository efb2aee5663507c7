package bot_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/fakediscord"
	"liarsbot/bot/internal/game"
)

// A playedFolder is a data folder that holds every kind of file, with the controls that were posted meanwhile.
type playedFolder struct {
	files map[string]string
	now   time.Time
	guild chat.ID

	ana, ben, cleo chat.ID
	// channels holds each channel's id by its name, which says what is being played there.
	channels map[string]chat.ID
	// controls holds one control for each action of each game, in the order in which they were posted.
	controls []chat.Interaction
	// review asks for the review of a finished game, and lastDailyMove finishes Ben's daily.
	review, lastDailyMove chat.Interaction
	// retired and round are the ids of that finished game, and of the game in the channel "round".
	retired, round chat.ID
}

// playUntilEveryFileExists has Ana take part in everything, so that every file that can name a player names her.
func playUntilEveryFileExists(t *testing.T) *playedFolder {
	h := bottest.New(t)
	ana, ben, cleo, owner := h.User("Ana"), h.User("Ben"), h.User("Cleo"), h.Manager()
	p := &playedFolder{
		guild:    bottest.ID(h.Guild),
		ana:      bottest.ID(ana.ID),
		ben:      bottest.ID(ben.ID),
		cleo:     bottest.ID(cleo.ID),
		channels: map[string]chat.ID{},
	}
	playIn := func(name string, play func()) {
		h.Channel = h.AddChannel(name)
		p.channels[name] = bottest.ID(h.Channel.ID)
		play()
		p.collectControls(h)
	}

	playIn("finished", func() {
		for season := range 2 {
			h.Table("stake:5", ana, ben)
			h.WinRound(ben, ana)
			if season == 0 {
				h.EndSeason(owner)
			}
		}
		p.review = press(h, h.Showing(ana, "Review"), "Review")
	})
	playIn("daily", func() {
		h.FinishDaily(ana)
		h.Run(ben, "/liarscard daily")
		for !isLastDailyMove(h.PrivateScreen(ben)) {
			h.StepPrivateGame(ben)
		}
		p.lastDailyMove = press(h, h.PrivateScreen(ben), "Liar!")
	})
	playIn("lobby", func() { h.Run(ana, "/liarscard start") })
	playIn("night", func() {
		h.Run(ana, "/liarscard night")
		h.Press(ben, "Join")
	})
	playIn("series", func() {
		h.Table("rounds:3", ana, ben)
		h.WinRound(ben, ana)
		h.Pass(time.Minute)
	})
	playIn("shuffle", func() {
		h.Run(ana, "/shuffle draw")
		h.Run(ana, "/shuffle ritual 9 zone:Sao Paulo")
		h.Run(ana, "/shuffle say trust me")
		h.Press(ben, "Red")
	})
	playIn("round", func() {
		h.Table("", ana, ben)
		h.Bid(ben, "1 Low")
		p.round = gameOf(press(h, h.Live(), "Liar!"))
	})
	playIn("office", func() {
		h.User("Troll")
		h.Run(owner, "/liarsadmin settings timer:1h currency:rum language:en")
		h.Run(owner, "/liarsadmin ban player:Troll")
		h.Run(ana, "/liarsbot dms enabled:false")
		for _, command := range []string{"stats", "leaderboard", "debts", "rules"} {
			h.Run(ana, "/liarscard "+command)
		}
	})
	playIn("empty", func() {})

	// A server that has removed the bot, and invited it back, has a membership.json.
	tables := h.Bot.Shards()[0].Tables
	tables.SetMember(p.guild, false)
	tables.SetMember(p.guild, true)
	h.WakeDue("a checkpoint")

	p.retired = gameOf(p.review)
	p.now = h.World.Now()
	p.files = h.Files("guilds")
	maps.Copy(p.files, h.Files("shards"))
	return p
}

func isLastDailyMove(screen bottest.Message) bool {
	_, canCall := bottest.Labelled(screen, "Liar!")
	return canCall && strings.Contains(screen.Content, "5 of 5")
}

func press(h *bottest.Harness, m bottest.Message, label string) chat.Interaction {
	control, _ := bottest.Labelled(m, label)
	return use(h, control)
}

// use returns the interaction that presses a button, or takes a menu's first choice, in the current channel.
func use(h *bottest.Harness, control fakediscord.Component) chat.Interaction {
	venue := chat.Venue{Scope: bottest.ID(h.Guild), Channel: bottest.ID(h.Channel.ID)}
	in := chat.Interaction{Kind: chat.Control, Control: control.ID, Venue: venue}
	if len(control.Options) > 0 {
		in.Values = []string{control.Options[0].Value}
	}
	return in
}

func gameOf(in chat.Interaction) chat.ID {
	control, _ := game.ParseControl(in.Control)
	return control.Game
}

func (p *playedFolder) collectControls(h *bottest.Harness) {
	seen := map[string]bool{}
	h.Discord.Newest(h.Channel, func(m bottest.Message) bool {
		for _, component := range m.Controls() {
			control, _ := game.ParseControl(component.ID)
			key := fmt.Sprint(control.Game, control.Action)
			if !seen[key] {
				seen[key] = true
				p.controls = append(p.controls, use(h, component))
			}
		}
		return false
	})
}

// A damage is a name for one way of spoiling a file, and the spoilt content.
type damage struct{ name, content string }

// wholeFileDamage lists ways of spoiling a file after which it cannot be read. None looks like a torn last line, which
// is not damage.
func wholeFileDamage(content string) []damage {
	withFormat := func(replacement string) string {
		return regexp.MustCompile(`"format": ?\d+`).ReplaceAllString(content, `"format":`+replacement)
	}
	return []damage{
		{"truncated", content[:len(content)-3] + "\n"},
		{"zeros", strings.Repeat("\x00", len(content)) + "\n{\n"},
		{"wrong type", withFormat("[]")},
		{"null", "null\n"},
		{"newer", withFormat("99")},
	}
}

// wrongValues are put in place of each value of a file in turn.
var wrongValues = []string{`null`, `[]`, `{}`, `[null]`, `""`, `"x"`, `-1`, `99`}

// valueDamage lists every way of putting one of the wrongValues in place of one value of a file's last JSON object.
// Of each list, it spoils only the first item.
func valueDamage(content string) []damage {
	start := strings.LastIndex(content, "\n{") + 1
	var all []damage
	var walk func(path string, value json.RawMessage, rebuild func(json.RawMessage) json.RawMessage)
	walk = func(path string, value json.RawMessage, rebuild func(json.RawMessage) json.RawMessage) {
		for _, wrong := range wrongValues {
			spoilt := bytes.TrimSpace(rebuild(json.RawMessage(wrong)))
			all = append(all, damage{path + "=" + wrong, content[:start] + string(spoilt) + "\n"})
		}

		var list []json.RawMessage
		if json.Unmarshal(value, &list) == nil && len(list) > 0 {
			walk(path+".0", list[0], func(item json.RawMessage) json.RawMessage {
				raw, _ := json.Marshal(slices.Concat([]json.RawMessage{item}, list[1:]))
				return rebuild(raw)
			})
		}

		var object map[string]json.RawMessage
		_ = json.Unmarshal(value, &object)
		for _, key := range slices.Sorted(maps.Keys(object)) {
			walk(path+"."+key, object[key], func(member json.RawMessage) json.RawMessage {
				return rebuild(withMember(object, key, member))
			})
		}
	}
	walk("", json.RawMessage(content[start:]), func(whole json.RawMessage) json.RawMessage { return whole })
	return all
}

// withMember encodes an object with one member replaced. A format number goes first, as it does in the bot's files.
func withMember(object map[string]json.RawMessage, key string, member json.RawMessage) json.RawMessage {
	changed := maps.Clone(object)
	changed[key] = member
	var members []string
	for _, name := range slices.Sorted(maps.Keys(changed)) {
		var compact bytes.Buffer
		_ = json.Compact(&compact, changed[name])
		text := fmt.Sprintf("%q:%s", name, &compact)
		if name == "format" {
			members = slices.Insert(members, 0, text)
		} else {
			members = append(members, text)
		}
	}
	return json.RawMessage("{" + strings.Join(members, ",") + "}")
}
