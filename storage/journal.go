package storage

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"

	"liarsbot/internal/disk"
)

// leastLog is how long a log may always grow before it is compacted.
const leastLog = 64 << 10

// A snapshot is the tallies as they stood after a line of the log.
type snapshot struct {
	Tallies
	SeasonsEnded int      `json:"seasons_ended,omitzero"`
	Careers      []Career `json:"careers,omitempty"`
	Through      int      `json:"through,omitzero"`
	// Settled lists the games counted here that may still be in play.
	Settled []ID `json:"settled,omitempty"`
}

// Format 1 had no log and no seasons, so it is a snapshot of season 1 through line 0.
var snapshotFormat = format[snapshot]{[]Upgrade{func(data json.RawMessage) (json.RawMessage, error) { return data, nil }}}

const logFormat = 1

// A line of the log is one change to the tallies.
type line struct {
	Format   int          `json:"format"`
	Number   int          `json:"line"`
	Result   *Result      `json:"result,omitempty"`
	Forgiven *forgiveness `json:"forgiven,omitempty"`
}

func talliesName(guild ID) string { return guildFile(guild, "tallies.json") }
func logName(guild ID) string     { return guildFile(guild, "results.jsonl") }

// A journal is a server's standings, and the two files that hold them: a
// snapshot, and a log of what has happened since. The snapshot is rewritten only
// when the log has outgrown it, so a result costs about two lines of writing in
// a server of any size.
type journal struct {
	*Store
	guild     ID
	standings *Standings
	past      *Standings // the earlier season that was looked at last, if any
	settled   map[ID]bool
	through   int
	version   journalVersion
	torn      bool // the log ends in half a line, which a crash has left
	named     bool // the log's name is known to be durable
}

type journalVersion struct{ snapshot, log disk.Version }

func (s *Store) journalVersion(guild ID) (v journalVersion) {
	// A file that cannot be looked at will fail to be read.
	v.snapshot, _ = s.disk.Stat(talliesName(guild))
	v.log, _ = s.disk.Stat(logName(guild))
	return v
}

func (s *Store) readJournal(guild ID) (*journal, error) {
	j := &journal{Store: s, guild: guild, version: s.journalVersion(guild), settled: map[ID]bool{}}
	// The log is read first. Should a writer compact it meanwhile, the snapshot is ahead, and no line is missed.
	log, err := s.disk.ReadFile(logName(guild))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, &FileError{Name: logName(guild), Err: err}
	}
	snap, err := snapshotFormat.readOrEmpty(s, talliesName(guild))
	if err != nil {
		return nil, err
	}
	if j.standings, err = newStandings(snap); err != nil {
		return nil, &FileError{Name: talliesName(guild), Err: damaged(err)}
	}
	j.through = snap.Through
	j.torn = endsTorn(log)
	for _, game := range snap.Settled {
		j.settled[game] = true
	}
	if err := j.replay(log); err != nil {
		return nil, &FileError{Name: logName(guild), Err: err}
	}
	return j, nil
}

func (j *journal) replay(log []byte) error {
	for raw := range bytes.Lines(log) {
		var l line
		ok, err := decodeLine(raw, &l)
		switch {
		case l.Format > logFormat:
			return ErrNewerFormat
		case err != nil:
			return damaged(err)
		case !ok:
			continue
		case l.Number > j.through+1:
			return damaged(fmt.Errorf("neither it nor tallies.json has line %d", j.through+1))
		case l.Number > j.through:
			j.apply(l)
		}
	}
	return nil
}

func (j *journal) apply(l line) {
	if j.through = l.Number; l.Result != nil {
		j.settled[l.Result.Game] = true
		j.standings.count(*l.Result)
	}
	if l.Forgiven != nil {
		for _, d := range j.standings.covered(*l.Forgiven) {
			j.standings.cancel(d)
		}
	}
}

func (j *journal) append(l line) error {
	if j.torn || j.version.log.Size > max(leastLog, j.version.snapshot.Size) {
		if err := j.compact(); err != nil {
			return err
		}
	}
	l.Format, l.Number = logFormat, j.through+1
	raw, err := json.Marshal(l)
	if err != nil {
		return writeError(logName(j.guild), err)
	}
	j.apply(l) // a journal is dropped after any error
	return j.write(append(raw, '\n'))
}

// flush makes all that has been read durable.
func (j *journal) flush() error { return j.write(nil) }

func (j *journal) write(raw []byte) error {
	name := logName(j.guild)
	return j.inFolder(name, func() error {
		err := disk.Append(j.disk, name, raw, true)
		if err == nil && !j.named {
			j.named, err = true, j.disk.SyncDir(path.Dir(name))
		}
		j.version = j.journalVersion(j.guild)
		return err
	})
}

// compact writes a snapshot, and then removes the log.
func (j *journal) compact() error {
	// A game is safe from being settled again once it has left play for good.
	folder := guildFile(j.guild, string(InPlay))
	inPlay, err := j.list(folder, ".json")
	if err != nil {
		return err
	}
	if err := j.syncDir(folder); err != nil {
		return writeError(folder, err)
	}
	maps.DeleteFunc(j.settled, func(game ID, _ bool) bool { return !slices.Contains(inPlay, game) })
	err = snapshotFormat.write(j.Store, talliesName(j.guild), &snapshot{
		Tallies: j.standings.tallies(), SeasonsEnded: j.standings.seasonsEnded, Careers: j.standings.savedCareers(),
		Through: j.through, Settled: slices.Sorted(maps.Keys(j.settled)),
	})
	if err == nil {
		err = j.remove(logName(j.guild))
	}
	j.torn, j.named, j.version = false, false, j.journalVersion(j.guild)
	return err
}
