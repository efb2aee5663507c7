package liarscard_test

import (
	"fmt"
	"testing"
	"time"

	"liarsbot/bot/internal/bottest"
)

// newRecapServer returns a server whose recap is posted in #news, and whose players play in #games.
func newRecapServer(t *testing.T) (h *bottest.Harness, owner bottest.User) {
	h = bottest.New(t)
	owner = h.Manager()
	games := h.Channel
	h.Enter(h.AddChannel("news"))
	h.Want(h.Run(owner, "/liarsadmin settings recap:true"), "`recap` on", "#news")
	h.Enter(games)
	return h, owner
}

func TestTheFirstDailyOfEachDayPostsOneRecap(t *testing.T) {
	t.Parallel()
	h, _ := newRecapServer(t)
	ana, ben, cleo, dev := h.User("Ana"), h.User("Ben"), h.User("Cleo"), h.User("Dev")
	h.Want(h.FinishDaily(ana), "#news", "streak: 1 day.", "!Yesterday")
	for _, u := range []bottest.User{ben, cleo, dev} {
		h.Want(h.FinishDaily(u), "!#news")
	}

	h.Pass(24 * time.Hour)
	h.Want(h.Run(dev, "/liarscard daily"), "!#news")
	h.Want(h.FinishDaily(dev), "#news", "streak: 2 days.", "lowest costs: Ana **", "· Cleo **", "[Play]",
		"!· Dev **", "!pings", "!#games")

	h.Crash()
	h.Want(h.Run(dev, "/liarscard daily")+h.FinishDaily(ana), "!#news")

	h.Pass(72 * time.Hour)
	h.Want(h.FinishDaily(ana), "streak: 1 day.", "!Yesterday")
}

func TestFinishingYesterdaysDailyPostsNoRecap(t *testing.T) {
	t.Parallel()
	h, _ := newRecapServer(t)
	ana := h.User("Ana")
	h.Run(ana, "/liarscard daily")
	h.StepPrivateGame(ana)
	h.Pass(24 * time.Hour)

	h.Want(h.FinishDaily(ana), "!#news")
	h.Want(h.FinishDaily(ana), "#news", "streak: 2 days.", "lowest costs: Ana")
}

func TestARecapIsPostedOnlyWhileItIsTurnedOn(t *testing.T) {
	t.Parallel()
	h, owner := newRecapServer(t)
	ana := h.User("Ana")
	h.Want(h.Run(owner, "/liarsadmin settings timer:1h"), "`recap` on", "#news")
	h.Want(h.Run(owner, "/liarsadmin settings recap:false"), "`recap` off")
	h.Want(h.FinishDaily(ana), "!#news", "!#games")

	// The server's streak is counted even while it is not posted.
	h.Run(owner, "/liarsadmin settings recap:true")
	h.Pass(24 * time.Hour)
	h.Want(h.FinishDaily(ana), "#games", "streak: 2 days.", "!#news")
}

func TestARecapLeavesOutBannedAndErasedPlayers(t *testing.T) {
	t.Parallel()
	h, owner := newRecapServer(t)
	troll, ana, ben := h.User("Troll"), h.User("Ana"), h.User("Ben")
	for _, u := range []bottest.User{troll, ana, ben} {
		h.FinishDaily(u)
	}
	h.Run(owner, "/liarsadmin ban Troll")
	h.Run(ana, "/liarsbot forget")
	h.Press(ana, "Erase my records")

	h.Pass(24 * time.Hour)
	h.Want(h.FinishDaily(ben), "lowest costs: Ben", "!Troll", "!Ana")
}

func TestARecapIsInTheServersLanguage(t *testing.T) {
	t.Parallel()
	h, owner := newRecapServer(t)
	h.Run(owner, "/liarsadmin settings language:es")
	h.Want(h.FinishDaily(h.User("Ana")), "[Jugar]", "[Share]")
}

func TestARecapCannotBeTurnedOnWhereTheBotCannotPost(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	h.ExpectedRefusals = []int{bottest.NotInThread}
	h.Enter(bottest.AnswerOnlyVenues["private thread"](h.Discord, h.Guild))
	owner := h.Manager()
	h.Want(h.Run(owner, "/liarsadmin settings recap:true timer:1h"), "can't post in this channel")

	muted := h.AddChannel("muted")
	h.Discord.Edit(func() { muted.BotMay = 0 })
	h.Enter(muted)
	h.Want(h.Run(owner, "/liarsadmin settings recap:true"), "can't post in this channel")
	h.Want(h.Run(owner, "/liarsadmin settings"), "`recap` off", "5 minutes")
}

func TestARecapThatCannotBePostedDoesNotSpoilTheDaily(t *testing.T) {
	t.Parallel()
	h, _ := newRecapServer(t)
	h.Outage(bottest.IsChannelPost)
	h.Want(h.FinishDaily(h.User("Ana")), "streak 1", "!#news")
	h.Want(h.Log.String(), "cannot post in a channel")
}

func TestADailyThatIsFinishedLateMendsTheServersStreak(t *testing.T) {
	t.Parallel()
	h, _ := newRecapServer(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	h.FinishDaily(ben)
	h.Pass(48 * time.Hour)
	h.Run(ben, "/liarscard daily")
	h.StepPrivateGame(ben)

	h.Pass(24 * time.Hour)
	h.Want(h.FinishDaily(ana), "streak: 1 day.")
	h.Want(h.FinishDaily(ben), "· streak 2", "!#news")

	h.Pass(24 * time.Hour)
	h.Want(h.FinishDaily(ana), "streak: 4 days.")
}

func TestErasureLeavesNoStreakInADM(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana := h.User("Ana")
	h.Enter(h.Discord.DM(ana))
	h.FinishDaily(ana)
	h.Want(fmt.Sprint(h.Files("dms")), "2027-03-01")

	h.Run(ana, "/liarsbot forget")
	h.Press(ana, "Erase my records")
	h.Want(fmt.Sprint(h.Files("dms")), "!2027-03-01")
}
