package e2e_test

import (
	"slices"

	"liarsbot/bot/internal/fakediscord"
)

// A scene is a point in a game, from which the double-tap test goes on to every control that Ana can reach by taps. A
// scene is needed only for what taps cannot reach, such as a game's options or another player's move.
type scene struct {
	name    string
	arrange func(*stage)
}

// scenesByGame lists the scenes of each game.
var scenesByGame = map[string][]scene{
	"liarscard": {
		{"Ben has bid", benHasBid("stake:5", "2 low")},
		{"Ana's lobby", openLobby("")},
		{"Ben's lobby", func(s *stage) { s.h.Run(s.ben, "/liarscard start") }},
		{"discards", dealTable("pick:true")},
		{"computers", againstComputers},
		{"a series", anaWinsARound("rounds:2")},
		{"a match", anaWinsARound("format:match")},
		{"a night's sign-up", signUpForNight},
		{"a night's heat", startNight},
		{"a night's table", anaMustAnswerAtNight},
		{"practice", func(s *stage) { s.h.Run(s.ana, "/liarscard practice") }},
		{"the daily", func(s *stage) { s.h.Run(s.ana, "/liarscard daily") }},
		{"the daily's result", finishDaily},
		{"a long ledger", afterwards(addVeterans, "/liarscard debts")},
		{"a debt to forgive", debtWhereTheBotOnlyAnswers},
		{"stats", afterwards(anaWinsARound(""), "/liarscard stats")},
		{"the leaderboard", afterwards(addVeterans, "/liarscard leaderboard")},
	},
	"shuffle": {
		{"Ana decides", func(s *stage) { s.h.Run(s.ben, "/shuffle draw decider:Ana cards:1") }},
		{"Ana lies", func(s *stage) { s.h.Run(s.ana, "/shuffle draw decider:Ben cards:2") }},
		{"Ana draws again", benHasGuessed},
		{"solo Decider", func(s *stage) { s.h.Run(s.ana, "/shuffle solo decider cards:2") }},
		{"solo Liar", func(s *stage) { s.h.Run(s.ana, "/shuffle solo liar cards:2") }},
		{"a crowd has voted", crowdHasVoted},
		{"stopping a crowd's game", askToStopCrowd},
		{"a ritual's place", askForZone},
		{"two games", askWhichGame},
		{"stats", afterwards(finishShuffle, "/shuffle stats")},
		{"help", func(s *stage) { s.h.Run(s.ana, "/liarsbot help") }},
	},
}

// openLobby has Ana open a table with the options, and Ben join it.
func openLobby(options string) func(*stage) {
	return func(s *stage) {
		s.h.Run(s.ana, "/liarscard start "+options)
		s.press(s.ben, "liarscard/join")
	}
}

func dealTable(options string) func(*stage) {
	return func(s *stage) {
		openLobby(options)(s)
		s.press(s.ana, "liarscard/deal")
	}
}

func benHasBid(options, bid string) func(*stage) {
	return func(s *stage) {
		dealTable(options)(s)
		s.h.Run(s.ben, "/liarscard bid "+bid)
	}
}

func anaWinsARound(options string) func(*stage) {
	return func(s *stage) {
		benHasBid(options, "9 low")(s)
		s.press(s.ana, "liarscard/call")
	}
}

func againstComputers(s *stage) {
	s.h.Run(s.ana, "/liarscard start computers:2")
	s.press(s.ana, "liarscard/deal")
	s.sitOutPauses()
}

// signUpForNight has Ana open a night, and everyone join it.
func signUpForNight(s *stage) {
	s.h.Run(s.ana, "/liarscard night")
	for _, u := range s.site.Users {
		s.press(u, "liarscard/enter")
	}
	s.sitOutPauses()
}

func startNight(s *stage) {
	signUpForNight(s)
	s.press(s.ana, "liarscard/start_night")
	s.sitOutPauses()
}

// anaMustAnswerAtNight moves the scene to the thread of Ana's table, where the others bid until she can call.
func anaMustAnswerAtNight(s *stage) {
	startNight(s)
	pingsAna := func(m fakediscord.Message) bool { return slices.Contains(m.Pings, s.ana.ID) }
	for _, thread := range s.h.Discord.Threads(s.site.Channel) {
		if _, isHers, _ := s.h.Discord.Newest(thread, pingsAna); isHers {
			s.site.Channel = thread
			s.h.Channel = thread
		}
	}

	for {
		prompt := s.newestOffering(s.ana, "liarscard/bid")
		if pingsAna(prompt) && slices.Contains(routesOf(prompt), "liarscard/call") {
			return
		}
		toMove := slices.IndexFunc(s.site.Users, func(u *fakediscord.User) bool { return u.ID == prompt.Pings[0] })
		s.press(s.site.Users[toMove], "liarscard/bid")
	}
}

// afterwards arranges some history in another channel, and then has Ana look it up with the command.
func afterwards(play func(*stage), command string) func(*stage) {
	return func(s *stage) {
		s.elsewhere(play)
		s.h.Run(s.ana, command)
	}
}

// addVeterans gives the server enough players and debts to fill several pages.
func addVeterans(s *stage) {
	s.h.Veterans(s.site.Channel.Guild, 25, 10)
}

// debtWhereTheBotOnlyAnswers shows Ana the ledger in a voice channel that the bot may not enter. Only where the bot
// cannot post does the ledger have a menu for forgiving.
func debtWhereTheBotOnlyAnswers(s *stage) {
	s.h.Discord.Edit(func() { s.site.Channel.Type = fakediscord.Voice })
	afterwards(anaWinsARound("stake:5"), "/liarscard debts")(s)
}

// finishDaily makes the highest bid of every round, which leaves mistakes to drill.
func finishDaily(s *stage) {
	const rounds = 5
	s.h.Run(s.ana, "/liarscard daily")
	for round := range rounds {
		if round > 0 {
			s.press(s.ana, "liarscard/daily")
		}
		m := s.h.PrivateScreen(s.ana)
		s.use(s.ana, m, slices.IndexFunc(m.Controls(), isMenu))
	}
}

func benHasGuessed(s *stage) {
	s.h.Run(s.ana, "/shuffle draw decider:Ben cards:2")
	s.press(s.ben, "shuffle/guess")
}

func crowdHasVoted(s *stage) {
	s.h.Run(s.ana, "/shuffle draw crowd:true cards:2")
	s.press(s.ben, "shuffle/guess")
}

// askToStopCrowd stops twice, because a Liar's first stop only gives up their card.
func askToStopCrowd(s *stage) {
	crowdHasVoted(s)
	s.h.Run(s.ana, "/shuffle stop")
	s.h.Run(s.ana, "/shuffle stop")
}

func askForZone(s *stage) {
	s.h.Run(s.ana, "/shuffle draw decider:Ben")
	s.h.Run(s.ana, "/shuffle ritual 9 zone:Cordoba")
}

func askWhichGame(s *stage) {
	s.h.Run(s.ben, "/shuffle solo decider")
	s.h.Run(s.cleo, "/shuffle solo decider")
	s.h.Run(s.ana, "/shuffle table")
}

func finishShuffle(s *stage) {
	s.h.Run(s.ben, "/shuffle draw decider:Ana cards:1")
	s.press(s.ana, "shuffle/guess")
}

func isMenu(control fakediscord.Component) bool {
	return control.Type == fakediscord.Menu
}
