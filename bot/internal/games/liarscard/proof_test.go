package liarscard_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"liarsbot/bot"
	"liarsbot/bot/internal/bottest"
)

func TestALoserCanCheckTheDeal(t *testing.T) {
	h := bottest.New(t)
	users := []bottest.User{h.User("Ana"), h.User("Ben"), h.User("Cleo")}
	h.Table("deck:spanish pick:true format:match", users...)
	h.PlayOut("1", users...)
	story := h.Transcript.String()
	deal, err := bot.Verify(bottest.ProofPattern.FindStringSubmatch(story)[1] + " fingerprint=" + bottest.FingerprintPattern.FindStringSubmatch(story)[1])
	h.Must(err)
	rounds := strings.Split(deal, "\nRound ")
	dms := regexp.MustCompile(`DM to (\w+)\n.*\n.*round (\d+): (.*)`).FindAllStringSubmatch(story, -1)
	for _, dm := range dms {
		var round int
		_, _ = fmt.Sscan(dm[2], &round)
		dealt := strings.Split(rounds[round], "\n")[1+strings.Index("ABC", dm[1][:1])]
		h.Want(dealt, bottest.CardPattern.FindAllString(dm[3], -1)...)
	}
	if len(dms) < 50 || strings.Count(story, "secret=") != 1 {
		t.Errorf("%d DMs were checked, and the secret was shown %d times", len(dms), strings.Count(story, "secret="))
	}
}
