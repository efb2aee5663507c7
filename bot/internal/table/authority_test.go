package table_test

import (
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
)

func TestNobodyGainsByAuthority(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	mod, ana, ben := h.Moderator(), h.User("Ana"), h.User("Ben")
	h.Table("stake:9", mod, ana, ben)
	h.Want(h.Run(mod, "/liarscard stop"), "You're in this game")
	h.Want(h.Run(mod, "/liarscard kick Ana"), "Mod removed Ana from Liar's Card", "counts for nothing")
	h.Want(h.Run(mod, "/liarscard kick Ben"), "counts for nothing", "!owe")
	h.Run(mod, "/shuffle draw")
	h.Press(ana, "Red")
	h.Want(h.Run(mod, "/shuffle stop player:Ana"), "You're in this game")
	h.WantRecords("")
	if h.Tallies().Debts != nil {
		t.Error("there are debts")
	}
}

func TestWhoeverStallsCannotVoidAGame(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Table("stake:9 timer:off", ana, ben)
	h.Pass(25 * time.Hour)
	h.Want(h.Run(ben, "/liarscard stop"), "only Ben", "can't call it off")
	h.Want(h.Run(ana, "/liarscard stop"), "Ana stopped this game of Liar's Card (Ana and Ben). It has no result.")
}

func TestHostsAndModerators(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	bob, gabriel, alice := h.Trio()
	mod := h.Moderator()
	h.Run(bob, "/liarscard start timer:off")
	h.Press(gabriel, "Join")
	h.Press(alice, "Join")
	h.Want(h.Press(bob, "Leave"), "Gabriel is the host")
	h.Want(h.Run(gabriel, "/liarscard kick Alice"), "Aboard: Gabriel\n")
	h.Want(h.Press(gabriel, "Leave"), "Everyone has left")

	h.Table("timer:off", bob, gabriel, alice)
	h.Want(h.Run(mod, "/liarscard kick Gabriel"), "@Mod removed Gabriel", "@Alice opens")
	h.Pass(23 * time.Hour)
	h.Want(h.Run(bob, "/liarscard stop"), "only Bob")
	h.Pass(time.Hour)
	h.Want(h.Run(bob, "/liarscard stop"), "It has no result")
	h.Table("", bob, gabriel)
	h.Want(h.Run(mod, "/liarscard stop"), "It has no result")
	h.WantRecords("")
}

func TestLeavingFirstDoesNotMakeAModeratorNeutral(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	mod, friend, ana, ben := h.Moderator(), h.User("Friend"), h.User("Ana"), h.User("Ben")
	h.Table("stake:9", mod, friend, ana, ben)
	h.Run(mod, "/liarscard leave")
	h.Run(mod, "/liarscard kick Ana")
	h.Want(h.Run(mod, "/liarscard kick Ben"), "counts for nothing", "!owe", "!🏆")
	h.WantRecords("")
}

func TestSomeoneKickedFromAMatchIsLeftOffItsPodium(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana, ben, troll := h.User("Ana"), h.User("Ben"), h.User("Troll")
	h.Table("format:match", ana, ben, troll)
	h.Run(ben, "/liarscard leave")
	h.Want(h.Run(h.Moderator(), "/liarscard kick Troll"), "🥇 Ana · 🥉 Ben", "!🥈")
}

func TestWinsWithNoBidGainNoRating(t *testing.T) {
	t.Parallel()
	for _, format := range []string{"round", "match"} {
		h := bottest.New(t)
		ana, friend := h.User("Ana"), h.User("Friend")
		for range 3 {
			h.Table("format:"+format, ana, friend)
			h.Run(friend, "/liarscard leave")
		}
		h.Want(h.Run(ana, "/liarscard leaderboard"), "Ana · 1000 · 3 won", "Friend · 954")

		h.Beat("format:"+format, ana, friend)
		h.Want(h.Run(ana, "/liarscard leaderboard"), "Ana · 1014 · 4 won")
	}
}

func TestSomeoneErasedFromAMatchIsLeftOffItsPodium(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	owner, ana, ben, troll := h.Manager(), h.User("Ana"), h.User("Ben"), h.User("Troll")
	h.Table("format:match", ana, ben, troll)
	h.Run(owner, "/liarsadmin erase Troll")
	h.Press(owner, "Erase them")
	h.Want(h.Run(ben, "/liarscard leave"), "🥇 Ana · 🥈 Ben", "!🥉")
}
