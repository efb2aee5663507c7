package shuffle_test

import (
	"testing"

	"liarsbot/bot/internal/bottest"
)

func TestAShuffleSaysWhoRemovedItsPlayer(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	owner, ana, ben, cleo := h.Manager(), h.User("Ana"), h.User("Ben"), h.User("Cleo")
	h.Run(ana, "/shuffle draw decider:Owner")
	h.Want(h.Run(owner, "/liarsadmin ban Ana"), "Owner removed Ana", "no result", "!declines")

	h.Run(ben, "/shuffle draw")
	h.Press(cleo, "Red")
	h.Run(owner, "/liarsadmin erase Ben")
	h.Want(h.Press(owner, "Erase them"), "removed A ghost", "Cleo wins")
}

func TestARemovedPlayerDoesNotConcede(t *testing.T) {
	t.Parallel()
	removals := map[string]func(h *bottest.Harness, owner bottest.User) string{
		"ban": func(h *bottest.Harness, owner bottest.User) string { return h.Run(owner, "/liarsadmin ban Ben") },
		"erase": func(h *bottest.Harness, owner bottest.User) string {
			h.Run(owner, "/liarsadmin erase Ben")
			return h.Press(owner, "Erase them")
		},
	}
	for name, remove := range removals {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for opponent, want := range map[string][]string{
				"Ana":   {"is out of the game. 🏆 Ana wins"},
				"Owner": {"counts for nothing", "Nobody wins", "!🏆"},
				"Polly": {"Nobody wins", "!🏆"},
			} {
				h := bottest.New(t)
				owner, ana, ben := h.Manager(), h.User("Ana"), h.User("Ben")
				switch opponent {
				case "Ana":
					h.Run(ana, "/shuffle draw")
				case "Owner":
					h.Run(owner, "/shuffle draw")
				default:
					h.Run(ben, "/shuffle solo decider")
				}
				h.Press(ben, "Red")
				h.Want(remove(h, owner), append(want, "Owner removed", "!concedes")...)
			}
		})
	}
}

func TestACoinsGuessesAreNotCreditedToTheDecider(t *testing.T) {
	t.Parallel()
	h := bottest.New(t, bottest.Stacked("7♦ 8♦"))
	ana := h.User("Ana")
	h.Run(ana, "/shuffle solo decider")
	h.Press(ana, "Red")
	h.Press(ana, "Black")

	ending := h.Press(ana, "Play out the rest")
	h.Want(ending, "Ana got 1 of 2 right.", "A coin guessed the rest, 50 cards", "Nobody wins", "!🏆", "!on average")
	byCoin := bottest.Numbers(`and got (\d+) right`, ending)
	success := bottest.Numbers(`Success (\d+) ·`, ending)
	if byCoin[0]+1 != success[0] {
		t.Errorf("the guesses do not add up:\n%s", ending)
	}
}
