package storage

import (
	"bytes"
	"errors"
	"testing"

	"liarsbot/internal/disk/disktest"
)

func TestPurgeReadsOnlyWhatTheIndexLacks(t *testing.T) {
	d := disktest.New()
	games := notes(On(d))
	for game := range ID(50) {
		if err := errors.Join(games.Save(guild, game, new("over")), games.Retire(guild, game)); err != nil {
			t.Fatal(err)
		}
		if game > 0 {
			games.Index(guild, Summary{Game: game, Users: []ID{900 + game%10}})
		}
	}
	before, _ := d.Traffic()
	err := games.Purge(guild, func(*string) Summary { return Summary{Users: []ID{900}} }, func(s Summary) bool { return s.Users[0] == 900 }, func(err error) { t.Error(err) })
	after, _ := d.Traffic()
	left, _ := notes(On(d.Crash())).List(guild, Retired)
	if index, _ := d.ReadFile(indexName(guild)); err != nil || after-before != 2 || len(left) != 45 || bytes.Contains(index, []byte("900")) {
		t.Errorf("%v; %d files were read and %d are left", err, after-before, len(left))
	}
}
