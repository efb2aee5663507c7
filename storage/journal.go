package storage

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"liarsbot/internal/disk"
)

// A snapshot is a server's tallies as they stood after one line of the log.
type snapshot struct {
	Tallies
	SeasonsEnded int      `json:"seasons_ended,omitzero"`
	Careers      []Career `json:"careers,omitempty"`
	// Through is the number of the last line of the log that the snapshot includes.
	Through int `json:"through,omitzero"`
	// Settled lists the counted games that may still be in play, so that no such game is counted a second time.
	Settled []ID `json:"settled,omitempty"`
}

var snapshotFormat = format[snapshot]{upgrades: []Upgrade{snapshotFromFormat1}}

// snapshotFromFormat1 has nothing to change. Format 1 had no log and no seasons, so its data already reads as a
// snapshot of season 1 through line 0.
func snapshotFromFormat1(data json.RawMessage) (json.RawMessage, error) { return data, nil }

// logFormat is the format number that each new line of the log carries.
const logFormat = 1

// A line is one change to the tallies, as the log records the change: a game's result, or a forgiving of debts.
type line struct {
	Format int `json:"format"`
	// Number counts a server's lines from 1, and keeps counting after a compaction has removed the earlier lines.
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
	store     *Store
	guild     ID
	standings *Standings
	// past caches the ended seasons that were loaded most recently, in the order in which they were loaded.
	past []*Standings
	// settled holds the counted games that may still be in play, so that no such game is counted a second time.
	settled map[ID]bool
	// through is the number of the last line of the log that the standings include.
	through int
	// version is the version that the two files had when the journal last read or wrote them.
	version journalVersion
	// torn is true if a crash or an editor has left the log unfit to append to, so the log must be mended first.
	torn bool
	// named is true once the log's folder has been synced, so that the log's name is sure to survive a crash.
	named bool
}

// A journalVersion changes whenever a server's snapshot file or log file changes.
type journalVersion struct {
	snapshot disk.Version
	log      disk.Version
}

func (s *Store) journalVersion(guild ID) journalVersion {
	// A missing file has the zero version. Any other error from Stat will come up again when the file is read.
	snapshotVersion, _ := s.disk.Stat(talliesName(guild))
	logVersion, _ := s.disk.Stat(logName(guild))
	return journalVersion{snapshot: snapshotVersion, log: logVersion}
}

// readJournal builds a server's journal from the disk. It is safe to call while another process writes the files.
func (s *Store) readJournal(guild ID) (*journal, error) {
	version := s.journalVersion(guild)

	// The log is read before the snapshot. If a writer compacts between the two reads, the snapshot is then ahead of
	// the log, and no line is missed.
	log, appendable, err := s.readLog(guild)
	if err != nil {
		return nil, err
	}
	saved, err := snapshotFormat.readOrEmpty(s, talliesName(guild))
	if err != nil {
		return nil, err
	}
	standings, err := newStandings(saved)
	if err != nil {
		return nil, &FileError{Name: talliesName(guild), Err: damaged(err)}
	}

	j := &journal{
		store:     s,
		guild:     guild,
		standings: standings,
		settled:   map[ID]bool{},
		through:   saved.Through,
		version:   version,
		torn:      !appendable,
	}
	for _, game := range saved.Settled {
		j.settled[game] = true
	}
	if err := j.replay(log); err != nil {
		return nil, &FileError{Name: logName(guild), Err: err}
	}
	return j, nil
}

// readLog is readLines for a server's log. A missing log is empty.
func (s *Store) readLog(guild ID) (lines []byte, appendable bool, err error) {
	lines, appendable, err = s.readLines(logName(guild))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, false, &FileError{Name: logName(guild), Err: err}
	}
	return lines, appendable, nil
}

// replay applies each line of the log that the snapshot does not already include.
func (j *journal) replay(log []byte) error {
	for raw := range bytes.Lines(log) {
		var change line
		ok, err := decodeLine(raw, &change)
		// The format is checked before the error, because a line in a newer format may well fail to decode.
		if change.Format > logFormat {
			return ErrNewerFormat
		}
		if err != nil {
			return damaged(err)
		}
		if ok && change.Number < 1 {
			return damaged(errors.New("a line has no number"))
		}
		if !ok || change.Number <= j.through {
			continue
		}

		if next := j.through + 1; change.Number != next {
			return damaged(fmt.Errorf("neither it nor tallies.json has line %d", next))
		}
		j.apply(change)
	}
	return nil
}

// apply makes one line's change to the standings in memory, and writes nothing.
func (j *journal) apply(change line) {
	j.through = change.Number
	if change.Result != nil {
		j.settled[change.Result.Game] = true
		j.standings.count(*change.Result)
	}
	if change.Forgiven != nil {
		j.standings.forgive(*change.Forgiven)
	}
}

// append numbers a change, applies the change to the standings, and adds the change to the log.
func (j *journal) append(change line) error {
	if j.torn {
		if err := j.mendLog(); err != nil {
			return err
		}
	}

	change.Format = logFormat
	change.Number = j.through + 1
	raw, err := json.Marshal(change)
	if err != nil {
		return writeError(logName(j.guild), err)
	}

	// The change can be applied before it is written, because withJournal discards the journal after any error.
	j.apply(change)
	return j.write(append(raw, '\n'))
}

// flush syncs the log, so that every line that the journal has read from the log will survive a crash.
func (j *journal) flush() error { return j.write(nil) }

// write adds bytes to the end of the log, and makes the whole log survive a crash.
func (j *journal) write(raw []byte) error {
	name := logName(j.guild)
	return j.store.inFolder(name, func() error {
		if err := disk.Append(j.store.disk, name, raw, true); err != nil {
			return err
		}
		if !j.named {
			if err := j.store.disk.SyncDir(guildDir(j.guild)); err != nil {
				return err
			}
			j.named = true
		}
		j.version.log = j.store.journalVersion(j.guild).log
		return nil
	})
}

// mendLog rewrites a torn log, so that a line can be appended to it.
func (j *journal) mendLog() error {
	log, _, err := j.store.readLog(j.guild)
	if err != nil {
		return err
	}
	return j.replaceLog(log)
}

// replaceLog leaves only the given lines, which lack their last newline, in the log. It removes an empty log.
func (j *journal) replaceLog(lines []byte) error {
	j.torn = false
	j.named = false
	name := logName(j.guild)
	if len(lines) == 0 {
		return j.store.remove(name)
	}
	return writeError(name, disk.Replace(j.store.disk, name, append(lines, '\n')))
}

// writeSnapshot saves the standings, which include every line of the log that the journal has read.
func (j *journal) writeSnapshot() error {
	if err := j.pruneSettled(); err != nil {
		return err
	}

	saved := snapshot{
		Tallies:      j.standings.tallies(),
		SeasonsEnded: j.standings.seasonsEnded,
		Careers:      j.standings.savedCareers(),
		Through:      j.through,
		Settled:      slices.Sorted(maps.Keys(j.settled)),
	}
	return snapshotFormat.write(j.store, talliesName(j.guild), &saved)
}

// pruneSettled stops guarding the counted games that are no longer in play, since nobody can settle such a game again.
func (j *journal) pruneSettled() error {
	dir := InPlay.dir(j.guild)
	inPlay, err := j.store.list(dir, ".json")
	if err != nil {
		return err
	}

	// Until the folder of games has been synced, a power cut could put a retired game back in play.
	if err := j.store.syncDir(dir); err != nil {
		return writeError(dir, err)
	}
	maps.DeleteFunc(j.settled, func(game ID, _ bool) bool { return !slices.Contains(inPlay, game) })
	return nil
}
