package chaos_test

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"liarsbot/bot/internal/bottest"
	"liarsbot/storage"
)

// A savedGame holds the parts of a game's file that the audits read.
type savedGame struct {
	Venue   struct{ Channel string }
	ID      string
	Turn    int
	Players []struct{ ID string }
	// Audience is indexed by the numbers that a game's state has for people.
	Audience []struct{ ID string }
	State    struct {
		Crowd     savedCrowd
		Shuffle   struct{ Right []bool }
		Doubts    []int
		Liarscard struct {
			Round, Caller int
			Seats         []struct{ Hand, Discards string }
		}
	}
}

var (
	namePattern    = regexp.MustCompile(`T[\dS]+P\d`)
	winnerPattern  = regexp.MustCompile(`🏆 (` + namePattern.String() + `)`)
	timeOutPattern = regexp.MustCompile(`(` + namePattern.String() + `) ran out of time`)
	// revealPattern matches the messages that may show cards in public.
	revealPattern = regexp.MustCompile(`a liar on|^It was|the deck you made`)
	// playedPattern captures the id of an interaction that the log records as carried out.
	playedPattern = regexp.MustCompile(`msg=interaction id=(\d+) .* result=done`)
)

// savedFiles returns the files of every server and every DM.
func savedFiles(h *bottest.Harness) map[string]string {
	files := h.Files("guilds")
	maps.Copy(files, h.Files("dms"))
	return files
}

// savedGames returns the latest state of every game on the disk.
func savedGames(h *bottest.Harness) []savedGame {
	var games []savedGame
	for name, content := range savedFiles(h) {
		if !strings.HasSuffix(name, ".json") {
			continue
		}
		// A game's file holds a series of states, of which the last is the latest.
		var file struct{ Data savedGame }
		states := json.NewDecoder(strings.NewReader(content))
		for states.More() {
			h.Must(states.Decode(&file))
		}
		if file.Data.Venue.Channel != "" {
			games = append(games, file.Data)
		}
	}
	return games
}

// auditSecrets checks that cards were public only in a reveal, and that users saw only their own cards in private.
func auditSecrets(h *bottest.Harness, games []savedGame, erased []string) {
	dealtTo := map[string][][]string{}
	for _, game := range games {
		for i, seat := range game.State.Liarscard.Seats {
			user := game.Players[i].ID
			dealtTo[user] = append(dealtTo[user], bottest.CardPattern.FindAllString(seat.Hand+" "+seat.Discards, -1))
		}
	}

	seen, _ := h.Discord.Seen(nil)
	for _, m := range seen {
		shown := bottest.CardPattern.FindAllString(m.Content, -1)
		hasCards := len(shown) > 0 || len(m.Files) > 0
		if m.Only == "" && hasCards && !revealPattern.MatchString(m.Content) {
			h.T.Errorf("cards were shown in public:\n%s", m.Content)
		}

		if slices.Contains(erased, h.Names[m.Only]) {
			continue
		}
		if strings.Contains(m.Content, "You drew") {
			// Each table's first user starts every Shuffle for two, and so is its Liar.
			isLiar := strings.HasSuffix(h.Names[m.Only], "P0")
			if strings.Contains(m.Content, "Convince everyone") {
				isLiar = drewForCrowd(games, m.Only, shown[0])
			}
			if !isLiar {
				h.T.Errorf("%s was shown the Liar's card", h.Names[m.Only])
			}
		}
		holdsShown := func(hand []string) bool { return containsAll(hand, shown) }
		if strings.Contains(m.Content, "Your hand:") && !slices.ContainsFunc(dealtTo[m.Only], holdsShown) {
			h.T.Errorf("%s was shown a hand that was never theirs: %s", h.Names[m.Only], m.Content)
		}
	}
}

func containsAll(hand, cards []string) bool {
	for _, card := range cards {
		if !slices.Contains(hand, card) {
			return false
		}
	}
	return true
}

// announcedWins counts the ranked games of which each user was announced the winner, by the user's name.
func announcedWins(h *bottest.Harness) map[string]int {
	wins := map[string]int{}
	channelIsPractising := map[string]bool{}
	countedProofs := map[string]bool{}

	seen, _ := h.Discord.Seen(nil)
	for _, m := range seen {
		opensAGame := strings.Contains(m.Content, "Aboard:") || strings.Contains(m.Content, " lies · ")
		if opensAGame {
			channelIsPractising[m.Channel] = strings.Contains(m.Content, "practice")
		}

		// A crash can repeat an ending, so each game is recognised by its proof and counted once.
		proof := bottest.ProofButtonID(m)
		if proof == "" || countedProofs[proof] {
			continue
		}
		countedProofs[proof] = true

		winner := winnerPattern.FindStringSubmatch(m.Content)
		if winner != nil && !channelIsPractising[m.Channel] {
			wins[winner[1]]++
		}
	}
	return wins
}

// auditWins checks that the tallies hold exactly the wins that were announced, apart from erased players' wins.
func auditWins(h *bottest.Harness, erased []string) {
	uncounted := announcedWins(h)
	if len(uncounted) == 0 {
		h.T.Error("no game was won")
	}

	store := storage.On(h.Disk)
	scopes, err := store.Scopes()
	h.Must(err)
	for _, scope := range scopes {
		tallies, err := store.Tallies(scope)
		h.Must(err)
		for _, player := range tallies.Players {
			uncounted[player.Name] -= player.Wins
		}
	}

	for name, difference := range uncounted {
		if difference != 0 && !slices.Contains(erased, name) {
			h.T.Errorf("%s was announced the winner %+d times more than the tallies say", name, difference)
		}
	}
}

// auditMoves checks that every move had an interaction of its own, though Discord delivered some twice.
func auditMoves(h *bottest.Harness, games []savedGame, tables []*chaosTable) {
	cardsByChannel := map[string]int{}
	for _, game := range games {
		cardsByChannel[game.Venue.Channel] += len(game.State.Shuffle.Right)
	}
	for _, table := range tables {
		cards := cardsByChannel[table.channel.ID]
		if table.plays == soloShuffle && cards > table.guesses {
			h.T.Errorf("%d cards were played for %d guesses", cards, table.guesses)
		}
	}

	played := map[string]bool{}
	for _, match := range playedPattern.FindAllStringSubmatch(h.Log.String(), -1) {
		id := match[1]
		if played[id] {
			h.T.Errorf("interaction %s was played twice", id)
		}
		played[id] = true
	}
}

// auditWarnings checks that whoever ran out of time had been warned early enough. It returns how many ran out.
func auditWarnings(h *bottest.Harness) (timeOuts int) {
	// This is the notice that the shortest timer gives.
	const leastNotice = 20 * time.Second
	warnedAt := map[string]time.Time{}

	seen, _ := h.Discord.Seen(nil)
	for _, m := range seen {
		for _, match := range timeOutPattern.FindAllStringSubmatch(m.Content, -1) {
			timeOuts++
			name := match[1]
			warning, wasWarned := warnedAt[name]
			notice := m.At.Sub(warning) * clockSpeed
			if !wasWarned {
				h.T.Errorf("%s ran out of time without a warning", name)
			} else if notice < leastNotice {
				h.T.Errorf("%s ran out of time %v after a warning", name, notice)
			}
		}

		if strings.Contains(m.Content, "⏳") {
			for _, mention := range bottest.MentionPattern.FindAllStringSubmatch(m.Content, -1) {
				warnedAt[h.Names[mention[2]]] = m.At
			}
		}
	}
	return timeOuts
}

// auditSeasons checks that every past season has games, and that the seasons add up to the all-time tallies.
// It returns the number of seasons.
func auditSeasons(h *bottest.Harness, store *storage.Store, scope storage.ID) (seasons int) {
	h.Must(store.View(scope, func(now *storage.Standings) { seasons = now.Season() }))

	playedInSeasons := 0
	for season := 1; season <= seasons; season++ {
		played := 0
		h.Must(store.ViewSeason(scope, season, func(standings, _ *storage.Standings) {
			for _, player := range slices.Concat(standings.Ranking("liarscard"), standings.Ranking("shuffle")) {
				played += player.Played
			}
		}))
		if played == 0 && season < seasons {
			h.T.Errorf("season %d of %s is empty", season, scope)
		}
		playedInSeasons += played
	}

	allTime, err := store.Tallies(scope)
	h.Must(err)
	playedInAllTime := 0
	for _, player := range allTime.Players {
		playedInAllTime += player.Played
	}
	if playedInAllTime != playedInSeasons {
		h.T.Errorf("%s has %d games in all time, and %d in its seasons", scope, playedInAllTime, playedInSeasons)
	}
	return seasons
}
