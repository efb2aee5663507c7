package localtime

import (
	"slices"
	"strings"
)

// An abbreviation is a short name for a time zone. It stands for the zones that use it
// and not for a fixed offset, so that somebody who types EST still gets summer time.
type abbreviation struct {
	spellings []string
	// zones lists the zones that may be meant, with the likeliest first.
	zones []string
}

var abbreviations = []abbreviation{
	{[]string{"est", "edt", "et", "eastern"}, []string{"America/New_York"}},
	{[]string{"pst", "pdt", "pt", "pacific"}, []string{"America/Los_Angeles"}},
	{[]string{"pacifico"}, []string{"America/Los_Angeles", "America/Mazatlan"}},
	{[]string{"mst", "mdt", "mountain"}, []string{"America/Denver", "America/Phoenix"}},
	{[]string{"cdt", "central"}, []string{"America/Chicago", "America/Mexico_City"}},
	{[]string{"cst"}, []string{"America/Chicago", "America/Mexico_City", "Asia/Shanghai"}},
	{[]string{"ist"}, []string{"Asia/Kolkata", "Europe/Dublin", "Asia/Jerusalem"}},
	{[]string{"cet", "cest", "central european"}, []string{"Europe/Paris"}},
	{[]string{"eet", "eest", "eastern european"}, []string{"Europe/Athens"}},
	{[]string{"wet", "western european"}, []string{"Europe/Lisbon"}},
	{[]string{"bst", "british"}, []string{"Europe/London"}},
	{[]string{"msk"}, []string{"Europe/Moscow"}},
	{[]string{"brt"}, []string{"America/Sao_Paulo"}},
	{[]string{"art"}, []string{"America/Argentina/Buenos_Aires"}},
	{[]string{"jst"}, []string{"Asia/Tokyo"}},
	{[]string{"kst"}, []string{"Asia/Seoul"}},
	{[]string{"aest", "aedt", "australian eastern"}, []string{"Australia/Sydney", "Australia/Brisbane"}},
}

// abbreviatedZones returns the zones that a key is an abbreviation of, or nil.
func abbreviatedZones(key string) []string {
	for _, short := range abbreviations {
		if slices.Contains(short.spellings, key) {
			return short.zones
		}
	}
	return nil
}

// These words surround the name of a clock, as in "Pacific Standard Time" or "horário de Brasília".
var (
	wordsBeforeClock = []string{"us", "hora", "horario", "fuso", "estandar", "padrao", "de", "del", "do", "da"}
	wordsAfterClock  = []string{"time", "zone", "timezone", "standard", "daylight", "summer"}
)

// withoutTimeWords returns the name of the clock in a key such as "pacific time".
func withoutTimeWords(key string) string {
	words := strings.Fields(key)
	for len(words) > 1 && slices.Contains(wordsBeforeClock, words[0]) {
		words = words[1:]
	}
	for len(words) > 1 && slices.Contains(wordsAfterClock, words[len(words)-1]) {
		words = words[:len(words)-1]
	}
	return strings.Join(words, " ")
}
