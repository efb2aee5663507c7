package text_test

import (
	"log/slog"
	"slices"
	"strings"
	"testing"

	"liarsbot/bot/internal/text"
)

func TestSayFillsInFieldsAndChoosesThePlural(t *testing.T) {
	t.Parallel()
	catalogue, log := loadSample(t)
	english := catalogue.In("")

	wantText(t, english.Say("ship.hail", text.Fields{"Name": "<Ana> & Ben"}), "Ahoy, <Ana> & Ben")
	wantText(t, english.Count("ship.coins", 0), "0 coins")
	wantText(t, english.Count("ship.coins", 1), "1 coin")
	wantText(t, english.Count("ship.coins", 2), "2 coins")
	wantText(t, log.String(), "")
}

func TestAMissingTranslationFallsBackOnEnglishWithoutAFault(t *testing.T) {
	t.Parallel()
	catalogue, log := loadSample(t)

	wantText(t, catalogue.In("es").Say("ship.plank"), "plank")
	wantText(t, log.String(), "")
}

func TestAFaultyMessageIsLoggedAndShownAsItsKey(t *testing.T) {
	t.Parallel()
	// The first message does not exist, and the second needs the field Name.
	for _, key := range []text.Key{"ship.kraken", "ship.hail"} {
		catalogue, log := loadSample(t)
		wantText(t, catalogue.In("").Say(key, text.Fields{"Other": 1}), string(key))
		if !strings.Contains(log.String(), `level=ERROR msg="a catalogue is faulty" key=`+string(key)) {
			t.Errorf("for %s the log has %q", key, log)
		}
	}
}

func TestWithLogReportsFaultsOnlyToTheNewLog(t *testing.T) {
	t.Parallel()
	catalogue, oldLog := loadSample(t)
	var newLog strings.Builder
	shared := catalogue.WithLog(slog.New(slog.NewTextHandler(&newLog, nil)))

	wantText(t, shared.In("es").Say("ship.name"), "barco")
	shared.In("es").Say("ship.kraken")
	catalogue.In("es").Say("ship.mermaid")
	if strings.Contains(oldLog.String(), "kraken") || strings.Contains(newLog.String(), "mermaid") {
		t.Errorf("the old log has %q, and the new log has %q", oldLog, &newLog)
	}
	if newLog.Len() == 0 {
		t.Error("the fault was not logged")
	}
}

func TestPickTakesTheLinesInTurn(t *testing.T) {
	t.Parallel()
	catalogue, _ := loadSample(t)
	for n, want := range []string{"Arr", "Avast", "Aye", "Arr"} {
		wantText(t, catalogue.In("").Pick("ship.cries", uint64(n)), want)
	}
}

func TestInAnyLanguageListsEveryLanguagesLines(t *testing.T) {
	t.Parallel()
	catalogue, _ := loadSample(t)
	want := []string{"Arr", "Avast", "Aye", "Olé", "Oba"}
	if got := catalogue.In("es").InAnyLanguage("ship.cries"); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
