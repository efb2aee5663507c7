package shuffle

import (
	"errors"
	"strings"
	"time"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/localtime"
	"liarsbot/bot/internal/text"
)

const (
	// maxNudges is how many in a row may go unanswered before they stop.
	maxNudges   = 7
	daysInApril = 30
)

// rituals are the two players' own. One who has none is nudged at the other's time.
// Most games have neither, so they are pointers, to values that never change.
type rituals struct {
	Liar    *ritual `json:"ritual,omitempty"`
	Decider *ritual `json:"decider_ritual,omitempty"`
}

func (rs rituals) ritualOf(seat int) ritual {
	if own := []*ritual{liar: rs.Liar, decider: rs.Decider}[seat]; own != nil {
		return *own
	}
	return ritual{}
}

func (rs *rituals) putRitual(seat int, r ritual) {
	switch {
	case r == rs.ritualOf(seat):
	case seat == liar:
		rs.Liar = &r
	default:
		rs.Decider = &r
	}
}

// keeper is the seat whose ritual, if it is on, nudges that one.
func (rs rituals) ritualOwnerFor(seat int) int {
	if rs.ritualOf(seat) != (ritual{}) {
		return seat
	}
	return 1 - seat
}

func (rs rituals) ritualsForRematch() (next rituals) {
	for seat := range 2 {
		r := rs.ritualOf(seat)
		next.putRitual(1-seat, ritual{TimeOfDay: r.TimeOfDay, Zone: r.Zone, Off: r.Off})
	}
	return next
}

func (rs rituals) nextNudge() time.Time {
	return game.Sooner(rs.ritualOf(liar).Next, rs.ritualOf(decider).Next)
}

// answered wakes any ritual that has gone quiet.
func (rs *rituals) resumeRituals(now time.Time) {
	for seat := range 2 {
		r := rs.ritualOf(seat)
		if r.Unanswered = 0; r.isOn() && r.Next.IsZero() {
			r = r.scheduled(now)
		}
		rs.putRitual(seat, r)
	}
}

// A ritual is a daily nudge. The zero ritual is none.
type ritual struct {
	TimeOfDay  localtime.Clock `json:"minute"`
	Zone       string          `json:"zone"`
	Next       time.Time       `json:"next,omitzero"` // zero once it has gone quiet
	Last       time.Time       `json:"last,omitzero"` // the newest nudge
	Off        bool            `json:"off,omitzero"`  // they want no nudges from the other's ritual either
	Unanswered int             `json:"unanswered,omitzero"`
}

func (r ritual) isOn() bool { return r.Zone != "" && !r.Off }

func handleRitual(r *command.Request) error {
	off := r.Choice("time", "") == "off"
	at, isTime := localtime.ParseClock(r.Choice("time", ""), clockWords(r.Page))
	places := localtime.Find(r.Choice("zone", "UTC"), r.Tables.Now())
	switch {
	case !off && !isTime:
		return game.Refuse("shuffle.refusal.no_such_time")
	case !off && places == nil:
		return game.Refuse("shuffle.refusal.no_such_zone")
	case !off && len(places) > 1:
		var labels []string
		for _, p := range places[:min(len(places), 6)] {
			labels = append(labels, "> `"+p.Label(r.Tables.Now())+"`")
		}
		return game.Refuse("shuffle.refusal.which_zone", text.Fields{"Places": strings.Join(labels, "\n")})
	}
	return r.Act(command.Move(func(s *state, tx game.Tx, seat int) error {
		switch own := s.ritualOf(seat); {
		case !off && r.Choice("zone", "") == "" && own.Zone != "":
			s.putRitual(seat, ritual{TimeOfDay: at, Zone: own.Zone, Last: own.Last}.scheduled(tx.Now()))
		case !off:
			s.putRitual(seat, ritual{TimeOfDay: at, Zone: places[0].Zone, Last: own.Last}.scheduled(tx.Now()))
		case !s.ritualOf(s.ritualOwnerFor(seat)).isOn():
			return game.Refuse("shuffle.refusal.no_ritual")
		default:
			s.putRitual(seat, ritual{Zone: own.Zone, Last: own.Last, Off: true})
		}
		tx.Emit(game.Event{Type: eventRitualSet, Seat: seat})
		return nil
	}))
}

func clockWords(p *game.Page) localtime.Words {
	return localtime.Words{
		Noon: p.InAnyLanguage("text.clock.noon"), Midnight: p.InAnyLanguage("text.clock.midnight"), Half: p.InAnyLanguage("text.clock.half"),
		AM: p.InAnyLanguage("text.clock.am"), PM: p.InAnyLanguage("text.clock.pm"), Night: p.InAnyLanguage("text.clock.night"), Filler: p.InAnyLanguage("text.clock.filler"),
	}
}

func suggestZones(r *command.Request) (offers []chat.Choice) {
	now := r.Tables.Now()
	places := localtime.Suggest(r.Choice("zone", ""), now)
	for _, p := range places[:min(len(places), chat.MaxChoices)] {
		offers = append(offers, chat.Choice{Label: p.Label(now), Value: p.Zone})
	}
	return offers
}

// nudge runs when Next has passed, however long ago, so downtime leaves no backlog.
func (s *state) nudge(tx game.Tx) error {
	for seat := range 2 {
		r := s.ritualOf(seat)
		if r.Next.IsZero() || r.Next.After(tx.Now()) {
			continue
		}
		// After an outage, none is due until today's time has come.
		today := tx.Now().In(r.location())
		isDue := !today.Before(r.TimeOfDay.On(localtime.DayOf(today), today.Location()))
		if r.TimeOfDay == 0 { // midnight ends the day that it is for
			today, isDue = r.Next.Add(-time.Second).In(r.location()), tx.Now().Sub(r.Next) < time.Hour
		}
		// Yesterday's nudge counts as today's if it was held up until today.
		reminded := tx.Info().Reminded.Time()
		heldUp := r.TimeOfDay != 0 && reminded.After(tx.Info().Since.Time()) && localtime.DayOf(reminded.In(today.Location())) == localtime.DayOf(today)
		if isDue && seat == s.ritualOwnerFor(s.turn()) && !heldUp && !playedOn(s.GuessTimes, today) {
			r.Last = tx.Now()
			r.Unanswered++
			tx.Emit(game.Event{Type: eventNudged, Seat: seat})
		}
		if r = r.scheduled(tx.Now()); r.Unanswered >= maxNudges {
			r.Next = time.Time{}
		}
		s.putRitual(seat, r)
	}
	return nil
}

// scheduled sets Next to the chosen time's next coming on a day with no nudge yet.
func (r ritual) scheduled(now time.Time) ritual {
	zone := r.location()
	today := localtime.DayOf(now.In(zone))
	if r.Next = r.TimeOfDay.On(today, zone); !r.Next.After(now) || localtime.DayOf(r.Last.In(zone)) == today {
		r.Next = r.TimeOfDay.On(today+1, zone)
	}
	r.Next = r.Next.UTC()
	return r
}

func (r ritual) location() *time.Location {
	zone, _ := localtime.Zone(r.Zone) // checked when it was set, and when it was loaded
	return zone
}

func (r ritual) check() error {
	if r.Off = false; r == (ritual{}) {
		return nil
	}
	if _, ok := localtime.Zone(r.Zone); !ok || !r.TimeOfDay.Valid() {
		return errors.New("its ritual has no such time or zone")
	}
	return nil
}
