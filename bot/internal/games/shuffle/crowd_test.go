package shuffle_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/fakediscord"
	"liarsbot/bot/internal/game"
	"liarsbot/internal/disk/disktest"
	"liarsbot/storage"
)

// crowdDeck starts with a red card that is sworn black, and then a red card that is sworn red.
const crowdDeck = "7♦ 2♥ 3♣"

func startCrowd(t *testing.T, options ...bottest.Option) (h *bottest.Harness, ana, ben, cleo bottest.User) {
	h = bottest.New(t, append(options, bottest.Stacked(crowdDeck))...)
	ana, ben, cleo = h.User("Ana"), h.User("Ben"), h.User("Cleo")
	h.Want(h.Run(ana, "/shuffle draw crowd:true cards:3"), "Ana swears it is **BLACK**", "You drew 7♦", "!pings")
	return h, ana, ben, cleo
}

func TestAVoteIsPrivateCanChangeAndCountsOnce(t *testing.T) {
	t.Parallel()
	h, ana, ben, cleo := startCrowd(t)
	h.Want(h.Press(ana, "Reveal"), "Nobody has voted")
	h.Want(h.Press(ana, "Red"), "you've seen this card")
	h.Want(h.Press(ben, "My card"), "Only a card's Liar", "!7♦")

	first, err := h.Discord.Run(ben, h.Channel, "/shuffle guess red")
	h.Settle(first, err)
	h.Want(h.Press(cleo, "Red"), "only Cleo", "You vote **red**", "!#games")
	h.Press(cleo, "Red")
	h.Press(ben, "Black")

	// A bot that has restarted does not remember which interactions it has seen.
	h.Crash()
	h.ExpectedRefusals = []int{bottest.AlreadyAcknowledged}
	h.Discord.Redeliver(first)
	h.Run(cleo, "/liarsbot help")

	// Ben voted first, but has changed his vote since Cleo made hers.
	h.Want(h.Press(ana, "Reveal"), "It was 7♦. The crowd said red, 1 to 1", "Right: Cleo.", "Who lies next?", "!pings")
	h.Want(h.Run(ben, "/shuffle guess red"), "There's no card yet")
}

func TestTheLastLiarWaitsAnHourAndEachCardGoesToItsOwnLiar(t *testing.T) {
	t.Parallel()
	h, ana, ben, cleo := startCrowd(t)
	h.Want(h.Run(ben, "/shuffle draw"), "A card is out already")
	h.Press(ben, "Red")
	h.Press(ana, "Reveal")

	h.Pass(59 * time.Minute)
	h.Want(h.Press(ana, "Draw"), "give the others a chance")
	h.Pass(time.Minute)
	h.Want(h.Press(ana, "Draw"), "Card 2 of 3")
	h.Want(h.Press(ben, "Red"), "so far: 1.")
	h.Press(ana, "Reveal")

	h.Want(h.Run(cleo, "/shuffle draw"), "Cleo swears", "DM to Cleo", "!DM to Ana", "!only Ana")
	h.Want(h.Run(ana, "/shuffle card"), "!3♣")
	h.Want(h.Run(ana, "/shuffle say hello"), "Only this card's Liar")
}

func TestAnyoneRevealsAfterADayOrOnceTheLiarHasGone(t *testing.T) {
	t.Parallel()
	h, ana, ben, cleo := startCrowd(t)
	h.Press(ben, "Black")
	anasButtons := h.Showing(ana, "Reveal")
	reveal, _ := bottest.Labelled(anasButtons, "Reveal")
	h.Want(h.PressOld(cleo, "Reveal", reveal.ID), "The Liar reveals the card")

	h.Want(h.Pass(23*time.Hour), "!#games")
	h.Want(h.Pass(time.Hour), "anyone may **Reveal**", "!pings")
	h.Want(h.Press(cleo, "Reveal"), "1 to 0, so Ana fooled them", "Nobody was right")

	h.Want(h.Press(ben, "Draw"), "[Red] [Black] [Rules]")
	h.Press(cleo, "Red")
	h.Want(h.Run(ben, "/shuffle stop"), "The Liar has gone", "[Reveal]")
	h.Want(h.Press(ben, "Red"), "you've seen this card")
	h.Want(h.Press(ana, "Reveal"), "It was 2♥", "read Ben right")

	h.Want(h.Pass(8*24*time.Hour), "!closes")
	h.Want(h.Run(ben, "/shuffle stop"), "Ask whoever opened it")
	h.Want(h.Run(ben, "/shuffle ritual 9"), "Ask whoever opened it")
	h.Want(h.Run(ana, "/shuffle stop"), "only Ana", "!stopped")
	h.Want(h.Press(ana, "End it for everyone"), "Ana stopped this game", "the whole channel")
	h.Want(h.Press(cleo, "Rematch"), "Card 1 of 3. Cleo swears")
	h.WantRecords("")
}

func TestAChannelHoldsOneCrowdBesideItsGamesForTwo(t *testing.T) {
	t.Parallel()
	h, _, ben, cleo := startCrowd(t)
	h.Want(h.Run(ben, "/shuffle draw crowd:true"), "has a game for everyone already")
	h.Want(h.Run(ben, "/shuffle draw crowd:true decider:Cleo"), "Leave out `decider`")
	h.Want(h.Run(ben, "/liarsbot games"), "#games · Liar's Shuffle, for everyone")

	h.Want(h.Run(ben, "/shuffle draw decider:Cleo"), "Ben lies · Cleo decides")
	h.Want(h.Run(cleo, "/shuffle guess red"), "It was 7♦", "Ben, draw")
	h.Want(h.Run(ben, "/shuffle draw"), "Card 2 of 52")
	h.Want(h.Run(h.User("Dev"), "/shuffle guess red"), "You vote")
}

func TestBansAndErasureReachVotersAndPastLiars(t *testing.T) {
	t.Parallel()
	h, ana, ben, cleo := startCrowd(t)
	dev, owner := h.User("Dev"), h.Manager()
	h.Run(ana, "/shuffle say zebra")
	h.Press(ben, "Black")
	h.Press(ana, "Reveal")

	h.Press(ben, "Draw")
	h.Run(ben, "/shuffle say okapi")
	for _, u := range []bottest.User{ana, cleo, dev} {
		h.Press(u, "Black")
	}
	h.Run(owner, "/liarsadmin ban Cleo")
	h.Want(h.Press(cleo, "Red"), "banned")
	h.Run(ana, "/liarsbot forget")
	h.Want(h.Press(ana, "Erase my records"), "are erased")
	h.Want(fmt.Sprint(h.Files("guilds")), "!"+ana.ID, "!Ana", "!zebra", "okapi")
	h.Want(h.Press(ben, "Reveal"), "1 to 0")

	h.Press(dev, "Draw")
	h.Press(ben, "Black")
	h.Run(owner, "/liarsadmin settings speech:false")
	h.Want(h.Press(dev, "Reveal"), "The Liars beat the crowd, 2 to 1", "Best Liar: Ben, with 1", "!okapi", "!ghost")
}

func TestVotesComeOutOfTheBudget(t *testing.T) {
	t.Parallel()
	h, _, ben, _ := startCrowd(t, func(h *bottest.Harness, _ *fakediscord.Options) {
		h.World.Budget = command.Budget{Burst: 2}
	})
	h.Press(ben, "Red")
	h.Want(h.Press(ben, "Black"), "You vote")
	h.Want(h.Press(ben, "Red"), "too much at once")
}

func TestTheVoterPastTheLimitIsToldSo(t *testing.T) {
	t.Parallel()
	o := bottest.NewOffline(t, bottest.OfflineWorld(storage.On(disktest.New())))
	o.Do(1, bottest.Typed("shuffle draw", "crowd", "true"))
	wantVote := func(user chat.ID, want string) {
		t.Helper()
		answer, _ := o.Do(user, bottest.Typed("shuffle guess", "colour", "red"))
		if !strings.HasPrefix(answer.Content, want) {
			t.Fatalf("user %d is told %q", user, answer.Content)
		}
	}

	// The Liar is one of the game's people too.
	for user := chat.ID(2); user <= game.MaxAudience; user++ {
		wantVote(user, "You vote")
	}
	wantVote(game.MaxAudience+1, "1000 people")
	wantVote(2, "You vote")
}

func TestWhereTheBotOnlyAnswersTheRitualWaitsForAPress(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana, ben := h.Installer(), h.User("Ben")
	h.Enter(h.Discord.AddPrivateChannel(fakediscord.GroupDM, "group"))
	h.Run(ana, "/shuffle draw crowd:true")
	h.Run(ana, "/shuffle ritual 9")
	h.Press(ben, "Red")

	h.Want(h.Pass(3*24*time.Hour), "!It was", "!DM to")
	h.Want(h.Press(ben, "Black"), "It was", "1 to 0", "[Draw]")
}
