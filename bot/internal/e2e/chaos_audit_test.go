package e2e_test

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

// A savedGame is what the audit reads of a game's file.
type savedGame struct {
	Data struct {
		Venue   struct{ Channel string }
		Turn    int
		Players []struct{ ID string }
		State   struct {
			Shuffle   struct{ Right []bool }
			Liarscard struct {
				Seats []struct{ Hand, Discards string }
			}
		}
	}
}

var winnerPattern = regexp.MustCompile(`🏆 (T\d+P\d)`)

// audit compares what Discord showed with what the disk holds.
func audit(h *bottest.Harness) (games, turns int) {
	dealt := map[string][]string{}
	for _, g := range savedGames(h) {
		games, turns = games+min(len(g.Data.Players), 1), turns+g.Data.Turn
		for i, s := range g.Data.State.Liarscard.Seats {
			dealt[g.Data.Players[i].ID] = append(dealt[g.Data.Players[i].ID], " "+s.Hand+" "+s.Discards)
		}
	}
	announced, results := map[string]int{}, map[string]bool{}
	seen, _ := h.Discord.Seen(nil)
	practice := map[string]bool{}
	for _, m := range seen {
		shown := bottest.CardPattern.FindAllString(m.Content, -1)
		if m.Only == "" && len(shown)+len(m.Files) > 0 && !revealPattern.MatchString(m.Content) {
			h.T.Errorf("cards were shown in public:\n%s", m.Content)
		}
		if strings.Contains(m.Content, "You drew") && !strings.HasSuffix(h.Names[m.Only], "P0") {
			h.T.Errorf("%s was shown the Liar's card", h.Names[m.Only])
		}
		if strings.Contains(m.Content, "Your hand:") && !slices.ContainsFunc(dealt[m.Only], func(hand string) bool {
			return !slices.ContainsFunc(shown, func(c string) bool { return !strings.Contains(hand, " "+c) })
		}) {
			h.T.Errorf("%s was shown a hand that was never theirs: %s", h.Names[m.Only], m.Content)
		}
		if strings.Contains(m.Content, "Aboard:") || strings.Contains(m.Content, " lies · ") {
			practice[m.Channel] = strings.Contains(m.Content, "practice")
		}
		// A message may be repeated, so a result is known by its proof.
		if proof := bottest.ProofPattern.FindString(m.Content); proof != "" && !results[proof] {
			if results[proof] = true; !practice[m.Channel] && winnerPattern.MatchString(m.Content) {
				announced[winnerPattern.FindStringSubmatch(m.Content)[1]]++
			}
		}
	}
	scopes, err := storage.On(h.Disk).Scopes()
	h.Must(err)
	for _, scope := range scopes {
		tallies, err := storage.On(h.Disk).Tallies(scope)
		h.Must(err)
		for _, p := range tallies.Players {
			announced[p.Name] -= p.Wins
		}
	}
	for name, uncounted := range announced {
		if uncounted != 0 {
			h.T.Errorf("%s was announced the winner %+d times more than the tallies say", name, uncounted)
		}
	}
	if len(announced) == 0 {
		h.T.Error("no game was won")
	}
	return games, turns
}

var revealPattern = regexp.MustCompile(`a liar on|^It was|the deck you made`)

func savedFiles(h *bottest.Harness) map[string]string {
	files := h.Files("guilds")
	maps.Copy(files, h.Files("dms"))
	return files
}

func savedGames(h *bottest.Harness) (games []savedGame) {
	for name, content := range savedFiles(h) {
		var g savedGame
		for states := json.NewDecoder(strings.NewReader(content)); strings.HasSuffix(name, ".json") && states.More(); {
			h.Must(states.Decode(&g))
		}
		games = append(games, g)
	}
	return games
}

// auditMoves checks that no move was made without an interaction of its own.
func auditMoves(h *bottest.Harness, tables []*chaosTable) {
	guessed := map[string]int{}
	for _, g := range savedGames(h) {
		guessed[g.Data.Venue.Channel] += len(g.Data.State.Shuffle.Right)
	}
	for _, c := range tables {
		if n := guessed[c.channel.ID]; c.solo && n > c.guesses {
			h.T.Errorf("%d cards were played for %d guesses", n, c.guesses)
		}
	}
	done := map[string]bool{}
	for _, m := range regexp.MustCompile(`msg=interaction id=(\d+) .* result=done`).FindAllStringSubmatch(h.Log.String(), -1) {
		if done[m[1]] {
			h.T.Errorf("interaction %s was played twice", m[1])
		}
		done[m[1]] = true
	}
}

// auditNotices checks that whoever lost on time had been shown a warning for its full length.
func auditNotices(h *bottest.Harness, speed time.Duration) (timeOuts int) {
	seen, _ := h.Discord.Seen(nil)
	warned, out := map[string]time.Time{}, regexp.MustCompile(`(T\d+P\d) ran out of time`)
	for _, m := range seen {
		for _, name := range out.FindAllStringSubmatch(m.Content, -1) {
			if timeOuts++; warned[name[1]].IsZero() || m.At.Sub(warned[name[1]])*speed < 20*time.Second {
				h.T.Errorf("%s ran out of time %v after a warning", name[1], m.At.Sub(warned[name[1]])*speed)
			}
		}
		for _, id := range bottest.MentionPattern.FindAllStringSubmatch(m.Content, -1) {
			if strings.Contains(m.Content, "⏳") {
				warned[h.Names[id[2]]] = m.At
			}
		}
	}
	return timeOuts
}

// auditSeasons checks that every past season has games, and that the seasons add up to all time.
func auditSeasons(h *bottest.Harness, store *storage.Store, scope storage.ID) (seasons int) {
	allTime, err := store.Tallies(scope)
	h.Must(err)
	h.Must(store.View(scope, func(now *storage.Standings) { seasons = now.Season() }))
	unplaced := 0
	for _, p := range allTime.Players {
		unplaced += p.Played
	}
	for season := 1; season <= seasons; season++ {
		before := unplaced
		h.Must(store.ViewSeason(scope, season, func(then, _ *storage.Standings) {
			for _, p := range slices.Concat(then.Ranking("liarscard"), then.Ranking("shuffle")) {
				unplaced -= p.Played
			}
		}))
		if unplaced == before && season < seasons {
			h.T.Errorf("season %d of %s is empty", season, scope)
		}
	}
	if unplaced != 0 {
		h.T.Errorf("%s has %+d more games in all time than in its seasons", scope, unplaced)
	}
	return seasons
}
