package storage

import (
	"bytes"
	"encoding/json"
)

// Three kinds of file grow by one line of JSON at a time: a game in play, the log of results, and the index of retired
// games. A crash during an append can leave only the first part of the new line. The newline is written last, so a last
// line that has no newline is torn. No caller was told that a torn line had been saved, so a reader may ignore a torn
// line. A line that has its newline and cannot be read is damaged, not torn.

// endsTorn reports whether a file, or a single line, ends without a newline. A line that was appended to such a file
// would run on from the torn line, and could not be read.
func endsTorn(content []byte) bool {
	return len(content) > 0 && content[len(content)-1] != '\n'
}

// cutLastLine splits a file before its last line. The last line keeps its newline, if it has a newline.
func cutLastLine(content []byte) (earlier, last []byte) {
	withoutNewline := bytes.TrimSuffix(content, []byte("\n"))
	start := bytes.LastIndexByte(withoutNewline, '\n') + 1
	return content[:start], content[start:]
}

// decodeLine decodes one line of the log or of the index, and reports whether the line held a value. A blank line holds
// no value, and neither does a torn line, unless only its newline is missing. Any other unreadable line is an error.
func decodeLine[T any](raw []byte, into *T) (ok bool, err error) {
	err = json.Unmarshal(raw, into)
	if err == nil {
		return true, nil
	}

	blank := len(bytes.TrimSpace(raw)) == 0
	if blank || endsTorn(raw) {
		return false, nil
	}
	return false, err
}

// appendedStart is how every state that is appended to a game's file begins. The file's first state is indented over
// many lines, and none of those lines begins this way.
var appendedStart = []byte(`{"format":`)

// newestState returns the newest state in a file that holds a first state and then any number of appended states. If
// the file ends without a newline, the last appended state counts as torn and is skipped. The first state is never
// skipped, because the first state is written atomically.
func newestState(content []byte) []byte {
	start, found := lastAppendedState(content)
	if found && endsTorn(content) {
		content = content[:start]
		start, found = lastAppendedState(content)
	}

	if !found {
		return content
	}
	return content[start:]
}

// lastAppendedState returns the offset at which a file's last appended state begins, even if that state is torn.
func lastAppendedState(content []byte) (start int, found bool) {
	newline := bytes.LastIndex(content, []byte("\n{"))
	if newline < 0 {
		return 0, false
	}

	start = newline + 1
	state := content[start:]
	hasWholeStart := bytes.HasPrefix(state, appendedStart)
	tornWithinStart := bytes.HasPrefix(appendedStart, state)
	return start, hasWholeStart || tornWithinStart
}
