package storage

import (
	"bytes"
	"encoding/json"
	"time"

	"liarsbot/internal/disk"
)

// Summary is what is known of a retired game without reading it.
type Summary struct {
	Game    ID        `json:"id"`
	Kind    Kind      `json:"game"`
	Channel ID        `json:"channel"`
	Ended   time.Time `json:"ended"`
	Users   []ID      `json:"users"`
}

// The index has a line for each retired game, so that finding some need not
// read them all. It is only a hint: a game that it lacks is read.
func indexName(guild ID) string { return guildFile(guild, string(Retired)+"/index.jsonl") }

// Index notes a game that has just been retired.
func (gs Games[G]) Index(guild ID, s Summary) {
	defer gs.store.lock(indexName(guild))()
	raw, _ := json.Marshal(s)
	_ = disk.Append(gs.store.disk, indexName(guild), append(raw, '\n'), false)
}

// RetiredAfter lists the games that the index has after that one, newest first.
func (gs Games[G]) RetiredAfter(guild, game ID) (later []Summary) {
	index, _ := gs.store.disk.ReadFile(indexName(guild))
	for len(index) > 0 {
		var s Summary
		earlier, last := cutLastLine(index)
		if ok, _ := decodeLine(last, &s); ok && s.Game == game {
			break
		}
		later, index = append(later, s), earlier
	}
	return later
}

// Purge deletes a server's retired games that pass a test. Those that cannot be
// read are passed to unreadable, and left as they are.
func (gs Games[G]) Purge(guild ID, summarise func(*G) Summary, test func(Summary) bool, unreadable func(error)) error {
	name, d := indexName(guild), gs.store.disk
	defer gs.store.lock(name)()
	old, _ := d.ReadFile(name)
	indexed := decodeIndex(old)
	ids, err := gs.List(guild, Retired)
	if err != nil || ids == nil && old == nil {
		return err
	}
	var index bytes.Buffer
	for _, id := range ids {
		s, ok := indexed[id]
		if !ok {
			g, err := gs.Load(guild, Retired, id)
			if g == nil {
				unreadable(err)
				continue
			}
			s = summarise(g)
		}
		if !test(s) {
			_ = json.NewEncoder(&index).Encode(s)
		} else if err := d.Remove(Retired.file(guild, id)); err != nil {
			return writeError(Retired.file(guild, id), err)
		}
	}
	if len(indexed) == len(ids) && bytes.Equal(index.Bytes(), old) {
		return nil
	}
	return writeError(name, disk.Replace(d, name, index.Bytes())) // which also makes the removals durable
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
