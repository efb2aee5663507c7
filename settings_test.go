package main

import (
	"fmt"
	"log/slog"
	"os"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"liarsbot/bot"
)

const token = "MTIz.Gabc.s3cr3t_-x"

// withEnv moves to an empty folder with that .env, and no settings in the environment.
func withEnv(t *testing.T, content string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for _, name := range settingNames {
		t.Setenv(name, "")
	}
	if err := os.WriteFile(".env", []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

func configure() (bot.Config, slog.Level, error) {
	s, err := loadSettings()
	if err != nil {
		return bot.Config{}, 0, err
	}
	return s.config()
}

func TestEnvAsPeopleSaveIt(t *testing.T) {
	const clean = "DISCORD_TOKEN=" + token + "\nDATA_DIR=données\nLOG_LEVEL=warn\nSHARD_COUNT=8\nSHARD_IDS=0,4,5,6\n"
	windows := strings.ReplaceAll(clean, "\n", "\r\n")
	utf16 := func(order unicode.Endianness) string {
		text, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(windows)
		return text
	}
	want := bot.Config{Token: token, APIURL: "https://discord.com/api", DataDir: "données", ShardCount: 8, ShardIDs: []int{0, 4, 5, 6}}
	for name, content := range map[string]string{
		"clean": clean, "CR": strings.ReplaceAll("# a comment\n"+clean, "\n", "\r"), "CRLF": windows, "BOM": "\ufeff" + windows, "UTF-16LE": utf16(unicode.LittleEndian), "UTF-16BE": utf16(unicode.BigEndian),
		"above the example": clean + "\nDISCORD_TOKEN=\n",
		"by hand": "discord_token = ' Bot " + token + " '\nexport DATA_DIR=données\nLOG_LEVEL=Warning\nMETRICS_ADDR=off\n" +
			"DISCORD_API_URL=https://discord.com/api/v10/\nSHARD_COUNT= 8\nSHARD_IDS=4 - 6, 0",
	} {
		t.Run(name, func(t *testing.T) {
			withEnv(t, content)
			if got, level, err := configure(); err != nil || level != slog.LevelWarn || !reflect.DeepEqual(got, want) {
				t.Errorf("got %+v, %v, %v", got, level, err)
			}
		})
	}
}

func TestABrokenEnvIsNamedAndNeverQuoted(t *testing.T) {
	set := "DISCORD_TOKEN=" + token + "\n"
	noBOM, _ := unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewEncoder().String(set)
	for content, want := range map[string]string{
		"":                                 "liarsbot demo",
		token:                              "NAME=value",
		noBOM:                              "UTF-8",
		"MY-KEY=1\n" + set:                 "NAME=value",
		"set " + set:                       "NAME=value",
		"$env:" + set:                      "NAME=value",
		`DISCORD_TOKEN="` + token:          "NAME=value",
		"DISCORD_TOKEN=“" + token + "”":    "curly quotes",
		"DISCORD_TOKEN= # paste here":      "DISCORD_TOKEN",
		set + "DISCORD_GUILD_ID=" + token:  "DISCORD_GUILD_ID",
		set + "DISCORD_API_URL=" + token:   "DISCORD_API_URL",
		set + "LOG_LEVEL=" + token:         "LOG_LEVEL",
		set + "METRICS_ADDR=" + token:      "METRICS_ADDR",
		set + "DATA_DIR=~/x":               "DATA_DIR",
		set + "DATA_DIR=$HOME/x":           "DATA_DIR",
		set + `DATA_DIR="${HOME}/x"`:       "DATA_DIR",
		set + "PRIVACY_URL=" + token:       "PRIVACY_URL",
		set + "SHARD_IDS=0":                "SHARD_COUNT",
		set + "SHARD_COUNT=2\nSHARD_IDS=2": "SHARD_IDS",
		set + "SHARD_COUNT=2\nSHARD_IDS=,": "SHARD_IDS",
	} {
		withEnv(t, content)
		_, _, err := configure()
		if text := fmt.Sprint(err); !strings.Contains(text, ".env") || !strings.Contains(text, want) || strings.Contains(text, "s3cr3t") || strings.Contains(text, "\x00") {
			t.Errorf("%q: got %v", content, err)
		}
	}
}

func TestTheEnvironmentComesFirst(t *testing.T) {
	withEnv(t, "DISCORD_TOKEN=old\nDATA_DIR=here")
	t.Setenv("DISCORD_TOKEN", `"`+token+`"`)
	if got, _, err := configure(); err != nil || got.Token != token || got.DataDir != "here" {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestTheExampleNeedsOnlyAToken(t *testing.T) {
	example, err := os.ReadFile(".env.example")
	if err != nil {
		t.Fatal(err)
	}
	withEnv(t, strings.Replace(string(example), "DISCORD_TOKEN=", "DISCORD_TOKEN="+token, 1))
	if got, _, err := configure(); err != nil || got.DataDir != "data" {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestNamesThatAreNoSettingAreListed(t *testing.T) {
	withEnv(t, "DATADIR=games\nhttps_proxy=x\nBASE=/srv\nDATA_DIR=$BASE/x\nMTIz.Gabc.s3cr3t=1")
	if s, err := loadSettings(); err != nil || s.dataDir() != "/srv/x" || fmt.Sprint(s.unknownNames()) != "[BASE DATADIR HTTPS_PROXY]" {
		t.Errorf("got %v in %s, and %v", s.unknownNames(), s.dataDir(), err)
	}
}
