package table

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"liarsbot/bot/internal/chat"
)

// typedSettings is the data of settings.json, exactly as someone typed it. A write replaces only the settings that
// have changed, so it cannot lose what the bot did not understand.
type typedSettings []typedSetting

// A typedSetting is one key of settings.json, and its value.
type typedSetting struct {
	key   string
	value json.RawMessage
}

// An unclearSetting is a key or a value that is not understood, with what the log advises.
type unclearSetting struct {
	typedSetting
	advice string
}

// asTyped lets a key be repeated, and lets text be in a legacy encoding, so that read can name those mistakes.
var asTyped = []jsontext.Options{jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)}

// UnmarshalJSON implements json.Unmarshaler.
func (typed *typedSettings) UnmarshalJSON(raw []byte) error {
	decoder := jsontext.NewDecoder(bytes.NewReader(raw), asTyped...)
	opening, err := decoder.ReadToken()
	if err != nil || opening.Kind() != '{' {
		return errors.New("its data must be in curly brackets")
	}

	for decoder.PeekKind() == '"' {
		token, keyErr := decoder.ReadToken()
		key := token.String()
		value, valueErr := decoder.ReadValue()
		if err := errors.Join(keyErr, valueErr); err != nil {
			return err
		}
		*typed = append(*typed, typedSetting{key: key, value: bytes.Clone(value)})
	}
	return nil
}

// MarshalJSON implements json.Marshaler.
func (typed typedSettings) MarshalJSON() ([]byte, error) {
	var members []string
	for _, setting := range typed {
		members = append(members, string(toJSON(setting.key))+":"+string(setting.value))
	}
	return []byte("{" + strings.Join(members, ",") + "}"), nil
}

// toJSON encodes a text, a truth value or a list, none of which can fail.
func toJSON[T any](value T) json.RawMessage {
	raw, _ := json.Marshal(value)
	return raw
}

// name returns the setting's key without its capitals, spaces, hyphens and underscores.
func (setting typedSetting) name() string {
	return strings.NewReplacer(" ", "", "-", "", "_", "").Replace(strings.ToLower(setting.key))
}

// read returns the settings as far as they are understood, and lists whatever is not.
func (typed typedSettings) read(languages []chat.Locale) (Settings, []unclearSetting) {
	r := &settingsReader{languages: languages}
	seen := map[string]bool{}
	for _, setting := range typed {
		r.current = setting
		i := slices.IndexFunc(settingKinds, func(kind settingKind) bool { return kind.has(setting) })
		if i < 0 {
			r.doubt(setting.value, "the keys are language, no_speech, timer, currency, recap and banned")
			continue
		}

		kind := settingKinds[i]
		if seen[kind.key] {
			r.doubt(setting.value, "this setting is there twice; the last value counts, or every list of bans")
		}
		seen[kind.key] = true
		kind.read(r)
	}
	return r.Settings, r.unclear
}

// edit applies a change, and rewrites the settings that it has altered.
func (typed *typedSettings) edit(languages []chat.Locale, change func(*Settings)) {
	before, unclear := typed.read(languages)
	after, _ := typed.read(languages)
	change(&after)

	for _, kind := range settingKinds {
		value := kind.write(after, unclear)
		if !bytes.Equal(value, kind.write(before, unclear)) {
			*typed = slices.DeleteFunc(*typed, kind.has)
			*typed = append(*typed, typedSetting{key: kind.key, value: value})
		}
	}
}
