package table_test

import (
	"slices"
	"testing"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/table"
)

// notes stands for what a game keeps in a player's file.
type notes []string

func (notes) Check() error { return nil }

// addNote adds a note to the asker's file. It calls meanwhile once, between reading the file and saving it.
func addNote(h *bottest.Harness, r table.Request, note string, meanwhile func()) notes {
	h.T.Helper()
	isFirstTry := true
	add := func(saved *notes) error {
		if isFirstTry {
			isFirstTry = false
			meanwhile()
		}
		*saved = append(*saved, note)
		return nil
	}
	tables := h.Bot.Shards()[0].Tables
	_, err := table.EditPlayerData(tables, r, add, func(notes) error { return nil })
	h.Must(err)

	saved, err := table.ReadPlayerData[notes](tables, r)
	h.Must(err)
	return saved
}

func TestASlowEditOfAPlayersDataUndoesNeitherAnEditNorAnErasure(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana := h.User("Ana")
	r := table.Request{Kind: "notes"}
	r.Venue.Scope = bottest.ID(h.Guild)
	r.Player.ID = bottest.ID(ana.ID)

	got := addNote(h, r, "slow", func() { addNote(h, r, "quick", func() {}) })
	if want := (notes{"quick", "slow"}); !slices.Equal(got, want) {
		t.Errorf("after two edits at once, the notes are %q, not %q", got, want)
	}

	got = addNote(h, r, "new", func() { h.Want(forget(h, ana), erased) })
	if want := (notes{"new"}); !slices.Equal(got, want) {
		t.Errorf("after an erasure during an edit, the notes are %q, not %q", got, want)
	}
}
