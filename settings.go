package main

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"liarsbot/bot"
)

const maxShards, maxContact = 4096, 200

// settings is the content of .env. No error here quotes a value, since a token
// may have been pasted anywhere.
type settings map[string]string

var errHomeFolder = invalid("DATA_DIR", "a path written out in full: ~ and $HOME are not expanded")

var names = []string{
	"DISCORD_TOKEN", "DISCORD_GUILD_ID", "DISCORD_API_URL", "DATA_DIR", "LOG_LEVEL", "METRICS_ADDR", "SHARD_COUNT", "SHARD_IDS", "CONTACT", "PRIVACY_URL",
}

var (
	emptySetting   = regexp.MustCompile(`(?m)^[ \t]*\w+[ \t]*=[ \t]*$`) // which would undo a filled one above it
	folderVariable = regexp.MustCompile(`(?m)^[ \t]*(?:export +)?(?i:DATA_DIR)[ \t]*=[^'#\\\n]*\$\{?([A-Z_]+)`)
	quoted         = regexp.MustCompile(`^"(.*)"$|^'(.*)'$`)
	plainName      = regexp.MustCompile(`^[A-Z_]{1,30}$`)
)

func loadSettings() (settings, error) {
	s, err := readEnvFile()
	if dir := s.dataDir(); err == nil && (strings.HasPrefix(dir, "~") || strings.HasPrefix(dir, "$")) {
		err = errHomeFolder
	}
	return s, err
}

// get prefers the environment, where Docker's --env-file leaves quotes on. An empty value counts as none.
func (s settings) get(name string) string {
	return cmp.Or(quoted.ReplaceAllString(strings.TrimSpace(os.Getenv(name)), "$1$2"), strings.TrimSpace(s[name]))
}

// unused lists the names in .env that are no setting, but for any that could be part of a token.
func (s settings) unused() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s)), func(name string) bool { return slices.Contains(names, name) || !plainName.MatchString(name) })
}

func (s settings) dataDir() string { return cmp.Or(s.get("DATA_DIR"), "data") }

func invalid(name, want string) error {
	return fmt.Errorf("%s, in the environment or .env, must be %s", name, want)
}

var (
	botPrefix   = regexp.MustCompile(`^(?i)bot(\s+|$)`)
	tokenShape  = regexp.MustCompile(`^[!-~]+$`)
	hostAndPort = regexp.MustCompile(`^[^/ ]*:\d+$`)
	webAddress  = regexp.MustCompile(`^https?://[^\s<>]{1,292}$`)
	apiVersion  = regexp.MustCompile(`(/v\d+)?/*$`)
)

func (s settings) config() (cfg bot.Config, level slog.Level, err error) {
	cfg = bot.Config{
		Token:   botPrefix.ReplaceAllString(s.get("DISCORD_TOKEN"), ""),
		APIURL:  apiVersion.ReplaceAllString(cmp.Or(s.get("DISCORD_API_URL"), "https://discord.com/api"), ""),
		DataDir: s.dataDir(), Contact: s.get("CONTACT"), PrivacyURL: s.get("PRIVACY_URL"),
	}
	if addr := s.get("METRICS_ADDR"); !strings.EqualFold(addr, "off") {
		cfg.MetricsAddr = addr
	}
	api, badURL := url.Parse(cfg.APIURL)
	levelName := strings.Replace(strings.ToLower(cmp.Or(s.get("LOG_LEVEL"), "info")), "warning", "warn", 1)
	switch {
	case cfg.Token == "":
		err = errors.New("DISCORD_TOKEN is not set. Put it in .env (copy .env.example), or try `liarsbot demo`, which needs no account")
	case !tokenShape.MatchString(cfg.Token):
		err = invalid("DISCORD_TOKEN", "the token alone, with no spaces, curly quotes or comment; copy it again")
	case badURL != nil || api.Host == "" || api.Scheme != "http" && api.Scheme != "https":
		err = invalid("DISCORD_API_URL", "an address such as https://discord.com/api")
	case cfg.GuildID.UnmarshalText([]byte(cmp.Or(s.get("DISCORD_GUILD_ID"), "0"))) != nil:
		err = invalid("DISCORD_GUILD_ID", "a server's id, which is all digits")
	case cfg.MetricsAddr != "" && !hostAndPort.MatchString(cfg.MetricsAddr):
		err = invalid("METRICS_ADDR", "HOST:PORT, such as 127.0.0.1:9090")
	case utf8.RuneCountInString(cfg.Contact) > maxContact:
		err = invalid("CONTACT", fmt.Sprintf("at most %d characters", maxContact))
	case cfg.PrivacyURL != "" && !webAddress.MatchString(cfg.PrivacyURL):
		err = invalid("PRIVACY_URL", "an address such as https://example.org/privacy, of at most 300 characters")
	case level.UnmarshalText([]byte(levelName)) != nil:
		err = invalid("LOG_LEVEL", "debug, info, warn or error")
	default:
		cfg.ShardCount, cfg.ShardIDs, err = shards(s.get("SHARD_COUNT"), s.get("SHARD_IDS"))
	}
	return cfg, level, err
}
