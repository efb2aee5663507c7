package storage

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"slices"
	"strconv"
	"strings"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/tailscale/hujson"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"liarsbot/internal/disk"
)

// Upgrade turns a file's data from one format into the next.
type Upgrade func(data json.RawMessage) (json.RawMessage, error)

// A format reads and writes one kind of file, which holds a T. A file in an older format is upgraded in memory as it is
// read, and stays on the disk unchanged until the next atomic write replaces the file.
type format[T any] struct {
	// upgrades lead from format 1 to the current format, one number at a time.
	upgrades []Upgrade
}

// An envelope is the outermost JSON object of a file, which says what format the data inside has.
type envelope[T any] struct {
	Format int `json:"format"`
	Data   *T  `json:"data"`
}

// number returns the number of the current format, which is the format that every write uses.
func (f format[T]) number() int { return 1 + len(f.upgrades) }

// decodeText returns a file's content as UTF-8, since an editor may have saved the file with a byte order mark.
func decodeText(raw []byte) ([]byte, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), raw)
	return text, err
}

// readText returns the text of a file that is only ever written whole.
func (s *Store) readText(name string) ([]byte, error) {
	raw, err := s.disk.ReadFile(name)
	if err != nil {
		return nil, err
	}
	text, err := decodeText(raw)
	return bytes.TrimRight(text, filler), err
}

// read returns the data in a file that is only ever written whole. It returns nil, and no error, for a missing file.
func (f format[T]) read(s *Store, name string) (*T, error) {
	text, err := s.readText(name)
	return f.decodeFile(name, text, err)
}

// readNewest is like read, for a file to which append may have added newer data.
func (f format[T]) readNewest(s *Store, name string) (*T, error) {
	lines, _, err := s.readLines(name)
	return f.decodeFile(name, newestState(lines), err)
}

// decodeFile turns the result of reading a file into data, or into an error that names the file.
func (f format[T]) decodeFile(name string, text []byte, err error) (*T, error) {
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, &FileError{Name: name, Err: err}
	}

	data, err := f.decode(text)
	if err != nil {
		return nil, &FileError{Name: name, Err: err}
	}
	return data, nil
}

// readOrEmpty returns the data in a file, or the zero T if the file is missing.
func (f format[T]) readOrEmpty(s *Store, name string) (T, error) {
	data, err := f.read(s, name)
	if data == nil {
		var empty T
		return empty, err
	}
	return *data, nil
}

func (f format[T]) decode(raw []byte) (*T, error) {
	// The bot spends most of its start-up decoding games, and jsonv2 takes half the time that encoding/json takes.
	var current struct {
		Format int `json:"format"`
		Data   *T  `json:"data"`
		// Others holds whatever someone has typed beside the data, instead of inside it.
		Others jsontext.Value `json:",inline"`
	}
	err := jsonv2.Unmarshal(raw, &current, jsonv2.MatchCaseInsensitiveNames(true))
	isCurrent := current.Format == f.number() && current.Data != nil && len(current.Others) == 0
	if err == nil && isCurrent {
		return current.Data, nil
	}
	return f.decodeAnyFormat(raw)
}

// decodeAnyFormat is the slow way to decode a file, which can upgrade older data and say what is wrong with bad data.
func (f format[T]) decodeAnyFormat(raw []byte) (*T, error) {
	number, encoded, err := f.openEnvelope(raw)
	if err != nil {
		return nil, err
	}

	for _, upgrade := range f.upgrades[number-1:] {
		upgraded, err := upgrade(encoded)
		if err != nil {
			return nil, damaged(err)
		}
		encoded = upgraded
	}

	data := new(T)
	if err := json.Unmarshal(encoded, data); err != nil {
		return nil, damaged(err)
	}
	return data, nil
}

// openEnvelope returns the format number and the data of a file, which a person may have edited.
func (f format[T]) openEnvelope(raw []byte) (number int, data json.RawMessage, err error) {
	if !json.Valid(raw) {
		// This allows comments and trailing commas, and gives the line and column of any other mistake.
		raw, err = hujson.Standardize(append(raw, '\n'))
		if err != nil {
			return 0, nil, damaged(withoutQuotation(err))
		}
	}

	var members map[string]json.RawMessage
	if err := json.Unmarshal(raw, &members); err != nil {
		return 0, nil, damaged(errNoEnvelope)
	}
	var version float64
	var strays []string
	for name, value := range members {
		switch strings.ToLower(name) {
		case "format":
			// Anything but a number gives 0, which is refused below.
			version, _ = strconv.ParseFloat(strings.Trim(string(value), `"`), 64)
		case "data":
			data = value
		default:
			strays = append(strays, name)
		}
	}

	hasData := data != nil && string(data) != "null"
	switch {
	case version > float64(f.number()):
		return 0, nil, ErrNewerFormat
	case version < 1 || version != math.Trunc(version) || !hasData:
		return 0, nil, damaged(errNoEnvelope)
	case len(strays) > 0:
		return 0, nil, damaged(fmt.Errorf("%q belongs inside data", slices.Min(strays)))
	}
	return int(version), data, nil
}

var errNoEnvelope = errors.New(`it must have the form {"format": NUMBER, "data": …}`)

// withoutQuotation shortens a syntax error to its place in the file. The rest may quote a card or a deal's secret.
func withoutQuotation(syntaxErr error) error {
	place, _, _ := strings.Cut(strings.TrimPrefix(syntaxErr.Error(), "hujson: "), ":")
	return errors.New("it is not JSON at " + place)
}

// write replaces a file atomically. The JSON is indented, so that an operator can read and mend the file.
func (f format[T]) write(s *Store, name string, data *T) error {
	raw, err := json.MarshalIndent(envelope[T]{Format: f.number(), Data: data}, "", "\t")
	if err != nil {
		return writeError(name, err)
	}
	raw = append(raw, '\n')
	return s.inFolder(name, func() error { return disk.Replace(s.disk, name, raw) })
}

// append adds data to the end of a file as one line, which supersedes everything earlier in the file.
func (f format[T]) append(s *Store, name string, data *T) error {
	raw, err := json.Marshal(envelope[T]{Format: f.number(), Data: data})
	if err != nil {
		return writeError(name, err)
	}
	raw = append(raw, '\n')
	return writeError(name, disk.Append(s.disk, name, raw, true))
}
