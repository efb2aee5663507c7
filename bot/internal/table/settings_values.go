package table

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/text"
)

// MaxCurrencyLength is the most characters that a currency's name may have.
const MaxCurrencyLength = 40

// A settingKind reads one field of Settings as people type it, and writes that field.
type settingKind struct {
	// key is what the bot writes, and names lists what it reads, in the form that typedSetting.name returns.
	key   string
	names []string
	read  func(*settingsReader)
	write func(Settings, []unclearSetting) json.RawMessage
}

func (kind settingKind) has(setting typedSetting) bool {
	return slices.Contains(kind.names, setting.name())
}

var settingKinds = []settingKind{
	{
		key:   "language",
		names: []string{"language"},
		read:  (*settingsReader).readLanguage,
		write: func(s Settings, _ []unclearSetting) json.RawMessage { return toJSON(s.Language) },
	},
	{
		key:   "no_speech",
		names: []string{"nospeech", "speech"},
		read:  (*settingsReader).readSpeech,
		write: func(s Settings, _ []unclearSetting) json.RawMessage { return toJSON(s.NoSpeech) },
	},
	{
		key:   "timer",
		names: []string{"timer"},
		read:  (*settingsReader).readTimer,
		write: func(s Settings, _ []unclearSetting) json.RawMessage { return toJSON(s.Timer) },
	},
	{
		key:   "currency",
		names: []string{"currency"},
		read:  (*settingsReader).readCurrency,
		write: func(s Settings, _ []unclearSetting) json.RawMessage { return toJSON(s.Currency) },
	},
	{
		key:   "recap",
		names: []string{"recap"},
		read:  (*settingsReader).readRecap,
		write: func(s Settings, _ []unclearSetting) json.RawMessage { return toJSON(s.RecapChannel) },
	},
	{key: "banned", names: []string{"banned"}, read: (*settingsReader).readBans, write: writeBans},
}

// A settingsReader builds Settings from one typedSetting after another.
type settingsReader struct {
	Settings
	unclear   []unclearSetting
	current   typedSetting
	languages []chat.Locale
}

// doubt records that the current value, or a part of it, is not understood.
func (r *settingsReader) doubt(value json.RawMessage, advice string) {
	setting := typedSetting{key: r.current.key, value: value}
	r.unclear = append(r.unclear, unclearSetting{typedSetting: setting, advice: advice})
}

// unquoted returns a value as text, whether or not it was typed in quotation marks. It returns "" for null.
func unquoted(value json.RawMessage) string {
	var content string
	if err := json.Unmarshal(value, &content); err != nil {
		return string(value)
	}
	return strings.TrimSpace(content)
}

// word returns the current value as text in lower case.
func (r *settingsReader) word() string { return strings.ToLower(unquoted(r.current.value)) }

// readLanguage takes a code in any case, with a hyphen or an underscore. If the catalogue lacks the code's region, it
// takes the same language of another region.
func (r *settingsReader) readLanguage() {
	r.Language = ""
	code := strings.ReplaceAll(r.word(), "_", "-")
	if code == "" || code == "auto" {
		return
	}

	wanted, _, _ := strings.Cut(code, "-")
	for _, language := range r.languages {
		known := strings.ToLower(string(language))
		base, _, _ := strings.Cut(known, "-")
		if known == code || base == wanted && r.Language == "" {
			r.Language = language
		}
	}
	if r.Language == "" {
		r.doubt(r.current.value, fmt.Sprintf("games use their opener's language until it is one of %v", r.languages))
	}
}

var truthWords = map[string]bool{
	"true": true, "yes": true, "on": true, "1": true,
	"false": false, "no": false, "off": false, "0": false,
}

// readSpeech reads no_speech, or its opposite, which has the name of the command's option.
func (r *settingsReader) readSpeech() {
	isSet, isClear := truthWords[r.word()]
	switch {
	case r.word() == "":
		r.NoSpeech = false
	case !isClear:
		r.NoSpeech = true
		r.doubt(r.current.value, "speech is off until this is true or false")
	case r.current.name() == "speech":
		r.NoSpeech = !isSet
	default:
		r.NoSpeech = isSet
	}
}

func (r *settingsReader) readTimer() {
	r.Timer = game.Timer(r.word())
	if _, ok := r.Timer.Length(); !ok {
		r.Timer = ""
		r.doubt(r.current.value, "the default is used until it is off, 1m to 59m, or 1h to 24h")
	}
}

func (r *settingsReader) readCurrency() {
	var typed string
	err := json.Unmarshal(r.current.value, &typed)
	// Decoding leaves a RuneError for each letter that was saved in a legacy encoding.
	isText := err == nil && !strings.ContainsRune(typed, utf8.RuneError)

	r.Currency = text.Tidy(typed)
	isInvisible := r.Currency != "" && text.IsBlank(r.Currency)
	if !isText || isInvisible || utf8.RuneCountInString(r.Currency) > MaxCurrencyLength {
		r.Currency = ""
		const advice = "the default is used until it is text of up to %d characters, saved as UTF-8"
		r.doubt(r.current.value, fmt.Sprintf(advice, MaxCurrencyLength))
	}
	if strings.EqualFold(r.Currency, game.DefaultCurrency) {
		r.Currency = game.DefaultCurrency
	}
}

// readRecap takes a channel's id, as a text, a number or a mention, or any word that turns a setting off.
func (r *settingsReader) readRecap() {
	r.RecapChannel = 0
	isOn, isTruthWord := truthWords[r.word()]
	if r.word() == "" || isTruthWord && !isOn {
		return
	}

	// A word that turns a setting on names no channel, though "1" could be read as an id.
	err := r.RecapChannel.UnmarshalText([]byte(strings.Trim(r.word(), "<#>")))
	if err != nil || isTruthWord {
		r.RecapChannel = 0
		r.doubt(r.current.value, "there is no recap until this is the id of a channel")
	}
}

const notAnID = "this bans nobody, because it is not a user's id"

// readBans takes a list of ids or a single id. An id may be a text, a number or a mention.
func (r *settingsReader) readBans() {
	var entries []json.RawMessage
	if err := json.Unmarshal(r.current.value, &entries); err != nil {
		entries = []json.RawMessage{r.current.value}
	}

	for _, entry := range entries {
		digits := strings.Trim(unquoted(entry), "<@!>")
		var user ID
		err := user.UnmarshalText([]byte(digits))
		if err != nil || user == 0 {
			r.doubt(entry, notAnID)
		} else if !r.Bans(user) {
			r.Banned = append(r.Banned, user)
		}
	}
}

// writeBans keeps the entries that are not ids, at the end of the list.
func writeBans(s Settings, unclear []unclearSetting) json.RawMessage {
	entries := []json.RawMessage{}
	for _, user := range s.Banned {
		entries = append(entries, toJSON(user))
	}
	for _, u := range unclear {
		if u.advice == notAnID {
			entries = append(entries, u.value)
		}
	}
	return toJSON(entries)
}
