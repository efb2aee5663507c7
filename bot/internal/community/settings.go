package community

import (
	"cmp"
	"log/slog"
	"slices"
	"strings"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/command"
	"liarsbot/bot/internal/game"
	"liarsbot/bot/internal/table"
	"liarsbot/bot/internal/text"
)

const autoLanguage = "auto"

func settingsRoute(languages []chat.Locale) command.Route {
	language := chat.Option{Name: "language", Type: chat.Text, Choices: []string{autoLanguage}, Labels: []chat.Words{{English: autoLanguage}}}
	for _, l := range languages {
		language.Choices, language.Labels = append(language.Choices, string(l)), append(language.Labels, chat.Words{English: string(l)})
	}
	return command.Route{
		Command: "settings", Run: func(r *command.Request) error { return settings(r, languages) }, Suggest: suggestServerCurrencies,
		Options: []chat.Option{language, {Name: "speech", Type: chat.Boolean}, {Name: "timer", Type: chat.Text, Choices: game.Timers}, CurrencyOption},
	}
}

func settings(r *command.Request, languages []chat.Locale) error {
	if len(r.In.Options) == 0 {
		s, err := r.Tables.Settings(r.Venue.Scope)
		r.Page.Line("liarsadmin.settings.title")
		showSettings(r.Page, s)
		return err
	}
	language, timer := r.Choice("language", ""), game.Timer(r.Choice("timer", ""))
	chosen := slices.IndexFunc(languages, func(l chat.Locale) bool { return strings.EqualFold(string(l), language) })
	if _, known := timer.Length(); !known || chosen < 0 && language != "" && language != autoLanguage {
		return command.ErrUnknown
	}
	currency, err := Currency(r)
	if err != nil {
		return err
	}
	s, err := r.Tables.EditSettings(r.Venue.Scope, func(s *table.Settings) {
		if chosen >= 0 {
			s.Language = languages[chosen]
		} else if language == autoLanguage {
			s.Language = ""
		}
		if speech, given := r.In.Options["speech"]; given {
			s.NoSpeech = !speech.Boolean
		}
		s.Timer, s.Currency = cmp.Or(timer, s.Timer), cmp.Or(currency, s.Currency)
	})
	logChange(r, "settings changed", err, slog.Any("language", s.Language), slog.Bool("speech", !s.NoSpeech), slog.Any("timer", s.Timer), slog.String("currency", s.Currency))
	r.Page.Line("liarsadmin.settings.saved")
	showSettings(r.Page, s)
	return err
}

func showSettings(p *game.Page, s table.Settings) {
	if s.Language == "" {
		p.Line("liarsadmin.settings.any_language")
	} else {
		p.Line("liarsadmin.settings.language", text.Fields{"Language": s.Language})
	}
	if s.NoSpeech {
		p.Line("liarsadmin.settings.no_speech")
	} else {
		p.Line("liarsadmin.settings.speech")
	}
	if length, _ := s.Timer.Length(); length == 0 {
		p.Line("liarsadmin.settings.no_timer")
	} else {
		p.Line("liarsadmin.settings.timer", text.Fields{"Time": p.Span(length)})
	}
	p.Line("liarsadmin.settings.currency", text.Fields{"Currency": text.Escape(currencyName(p, cmp.Or(s.Currency, game.DefaultCurrency)))})
	showBans(p, s.Banned)
}
