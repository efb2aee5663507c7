package bot_test

import (
	"encoding/json"
	"flag"
	"log/slog"
	"maps"
	"math/rand/v2"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/delivery"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/table"
	"liarsbot/internal/disk"
	"liarsbot/internal/disk/disktest"
	"liarsbot/storage"
)

var wrongValuesPerFile = flag.Int("wrong-values", 2, "how many wrong values to try in each file")

// An ability is something that works in an undamaged folder.
type ability string

const (
	playsRound    ability = "the round goes on"
	playsSeries   ability = "the series goes on"
	joinsNight    ability = "a player joins the night"
	startsGames   ability = "a game starts"
	seatsPlayers  ability = "a player joins"
	showsTallies  ability = "the standings show"
	showsSeason   ability = "the past season shows"
	reviews       ability = "the finished game is reviewed"
	finishesDaily ability = "Ben finishes the daily"
	sendsDMs      ability = "Ben takes DMs"
	forgets       ability = "Ana is erased"
)

// A fileKind is one row of the table of damage in docs/data.md.
type fileKind struct {
	// row is how that row begins, and pattern matches the kind's paths.
	row, pattern string
	// loses lists what stops working while the file cannot be read. Nor can anyone whom it names be erased.
	loses []ability
	// isReplaced is true if the bot writes over the damaged file, because the file holds nothing worth mending.
	isReplaced bool
	// isUnnamed is true if this test's log need not name the file.
	isUnnamed bool
}

var fileKinds = []fileKind{
	{row: "A game", pattern: "guilds/*/games/*.json", loses: []ability{playsRound}},
	{row: "A finished game", pattern: "guilds/*/retired/*.json", loses: []ability{reviews}},
	{row: "`index.jsonl`", pattern: "guilds/*/retired/index.jsonl", isReplaced: true, isUnnamed: true},
	{row: "A series' scores", pattern: "guilds/*/series/*.json", loses: []ability{playsSeries, forgets}},
	{row: "A game night", pattern: "guilds/*/nights/*.json", loses: []ability{joinsNight}},
	{row: "`tallies.json`", pattern: "guilds/*/tallies.json", loses: lostWithTallies},
	{row: "`tallies.json` or `results.jsonl`", pattern: "guilds/*/results.jsonl", loses: lostWithTallies},
	{row: "A past season", pattern: "guilds/*/seasons/*.json", loses: []ability{showsSeason}},
	{row: "`settings.json`", pattern: "guilds/*/settings.json", loses: lostWithSettings},
	{row: "A player's file", pattern: "guilds/*/players/*.json", loses: []ability{finishesDaily}},
	{row: "`daily.json`", pattern: "guilds/*/daily.json"},
	{row: "`daily-streak.json`", pattern: "guilds/*/daily-streak.json"},
	{row: "`membership.json`", pattern: "guilds/*/membership.json"},
	{row: "`preferences.json`", pattern: "guilds/*/preferences.json", loses: []ability{sendsDMs}},
	{row: "A shard's uptime", pattern: "shards/?-of-?.json"},
	{row: "`…-sent.json`", pattern: "shards/*-sent.json", isReplaced: true},
	// Only the registration of commands reads this file, and package app tests that.
	{row: "`…-commands.json`", pattern: "shards/*-commands.json", isUnnamed: true},
}

var (
	lostWithTallies  = []ability{startsGames, showsTallies, showsSeason, forgets}
	lostWithSettings = []ability{startsGames, seatsPlayers, joinsNight}
)

func (kind fileKind) matches(name string) bool {
	ok, _ := path.Match(kind.pattern, name)
	return ok
}

// TestDamageToAnyFileIsContained spoils each file in turn, starts the bot, and uses every route.
func TestDamageToAnyFileIsContained(t *testing.T) {
	t.Parallel()
	folder := playUntilEveryFileExists(t)
	wantEveryKindOfFile(t, folder)
	if lost := startOn(t, folder, "", "").useEverything(); len(lost) > 0 {
		t.Fatalf("with no damage, these fail: %q", lost)
	}

	for _, name := range slices.Sorted(maps.Keys(folder.files)) {
		kind := fileKinds[slices.IndexFunc(fileKinds, func(kind fileKind) bool { return kind.matches(name) })]
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if folder.isProbed(name) {
				for _, d := range wholeFileDamage(folder.files[name]) {
					t.Run(d.name, func(t *testing.T) { checkUnreadable(t, folder, kind, name, d) })
				}
			}
			for _, d := range sampleOf(valueDamage(folder.files[name])) {
				t.Run(d.name, func(t *testing.T) { checkWrongValue(t, folder, kind, name, d) })
			}
		})
	}
}

// isProbed reports whether the abilities depend on this file, as opposed to another of its kind.
func (p *playedFolder) isProbed(name string) bool {
	probed := map[string]chat.ID{"games": p.round, "retired": p.retired, "players": p.ben}
	id, hasSeveral := probed[path.Base(path.Dir(name))]
	return !hasSeveral || path.Base(name) == id.String()+".json" || path.Ext(name) == ".jsonl"
}

// onceHarmful matches the wrong values that have caused a panic, or a failure that named no file.
var onceHarmful = regexp.MustCompile(`(titles|try.costs)=\[\]$|(try.round|last.streak)=\{\}$`)

// sampleOf returns a few of a file's damages, the same in every run, and all those that were once harmful.
func sampleOf(all []damage) []damage {
	var sample []damage
	for i, rank := range rand.New(rand.NewPCG(1, 2)).Perm(len(all)) {
		if rank < *wrongValuesPerFile || onceHarmful.MatchString(all[i].name) {
			sample = append(sample, all[i])
		}
	}
	return sample
}

// wantEveryKindOfFile checks that the folder, the fileKinds and the manual's two tables all have the same files.
func wantEveryKindOfFile(t *testing.T, folder *playedFolder) {
	raw, err := os.ReadFile("../docs/data.md")
	if err != nil {
		t.Fatal(err)
	}
	manual := string(raw)
	names := slices.Collect(maps.Keys(folder.files))

	listed := regexp.MustCompile("(?m)^\\| `((?:guilds|shards)/.*?)`").FindAllStringSubmatch(manual, -1)
	for _, row := range listed {
		name := regexp.MustCompile(`<.*?>`).ReplaceAllString(row[1], "1")
		if !slices.ContainsFunc(fileKinds, func(kind fileKind) bool { return kind.matches(name) }) {
			t.Errorf("the manual has %s, which is not in fileKinds", row[1])
		}
	}

	_, damageTable, _ := strings.Cut(manual, "## Damage")
	for _, kind := range fileKinds {
		if !strings.Contains(damageTable, "\n| "+kind.row+" ") {
			t.Errorf("the manual's table of damage has no row for %s", kind.row)
		}
		if !slices.ContainsFunc(names, kind.matches) {
			t.Errorf("the play left no %s", kind.pattern)
		}
		names = slices.DeleteFunc(names, kind.matches)
	}
	if len(names) > 0 {
		t.Fatalf("these files are not in fileKinds: %q", names)
	}
}

func checkUnreadable(t *testing.T, folder *playedFolder, kind fileKind, name string, d damage) {
	b := startOn(t, folder, name, d.content)
	lost := b.useEverything()

	want := slices.Clone(kind.loses)
	if strings.Contains(d.content, folder.ana.String()) && !kind.isReplaced {
		want = append(want, forgets)
	}
	slices.Sort(want)
	want = slices.Compact(want)
	if !slices.Equal(lost, want) {
		t.Errorf("these fail: %q, want %q", lost, want)
	}
	if !kind.isUnnamed && !b.hasNamed(name) {
		t.Error("the log does not name the file")
	}
	if !kind.isReplaced && b.beforeErasure != d.content {
		t.Errorf("the file was changed to %q", b.beforeErasure)
	}
}

// checkWrongValue allows the bot to take the value, as it must if the value is possible.
func checkWrongValue(t *testing.T, folder *playedFolder, kind fileKind, name string, d damage) {
	b := startOn(t, folder, name, d.content)
	b.useEverything()

	// Each game has its own part of a player's file, and may write there while another game's part is damaged.
	isKept := b.beforeErasure == d.content
	if part := playerPart.FindStringSubmatch(d.name); part != nil {
		isKept = partOf(b.beforeErasure, part[1]) == partOf(d.content, part[1])
	}
	if b.hasNamed(name) && !kind.isReplaced && !isKept {
		t.Errorf("the file was called unreadable, and yet changed to %q", b.beforeErasure)
	}
}

var playerPart = regexp.MustCompile(`^\.data\.games\.(\w+)`)

func partOf(playerFile, kind string) string {
	var file struct{ Data table.PlayerData }
	_ = json.Unmarshal([]byte(playerFile), &file)
	compact, _ := json.Marshal(file.Data.Games[game.Kind(kind)])
	return string(compact)
}

// A damagedBot is a bot that has started on a copy of the folder with one file spoilt.
type damagedBot struct {
	*bottest.Offline
	t      *testing.T
	folder *playedFolder
	disk   *disktest.Disk
	name   string
	log    bottest.LogBuffer
	// later is how far the clock has moved since the folder was saved.
	later time.Duration
	// result is how the last interaction went.
	result command.Result
	// beforeErasure is the spoilt file's content after everything but erasing, which may delete the file.
	beforeErasure string
}

func startOn(t *testing.T, folder *playedFolder, name, content string) *damagedBot {
	b := &damagedBot{t: t, folder: folder, disk: disktest.New(), name: name}
	for file, saved := range folder.files {
		if file == name {
			saved = content
		}
		_ = disk.MakeDir(b.disk, path.Dir(file))
		_ = disk.Replace(b.disk, file, []byte(saved))
	}

	// An Offline bot fails the test when it logs an error, so it gets the folder only once it has another log.
	world := bottest.OfflineWorld(storage.On(disktest.New()))
	world.Now = func() time.Time { return folder.now.Add(b.later) }
	b.Offline = bottest.NewOffline(t, world)
	b.Log = slog.New(slog.NewTextHandler(&b.log, nil))
	b.Catalogue = b.Catalogue.WithLog(b.Log)
	b.Store = storage.On(b.disk)
	b.Reload()
	b.Router.Observe = func(_ string, result command.Result, _ time.Duration) { b.result = result }
	return b
}

func (b *damagedBot) hasNamed(name string) bool {
	return strings.Contains(b.log.String(), "cannot read "+name)
}

// works handles an interaction, and reports whether the bot did what was asked. Every user is a manager here.
func (b *damagedBot) works(user chat.ID, in chat.Interaction) bool {
	in.UserMay = chat.ManageServer
	logged := len(b.log.String())
	reply, _ := b.Do(user, in)
	log := b.log.String()[logged:]

	// An erasure may instead name a game that the damage has put out of play. And if the snapshot and the log of
	// results disagree, nothing shows which of the two is wrong.
	namesAnother := strings.Contains(log, storage.ErrNotErased.Error()) || strings.Contains(log, "nor tallies.json")
	isExplained := strings.Contains(reply.Content, b.name) || namesAnother
	if b.result == command.Failed && !isExplained {
		b.t.Errorf("%s%s failed, and the player was not told the file:\n%s", in.Command, in.Control, log)
	}
	return b.result == command.Done
}

func (b *damagedBot) typed(channel, command string, options ...string) chat.Interaction {
	in := bottest.Typed(command, options...)
	in.Venue = chat.Venue{Scope: b.folder.guild, Channel: b.folder.channels[channel]}
	return in
}

// useEverything tries each ability, every route and every timer. It returns the abilities that failed, sorted.
func (b *damagedBot) useEverything() (lost []ability) {
	f := b.folder
	takesDMs, _ := delivery.TakesDMs(b.Store, f.guild, f.ben)
	has := map[ability]bool{
		playsRound:    b.works(f.ana, b.typed("round", "liarscard bid", "count", "2", "category", "low")),
		playsSeries:   b.works(f.ana, b.typed("series", "liarscard table")),
		joinsNight:    b.works(f.cleo, b.typed("night", "liarscard join")),
		startsGames:   b.works(f.cleo, b.typed("empty", "liarscard start")),
		seatsPlayers:  b.works(f.cleo, b.typed("lobby", "liarscard join")),
		showsTallies:  b.works(f.ana, b.typed("office", "liarscard stats")),
		showsSeason:   b.works(f.ana, b.typed("office", "liarscard leaderboard", "season", "1")),
		reviews:       b.works(f.ana, f.review),
		finishesDaily: b.works(f.ben, f.lastDailyMove),
		sendsDMs:      takesDMs,
	}

	b.useEveryRoute()
	content, _ := b.disk.ReadFile(b.name)
	b.beforeErasure = string(content)
	has[forgets] = b.works(f.ana, b.pressed(game.Control{Kind: game.General, Action: "forget"}))
	b.works(f.ana, b.pressed(game.Control{Kind: "liarsadmin", Action: "erase", Arg: f.ben.String()}))
	b.Tables.Close()

	if log := b.log.String(); strings.Contains(log, "panic") {
		b.t.Errorf("something panicked: %s", regexp.MustCompile(`.*panic.*`).FindString(log))
	}
	maps.DeleteFunc(has, func(_ ability, works bool) bool { return works })
	return slices.Sorted(maps.Keys(has))
}

func (b *damagedBot) pressed(control game.Control) chat.Interaction {
	in := b.typed("office", "")
	in.Kind = chat.Control
	in.Control = control.String()
	return in
}

// endings are the commands that end a game. They are tried last, so that the other routes find the games in play.
var endings = []string{"leave", "stop", "kick", "ban"}

// useEveryRoute sends every command in every channel, presses every control that was posted, and sends every action.
func (b *damagedBot) useEveryRoute() {
	var requests, last []chat.Interaction
	for _, group := range b.Groups() {
		for _, route := range group.Routes {
			if slices.Contains(endings, route.Command) {
				last = append(last, b.inEveryChannel(group.Kind, route)...)
			} else if route.Command != "" {
				requests = append(requests, b.inEveryChannel(group.Kind, route)...)
			}
			if route.Action != "" && route.Action != "forget" {
				control := game.Control{Kind: group.Kind, Game: b.folder.retired, Action: route.Action}
				last = append(last, b.pressed(control))
			}
		}
	}

	sendAsBoth := func(all []chat.Interaction) {
		for _, in := range all {
			b.works(b.folder.ana, in)
			b.works(b.folder.ben, in)
		}
	}
	sendAsBoth(requests)
	sendAsBoth(b.folder.controls)
	b.passTime()
	sendAsBoth(last)
}

// inEveryChannel returns a command for each channel that has a game in play, with its required options filled in.
func (b *damagedBot) inEveryChannel(kind game.Kind, route command.Route) []chat.Interaction {
	var all []chat.Interaction
	for _, channel := range []string{"round", "series", "shuffle", "lobby", "night"} {
		in := b.typed(channel, string(kind)+" "+route.Command)
		for _, option := range route.Options {
			value := chat.Value{Text: "9", Integer: 3, Boolean: true, User: chat.User{ID: b.folder.cleo}}
			if len(option.Choices) > 0 {
				value.Text = option.Choices[0]
			}
			if option.Required {
				in.Options[option.Name] = value
			}
		}
		all = append(all, in)
	}
	return all
}

// passTime fires the timers of the next two hours, and sweeps.
func (b *damagedBot) passTime() {
	for range 2 {
		b.later += time.Hour
		b.Tables.Clock.Heard(b.Now())
		for _, due := range b.Tables.Due() {
			if change, send := b.Tables.Wake(due); send {
				b.Drain(change)
			}
		}
	}
	b.Tables.Sweep(b.t.Context())
}
