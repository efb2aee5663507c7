package table_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/table"
)

func settingsName(h *bottest.Harness) string { return "guilds/" + h.Guild + "/settings.json" }

// typeSettings restarts the bot with these members in the data of settings.json, as Notepad would save the file. It
// returns what the bot logged as it started.
func typeSettings(h *bottest.Harness, members string) (log string) {
	h.Stop()
	h.Put(settingsName(h), "\uFEFF{\r\n\"format\": 1,\r\n\"data\": {\r\n"+members+"\r\n}\r\n}")
	logged := len(h.Log.String())
	h.Start()
	return h.Log.String()[logged:]
}

func wantSettings(h *bottest.Harness, typed string, want table.Settings) {
	h.T.Helper()
	got, err := h.Bot.Shards()[0].Tables.Settings(bottest.ID(h.Guild))
	h.Must(err)
	if diff := cmp.Diff(want, got); diff != "" {
		h.T.Errorf("%s (-want +got):\n%s", typed, diff)
	}
}

func TestSettingsAreUnderstoodAsPeopleTypeThem(t *testing.T) {
	t.Parallel()
	const longID = 1234567890123456789
	h := bottest.New(t)
	for typed, want := range map[string]table.Settings{
		`"Timer": "1H", "LANGUAGE": "pt-br"`:             {Timer: "1h", Language: "pt-BR"},
		`"timer": " 10m", "language": "pt_BR",`:          {Timer: "10m", Language: "pt-BR"},
		`"language": "es-MX", "noSpeech": "Yes"`:         {Language: "es", NoSpeech: true},
		`"language": "Auto", "speech": false`:            {NoSpeech: true},
		`"language": "PT", "speech": "on" // for now`:    {Language: "pt-BR"},
		`"timer": null, "banned": null, "currency": ""`:  {},
		`"banned": [1234567890123456789, " 5", "<@6>"]`:  {Banned: []table.ID{longID, 5, 6}},
		`"Banned": "5", "currency": " cafés  con leche"`: {Banned: []table.ID{5}, Currency: "cafés con leche"},
		`"recap": 1234567890123456789`:                   {RecapChannel: longID},
		`"Recap": " <#75>"`:                              {RecapChannel: 75},
		`"recap": "Off"`:                                 {},
	} {
		h.Want(typeSettings(h, typed), "!level=WARN", "!level=ERROR")
		wantSettings(h, typed, want)
	}
}

func TestASettingThatIsNotUnderstoodIsLoggedAndKept(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	owner := h.Manager()
	troll := h.User("Troll")
	cases := []struct {
		typed, named string
		want         table.Settings
	}{
		{`"timer": "soon"`, "soon", table.Settings{}},
		{`"timer": 600`, "600", table.Settings{}},
		{`"timr": "1h"`, "timr", table.Settings{}},
		{`"timer": "1m", "Timer": "1h"`, "Timer", table.Settings{Timer: "1h"}},
		{`"recap": "#general"`, "#general", table.Settings{}},
		{`"recap": true`, "true", table.Settings{}},
		{`"language": "Klingon"`, "Klingon", table.Settings{}},
		{`"no_speech": "maybe"`, "maybe", table.Settings{NoSpeech: true}},
		{"\"currency\": \"caf\xe9s\"", "caf", table.Settings{}},
		{`"currency": "` + strings.Repeat("x", 41) + `"`, "xxx", table.Settings{}},
		{`"banned": ["5", "Spammer", 1.2e18]`, "Spammer", table.Settings{Banned: []table.ID{5}}},
	}
	for _, c := range cases {
		h.Want(typeSettings(h, c.typed), "settings.json has a value that is not understood", h.Guild, c.named)
		wantSettings(h, c.typed, c.want)

		h.Run(owner, "/liarsadmin ban player:Troll")
		h.Want(h.Files("guilds")[settingsName(h)], c.named, troll.ID)
		c.want.Banned = append(c.want.Banned, bottest.ID(troll.ID))
		wantSettings(h, c.typed, c.want)
	}
}

func TestAGameStartsWithTheTimerAndLanguageThatWereTyped(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana := h.User("Ana")
	for typed, want := range map[string]string{
		`"timer": "1H"`:                       "1 hour",
		`"timer": "60m"`:                      "1 hour",
		`"timer": "soon"`:                     "5 minutes",
		`"timer": "10m", "language": "pt-br"`: "10 minutos",
	} {
		typeSettings(h, typed)
		h.Channel = h.AddChannel("games")
		h.Want(h.Run(ana, "/liarscard start"), want)
	}
}

func TestEverySettingIsSavedAndReplacesWhatWasTyped(t *testing.T) {
	t.Parallel()
	want := table.Settings{
		Language:     "es",
		NoSpeech:     true,
		Timer:        "1d",
		Currency:     "rum",
		RecapChannel: 7,
		Banned:       []table.ID{5},
	}
	for field, value := range reflect.ValueOf(want).Fields() {
		if value.IsZero() {
			t.Fatalf("give %s a value here, and an entry in settingKinds", field.Name)
		}
	}

	h := bottest.New(t)
	typeSettings(h, `"Language": "Klingon", "speech": true, "TIMER": "soon"`)
	_, err := h.Bot.Shards()[0].Tables.EditSettings(bottest.ID(h.Guild), func(s *table.Settings) { *s = want })
	h.Must(err)

	h.Restart(0)
	wantSettings(h, "after a restart", want)
	h.Want(h.Files("guilds")[settingsName(h)], "!Klingon", "!soon", `!"speech"`)
}
