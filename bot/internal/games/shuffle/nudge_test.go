package shuffle

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/localtime"
	"liarsbot/rules/cards"
)

// pairedZones spans every hour of the day. It has zones that are off the hour, zones on either side of
// the date line, and zones whose clocks change in either direction, at midnight or by half an hour.
var pairedZones = []string{
	"Pacific/Pago_Pago", "Pacific/Honolulu", "America/Anchorage", "America/Los_Angeles", "America/Phoenix",
	"America/Mexico_City", "America/New_York", "America/Santiago", "America/St_Johns", "America/Sao_Paulo",
	"Atlantic/Azores", "Europe/London", "Europe/Madrid", "Africa/Cairo", "Europe/Moscow", "Asia/Dubai", "Asia/Kolkata",
	"Asia/Kathmandu", "Asia/Jakarta", "Asia/Tokyo", "Australia/Lord_Howe", "Australia/Sydney", "Pacific/Auckland",
	"Pacific/Kiritimati",
}

// A bareTable is as much of a table as a Shuffle between two people needs. It saves nothing and posts nothing.
type bareTable struct {
	game.Tx
	info   game.Info
	now    time.Time
	nudged bool
}

func (b *bareTable) Info() game.Info                           { return b.info }
func (b *bareTable) Now() time.Time                            { return b.now }
func (b *bareTable) Shuffle(deck cards.Pile, _ int) cards.Pile { return deck }
func (b *bareTable) SendHand(int)                              {}
func (b *bareTable) NextTurn()                                 { b.info.Since = game.InstantOf(b.now) }
func (b *bareTable) Emit(e game.Event)                         { b.nudged = b.nudged || e.Type == eventNudged }

// A pairing is two players who move only when they are nudged.
type pairing struct {
	// rituals is indexed by seat, and has the zero ritual for a player who sets none.
	rituals [seatCount]ritual
	start   time.Time
	// answerTime returns how long a player takes to move after a nudge.
	answerTime func() time.Duration
}

// play plays 30 cards, and returns the time from the first draw to the nudge for the last guess.
func (p pairing) play() (time.Duration, error) {
	tx := &bareTable{info: game.Info{Players: make([]game.Player, seatCount)}, now: p.start}
	s := &state{options: options{Cards: daysInApril}}
	move := func() error {
		if s.seatToMove() == liar {
			return s.draw(tx, liar)
		}
		return s.guess(tx, decider, "red")
	}

	if err := s.Deal(tx); err != nil {
		return 0, err
	}
	if err := move(); err != nil {
		return 0, err
	}
	for seat, r := range p.rituals {
		if r.isOn() {
			s.startRitual(tx, seat, r)
		}
	}
	// A Decider who has come to set a ritual guesses the first card while they are there.
	if p.rituals[decider].isOn() {
		if err := move(); err != nil {
			return 0, err
		}
	}

	for {
		status := s.Status()
		if !status.WakeAt.After(tx.now) {
			return 0, fmt.Errorf("card %d has no nudge to come", s.currentCard())
		}
		tx.now = status.WakeAt
		tx.nudged = false
		if err := status.Wake(tx); err != nil {
			return 0, err
		}
		if !tx.nudged {
			return 0, fmt.Errorf("the nudge that was promised for %v did not come", tx.now)
		}

		nudgedAt := tx.now
		tx.now = tx.now.Add(p.answerTime())
		if err := move(); err != nil {
			return 0, err
		}
		if s.cardsGuessed() == daysInApril {
			return nudgedAt.Sub(p.start), nil
		}
	}
}

// randomTime returns any quarter of an hour, but favours the times at which days end and clocks change.
func randomTime(random *rand.Rand) localtime.Clock {
	awkward := []localtime.Clock{midnight, 30, 2*60 + 30, 9 * 60, 20 * 60, 23*60 + 45}
	if random.IntN(2) == 0 {
		return awkward[random.IntN(len(awkward))]
	}
	return localtime.Clock(15 * random.IntN(24*4))
}

func TestAnyTwoZonesFinishThirtyCardsInThirtyDays(t *testing.T) {
	t.Parallel()
	// Between them, these months have every change of the zones' clocks.
	starts := []time.Time{
		time.Date(2027, time.March, 8, 0, 0, 0, 0, time.UTC),
		time.Date(2027, time.April, 1, 0, 0, 0, 0, time.UTC),
		time.Date(2027, time.September, 1, 0, 0, 0, 0, time.UTC),
		time.Date(2027, time.October, 15, 0, 0, 0, 0, time.UTC),
	}
	random := rand.New(rand.NewPCG(1, 2))
	answerTime := func() time.Duration { return time.Duration(1+random.IntN(120)) * time.Minute }

	var longest time.Duration
	for _, liarsZone := range pairedZones {
		for _, decidersZone := range pairedZones {
			liars := ritual{TimeOfDay: randomTime(random), Zone: liarsZone}
			deciders := ritual{TimeOfDay: randomTime(random), Zone: decidersZone}
			for _, chosen := range [][seatCount]ritual{{liars, deciders}, {liars, {}}, {{}, deciders}} {
				// The game starts at the time when the Liar is nudged on later days.
				liarsDay := cmp.Or(chosen[liar], chosen[decider])
				start := liarsDay.timeOn(localtime.DayOf(starts[random.IntN(len(starts))]))

				took, err := pairing{rituals: chosen, start: start, answerTime: answerTime}.play()
				// Anything quicker than 28 days would mean that someone was nudged for two cards in a day.
				if err != nil || took > 30*24*time.Hour || took < 28*24*time.Hour {
					t.Errorf("%v from %v took %v: %v", chosen, start, took, err)
				}
				longest = max(longest, took)
			}
		}
	}
	t.Logf("the longest game took %v", longest)
}
