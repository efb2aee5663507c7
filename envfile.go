package main

import (
	"errors"
	"io/fs"
	"os"
	"strings"

	"github.com/joho/godotenv"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

var errBrokenEnv = errors.New("cannot read .env: each line must be NAME=value, as in .env.example, and the file saved as UTF-8")

func readEnvFile() (settings, error) {
	raw, err := os.ReadFile(".env")
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), raw)
	if err != nil {
		return nil, errBrokenEnv
	}
	// Without the last newline, godotenv would take a bare word for a setting with no name.
	lines := emptySetting.ReplaceAllString(strings.ReplaceAll(string(text), "\r", "\n")+"\n", "")
	parsed, err := godotenv.Unmarshal(lines)
	if err != nil {
		return nil, errBrokenEnv // godotenv's own error quotes the file
	}
	s := settings{}
	for name, value := range parsed {
		name = strings.ToUpper(name)
		if strings.ContainsAny(name, " \t") {
			return nil, errBrokenEnv
		}
		if other, twice := s[name]; twice && other != value {
			return nil, errors.New("cannot read .env: it has one setting twice, in different letter case")
		}
		s[name] = value
	}
	if used := folderVariable.FindStringSubmatch(lines); used != nil && parsed[used[1]] == "" && os.Getenv("DATA_DIR") == "" {
		return nil, errHomeFolder
	}
	return s, nil
}
