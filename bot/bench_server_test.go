package bot_test

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/table"
	"liarsbot/storage"
)

// These are the sizes of a largeServer.
const (
	largeServerPlayers = 10_000
	pastSeasons        = 3
	finishedGames      = 2000
	matchSeats         = 20
)

// A largeServer is a harness whose server has many players in every season, and a week of finished games.
type largeServer struct {
	*bottest.Harness
	// match is a finished game of Liar's Card between the first matchSeats veterans.
	match chat.ID
	// original is a folder with the server's files as they were made.
	original string
}

func newLargeServer(h *bottest.Harness) *largeServer {
	s := &largeServer{Harness: h, original: filepath.Join(h.T.TempDir(), "original")}
	h.Stop()
	s.addFinishedGames()
	s.addSeasons()
	h.Must(os.Rename(s.folder(), s.original))
	return s
}

func (s *largeServer) folder() string { return filepath.Join(s.Config.DataDir, "guilds", s.Guild) }

func (s *largeServer) read(name string) string {
	content, err := os.ReadFile(filepath.Join(s.folder(), name))
	s.Must(err)
	return string(content)
}

func (s *largeServer) write(name, content string) {
	s.Must(os.WriteFile(filepath.Join(s.folder(), name), []byte(content), 0o600))
}

// reset starts the bot afresh on the server's original files.
func (s *largeServer) reset() {
	s.Stop()
	s.Discord.Wipe()
	s.Must(os.RemoveAll(s.folder()))
	s.Must(fs.WalkDir(os.DirFS(s.original), ".", func(name string, entry fs.DirEntry, err error) error {
		from := filepath.Join(s.original, name)
		to := filepath.Join(s.folder(), name)
		switch {
		case err != nil:
			return err
		case entry.IsDir():
			return os.Mkdir(to, 0o700)
		case strings.HasSuffix(name, ".json"):
			// The bot replaces these files and never writes into them, so a link will do.
			return os.Link(from, to)
		}
		content, err := os.ReadFile(from)
		s.write(name, string(content))
		return err
	}))
	s.Start()
}

func (s *largeServer) addFinishedGames() {
	w := bottest.OfflineWorld(storage.Open(s.Config.DataDir))
	w.Hurried = true
	w.Now = time.Now
	o := bottest.NewOffline(s.T, w)
	venue := chat.Venue{Scope: bottest.ID(s.Guild), Channel: bottest.ID(s.Channel.ID)}

	s.match = playToTheEnd(o, venue, "match", bottest.FirstVeteran, matchSeats)
	model := playToTheEnd(o, venue, "round", bottest.FirstVeteran+largeServerPlayers-4, 4)
	content := s.read("retired/" + model.String() + ".json")
	for i := range chat.ID(finishedGames) {
		id := (model + 1 + i).String()
		s.write("retired/"+id+".json", strings.ReplaceAll(content, model.String(), id))
	}
	// The sweep adds the copies to the index.
	o.Tables.Sweep(s.T.Context())
	o.Tables.Close()
	// The players' files name DM channels that the local Discord lacks.
	s.Must(os.RemoveAll(filepath.Join(s.folder(), "players")))
}

// playToTheEnd plays a game of Liar's Card between users with consecutive ids, and returns the game's id.
func playToTheEnd(o *bottest.Offline, venue chat.Venue, format string, host chat.ID, seats int) chat.ID {
	do := func(user chat.ID, command string, options ...string) (wasPosted bool) {
		in := bottest.Typed("liarscard "+command, options...)
		in.Venue = venue
		_, posts := o.Do(user, in)
		return posts != nil
	}
	do(host, "start", "format", format, "timer", "off")
	for seat := 1; seat < seats; seat++ {
		do(host+chat.ID(seat), "join")
	}
	do(host, "deal")

	const bidsPerRound = 7
	here := table.Request{Kind: "liarscard", Venue: venue}
	id := o.Tables.InChannel(here)[0].ID
	for move := 0; o.Tables.InChannel(here) != nil; move++ {
		t := o.Tables.InChannel(here)[0]
		mover := t.Players[t.State.Status().Waiting[0]].ID
		count := 1 + move%(bidsPerRound+1)
		hasBid := count <= bidsPerRound && do(mover, "bid", "count", strconv.Itoa(count), "category", "low")
		if !hasBid {
			do(mover, "call")
		}
	}
	return id
}

// addSeasons has the veterans end one season, and then copies that season as every past season and the current one.
func (s *largeServer) addSeasons() {
	type snapshot struct {
		Format int                        `json:"format"`
		Data   map[string]json.RawMessage `json:"data"`
	}
	readSnapshot := func() (saved snapshot) {
		s.Must(json.Unmarshal([]byte(s.read("tallies.json")), &saved))
		return saved
	}

	s.Must(os.Remove(filepath.Join(s.folder(), "results.jsonl")))
	s.Veterans(s.Guild, largeServerPlayers, 20)
	players := readSnapshot().Data["players"]
	_, err := storage.Open(s.Config.DataDir).EndSeason(bottest.ID(s.Guild), 1)
	s.Must(err)
	for season := 2; season <= pastSeasons; season++ {
		s.write(fmt.Sprintf("seasons/%d.json", season), s.read("seasons/1.json"))
	}

	current := readSnapshot()
	current.Data["players"] = players
	current.Data["seasons_ended"] = json.RawMessage(strconv.Itoa(pastSeasons))
	content, err := json.MarshalIndent(current, "", "\t")
	s.Must(err)
	s.write("tallies.json", string(content))
}
