package storage

import (
	"bytes"
	"encoding/json"
)

// Three kinds of file grow by one line of JSON at a time: a game in play, the log of results, and the index of retired
// games. A power cut during an append can leave only the first part of the new line, or zeros in place of any part of
// it. Such a line is torn. No caller was told that a torn line had been saved, so a reader ignores it. Any other line
// that cannot be read is damaged.

// filler is what a power cut or an editor can leave after a file's last line.
const filler = "\x00 \t\r\n"

// readLines is the one reader of files that grow by lines. It returns a file's text without any torn line, and without
// the filler or the newline at its end. If appendable is false, a line that was added to the file as it stands might
// not be read back.
func (s *Store) readLines(name string) (lines []byte, appendable bool, err error) {
	raw, err := s.disk.ReadFile(name)
	if err != nil {
		return nil, true, err
	}
	text, err := decodeText(raw)
	if err != nil {
		return nil, false, err
	}

	lines = wholeLines(text)
	rest, isUnchanged := bytes.CutPrefix(raw, lines)
	endsInOneNewline := isUnchanged && string(rest) == "\n"
	return lines, len(raw) == 0 || endsInOneNewline, nil
}

// wholeLines cuts the filler, and then any torn line, from the end of a file.
func wholeLines(content []byte) []byte {
	text := bytes.TrimRight(content, filler)
	earlier, last := cutLastLine(text)

	padding, _, hasNewline := bytes.Cut(content[len(text):], []byte("\n"))
	hasZeros := bytes.IndexByte(last, 0) >= 0 || bytes.IndexByte(padding, 0) >= 0
	if hasNewline && !hasZeros {
		return text
	}

	// A value that has lost only its newline is whole. The value may be indented over all the lines of the file.
	if json.Valid(last) || json.Valid(text) {
		return text
	}
	return bytes.TrimRight(earlier, filler)
}

// cutLastLine splits a file before its last line. The last line keeps its newline, if it has a newline.
func cutLastLine(content []byte) (earlier, last []byte) {
	withoutNewline := bytes.TrimSuffix(content, []byte("\n"))
	start := bytes.LastIndexByte(withoutNewline, '\n') + 1
	return content[:start], content[start:]
}

// decodeLine decodes one line of the log or of the index, and reports whether the line held a value. A blank line holds
// no value, and any other line that cannot be read is an error.
func decodeLine[T any](raw []byte, into *T) (ok bool, err error) {
	raw = bytes.TrimRight(raw, filler)
	if len(raw) == 0 {
		return false, nil
	}
	err = json.Unmarshal(raw, into)
	return err == nil, err
}

// appendedStart is how every state that is appended to a game's file begins, with the newline before it. The file's
// first state is indented over many lines, and none of those lines begins this way.
var appendedStart = []byte("\n" + `{"format":`)

// newestState returns the last state in the whole lines of a game's file.
func newestState(lines []byte) []byte {
	return lines[bytes.LastIndex(lines, appendedStart)+1:]
}
