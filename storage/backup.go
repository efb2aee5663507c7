package storage

import (
	"archive/tar"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"
)

// backupTries bounds the wait for a moment in which none of a server's games opens or ends.
const backupTries = 1000

// Backup writes the folder's contents as a .tar.gz, while other processes use it.
// Each server is as a crash could have left it, so no game is lost or counted twice.
func (s *Store) Backup(w io.Writer) error {
	zipped := gzip.NewWriter(w)
	archive := tar.NewWriter(zipped)
	// The shards' records go first, since they must not be ahead of the games.
	shards, err := s.readFolders("shards")
	if err == nil {
		err = writeFiles(archive, shards)
	}
	scopes, listErr := s.Scopes()
	err = errors.Join(err, listErr)
	for i := 0; i < len(scopes) && err == nil; i++ {
		var files []savedFile
		if files, err = s.readScope(scopes[i]); err == nil {
			err = writeFiles(archive, files)
		}
	}
	return errors.Join(err, archive.Close(), zipped.Close())
}

type savedFile struct {
	name    string
	content []byte
}

func writeFiles(archive *tar.Writer, files []savedFile) error {
	for _, f := range files {
		err := archive.WriteHeader(&tar.Header{Name: f.name, Mode: 0o600, Size: int64(len(f.content)), ModTime: time.Now()})
		if err == nil {
			_, err = archive.Write(f.content)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// readScope reads the tallies and the games in play until neither has changed under it.
func (s *Store) readScope(scope ID) ([]savedFile, error) {
	folder := func(name string) string { return path.Clean(guildFile(scope, name)) }
	for range backupTries {
		version := s.journalVersion(scope)
		games, err := s.filesIn(folder(string(InPlay)))
		files, readErr := s.readFolders(folder(""), folder(string(InPlay)))
		retired, retiredErr := s.filesIn(folder(string(Retired)))
		after, _ := s.filesIn(folder(string(InPlay)))
		if err = errors.Join(err, readErr, retiredErr); err != nil {
			return nil, err
		}
		if version != s.journalVersion(scope) || !slices.Equal(games, after) {
			continue
		}
		// What follows never changes a result.
		finished, err := s.readFiles(retired)
		others, othersErr := s.readFolders(folder("seasons"), folder("players"))
		return slices.Concat(files, finished, others), errors.Join(err, othersErr)
	}
	return nil, fmt.Errorf("%s is too busy to copy; try again", folder(""))
}

func (s *Store) filesIn(dir string) (names []string, err error) {
	all, err := s.disk.List(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, &FileError{Name: dir, Err: err}
	}
	for _, name := range all {
		if strings.HasSuffix(name, ".json") || strings.HasSuffix(name, ".jsonl") {
			names = append(names, dir+"/"+name)
		}
	}
	slices.Sort(names)
	return names, nil
}

func (s *Store) readFolders(dirs ...string) ([]savedFile, error) {
	var all []string
	for _, dir := range dirs {
		names, err := s.filesIn(dir)
		if err != nil {
			return nil, err
		}
		all = append(all, names...)
	}
	return s.readFiles(all)
}

// readFiles passes over those that have been deleted since they were listed.
func (s *Store) readFiles(names []string) (files []savedFile, err error) {
	for _, name := range names {
		if content, err := s.disk.ReadFile(name); err == nil {
			files = append(files, savedFile{name, content})
		} else if !errors.Is(err, fs.ErrNotExist) {
			return nil, &FileError{Name: name, Err: err}
		}
	}
	return files, nil
}
