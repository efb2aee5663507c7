package liarscard_test

import (
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"liarsbot/bot"
	"liarsbot/bot/internal/bottest"
)

// privateHandPattern finds a privately shown hand in a transcript. It captures the player, the round and the cards.
var privateHandPattern = regexp.MustCompile(`only (\w+)\n.*round (\d+): (.*)`)

func TestALoserCanCheckTheDeal(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	users := []bottest.User{h.User("Ana"), h.User("Ben"), h.User("Cleo")}
	seats := map[string]int{"Ana": 0, "Ben": 1, "Cleo": 2}
	h.Table("deck:spanish pick:true format:match", users...)
	h.PlayOut("1", users...)

	transcript := h.Transcript.String()
	h.Want(transcript, "!secret=")

	proof := h.Proofs(users[1])[0]
	fingerprint := bottest.FingerprintPattern.FindStringSubmatch(transcript)[1]
	rebuilt, err := bot.Verify(proof + " fingerprint=" + fingerprint)
	h.Must(err)

	// Every card that a player was sent must be in the rebuilt deal, which has a heading for each round and then a line
	// for each seat.
	rounds := strings.Split(rebuilt, "\nRound ")
	hands := privateHandPattern.FindAllStringSubmatch(transcript, -1)
	if len(hands) < 50 {
		t.Errorf("only %d hands were found to check", len(hands))
	}
	for _, shown := range hands {
		player, hand := shown[1], shown[3]
		round, err := strconv.Atoi(shown[2])
		h.Must(err)

		linesBySeat := strings.Split(rounds[round], "\n")[1:]
		h.Want(linesBySeat[seats[player]], bottest.CardPattern.FindAllString(hand, -1)...)
	}
}

func TestTheLongestProofFitsAButtonAndOutlastsItsGame(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Table("deck:spanish decks:100 pick:true format:match lives:2 timer:off", ana, ben)
	h.PlayOut("1", ana, ben)

	// The seats could take one more digit, and the rounds two.
	const maxControlID, moreDigits = 100, 3
	if id := bottest.ProofButtonID(h.Live()); len(id)+moreDigits > maxControlID {
		t.Errorf("the id has %d characters: %s", len(id), id)
	}

	h.Pass(8 * 24 * time.Hour)
	h.Bot.Shards()[0].Sweep(t.Context())
	h.Want(h.Press(ana, "Review"), "no longer kept")
	h.Want(h.Press(h.User("Watcher"), "Proof"), "only Watcher", "seats=2 decks=100 rounds=", "deck=spanish pick=true")
}
