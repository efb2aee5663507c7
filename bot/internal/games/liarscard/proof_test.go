package liarscard_test

import (
	"regexp"
	"strconv"
	"strings"
	"testing"

	"liarsbot/bot"
	"liarsbot/bot/internal/bottest"
)

// handDMPattern finds a hand that was sent by DM in a transcript. It captures the player, the round and the cards.
var handDMPattern = regexp.MustCompile(`DM to (\w+)\n.*\n.*round (\d+): (.*)`)

func TestALoserCanCheckTheDeal(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	users := []bottest.User{h.User("Ana"), h.User("Ben"), h.User("Cleo")}
	seats := map[string]int{"Ana": 0, "Ben": 1, "Cleo": 2}
	h.Table("deck:spanish pick:true format:match", users...)
	h.PlayOut("1", users...)

	transcript := h.Transcript.String()
	secretsShown := strings.Count(transcript, "secret=")
	if secretsShown != 1 {
		t.Errorf("the secret was shown %d times, want once", secretsShown)
	}

	proof := bottest.ProofPattern.FindStringSubmatch(transcript)[1]
	fingerprint := bottest.FingerprintPattern.FindStringSubmatch(transcript)[1]
	rebuilt, err := bot.Verify(proof + " fingerprint=" + fingerprint)
	h.Must(err)

	// Every card that a player was sent must be in the rebuilt deal, which has a heading for each round and then a line
	// for each seat.
	rounds := strings.Split(rebuilt, "\nRound ")
	dms := handDMPattern.FindAllStringSubmatch(transcript, -1)
	if len(dms) < 50 {
		t.Errorf("only %d hands were found to check", len(dms))
	}
	for _, dm := range dms {
		player, hand := dm[1], dm[3]
		round, err := strconv.Atoi(dm[2])
		h.Must(err)

		linesBySeat := strings.Split(rounds[round], "\n")[1:]
		h.Want(linesBySeat[seats[player]], bottest.CardPattern.FindAllString(hand, -1)...)
	}
}
