package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"sync/atomic"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"liarsbot/bot"
	"liarsbot/storage"
)

const token = "MTIz.Gabc.s3cr3t_-x"

// withEnv moves to an empty folder with that .env, and no settings in the environment.
func withEnv(t *testing.T, content string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for _, name := range names {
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

func output(t *testing.T, args ...string) (string, error) {
	t.Helper()
	var out strings.Builder
	err := run(t.Context(), args, &out, io.Discard)
	return strings.Join(strings.Fields(out.String()), ""), err
}

func TestExport(t *testing.T) {
	withEnv(t, "")
	if got, err := output(t, "export"); got != "[]" || err != nil {
		t.Errorf("with no data: %s, %v", got, err)
	}
	for _, guild := range []storage.ID{5, 6} {
		result := storage.Result{Kind: "shuffle", Players: []storage.Finisher{{User: 1 << 60, Outcome: storage.Drew}}}
		if err := storage.Open("data").Settle(guild, result); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.WriteFile(filepath.Join("data", "guilds", "5", "tallies.json"), []byte(`{"format": 1, "da`), 0o600); err != nil {
		t.Fatal(err)
	}
	got, err := output(t, "export")
	if got != `[{"guild":"6","user":"1152921504606846976","game":"shuffle","played":1,"wins":0,"losses":0,"draws":1}]` ||
		!strings.Contains(fmt.Sprint(err), "guilds/5/tallies.json") {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestSubcommands(t *testing.T) {
	for line, want := range map[string]string{
		"version": "liarsbot",
		"verify draws=2 id=1234567890123456789 secret=000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f": "7♠5♣",
	} {
		if got, err := output(t, strings.Fields(line)...); err != nil || !strings.Contains(got, want) {
			t.Errorf("%s: got %s, %v", line, got, err)
		}
	}
	for line, want := range map[string]error{"-h": flag.ErrHelp, "demo -h": flag.ErrHelp, "dance": errUsage, "export now": errUsage, "demo -port 1": errUsage} {
		if _, err := output(t, strings.Fields(line)...); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", line, err, want)
		}
	}
}

func TestBackupAndHealth(t *testing.T) {
	var status atomic.Int64
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(int(status.Load())) }))
	defer server.Close()
	withEnv(t, "METRICS_ADDR="+server.Listener.Addr().String())
	for _, code := range []int{http.StatusOK, http.StatusServiceUnavailable} {
		status.Store(int64(code))
		if _, err := output(t, "health"); (err == nil) != (code == http.StatusOK) {
			t.Errorf("at %d: %v", code, err)
		}
	}

	if _, err := output(t, "backup", "b.tar.gz"); !strings.Contains(fmt.Sprint(err), "DATA_DIR") {
		t.Errorf("with no data: %v", err)
	}
	err := storage.Open("data").Settle(storage.DMScope(5), storage.Result{Kind: "shuffle", Players: []storage.Finisher{{User: 7, Outcome: storage.Drew}}})
	_, backupErr := output(t, "backup", "b.tar.gz")
	if err = errors.Join(err, backupErr, os.RemoveAll("data"), os.Mkdir("data", 0o700), exec.Command("tar", "-xzf", "b.tar.gz", "-C", "data").Run()); err != nil {
		t.Fatal(err)
	}
	if got, _ := output(t, "export", "-all"); !strings.Contains(got, `"channel":"5","user":"7","game":"shuffle","played":1`) {
		t.Errorf("restored %s", got)
	}
}

func TestNamesThatAreNoSettingAreListed(t *testing.T) {
	withEnv(t, "DATADIR=games\nhttps_proxy=x\nBASE=/srv\nDATA_DIR=$BASE/x\nMTIz.Gabc.s3cr3t=1")
	if s, err := loadSettings(); err != nil || s.dataDir() != "/srv/x" || fmt.Sprint(s.unused()) != "[BASE DATADIR HTTPS_PROXY]" {
		t.Errorf("got %v in %s, and %v", s.unused(), s.dataDir(), err)
	}
}
