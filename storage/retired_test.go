package storage

import (
	"bytes"
	"testing"

	"liarsbot/internal/disk/disktest"
)

func TestPurgeReadsOnlyWhatTheIndexLacks(t *testing.T) {
	t.Parallel()
	const leaver ID = 900
	d := disktest.New()
	games := notes(On(d))
	// The leaver played every tenth game. Game 0 is one of those games, and is the only game that the index lacks.
	for game := range ID(50) {
		must(t, games.Save(guild, game, new("over")))
		must(t, games.Retire(guild, game))
		if game > 0 {
			games.Index(guild, Summary{Game: game, Users: []ID{leaver + game%10}})
		}
	}
	summarise := func(*string) Summary { return Summary{Users: []ID{leaver}} }
	hasLeaver := func(s Summary) bool { return s.Users[0] == leaver }
	unreadable := func(err error) { t.Error(err) }

	readsBefore, _ := d.Traffic()
	must(t, games.Purge(guild, summarise, hasLeaver, unreadable))
	readsAfter, _ := d.Traffic()

	wantEqual(t, "the files read, which should be the index and game 0", readsAfter-readsBefore, 2)
	left, err := notes(On(d.Crash())).List(guild, Retired)
	must(t, err)
	wantEqual(t, "the games left", len(left), 45)

	index, err := d.ReadFile(indexName(guild))
	must(t, err)
	if bytes.Contains(index, []byte(leaver.String())) {
		t.Errorf("the leaver is still in the index: %s", index)
	}
}

func TestAGameIsIndexedAndKeptDuringAPurge(t *testing.T) {
	t.Parallel()
	games := notes(On(disktest.New()))
	retire := func(game ID) {
		must(t, games.Save(guild, game, new("over")))
		must(t, games.Retire(guild, game))
		games.Index(guild, Summary{Game: game, Users: []ID{game}})
	}
	retire(1)
	retire(2)

	// If Purge held the lock that Index needs, this would never return.
	isFirst := func(s Summary) bool {
		if s.Game == 1 {
			retire(3)
		}
		return s.Game == 1
	}
	must(t, games.Purge(guild, nil, isFirst, nil))

	second, third := Summary{Game: 2, Users: []ID{2}}, Summary{Game: 3, Users: []ID{3}}
	wantEqual(t, "the index", games.RetiredAfter(guild, 0), []Summary{third, second})
	wantEqual(t, "user 2's games", games.PlayedAfter(guild, 0, 2), []Summary{second})
	wantEqual(t, "user 2's games after game 3", len(games.PlayedAfter(guild, 3, 2)), 0)
}
