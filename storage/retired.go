package storage

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"liarsbot/internal/disk"
)

// Summary is what the index of retired games knows about one game, so that a search need not read the game's file.
type Summary struct {
	Game    ID        `json:"id"`
	Kind    Kind      `json:"game"`
	Channel ID        `json:"channel"`
	Ended   time.Time `json:"ended"`
	Users   []ID      `json:"users"`
}

// indexName returns the path of a server's index, which has a line with the Summary of each retired game. The index is
// only a hint, so errors in reading or appending to the index are ignored: Purge reads any game that the index lacks.
func indexName(guild ID) string { return guildFile(guild, string(Retired)+"/index.jsonl") }

// Index adds a game that has just been retired to the server's index.
func (gs Games[G]) Index(guild ID, s Summary) {
	unlock := gs.store.lock(indexName(guild))
	defer unlock()

	// The newline in front keeps this line apart from whatever a power cut has left at the end of the index.
	raw, _ := json.Marshal(s)
	_ = disk.Append(gs.store.disk, indexName(guild), fmt.Appendf(nil, "\n%s\n", raw), false)
}

// RetiredAfter lists the games that come after the given game in the server's index, last first. If the index lacks
// the given game, every game in the index is listed.
func (gs Games[G]) RetiredAfter(guild, game ID) []Summary {
	return gs.retiredAfter(guild, game, "")
}

// PlayedAfter is like RetiredAfter, but lists only the games that name a user, and so is far quicker.
func (gs Games[G]) PlayedAfter(guild, game, user ID) []Summary {
	later := gs.retiredAfter(guild, game, user.String())
	return slices.DeleteFunc(later, func(s Summary) bool { return !slices.Contains(s.Users, user) })
}

// retiredAfter is RetiredAfter, but may skip any line of the index that lacks the wanted text.
func (gs Games[G]) retiredAfter(guild, game ID, wanted string) (later []Summary) {
	gameID := []byte(game.String())
	unread, _, _ := gs.store.readLines(indexName(guild))
	for len(unread) > 0 {
		earlier, last := cutLastLine(unread)
		unread = earlier
		if !bytes.Contains(last, []byte(wanted)) && !bytes.Contains(last, gameID) {
			continue
		}

		var summary Summary
		ok, _ := decodeLine(last, &summary)
		if !ok {
			continue
		}
		if summary.Game == game {
			break
		}
		later = append(later, summary)
	}
	return later
}

// Purge deletes each of a server's retired games for which test returns true, and rewrites the index to match. A game
// that the index lacks is loaded and passed to summarise. If such a game cannot be loaded, its file is left alone and
// the error is passed to unreadable.
func (gs Games[G]) Purge(guild ID, summarise func(*G) Summary, test func(Summary) bool, unreadable func(error)) error {
	unlock := gs.store.lock(Retired.dir(guild))
	defer unlock()

	old := gs.store.readIndex(guild)
	indexed := decodeIndex(old.lines)
	ids, err := gs.List(guild, Retired)
	if err != nil {
		return err
	}
	if ids == nil && len(old.lines) == 0 && old.isTidy {
		return nil
	}

	var newIndex bytes.Buffer
	for _, id := range ids {
		summary, ok := indexed[id]
		if !ok {
			g, err := gs.Load(guild, Retired, id)
			if g == nil {
				unreadable(err)
				continue
			}
			summary = summarise(g)
		}

		if !test(summary) {
			_ = json.NewEncoder(&newIndex).Encode(summary)
			continue
		}
		file := Retired.file(guild, id)
		if err := gs.store.disk.Remove(file); err != nil {
			return writeError(file, err)
		}
	}

	// A torn line can name players too, so an index that has one is always rewritten.
	sameLines := bytes.Equal(bytes.TrimSpace(newIndex.Bytes()), old.lines)
	if old.isTidy && sameLines && len(indexed) == len(ids) {
		return nil
	}
	// Replacing the index syncs the folder of retired games, which also makes the removals survive a crash.
	return gs.store.replaceIndex(guild, old, newIndex.Bytes())
}

// Unindex takes a user out of every line of the server's index.
func (gs Games[G]) Unindex(guild, user ID) error {
	unlock := gs.store.lock(Retired.dir(guild))
	defer unlock()
	if found, err := gs.store.names(indexName(guild), user); !found {
		return err
	}

	old := gs.store.readIndex(guild)
	var newIndex bytes.Buffer
	for raw := range bytes.Lines(old.lines) {
		var summary Summary
		if ok, _ := decodeLine(raw, &summary); ok {
			summary.Users = slices.DeleteFunc(summary.Users, func(id ID) bool { return id == user })
			_ = json.NewEncoder(&newIndex).Encode(summary)
		}
	}
	return gs.store.replaceIndex(guild, old, newIndex.Bytes())
}

// An indexCopy is an index as it stood when a rewrite began. A rewrite holds the lock of the folder of retired games.
// It takes the index's own lock only to read and to replace the file, because a game that ends needs that lock.
type indexCopy struct {
	lines  []byte
	isTidy bool
	// size is the file's length, after which any lines that are added during the rewrite will be found.
	size int64
}

func (s *Store) readIndex(guild ID) indexCopy {
	name := indexName(guild)
	unlock := s.lock(name)
	defer unlock()

	lines, isTidy, _ := s.readLines(name)
	return indexCopy{lines: lines, isTidy: isTidy, size: s.sizeOf(name)}
}

// replaceIndex puts new lines in place of those of the old copy, and keeps the lines that have been added since.
func (s *Store) replaceIndex(guild ID, old indexCopy, lines []byte) error {
	name := indexName(guild)
	unlock := s.lock(name)
	defer unlock()

	if s.sizeOf(name) > old.size {
		current, _ := s.disk.ReadFile(name)
		lines = append(lines, current[min(int(old.size), len(current)):]...)
	}
	return writeError(name, disk.Replace(s.disk, name, lines))
}

// decodeIndex returns the summaries in an index by game, and leaves out any line that cannot be read.
func decodeIndex(index []byte) map[ID]Summary {
	summaries := map[ID]Summary{}
	for raw := range bytes.Lines(index) {
		var summary Summary
		if ok, _ := decodeLine(raw, &summary); ok {
			summaries[summary.Game] = summary
		}
	}
	return summaries
}
