package table_test

import (
	"errors"
	"testing"

	"liarsbot/bot/internal/table"
)

func (r *rig) choose(user table.ID, value string) error {
	_, err := r.Choose(r.as(user), func(*table.Table) (string, error) { return value, nil })
	return err
}

func (r *rig) wantChoice(user table.ID, want string) {
	r.Helper()
	if got := r.InScope(rigGuild)[0].ChoiceOf(user); got != want {
		r.Errorf("the choice is %q, want %q", got, want)
	}
}

func TestSomeoneWhoWasKickedIsRefusedAChoice(t *testing.T) {
	t.Parallel()
	const moderatorID = 9
	r := newRig(t, 0)
	moderator := r.as(moderatorID)
	moderator.Moderator = true
	r.did(r.Act(moderator, func(tx *table.Tx) error { return tx.Kick(cleo) }))

	if err := r.choose(cleo, "red"); !errors.Is(err, table.ErrKicked) {
		t.Errorf("got %v, want %v", err, table.ErrKicked)
	}
	r.wantChoice(cleo, "")
}

func TestAChoiceThatCannotBeSavedFailsAndLeavesTheEarlierOne(t *testing.T) {
	t.Parallel()
	r := newRig(t, 0)
	if err := r.choose(cleo, "red"); err != nil {
		t.Fatal(err)
	}

	r.disk.FailWhen(func(int) bool { return true })
	if r.choose(cleo, "black") == nil {
		t.Error("a choice was acknowledged on a full disk")
	}
	r.wantChoice(cleo, "red")

	r.disk = r.disk.Crash()
	r.restart()
	r.wantChoice(cleo, "red")
}
